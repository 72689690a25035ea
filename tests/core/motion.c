/* The public calls that move and aim. The specs cover their geometry through the binding. */
#include "maths/euler.h"
#include "support/scene.h"

/* At (10, 0, 0), facing +X, under a parent of scale 2. */
static sg_entity spawn_under_turned_parent(void) {
    sg_transform parent = {{10, 0, 0}, turn(SG_VEC3_Y, 90), {2, 2, 2}};
    return spawn(spawn(scene.root, "", parent), "", at(0, 0, 0));
}

static sg_vec3 side_of(sg_entity entity, sg_side side) {
    sg_vec3 direction;
    assert_ok(sg_get_side(scene.world, entity, side, &direction));
    return direction;
}

START_TEST(moves_in_each_space) {
    sg_entity e = spawn_under_turned_parent();
    assert_ok(sg_translate(scene.world, e, SG_SPACE_INERTIAL, SG_VEC3_Z));
    assert_vec3(global_of(e).translation, 12, 0, 0);
    assert_ok(sg_translate(scene.world, e, SG_SPACE_OBJECT, SG_VEC3_Z));
    assert_ok(sg_translate(scene.world, e, SG_SPACE_WORLD, SG_VEC3_Z));
    assert_ok(sg_move_forward(scene.world, e, 2));
    assert_vec3(global_of(e).translation, 15, 0, 1);

    double remaining = 0;
    assert_ok(sg_move_towards(scene.world, e, (sg_vec3){15, 5, 1}, 2, &remaining));
    ck_assert_double_eq_tol(remaining, 3, 1e-12);
    assert_ok(sg_damp(scene.world, e, (sg_vec3){15, 4, 1}, log(2), 1));
    assert_vec3(global_of(e).translation, 15, 3, 1);
}
END_TEST

START_TEST(normalises_rotations_and_directions) {
    const sg_quat quarter_turn = {0, 3, 0, 3};
    sg_entity e = spawn(scene.root, "", at(0, 0, 1));
    assert_ok(sg_rotate_around(scene.world, e, SG_VEC3_ZERO, quarter_turn));
    assert_vec3(global_of(e).translation, 1, 0, 0);
    assert_ok(sg_rotate(scene.world, e, SG_SPACE_WORLD, quarter_turn));
    assert_vec3(side_of(e, SG_SIDE_FORWARD), 0, 0, -1);
    assert_ok(sg_damp_rotation(scene.world, e, quarter_turn, log(2), 1));
    assert_vec3(side_of(e, SG_SIDE_FORWARD), sqrt(0.5), 0, -sqrt(0.5));
    assert_ok(sg_look_at(scene.world, e, (sg_vec3){1, 0, 9}, &(sg_vec3){7, 0, 0}));
    assert_vec3(side_of(e, SG_SIDE_UP), 1, 0, 0);
}
END_TEST

START_TEST(a_turret_stops_at_its_limit) {
    sg_entity e = spawn(scene.root, "", at(0, 0, 0));
    const sg_ring ring = {{0, 5, 0}, -0.5, 0.5};
    double remaining = 0;
    assert_ok(sg_turn_towards(scene.world, e, SG_VEC3_X, 0.25, &ring, NULL));
    assert_vec3(side_of(e, SG_SIDE_FORWARD), sin(0.25), 0, cos(0.25));
    assert_ok(sg_turn_towards(scene.world, e, SG_VEC3_X, 9, &ring, &remaining));
    ck_assert_double_eq_tol(remaining, SG_PI / 2 - 0.5, 1e-12);
}
END_TEST

START_TEST(converts_between_spaces) {
    sg_entity e = spawn_under_turned_parent();
    sg_vec3 point = SG_VEC3_Z, vector = SG_VEC3_Z, direction = SG_VEC3_Z;
    assert_ok(sg_to_world(scene.world, e, SG_POINT, &point));
    assert_ok(sg_to_world(scene.world, e, SG_VECTOR, &vector));
    assert_ok(sg_to_world(scene.world, e, SG_DIRECTION, &direction));
    assert_vec3(point, 12, 0, 0);
    assert_vec3(vector, 2, 0, 0);
    assert_vec3(direction, 1, 0, 0);
    assert_ok(sg_from_world(scene.world, e, SG_POINT, &point));
    assert_vec3(point, 0, 0, 1);
}
END_TEST

START_TEST(refuses_what_is_out_of_range) {
    sg_world *w = scene.world;
    sg_entity e = spawn(scene.root, "", at(1, 2, 3));
    sg_vec3 x = SG_VEC3_X, zero = SG_VEC3_ZERO;
    const sg_quat none = {0, 0, 0, 0};
    const sg_status refusals[] = {sg_translate(w, e, (sg_space)3, x),
                                  sg_rotate(w, e, (sg_space)-1, SG_QUAT_IDENTITY),
                                  sg_rotate(w, e, SG_SPACE_WORLD, none),
                                  sg_rotate_around(w, e, x, none),
                                  sg_move_towards(w, e, x, -1, NULL),
                                  sg_damp(w, e, x, -1, 1),
                                  sg_damp(w, e, x, 1, -1),
                                  sg_damp_rotation(w, e, none, 1, 1),
                                  sg_look_at(w, e, x, &zero),
                                  sg_turn_towards(w, e, x, -1, NULL, NULL),
                                  sg_turn_towards(w, e, x, 1, &(sg_ring){zero, 0, 1}, NULL),
                                  sg_turn_towards(w, e, x, 1, &(sg_ring){x, 1, 0}, NULL),
                                  sg_get_side(w, e, (sg_side)3, &x),
                                  sg_to_world(w, e, (sg_quantity)3, &x),
                                  sg_from_world(w, e, (sg_quantity)3, &x)};
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++)
        require(refusals[i] == SG_ERROR_ARGUMENT, "call %zu gave %d", i, refusals[i]);
    sg_transform before = at(1, 2, 3), after = local_of(e);
    ck_assert(same_bits(&before, &after, sizeof after));
}
END_TEST

START_TEST(refuses_what_is_not_finite) {
    sg_world *w = scene.world;
    sg_entity e = spawn(scene.root, "", at(1, 2, 3));
    const double bad = _i ? INFINITY : NAN;
    sg_vec3 x = SG_VEC3_X, wild = {0, bad, 0};
    const sg_quat spun = {0, bad, 0, 1};
    const sg_status refusals[] = {sg_translate(w, e, SG_SPACE_WORLD, wild),
                                  sg_rotate(w, e, SG_SPACE_OBJECT, spun),
                                  sg_move_forward(w, e, bad),
                                  sg_move_towards(w, e, wild, 1, NULL),
                                  sg_move_towards(w, e, x, bad, NULL),
                                  sg_rotate_around(w, e, wild, SG_QUAT_IDENTITY),
                                  sg_damp(w, e, wild, 0, 0),
                                  sg_damp(w, e, x, bad, 1),
                                  sg_damp_rotation(w, e, spun, 1, 1),
                                  sg_look_at(w, e, wild, NULL),
                                  sg_look_at(w, e, x, &wild),
                                  sg_turn_towards(w, e, wild, 1, NULL, NULL),
                                  sg_turn_towards(w, e, x, 1, &(sg_ring){x, 0, bad}, NULL),
                                  sg_to_world(w, e, SG_DIRECTION, &wild),
                                  sg_from_world(w, e, SG_DIRECTION, &wild)};
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++)
        require(refusals[i] == SG_ERROR_NOT_FINITE, "call %zu gave %d", i, refusals[i]);
    sg_transform before = at(1, 2, 3), after = local_of(e);
    ck_assert(same_bits(&before, &after, sizeof after));
}
END_TEST

SUITE(motion) {
    use_scene(tests);
    tcase_add_test(tests, moves_in_each_space);
    tcase_add_test(tests, normalises_rotations_and_directions);
    tcase_add_test(tests, a_turret_stops_at_its_limit);
    tcase_add_test(tests, converts_between_spaces);
    tcase_add_test(tests, refuses_what_is_out_of_range);
    tcase_add_loop_test(tests, refuses_what_is_not_finite, 0, 2);
}
