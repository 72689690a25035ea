/* One row at a time, for any processor. */
#include "core/world.h"

static sg_row sweep(const sg_rows *rows, sg_row first) {
    for (sg_row row = first; row < first + SG_BLOCK; row++)
        rows->global[row] =
            sg_transform_compose(&rows->local[row], &rows->global[rows->origin[row]]);
    return first + SG_BLOCK;
}

static void compose(sg_transform *globals, const sg_transform *locals, const uint32_t *row,
                    const uint32_t *origin) {
    for (int i = 0; i < SG_BLOCK; i++)
        globals[row[i]] = sg_transform_compose(&locals[row[i]], &globals[origin[i]]);
}

static void draw(sg_render_matrix *matrices, const uint32_t *slot, const sg_transform *global,
                 const sg_vec3 *center) {
    for (int i = 0; i < SG_BLOCK; i++)
        sg_narrow(sg_matrix_from_transform(&global[i]), *center, matrices[slot[i]]);
}

const sg_kernel sg_kernel_portable = {"portable", sweep, compose, draw};
