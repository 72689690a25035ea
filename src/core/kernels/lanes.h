/* Transforms and matrices with a `lanes` of WIDTH doubles in place of each number. A kernel turns
 * rows into these in registers, so the storage stays one row per entity, which a single read finds
 * in two cache lines. The including file defines `lanes`, WIDTH and TARGET. */

#include "core/kernels/kernel.h"
#include "maths/formulas.h"

#define INLINE TARGET static inline __attribute__((always_inline))

typedef struct triple {
    lanes x, y, z;
} triple;

typedef struct pose {
    triple translation;
    struct {
        lanes x, y, z, w;
    } rotation;
    triple scale;
} pose;

typedef struct matrix {
    triple x, y, z, translation;
} matrix;

static const uint32_t IN_ORDER[SG_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7};

/* Where number `column` of a row's ten stands. */
#define NUMBER(row, column) ((double *)(void *)(row) + (column))

/* Each kernel defines these: the sign bit of each number below zero, and a flip of those bits. */
INLINE lanes negative_signs(lanes value);
INLINE lanes flip(lanes value, lanes signs);

/* As sg_quat_mirrored. */
INLINE void mirror(pose *inner, const triple *scale) {
    lanes x = negative_signs(scale->x), y = negative_signs(scale->y), z = negative_signs(scale->z);
    inner->rotation.x = flip(inner->rotation.x, flip(y, z));
    inner->rotation.y = flip(inner->rotation.y, flip(x, z));
    inner->rotation.z = flip(inner->rotation.z, flip(x, y));
}

INLINE void prefetch_rows(const sg_rows *rows, size_t row) {
    if (row + SG_ROWS_AHEAD < rows->end) {
        sg_prefetch_run(&rows->local[row + SG_ROWS_AHEAD], WIDTH);
        sg_prefetch_run(&rows->global[row + SG_ROWS_AHEAD], WIDTH);
    }
}
