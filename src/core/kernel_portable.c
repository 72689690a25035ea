/* One row at a time, for any processor. */
#include "core/world.h"

static void compose(sg_transform *out, const sg_transform *local, const sg_transform *globals,
                    const uint32_t *origin) {
    for (int i = 0; i < SG_BLOCK; i++)
        out[i] = sg_transform_compose(&local[i], &globals[origin[i]]);
}

static void compose_scattered(sg_transform *globals, const sg_transform *locals,
                              const uint32_t *row, const uint32_t *origin) {
    for (int i = 0; i < SG_BLOCK; i++)
        globals[row[i]] = sg_transform_compose(&locals[row[i]], &globals[origin[i]]);
}

static void draw(sg_render_matrix *matrices, const uint32_t *slot, const sg_transform *global,
                 const sg_vec3 *center) {
    for (int i = 0; i < SG_BLOCK; i++)
        sg_narrow(sg_matrix_from_transform(&global[i]), *center, matrices[slot[i]]);
}

const sg_kernel sg_kernel_portable = {"portable", compose, compose_scattered, draw};
