/* The shapes' maths on random, flat and degenerate shapes. Distances are proved by each shape's
 * support function, and the rest is then held to those distances. */
#include "space/shapes/shape.h"
#include "support/random.h"
#include "support/scene.h"

#define CLOSE 1e-7

static generator dice;

static sg_vec3 random_unit(void) {
    return sg_vec3_unit(random_vec3(&dice, -1, 1));
}

static sg_vec3 random_sizes(void) {
    sg_vec3 sizes = random_vec3(&dice, 0.2, 2);
    sizes.x *= !one_in(&dice, 6);
    sizes.y *= !one_in(&dice, 6);
    sizes.z *= one_in(&dice, 6) ? -1 : !one_in(&dice, 6);
    return sizes;
}

static sg_convex random_shape(bool may_be_triangle) {
    sg_convex shape;
    sg_vec3 a = random_vec3(&dice, -3, 3), b = random_vec3(&dice, -3, 3);
    sg_transform transform = random_transform(&dice);
    transform.translation = a;
    transform.scale = random_sizes();
    sg_extent box = {sg_vec3_scale(b, 0.1), sg_vec3_abs(random_sizes())};
    sg_matrix matrix = random_matrix(&dice), inner = sg_matrix_from_transform(&transform);
    b = one_in(&dice, 3) ? a : b;
    switch (random_below(&dice, may_be_triangle ? 4 : 3)) {
    case 0:
        sg_make_capsule(&shape, a, b, box.half.x, 0);
        break;
    case 1:
        sg_make_box(&shape, &box, &transform, 0);
        break;
    case 2:
        matrix.translation = SG_VEC3_ZERO;
        matrix = sg_matrix_then(&matrix, &inner);
        sg_make_sheared_box(&shape, &box, &matrix, 0);
        break;
    default:
        b = random_vec3(&dice, -3, 3);
        sg_make_triangle(&shape, a, b,
                         one_in(&dice, 6) ? sg_vec3_lerp(a, b, 0.3) : random_vec3(&dice, -3, 3), 0);
    }
    return shape;
}

/* How far the shape reaches along a unit direction. */
static double support(const sg_convex *shape, sg_vec3 direction) {
    double reach = -INFINITY;
    if (shape->core == SG_CORE_BOX) {
        reach = sg_vec3_dot(shape->box.center, direction);
        for (int i = 0; i < 3; i++)
            reach += fabs(sg_vec3_dot(shape->box.axes[i], direction));
        return reach;
    }
    for (int i = 0; i < (shape->core == SG_CORE_SEGMENT ? 2 : 3); i++)
        reach = fmax(reach, sg_vec3_dot(shape->points[i], direction));
    return reach + shape->radius;
}

static double distance_at(const sg_convex *shape, sg_vec3 direction, double travelled) {
    sg_vec3 normal;
    return sg_convex_distance(shape, sg_vec3_scale(direction, travelled), &normal);
}

/* The least distance along a ray, by thirds, since it is convex. */
static double closest_approach(const sg_convex *shape, sg_vec3 direction, double limit) {
    double low = 0, high = limit;
    for (int i = 0; i < 60; i++) {
        double third = (high - low) / 3;
        if (distance_at(shape, direction, low + third) <=
            distance_at(shape, direction, high - third))
            high -= third;
        else
            low += third;
    }
    return distance_at(shape, direction, low);
}

START_TEST(a_distance_ends_on_the_surface_and_no_point_is_nearer) {
    dice = seeded(1);
    for (long i = run_length(4000, 400000); i > 0; i--) {
        sg_convex shape = random_shape(true);
        sg_vec3 point = random_vec3(&dice, -4, 4), normal;
        double distance = sg_convex_distance(&shape, point, &normal);
        require(fabs(sg_vec3_length(normal) - 1) < 1e-12, "the normal is not a unit");
        require(fabs(sg_vec3_dot(point, normal) - support(&shape, normal) - distance) < CLOSE,
                "a shape of core %d reaches past its distance", shape.core);
        sg_vec3 nearest = sg_vec3_sub(point, sg_vec3_scale(normal, distance));
        for (int j = 0; j < 30; j++) {
            sg_vec3 direction = random_unit();
            require(sg_vec3_dot(nearest, direction) <= support(&shape, direction) + CLOSE,
                    "the nearest point is not in a shape of core %d", shape.core);
        }
    }
}
END_TEST

START_TEST(rays_and_balls_stop_at_the_first_touch) {
    dice = seeded(2);
    int hits = 0;
    for (long i = run_length(3000, 300000); i > 0; i--) {
        sg_convex shape = random_shape(true);
        sg_vec3 aim = random_unit();
        sg_vec3 direction = sg_vec3_unit(sg_vec3_add(sg_convex_extent(&shape).center, aim));
        double radius = i % 2 ? random_between(&dice, 0, 1) : 0;
        sg_contact hit;
        bool met = radius > 0 ? sg_convex_sweep(&shape, SG_VEC3_ZERO, radius, direction, 6, &hit)
                              : sg_convex_raycast(&shape, direction, 6, &hit);
        if (distance_at(&shape, direction, 0) < radius) {
            require(radius > 0 ? met && hit.distance == 0 : !met, "wrong from inside");
        } else if (met) {
            hits++;
            require(fabs(distance_at(&shape, direction, hit.distance) - radius) < 1e-11 &&
                        distance_at(&shape, direction, hit.distance - 1e-5) > radius,
                    "not the first touch of a shape of core %d", shape.core);
            require(sg_vec3_dot(hit.normal, direction) < 0, "the normal is not against the ray");
        } else {
            require(closest_approach(&shape, direction, 6) > radius + 1e-9,
                    "it went through a shape of core %d", shape.core);
        }
    }
    ck_assert_int_gt(hits, 500);
}
END_TEST

/* Projects a point onto each in turn. Returns 1 or -1 if that proves that they meet or are apart.
 */
static int prove_meeting(const sg_convex *a, const sg_convex *b) {
    sg_vec3 point = SG_VEC3_ZERO, normal;
    for (int i = 0; i < 100; i++) {
        const sg_convex *onto = i % 2 ? a : b, *from = i % 2 ? b : a;
        double distance = sg_convex_distance(onto, point, &normal);
        if (i > 0 && distance < 1e-11)
            return 1;
        if (support(onto, normal) + support(from, sg_vec3_negate(normal)) < -CLOSE)
            return -1;
        point = sg_vec3_sub(point, sg_vec3_scale(normal, fmax(distance, 0)));
    }
    return 0;
}

START_TEST(shapes_overlap_when_they_share_a_point) {
    dice = seeded(3);
    int verdicts[3] = {0};
    for (long i = run_length(3000, 300000); i > 0; i--) {
        sg_convex a = random_shape(false), b = random_shape(true);
        int proof = prove_meeting(&a, &b);
        verdicts[proof + 1]++;
        require(!proof || (sg_convex_overlap(&a, &b) == (proof > 0) &&
                           sg_convex_overlap(&b, &a) == (proof > 0)),
                "wrong for cores %d and %d", a.core, b.core);
    }
    require(verdicts[0] > 200 && verdicts[2] > 200, "too few were proved");
}
END_TEST

START_TEST(no_ray_slips_through_a_fan_at_its_edges_or_its_hub) {
    enum { BLADES = 7 };
    dice = seeded(4);
    for (long i = run_length(5000, 500000); i > 0; i--) {
        sg_matrix matrix = random_matrix(&dice);
        matrix.translation = sg_vec3_scale(random_unit(), pow(10, random_between(&dice, -1, 6)));
        sg_vec3 rim[BLADES], hub = matrix.translation;
        for (int j = 0; j < BLADES; j++)
            rim[j] = sg_matrix_point((sg_vec3){cos(j * 0.9), sin(j * 0.9), 0}, &matrix);
        double along = i % 4 ? random_between(&dice, 0, 0.9) : 0;
        sg_vec3 direction = sg_vec3_unit(sg_vec3_lerp(hub, rim[i % BLADES], along));
        bool met = false;
        for (int j = 0; j < BLADES; j++) {
            sg_convex blade;
            sg_contact hit;
            sg_make_triangle(&blade, hub, rim[j], rim[(j + 1) % BLADES], 0);
            met |= sg_convex_raycast(&blade, direction, INFINITY, &hit);
        }
        require(met, "a ray slipped through");
    }
}
END_TEST

SUITE(space_shapes) {
    tcase_add_test(tests, a_distance_ends_on_the_surface_and_no_point_is_nearer);
    tcase_add_test(tests, rays_and_balls_stop_at_the_first_touch);
    tcase_add_test(tests, shapes_overlap_when_they_share_a_point);
    tcase_add_test(tests, no_ray_slips_through_a_fan_at_its_edges_or_its_hub);
}
