/* Runs every suite, or the one that CK_RUN_SUITE names, or all but those in CK_EXCLUDE_TAGS. */
#include <stdio.h>
#include <stdlib.h>

#include "suite.h"

/* Only there to end a hang: a busy machine must not fail a test. */
enum { TIMEOUT_SECONDS = 120 };

static SRunner *runner;

void register_suite(const char *name, void (*add_tests)(TCase *tests)) {
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);
    tcase_set_tags(tests, name);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    if (runner)
        srunner_add_suite(runner, suite);
    else
        runner = srunner_create(suite);
}

int main(void) {
    if (!runner)
        runner = srunner_create(NULL);
    srunner_run_all(runner, CK_ENV);
    int run = srunner_ntests_run(runner);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    if (run == 0)
        fputs("no test ran\n", stderr);
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
