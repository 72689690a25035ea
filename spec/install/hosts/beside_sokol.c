/* Includes the header as docs/embedding.md says to beside sokol_gfx.h. */
#include <stdio.h>

/* The linter has src on its include path. */
#if __has_include(<core/store/rows.h>) && !defined(__clang_analyzer__)
#error "a private header is on the game's include path"
#endif

/* Stands in for sokol_gfx.h, which has these three names. */
typedef enum sg_filter { SG_FILTER_NEAREST = 1 } sg_filter;
typedef struct sg_stats {
    int frames;
} sg_stats;
static int sg_draw(int first, int count) {
    return first + count;
}

#define sg_draw scenegraph_draw
#define sg_filter scenegraph_filter
#define sg_stats scenegraph_stats
#include <scenegraph.h>
#undef sg_draw
#undef sg_filter
#undef sg_stats

int main(void) {
    sg_world *world;
    sg_entity ship;
    if (sg_world_create(NULL, &world) != SG_OK)
        return 1;
    scenegraph_stats before = sg_world_stats(world);
    if (sg_create(world, sg_root(world), "Ship", 4, NULL, &ship) != SG_OK)
        return 1;
    printf("%d %d\n", sg_draw(SG_FILTER_NEAREST, 2),
           (int)(sg_world_stats(world).entities - before.entities));
    sg_world_release(world);
    return 0;
}
