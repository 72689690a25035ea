/* Shape casts against an oracle that moves the shape in small steps and asks whether it overlaps.
 */
#include "space/colliders.h"
#include "space/colliders/body_sweep.h"
#include "space/shapes/gap.h"
#include "support/random.h"

#define CLOSE 1e-6
#define FARTHEST 9.0
enum { SAMPLES = 60 };

static generator dice;

static sg_vec3 random_unit(void) {
    return sg_vec3_unit(random_vec3(&dice, -1, 1));
}

/* Half of them lie along the world's axes, so that faces and edges are often parallel. */
static sg_convex random_shape(bool may_be_triangle) {
    sg_convex shape;
    bool upright = one_in(&dice, 2);
    sg_transform transform = upright ? at(0, 0, 0) : random_transform(&dice);
    sg_vec3 a = transform.translation = random_vec3(&dice, -2, 2);
    sg_vec3 b = sg_vec3_add(a, upright ? SG_VEC3_Y : random_vec3(&dice, -2, 2));
    sg_extent box = {SG_VEC3_ZERO, random_vec3(&dice, 0.1, 1.5)};
    sg_matrix matrix = random_matrix(&dice);
    matrix.translation = a;
    switch (random_below(&dice, may_be_triangle ? 6 : 4)) {
    case 0:
    case 1:
        sg_make_capsule(&shape, a, one_in(&dice, 4) ? a : b, box.half.x / 2, 0);
        break;
    case 2:
        box.half.y *= !one_in(&dice, 6);
        sg_make_box(&shape, &box, &transform, 0);
        break;
    case 3:
        sg_make_sheared_box(&shape, &box, &matrix, 0);
        break;
    default:
        sg_make_triangle(&shape, a, b, random_vec3(&dice, -3, 3), 0);
    }
    return shape;
}

static bool overlaps_at(sg_convex moving, sg_vec3 direction, double distance,
                        const sg_convex *still) {
    sg_vec3 offset = sg_vec3_scale(direction, distance);
    if (moving.core == SG_CORE_BOX)
        moving.box.center = sg_vec3_add(moving.box.center, offset);
    for (int i = 0; i < 2 && moving.core == SG_CORE_SEGMENT; i++)
        moving.points[i] = sg_vec3_add(moving.points[i], offset);
    return sg_convex_overlap(&moving, still);
}

START_TEST(a_cast_stops_where_the_shapes_first_overlap) {
    dice = seeded(1);
    int hits = 0, misses = 0;
    for (long i = run_length(2500, 250000); i > 0; i--) {
        sg_convex moving = random_shape(false);
        sg_body still = {.convex = random_shape(true)};
        sg_vec3 aim =
            sg_vec3_sub(sg_convex_extent(&still.convex).center, sg_convex_extent(&moving).center);
        sg_vec3 direction = sg_vec3_unit(sg_vec3_add(aim, sg_vec3_scale(random_unit(), 2)));
        if (sg_convex_overlap(&moving, &still.convex))
            continue;
        sg_hit hit;
        bool met = sg_body_shape_cast(&still, &moving, direction, FARTHEST, &hit);
        double free = met ? fmax(hit.distance - CLOSE, 0) : FARTHEST;
        for (int j = 1; j <= SAMPLES; j++)
            require(!overlaps_at(moving, direction, free * j / SAMPLES, &still.convex),
                    "core %d went into core %d", moving.core, still.convex.core);
        *(met ? &hits : &misses) += 1;
        if (!met)
            continue;
        sg_vec3 offset = sg_vec3_scale(direction, hit.distance);
        /* Two parallel flat boxes overlap only at the very distance. */
        require(overlaps_at(moving, direction, hit.distance + 1e-9, &still.convex) ||
                    overlaps_at(moving, direction, hit.distance, &still.convex),
                "core %d stopped short of core %d", moving.core, still.convex.core);
        require(fabs(sg_convex_gap_along(&moving, offset, &still.convex, hit.normal)) < CLOSE &&
                    sg_vec3_dot(hit.normal, direction) < 0 && hit.depth == 0,
                "the normal does not part core %d from core %d", moving.core, still.convex.core);
    }
    require(hits > 500 && misses > 200, "%d hits and %d misses are too few", hits, misses);
}
END_TEST

START_TEST(the_depth_is_the_shortest_way_out) {
    dice = seeded(2);
    int overlaps = 0;
    for (long i = run_length(2500, 250000); i > 0; i--) {
        sg_convex moving = random_shape(false);
        sg_body still = {.convex = random_shape(true)};
        sg_hit hit;
        bool met = sg_body_shape_cast(&still, &moving, SG_VEC3_ZERO, 0, &hit);
        require(met == sg_convex_overlap(&moving, &still.convex), "the oracle disagrees");
        if (!met || hit.depth < CLOSE)
            continue;
        overlaps++;
        require(!overlaps_at(moving, hit.normal, hit.depth + CLOSE, &still.convex),
                "core %d is still in core %d", moving.core, still.convex.core);
        for (int j = 0; j < SAMPLES; j++)
            require(overlaps_at(moving, j ? random_unit() : hit.normal, hit.depth - CLOSE,
                                &still.convex),
                    "core %d has a shorter way out of core %d", moving.core, still.convex.core);
    }
    ck_assert_int_gt(overlaps, 200);
}
END_TEST

static sg_hit cast(sg_entity entity, sg_vec3 direction) {
    sg_hit hit;
    assert_ok(sg_shape_cast(scene.world, entity, direction, FARTHEST, NULL, &hit));
    return hit;
}

/* Whether the entity would meet `other`, or anything for none, at that distance from `start`. */
static bool meets_at(sg_entity entity, sg_transform start, sg_vec3 direction, double distance,
                     sg_entity other) {
    sg_entity found[64];
    size_t count = 0;
    start.translation = sg_vec3_add(start.translation, sg_vec3_scale(direction, distance));
    set_local(entity, start);
    assert_ok(sg_get_overlaps(scene.world, entity, NULL, found, 64, &count));
    while (other && count > 0 && found[count - 1] != other)
        count--;
    return count > 0;
}

START_TEST(a_cast_finds_the_first_of_many_near_zero_and_far_from_it) {
    dice = seeded(3);
    sg_vec3 middle = {_i * 1e9, 0, _i * -1e9};
    sg_entity entities[40];
    for (int i = 0; i < 40; i++) {
        sg_transform local = random_transform(&dice);
        local.translation = sg_vec3_add(middle, random_vec3(&dice, -6, 6));
        entities[i] = spawn_shape(scene.root, (sg_shape)(i % 3), local);
    }
    int hits = 0;
    for (long i = run_length(200, 20000); i > 0; i--) {
        sg_entity entity = entities[i % 40];
        sg_transform start = local_of(entity);
        sg_vec3 direction = random_unit();
        sg_hit hit = cast(entity, direction);
        if (meets_at(entity, start, direction, 0, SG_NO_ENTITY))
            continue;
        double free = hit.entity ? hit.distance - 1e-3 : FARTHEST;
        for (int j = 1; j <= 20; j++)
            require(!meets_at(entity, start, direction, free * j / 20, SG_NO_ENTITY), "it passed");
        hits += hit.entity != SG_NO_ENTITY;
        require(!hit.entity || meets_at(entity, start, direction, hit.distance + 1e-4, hit.entity),
                "it stopped short");
        set_local(entity, start);
    }
    ck_assert_int_gt(hits, 20);
}
END_TEST

START_TEST(a_cast_needs_a_convex_collider_and_finite_numbers) {
    sg_entity box = spawn_shape(scene.root, SG_SHAPE_BOX, at(0, 0, 0));
    sg_entity mesh = spawn_shape(scene.root, SG_SHAPE_MESH, at(0, 0, 0));
    sg_entity huge = spawn_shape(box, SG_SHAPE_SPHERE, scaled(at(0, 0, 0), 1e308, 1, 1));
    set_local(box, scaled(at(0, 0, 0), 100, 1, 1));
    sg_hit hit;
    assert_status(SG_ERROR_CLOSED, sg_shape_cast(NULL, box, SG_VEC3_X, 1, NULL, &hit));
    assert_status(SG_ERROR_ENTITY, sg_shape_cast(scene.world, 999, SG_VEC3_X, 1, NULL, &hit));
    assert_status(SG_ERROR_NOT_FOUND,
                  sg_shape_cast(scene.world, scene.root, SG_VEC3_X, 1, NULL, &hit));
    assert_status(SG_ERROR_ARGUMENT, sg_shape_cast(scene.world, mesh, SG_VEC3_X, 1, NULL, &hit));
    assert_status(SG_ERROR_ARGUMENT, sg_shape_cast(scene.world, box, SG_VEC3_X, -1, NULL, &hit));
    assert_status(SG_ERROR_NOT_FINITE, sg_shape_cast(scene.world, huge, SG_VEC3_X, 1, NULL, &hit));
    assert_status(SG_ERROR_NOT_FINITE,
                  sg_shape_cast(scene.world, box, (sg_vec3){NAN, 0, 0}, 1, NULL, &hit));
    ck_assert(!hit.entity);
}
END_TEST

SUITE(shape_casts) {
    use_scene(tests);
    tcase_add_test(tests, a_cast_stops_where_the_shapes_first_overlap);
    tcase_add_test(tests, the_depth_is_the_shortest_way_out);
    tcase_add_loop_test(tests, a_cast_finds_the_first_of_many_near_zero_and_far_from_it, 0, 2);
    tcase_add_test(tests, a_cast_needs_a_convex_collider_and_finite_numbers);
}
