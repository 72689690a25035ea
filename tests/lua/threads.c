/* `make test-threads` runs this under ThreadSanitizer. */
#include <pthread.h>

#include "suite.h"
#include "support/host.h"

static void *play(void *unused) {
    test_heap heap = {0};
    lua_State *L = open_host(&heap);
    run_code(L, "require('tests.lua.random_script').play(1, 1500)");
    run_code(L, "require('tests.lua.calls').make_each()");
    close_host(L, &heap);
    return unused;
}

START_TEST(two_states_share_nothing) {
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, play, NULL), 0);
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
}
END_TEST

SUITE(threads) {
    tcase_add_test(tests, two_states_share_nothing);
}
