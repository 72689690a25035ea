/* Plays the scripted scene on each kernel, without Check, for other compilers and processors. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/kernels.h"
#include "support/scripted_scene.h"

int main(void) {
    int status = EXIT_SUCCESS;
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        if (!use_kernel(kernel))
            continue;
        uint64_t hash = hash_scripted_scene();
        bool pinned = hash == SCRIPTED_SCENE_HASH;
        printf("%-8s %016" PRIx64 " %s\n", kernel_names[kernel], hash, pinned ? "ok" : "DIFFERS");
        if (!pinned)
            status = EXIT_FAILURE;
    }
    return status;
}
