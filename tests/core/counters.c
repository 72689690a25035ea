/* Counters that take billions of edits to run out, set close to their ends. */
#include "core/transform/compose.h"
#include "support/scene.h"

START_TEST(the_clock_wraps_without_a_stale_read) {
    sg_entity top = spawn(scene.root, "", at(0, 0, 0));
    sg_entity leaf = spawn(spawn(top, "", at(1, 0, 0)), "", at(1, 0, 0));
    sg_entity resting = spawn(spawn(top, "", at(2, 0, 0)), "", at(2, 0, 0));
    /* Its stamp is an early value of the clock, which comes round again. */
    assert_vec3(global_of(resting).translation, 4, 0, 0);
    scene.world->clock = UINT32_MAX - 1;
    for (int x = 1; x <= _i; x++) {
        set_local(top, at(x, 0, 0));
        assert_vec3(global_of(leaf).translation, x + 2, 0, 0);
    }
    assert_vec3(global_of(resting).translation, _i + 4, 0, 0);
}
END_TEST

START_TEST(a_slot_retires_before_its_ids_outgrow_a_double) {
    sg_slot slot = (sg_slot)spawn(scene.root, "", at(0, 0, 0));
    scene.world->nodes[slot].generation = SG_LAST_GENERATION - 2;
    sg_entity entity = sg_id_of(scene.world, slot);
    for (int i = 0; i < 5; i++) {
        assert_ok(sg_destroy(scene.world, entity));
        entity = spawn(scene.root, "", at(0, 0, 0));
        ck_assert_uint_lt(entity, (uint64_t)1 << 53);
    }
    ck_assert_uint_ne((sg_slot)entity, slot);
}
END_TEST

START_TEST(namesakes_keep_their_order_when_its_numbers_run_out) {
    sg_entity twins[40], found;
    for (int i = 0; i < 40; i++) {
        twins[i] = spawn(scene.root, "Twin", at(0, 0, 0));
        if (i == 30)
            scene.world->nodes[(sg_slot)twins[i]].order = UINT32_MAX - 1;
    }
    assert_ok(sg_set_name(scene.world, twins[35], "Other", 5));
    assert_ok(sg_set_name(scene.world, twins[35], "Twin", 4));
    assert_ok(sg_find(scene.world, SG_NO_ENTITY, "Twin[36]", 8, &found));
    ck_assert_uint_eq(found, twins[35]);
}
END_TEST

SUITE(counters) {
    use_scene(tests);
    tcase_add_loop_test(tests, the_clock_wraps_without_a_stale_read, 1, 12);
    tcase_add_test(tests, a_slot_retires_before_its_ids_outgrow_a_double);
    tcase_add_test(tests, namesakes_keep_their_order_when_its_numbers_run_out);
}
