/* A Lua state that offers `require "scenegraph"`, and to the scripts in tests/lua `require "host"`:
 *
 *     host.validate(world)                  raises unless the core is sound, or closed
 *     host.starve(grants, drought, fn, ...) as pcall, on a failing allocator; first gives whether
 *                                           a request was refused
 *     host.bytes()                          all that the state and its worlds hold
 *     host.length(quick, soak)              how long to run
 *     host.userdata([size])                 foreign userdata; light without a size */
#ifndef TESTS_SUPPORT_HOST_H
#define TESTS_SUPPORT_HOST_H

#include "lua/support/compat.h"

#include "support/heap.h"

lua_State *open_host(test_heap *heap);

/* Fails the test if memory is left. */
void close_host(lua_State *L, const test_heap *heap);

/* Fails the test if the code raises. Leaves its results on the stack. */
void run_code(lua_State *L, const char *code);

/* In a state of its own, calls the function of that name in the table that the script returns. */
void run_script(const char *script, const char *function);

/* The same, and under LuaJIT a second time, with the hot calls going through the FFI. */
void run_script_on_each_path(const char *script, const char *function);

#endif
