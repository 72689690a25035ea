/* Inverting and decomposing where the textbook methods fail. */
#include <float.h>

#include "maths/matrix.h"
#include "support/random.h"
#include "support/scene.h"

enum { ROUNDS = 5000 };

static bool same_axis(sg_vec3 expected, sg_vec3 actual) {
    return sg_vec3_distance(expected, actual) <= 1e-12 * sg_vec3_length(expected);
}

static bool same_axes(const sg_matrix *expected, const sg_matrix *actual) {
    return same_axis(expected->x, actual->x) && same_axis(expected->y, actual->y) &&
           same_axis(expected->z, actual->z);
}

static double extreme(generator *random, double digits) {
    double size = pow(10, random_between(random, -digits, digits));
    return one_in(random, 2) ? -size : size;
}

static sg_transform extreme_transform(generator *random, double digits) {
    sg_transform t = random_transform(random);
    t.translation = SG_VEC3_ZERO;
    t.scale.x = extreme(random, digits);
    t.scale.y = extreme(random, digits);
    t.scale.z = extreme(random, digits);
    return t;
}

START_TEST(decomposes_any_scale_with_any_zeros) {
    generator random = seeded(1);
    for (int round = 0; round < ROUNDS; round++) {
        sg_transform t = extreme_transform(&random, 300), found;
        t.scale = sg_vec3_mul(t.scale, (sg_vec3){!(round & 1), !(round & 2), !(round & 4)});
        sg_matrix m = sg_matrix_from_transform(&t);
        require(sg_matrix_decompose(&m, &found), "round %d lost shear", round);
        sg_matrix again = sg_matrix_from_transform(&found);
        require(sg_quat_is_unit(found.rotation) && same_axes(&m, &again), "round %d", round);
    }
}
END_TEST

START_TEST(decomposes_anything_into_a_usable_transform) {
    static const sg_matrix matrices[] = {
        {.x = {1, 0, 0}, .y = {1e-4, 1, 0}, .z = {0, 0, 1}},
        {.x = {1, 2, 3}, .y = {2, 4, 6}, .z = {-1, -2, -3}},
        {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {1, 1, 0}},
        {.x = {DBL_MAX, DBL_MAX, 0}, .y = {-1, 1, 0}, .z = {0, 0, 1}},
    };
    sg_transform found;
    ck_assert(!sg_matrix_decompose(&matrices[_i], &found));
    ck_assert(sg_transform_is_finite(&found) && sg_quat_is_unit(found.rotation));
}
END_TEST

START_TEST(finds_no_shear_in_float32_rounding) {
    generator random = seeded(2);
    for (int round = 0; round < ROUNDS; round++) {
        sg_transform t = random_transform(&random);
        sg_matrix m = sg_matrix_from_transform(&t);
        sg_vec3 *axes[] = {&m.x, &m.y, &m.z};
        for (int i = 0; i < 3; i++)
            *axes[i] = (sg_vec3){(float)axes[i]->x, (float)axes[i]->y, (float)axes[i]->z};
        require(sg_matrix_decompose(&m, &t), "round %d", round);
    }
}
END_TEST

START_TEST(inverts_any_scale_before_or_after_a_turn) {
    generator random = seeded(3);
    for (int round = 0; round < ROUNDS; round++) {
        sg_transform t = extreme_transform(&random, 150);
        sg_transform undo = {.rotation = sg_quat_inverse(t.rotation), .scale = SG_VEC3_ONE};
        sg_matrix m = sg_matrix_from_transform(&t), inverse, again;
        sg_matrix expected = sg_matrix_from_transform(&undo);
        require(sg_matrix_invert(&m, &inverse), "round %d", round);
        sg_matrix unscaled = {.x = sg_vec3_mul(inverse.x, t.scale),
                              .y = sg_vec3_mul(inverse.y, t.scale),
                              .z = sg_vec3_mul(inverse.z, t.scale)};
        require(same_axes(&expected, &unscaled), "round %d", round);
        require(sg_matrix_invert(&inverse, &again) && same_axes(&m, &again), "back %d", round);
    }
}
END_TEST

START_TEST(refuses_a_flat_matrix_that_rounding_has_disguised) {
    generator random = seeded(4);
    for (int round = 0; round < ROUNDS; round++) {
        sg_transform t = random_transform(&random);
        t.scale.y = 0;
        sg_matrix flat = sg_matrix_from_transform(&t), inner = random_matrix(&random), inverse;
        sg_matrix m = sg_matrix_then(&inner, &flat);
        require(!sg_matrix_invert(&m, &inverse), "round %d", round);
    }
}
END_TEST

START_TEST(refuses_an_inverse_that_is_not_finite) {
    sg_matrix m = SG_MATRIX_IDENTITY, inverse;
    m.x.x = 1e-310;
    ck_assert(!sg_matrix_invert(&m, &inverse));
    m.x.x = 1e-200;
    m.translation.x = 1e200;
    ck_assert(!sg_matrix_invert(&m, &inverse));
}
END_TEST

SUITE(extreme_matrices) {
    tcase_add_test(tests, decomposes_any_scale_with_any_zeros);
    tcase_add_loop_test(tests, decomposes_anything_into_a_usable_transform, 0, 4);
    tcase_add_test(tests, finds_no_shear_in_float32_rounding);
    tcase_add_test(tests, inverts_any_scale_before_or_after_a_turn);
    tcase_add_test(tests, refuses_a_flat_matrix_that_rounding_has_disguised);
    tcase_add_test(tests, refuses_an_inverse_that_is_not_finite);
}
