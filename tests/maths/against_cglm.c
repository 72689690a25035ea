/* The float64 maths against cglm, which shares no code with it, to float32's precision. */
#include <cglm/cglm.h>

#include "maths/euler.h"
#include "maths/matrix.h"
#include "support/random.h"
#include "support/scene.h"

enum { ROUNDS = 2000 };

static void to_vec3(sg_vec3 v, vec3 out) {
    glm_vec3_copy((vec3){(float)v.x, (float)v.y, (float)v.z}, out);
}

static void to_versor(sg_quat q, versor out) {
    glm_quat_init(out, (float)q.x, (float)q.y, (float)q.z, (float)q.w);
}

static void to_mat4(const sg_matrix *m, mat4 out) {
    glm_mat4_identity(out);
    to_vec3(m->x, out[0]);
    to_vec3(m->y, out[1]);
    to_vec3(m->z, out[2]);
    to_vec3(m->translation, out[3]);
}

static void cglm_compose(const sg_transform *t, mat4 out) {
    vec3 translation, scale;
    versor rotation;
    to_vec3(t->translation, translation);
    to_versor(t->rotation, rotation);
    to_vec3(t->scale, scale);
    glm_translate_make(out, translation);
    glm_quat_rotate(out, rotation, out);
    glm_scale(out, scale);
}

static bool same_matrix(sg_matrix ours, mat4 theirs) {
    mat4 rounded;
    to_mat4(&ours, rounded);
    for (int i = 0; i < 4; i++)
        if (!(glm_vec4_distance(rounded[i], theirs[i]) <= 1e-4F * (1 + glm_vec4_norm(theirs[i]))))
            return false;
    return true;
}

static bool same_turn(sg_quat ours, mat4 theirs) {
    return sg_quat_is_unit(ours) &&
           same_matrix(sg_matrix_from_transform(&(sg_transform){SG_VEC3_ZERO, ours, SG_VEC3_ONE}),
                       theirs);
}

static bool same_quat(sg_quat ours, versor theirs) {
    mat4 matrix;
    glm_quat_mat4(theirs, matrix);
    return same_turn(ours, matrix);
}

static sg_vec3 random_direction(generator *random) {
    return sg_vec3_unit(random_vec3(random, -1, 1));
}

static sg_quat random_rotation(generator *random) {
    return sg_quat_rescaled(random_transform(random).rotation);
}

START_TEST(composes_as_matrices_do_under_a_uniform_or_mirrored_scale) {
    generator random = seeded(1);
    for (int round = 0; round < ROUNDS; round++) {
        sg_transform local = random_transform(&random);
        sg_transform origin = random_transform(&random);
        origin.scale = sg_vec3_scale(sg_vec3_signs(random_direction(&random)), 1.5);
        mat4 a, b;
        cglm_compose(&local, a);
        cglm_compose(&origin, b);
        glm_mat4_mul(b, a, a);
        sg_transform global = sg_transform_compose(&local, &origin);
        require(same_matrix(sg_matrix_from_transform(&global), a), "round %d", round);
    }
}
END_TEST

START_TEST(multiplies_and_inverts_matrices) {
    generator random = seeded(2);
    for (int round = 0; round < ROUNDS; round++) {
        sg_matrix first = random_matrix(&random);
        sg_matrix second = random_matrix(&random), inverse;
        mat4 a, b, expected;
        to_mat4(&first, a);
        to_mat4(&second, b);
        glm_mat4_mul(b, a, expected);
        require(same_matrix(sg_matrix_then(&first, &second), expected), "product %d", round);
        glm_mat4_inv(a, expected);
        require(sg_matrix_invert(&first, &inverse) && same_matrix(inverse, expected), "inverse %d",
                round);
    }
}
END_TEST

START_TEST(turns_by_an_axis_and_by_euler_angles) {
    generator random = seeded(3);
    for (int round = 0; round < ROUNDS; round++) {
        sg_vec3 axis = random_direction(&random);
        sg_vec3 angles = random_vec3(&random, -7, 7);
        vec3 v;
        mat4 expected;
        to_vec3(axis, v);
        glm_rotate_make(expected, (float)angles.x, v);
        require(same_turn(sg_quat_from_axis_angle(axis, angles.x), expected), "axis %d", round);

        /* cglm names an order by its matrix product, so the last turn comes first. */
        to_vec3(angles, v);
        glm_euler_zyx(v, expected);
        sg_quat q = sg_quat_from_xyz_angles(angles);
        require(same_turn(q, expected), "xyz %d", round);
        require(same_turn(sg_quat_from_xyz_angles(sg_quat_to_xyz_angles(q)), expected),
                "xyz read %d", round);
        glm_euler_yxz(v, expected);
        q = sg_quat_from_euler((sg_euler){angles.y, angles.x, angles.z});
        require(same_turn(q, expected), "euler %d", round);
        require(same_turn(sg_quat_from_euler(sg_quat_to_euler(q)), expected), "euler read %d",
                round);
    }
}
END_TEST

START_TEST(looks_and_finds_arcs) {
    generator random = seeded(4);
    for (int round = 0; round < ROUNDS; round++) {
        sg_vec3 a = random_direction(&random);
        sg_vec3 b = random_direction(&random);
        if (fabs(sg_vec3_dot(a, b)) > 0.98)
            continue; /* float32 runs out of digits */
        vec3 from, to;
        versor expected;
        to_vec3(a, from);
        to_vec3(b, to);
        glm_quat_from_vecs(from, to, expected);
        require(same_quat(sg_quat_between(a, b, SG_VEC3_Y), expected), "arc %d", round);

        /* A view matrix is the inverse of a camera that looks down -Z. */
        mat4 view;
        glm_look((vec3){0, 0, 0}, from, to, view);
        require(same_turn(sg_quat_inverse(sg_quat_look(sg_vec3_negate(a), b, SG_VEC3_X)), view),
                "look %d", round);
    }
}
END_TEST

START_TEST(slerps) {
    generator random = seeded(5);
    for (int round = 0; round < ROUNDS; round++) {
        sg_quat a = random_rotation(&random);
        sg_quat b = random_rotation(&random);
        double t = random_between(&random, 0, 1);
        if (fabs(sg_quat_dot(a, b)) > 0.98)
            continue; /* cglm's collapses for near opposites */
        versor from, to, expected;
        to_versor(a, from);
        to_versor(b, to);
        glm_quat_slerp(from, to, (float)t, expected);
        require(same_quat(sg_quat_slerp(a, b, t), expected), "round %d", round);
    }
}
END_TEST

SUITE(against_cglm) {
    tcase_add_test(tests, composes_as_matrices_do_under_a_uniform_or_mirrored_scale);
    tcase_add_test(tests, multiplies_and_inverts_matrices);
    tcase_add_test(tests, turns_by_an_axis_and_by_euler_angles);
    tcase_add_test(tests, looks_and_finds_arcs);
    tcase_add_test(tests, slerps);
}
