/* Two rows at a time, in the compiler's own vectors, for any processor. */
#include "maths/matrix.h"

#define TARGET
enum { WIDTH = 2 };
typedef double lanes __attribute__((vector_size(WIDTH * sizeof(double))));
typedef int64_t lane_bits __attribute__((vector_size(sizeof(lanes))));
#include "core/kernels/lanes.h"

INLINE lanes negative_signs(lanes value) {
    return (lanes)((lane_bits)(value < 0) & INT64_MIN);
}

INLINE lanes flip(lanes value, lanes signs) {
    return (lanes)((lane_bits)value ^ (lane_bits)signs);
}

INLINE triple zip(const sg_vec3 *a, const sg_vec3 *b) {
    return (triple){{a->x, b->x}, {a->y, b->y}, {a->z, b->z}};
}

INLINE sg_vec3 unzip(triple both, int lane) {
    return (sg_vec3){both.x[lane], both.y[lane], both.z[lane]};
}

INLINE pose load_poses(const sg_transform *rows, const uint32_t *at) {
    const sg_transform *a = &rows[at[0]], *b = &rows[at[1]];
    sg_quat p = a->rotation, q = b->rotation;
    return (pose){zip(&a->translation, &b->translation),
                  {{p.x, q.x}, {p.y, q.y}, {p.z, q.z}, {p.w, q.w}},
                  zip(&a->scale, &b->scale)};
}

INLINE void store_poses(sg_transform *rows, const uint32_t *at, pose p) {
#pragma GCC unroll 2
    for (int i = 0; i < WIDTH; i++)
        rows[at[i]] =
            (sg_transform){unzip(p.translation, i),
                           {p.rotation.x[i], p.rotation.y[i], p.rotation.z[i], p.rotation.w[i]},
                           unzip(p.scale, i)};
}

INLINE void store_matrices(sg_render_matrix *matrices, const uint32_t *slot, const matrix *m) {
#pragma GCC unroll 2
    for (int i = 0; i < WIDTH; i++) {
        sg_matrix one = {unzip(m->x, i), unzip(m->y, i), unzip(m->z, i), unzip(m->translation, i)};
        sg_narrow(one, SG_VEC3_ZERO, matrices[slot[i]]);
    }
}

#include "core/kernels/compose_lanes.h"
#include "core/kernels/draw_lanes.h"

const sg_kernel sg_kernel_portable = {"portable", sweep, compose, draw};
