#include <stdlib.h>

#include <jansson.h>

#include "suite.h"
#include "support/host.h"

static long json_blocks;

static void *allocate_json(size_t size) {
    json_blocks++;
    return malloc(size);
}

static void free_json(void *block) {
    json_blocks -= block != NULL;
    free(block);
}

/* jansson's memory is not the host's, so it is counted here. It is never refused, since
 * jansson's parser can abort when it is. */
static void run_counting_json(const char *function) {
    test_heap heap = {0};
    json_set_alloc_funcs(allocate_json, free_json);
    lua_State *L = open_host(&heap);
    run_code(L, lua_pushfstring(L, "require('tests.gltf.memory').%s()", function));
    close_host(L, &heap);
    json_set_alloc_funcs(malloc, free);
    ck_assert_int_eq(json_blocks, 0);
}

static const char *const functions[] = {
    "a_failed_load_leaves_nothing",        "an_unusual_file_loads_whole_or_not_at_all",
    "a_failed_save_leaves_the_old_file",   "a_failed_resume_leaves_a_new_world",
    "a_failed_suspension_changes_nothing", "a_finalizer_may_meet_a_collected_model"};

START_TEST(runs_without_leaking) {
    run_counting_json(functions[_i]);
}
END_TEST

SUITE(file_memory) {
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, runs_without_leaking, 0, sizeof functions / sizeof *functions);
}
