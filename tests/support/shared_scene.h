/* Gives the scene of scene.h to a Lua state, as the global `world`. */
#ifndef TESTS_SUPPORT_SHARED_SCENE_H
#define TESTS_SUPPORT_SHARED_SCENE_H

#include "support/host.h"
#include "support/scene.h"

static test_heap lua_heap;
static lua_State *L;

static inline void share_scene(void) {
    L = open_host(&lua_heap);
    run_code(L, "sg = require 'scenegraph'");
    sg_lua_push_world(L, scene.world);
    lua_setglobal(L, "world");
}

static inline void close_lua(void) {
    close_host(L, &lua_heap);
}

static inline sg_entity entity_from(const char *code) {
    run_code(L, code);
    return sg_lua_to_entity(L, -1);
}

#endif
