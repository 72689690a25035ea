/* Runs the scripts of this folder, which need a failing allocator or the core's validator. */
#include "suite.h"
#include "support/host.h"

#define SCRIPT_TEST(script, function)                                                              \
    START_TEST(function) {                                                                         \
        run_script(#script, #function);                                                            \
    }                                                                                              \
    END_TEST

#define EACH_PATH_TEST(script, function)                                                           \
    START_TEST(function) {                                                                         \
        run_script_on_each_path(#script, #function);                                               \
    }                                                                                              \
    END_TEST

EACH_PATH_TEST(random_script, agrees_with_the_model)

SUITE(random_script) {
    tcase_add_test(tests, agrees_with_the_model);
}

EACH_PATH_TEST(bad_arguments, every_function_has_a_sample_call)
EACH_PATH_TEST(bad_arguments, each_argument_may_be_anything)
EACH_PATH_TEST(bad_arguments, each_operand_may_be_anything)
EACH_PATH_TEST(bad_arguments, dead_handles_raise)
EACH_PATH_TEST(bad_arguments, metatables_are_out_of_reach)

SUITE(bad_arguments) {
    tcase_add_test(tests, every_function_has_a_sample_call);
    tcase_add_test(tests, each_argument_may_be_anything);
    tcase_add_test(tests, each_operand_may_be_anything);
    tcase_add_test(tests, dead_handles_raise);
    tcase_add_test(tests, metatables_are_out_of_reach);
}

EACH_PATH_TEST(interruptions, a_finalizer_may_edit_in_any_call)
EACH_PATH_TEST(interruptions, an_origin_may_make_any_call)
SCRIPT_TEST(interruptions, an_origin_may_fail_in_any_call)
SCRIPT_TEST(interruptions, an_origin_may_edit_the_arguments_of_any_call)
SCRIPT_TEST(interruptions, a_hook_may_make_any_call)
SCRIPT_TEST(interruptions, a_finalizer_may_outlive_the_world)

SUITE(interruptions) {
    tcase_add_test(tests, a_finalizer_may_edit_in_any_call);
    tcase_add_test(tests, an_origin_may_make_any_call);
    tcase_add_test(tests, an_origin_may_fail_in_any_call);
    tcase_add_test(tests, an_origin_may_edit_the_arguments_of_any_call);
    tcase_add_test(tests, a_hook_may_make_any_call);
    tcase_add_test(tests, a_finalizer_may_outlive_the_world);
}

SCRIPT_TEST(exhaustion, any_allocation_may_fail_for_good)
SCRIPT_TEST(exhaustion, any_allocation_may_fail_once)
SCRIPT_TEST(exhaustion, hooks_may_run_out_of_memory)
SCRIPT_TEST(exhaustion, inspecting_a_world_may_run_out_of_memory)
SCRIPT_TEST(exhaustion, ticking_components_begin_with_their_entity_or_not_at_all)
SCRIPT_TEST(exhaustion, opening_the_module_may_fail)
SCRIPT_TEST(exhaustion, any_call_may_overflow_the_c_stack)
SCRIPT_TEST(exhaustion, any_entity_may_be_one_too_many)

SUITE(exhaustion) {
    tcase_add_test(tests, any_allocation_may_fail_for_good);
    tcase_add_test(tests, any_allocation_may_fail_once);
    tcase_add_test(tests, hooks_may_run_out_of_memory);
    tcase_add_test(tests, inspecting_a_world_may_run_out_of_memory);
    tcase_add_test(tests, ticking_components_begin_with_their_entity_or_not_at_all);
    tcase_add_test(tests, opening_the_module_may_fail);
    tcase_add_test(tests, any_call_may_overflow_the_c_stack);
    tcase_add_test(tests, any_entity_may_be_one_too_many);
}

SCRIPT_TEST(lifetimes, churn_holds_memory_flat)
SCRIPT_TEST(lifetimes, dropped_worlds_are_collected)
SCRIPT_TEST(lifetimes, dropped_worlds_do_not_pile_up)

SUITE(lifetimes) {
    tcase_add_test(tests, dropped_worlds_do_not_pile_up);
    tcase_add_test(tests, churn_holds_memory_flat);
    tcase_add_test(tests, dropped_worlds_are_collected);
}

SCRIPT_TEST(waits, waits_refuse_bad_arguments)
SCRIPT_TEST(waits, waits_may_run_out_of_memory)
SCRIPT_TEST(waits, destroying_and_closing_need_no_memory)

SUITE(waits) {
    tcase_add_test(tests, waits_refuse_bad_arguments);
    tcase_add_test(tests, waits_may_run_out_of_memory);
    tcase_add_test(tests, destroying_and_closing_need_no_memory);
}

SCRIPT_TEST(rewinding, a_rewound_world_is_sound)

SUITE(rewinding) {
    tcase_add_test(tests, a_rewound_world_is_sound);
}
