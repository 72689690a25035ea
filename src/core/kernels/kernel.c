#include "core/kernels/kernel.h"

#include <string.h>

const sg_kernel *sg_choose_kernel(const char *name) {
    const sg_kernel *best_first[] = {
#ifdef SG_X86_KERNELS
        __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") ? &sg_kernel_avx512
                                                                                : NULL,
        __builtin_cpu_supports("avx2") ? &sg_kernel_avx2 : NULL,
#endif
        &sg_kernel_portable, NULL};
    for (size_t i = 0; i < sizeof best_first / sizeof(sg_kernel *); i++)
        if (best_first[i] && (!name || !*name || strcmp(name, best_first[i]->name) == 0))
            return best_first[i];
    return NULL;
}
