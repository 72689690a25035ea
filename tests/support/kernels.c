#define _POSIX_C_SOURCE 200809L

#include "support/kernels.h"

#include <stdlib.h>

#include "scenegraph.h"

const char *const kernel_names[KERNEL_COUNT] = {"portable", "avx2", "avx512"};

bool use_kernel(int kernel) {
    sg_world *world = NULL;
    setenv("SCENEGRAPH_KERNEL", kernel_names[kernel], 1);
    sg_status status = sg_world_create(NULL, &world);
    if (status == SG_OK)
        sg_world_release(world);
    return kernel == 0 || status != SG_ERROR_KERNEL;
}
