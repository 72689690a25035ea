/* What the libFuzzer targets share. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A finding, like any crash. */
static inline _Noreturn void report_finding(const char *message) {
    fprintf(stderr, "finding: %s\n", message);
    abort();
}

#endif
