#include "core/kernels/kernel.h"

#include <string.h>

#ifdef SG_X86_KERNELS
#include <cpuid.h>
#include <stdatomic.h>

enum { ASKED = 1, HAS_AVX2 = 2, HAS_AVX512 = 4 };

/* The bits of XCR0 which say that the system saves each set's registers for a thread. */
enum { SAVES_AVX = 0x06, SAVES_AVX512 = 0xe6 };

/* __builtin_cpu_supports would need a table that not every compiler's library has. */
static int ask_processor(void) {
    unsigned a = 0, b = 0, c = 0, d = 0, saved = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) ||
        !__get_cpuid_count(7, 0, &a, &b, &c, &d))
        return ASKED;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    bool avx2 = (saved & SAVES_AVX) == SAVES_AVX && b & bit_AVX2;
    bool avx512 = (saved & SAVES_AVX512) == SAVES_AVX512 && b & bit_AVX512F && b & bit_AVX512DQ;
    return ASKED | (avx2 ? HAS_AVX2 : 0) | (avx512 ? HAS_AVX512 : 0);
}

/* The answer is kept, because cpuid is slow in a virtual machine. */
static bool processor_has(int feature) {
    static atomic_int features;
    if (!features)
        features = ask_processor();
    return features & feature;
}
#endif

const sg_kernel *sg_choose_kernel(const char *name) {
    const sg_kernel *best_first[] = {
#ifdef SG_X86_KERNELS
        processor_has(HAS_AVX512) ? &sg_kernel_avx512 : NULL,
        processor_has(HAS_AVX2) ? &sg_kernel_avx2 : NULL,
#endif
        &sg_kernel_portable, NULL};
    for (size_t i = 0; i < sizeof best_first / sizeof(sg_kernel *); i++)
        if (best_first[i] && (!name || !*name || strcmp(name, best_first[i]->name) == 0))
            return best_first[i];
    return NULL;
}
