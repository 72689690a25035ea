#define _POSIX_C_SOURCE 200809L

#include <stdlib.h>

#include "support/kernels.h"
#include "support/random.h"
#include "support/scene.h"
#include "support/scripted_scene.h"

enum { MOST = 700 };
typedef enum shape { FOREST, CHAIN, WIDE, SCATTERED, SHAPE_COUNT } shape;

static int parent_in(shape form, int i, generator *random) {
    if (i == 0 || (form == FOREST && i < 9))
        return -1;
    if (form == FOREST)
        return (i - 9) / 3;
    if (form == SCATTERED)
        return (int)random_below(random, i + 1) - 1;
    return form == CHAIN ? i - 1 : 0;
}

/* Signed zeros and subnormal numbers are where vector code parts from scalar code. */
static sg_transform awkward_transform(generator *random) {
    static const double awkward[] = {0.0, -0.0, -1, 1e-310, -1e-160};
    sg_transform local = random_transform(random);
    if (one_in(random, 12))
        local.scale.x = awkward[random_below(random, 5)];
    if (one_in(random, 12))
        local.translation.y = awkward[random_below(random, 5)];
    if (one_in(random, 6))
        local.rotation = (sg_quat){0, -0.0, 0, -1};
    return local;
}

static void read_scene(shape form, int count, bool updates, sg_transform *globals) {
    reopen_scene((sg_world_options){0});
    generator random = seeded(count);
    sg_entity entities[MOST];
    for (int i = 0; i < count; i++) {
        int parent = parent_in(form, i, &random);
        entities[i] =
            spawn(parent < 0 ? scene.root : entities[parent], "", awkward_transform(&random));
    }
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < count; i += 3)
            set_local(entities[i], awkward_transform(&random));
        if (updates)
            assert_ok(sg_update(scene.world));
    }
    for (int i = 0; i < count; i++)
        globals[i] = global_of(entities[i]);
}

START_TEST(update_gives_the_bits_of_a_lazy_read) {
    static sg_transform lazy[MOST], updated[MOST];
    for (int kernel = 0; kernel < KERNEL_COUNT && use_kernel(kernel); kernel++) {
        /* Every count at first, for every way to leave a vector part full. */
        for (int count = 1; count <= MOST; count += count < 40 ? 1 : 165) {
            read_scene(_i, count, false, lazy);
            read_scene(_i, count, true, updated);
            require(same_bits(lazy, updated, count * sizeof *lazy), "%d entities differ on %s",
                    count, kernel_names[kernel]);
        }
        ck_assert_str_eq(sg_world_stats(scene.world).kernel, kernel_names[kernel]);
    }
}
END_TEST

static void scramble(generator *random, const sg_entity *entities, int edits) {
    while (edits-- > 0) {
        sg_entity entity = entities[random_below(random, MOST)];
        sg_entity other = one_in(random, 40) ? scene.root : entities[random_below(random, MOST)];
        sg_status status = sg_set_parent(scene.world, entity, other, SG_KEEP_LOCAL);
        ck_assert(status == SG_OK || status == SG_ERROR_CYCLE);
        if (one_in(random, 100))
            assert_ok(sg_set_option(scene.world, entity, SG_OPTION_AFFINE, one_in(random, 8)));
    }
}

/* Too many edits for a sweep, and too few for a sort. Each frame leaves some trees still. */
static void read_scrambled_scene(int frames, bool updates, sg_transform *globals) {
    reopen_scene((sg_world_options){0});
    generator random = seeded(frames);
    sg_entity entities[MOST];
    for (int i = 0; i < MOST; i++)
        entities[i] = spawn(i < 30 ? scene.root : entities[i / 3], "", awkward_transform(&random));
    for (int frame = 0; frame < frames; frame++) {
        scramble(&random, entities, MOST / 10);
        for (int i = 0; i < 20; i++)
            set_local(entities[random_below(&random, MOST)], awkward_transform(&random));
        if (updates)
            assert_ok(sg_update(scene.world));
    }
    assert_sound(scene.world);
    for (int i = 0; i < MOST; i++)
        globals[i] = global_of(entities[i]);
}

START_TEST(rows_in_any_order_give_the_bits_of_a_lazy_read) {
    static sg_transform lazy[MOST], updated[MOST];
    for (int kernel = 0; kernel < KERNEL_COUNT && use_kernel(kernel); kernel++)
        for (int frames = 2; frames < 30; frames += 3) {
            read_scrambled_scene(frames, false, lazy);
            read_scrambled_scene(frames, true, updated);
            require(same_bits(lazy, updated, sizeof lazy), "%d frames differ on %s", frames,
                    kernel_names[kernel]);
        }
}
END_TEST

START_TEST(every_kernel_gives_the_pinned_hash) {
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++)
        if (use_kernel(kernel))
            ck_assert_uint_eq(hash_scripted_scene(), SCRIPTED_SCENE_HASH);
}
END_TEST

START_TEST(an_unknown_kernel_is_refused) {
    sg_world *world = NULL;
    setenv("SCENEGRAPH_KERNEL", "abacus", 1);
    assert_status(SG_ERROR_KERNEL, sg_world_create(NULL, &world));
    unsetenv("SCENEGRAPH_KERNEL");
    ck_assert_ptr_null(world);
}
END_TEST

SUITE(kernels) {
    use_scene(tests);
    tcase_add_loop_test(tests, update_gives_the_bits_of_a_lazy_read, 0, SHAPE_COUNT);
    tcase_add_test(tests, rows_in_any_order_give_the_bits_of_a_lazy_read);
    tcase_add_test(tests, every_kernel_gives_the_pinned_hash);
    tcase_add_test(tests, an_unknown_kernel_is_refused);
}
