/* Choosing the kernel of the worlds that are made next. */
#ifndef TESTS_SUPPORT_KERNELS_H
#define TESTS_SUPPORT_KERNELS_H

#include <stdbool.h>

enum { KERNEL_COUNT = 3 };
extern const char *const kernel_names[KERNEL_COUNT];

/* False if this processor does not run it. The first runs everywhere. */
bool use_kernel(int kernel);

#endif
