/* A test file ends with its suite, which the runner then finds by itself:
 *
 *     SUITE(paths) {
 *         tcase_add_test(tests, finds_a_child);
 *     }
 */
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include <check.h>

void register_suite(const char *name, void (*add_tests)(TCase *tests));

#define SUITE(name)                                                                                \
    static void add_##name##_tests(TCase *tests);                                                  \
    __attribute__((constructor)) static void register_##name##_suite(void) {                       \
        register_suite(#name, add_##name##_tests);                                                 \
    }                                                                                              \
    static void add_##name##_tests(TCase *tests)

#endif
