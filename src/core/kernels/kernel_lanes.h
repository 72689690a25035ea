/* Transforms and matrices with a `lanes` in place of each number. The including file defines
 * `lanes` and TARGET. */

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
