/* The vector kernels. All expand maths/formulas.h, and give the same bits as a read. */
#ifndef SG_CORE_KERNELS_KERNEL_H
#define SG_CORE_KERNELS_KERNEL_H

#include "core/store/rows.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define SG_X86_KERNELS 1
#endif

/* They work in blocks of SG_BLOCK rows. */
typedef struct sg_kernel {
    const char *name;
    /* Composes the claimed block at `first`, and as many after it as it can claim. Returns the
     * row after those. */
    sg_row (*sweep)(const sg_rows *rows, sg_row first);
    /* For rows that lie anywhere: globals[row[i]] = locals[row[i]] * globals[origin[i]]. */
    void (*compose)(sg_transform *globals, const sg_transform *locals, const sg_row *row,
                    const sg_row *origin);
    /* matrices[slot[i]] = the matrix of global[i], less `center`, narrowed last. `count` is a
     * multiple of SG_BLOCK. */
    void (*draw)(sg_render_matrix *matrices, const uint32_t *slot, const sg_transform *global,
                 size_t count, const sg_vec3 *center);
} sg_kernel;

extern const sg_kernel sg_kernel_avx512, sg_kernel_avx2, sg_kernel_portable;

/* The kernel of that name, or the best for NULL or "". NULL if this processor cannot run it. */
const sg_kernel *sg_choose_kernel(const char *name);

#endif
