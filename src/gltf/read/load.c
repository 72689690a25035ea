/* sg_load: a file's scene at rest, for a C host. */
#include <stdio.h>

#include "core/store/world.h"
#include "gltf/read/cache.h"

static void attach(sg_asset *asset, sg_world *world, sg_entity parent, sg_entity *entities,
                   sgf_report *report) {
    if (!sgf_spawn(asset, world, entities, report))
        return;
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        uint32_t node = asset->order[i];
        if (asset->nodes[node].parent == SG_NO_INDEX &&
            !sgf_check(report, NULL, sg_set_parent(world, entities[node], parent, SG_KEEP_LOCAL))) {
            sg_unspawn_asset(asset, world, entities);
            return;
        }
    }
}

static void load(sg_world *world, sg_entity parent, const char *path, unsigned scene,
                 sgf_report *report) {
    sg_arena scratch = {.allocator = sg_get_allocator(world)};
    sg_asset *asset = sgf_load_asset(world, &(sgf_access){.path = path},
                                     (sgf_reading){scene, .at_rest = true}, report);
    sg_entity *entities =
        asset ? sgf_allocate(&scratch, asset->node_count, sizeof *entities, report) : NULL;
    if (entities)
        attach(asset, world, parent, entities, report);
    sg_arena_clear(&scratch);
    sg_asset_release(asset);
}

sg_status sg_load(sg_world *world, sg_entity parent, const char *path, unsigned scene,
                  char *message, size_t capacity) {
    sgf_report report = {SG_OK, ""};
    if (sg_is_valid(world, parent))
        load(world, parent, path, scene, &report);
    else
        sgf_describe_status(&report, NULL, world ? SG_ERROR_ENTITY : SG_ERROR_CLOSED);
    if (capacity > 0)
        snprintf(message, capacity, "%s", report.message);
    return report.status;
}
