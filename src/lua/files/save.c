/* Writing a file. Between the snapshot and its release nothing allocates in Lua, so nothing can
 * raise, and no finalizer can change the world. */
#include "lua/files/files.h"

#include "gltf/write/save.h"
#include "lua/handles.h"
#include "lua/module.h"

enum { TOP = 1, PATH, OVERWRITE, ROOT, ADDITIONS };

static bool take_additions(lua_State *L, sgf_snapshot *snapshot, sgf_report *report) {
    for (lua_pushnil(L); lua_next(L, ADDITIONS); lua_pop(L, 1)) {
        const sgl_entity *entity = sgl_test(L, -2, &sgl_entity_type);
        uint32_t node = entity ? sgf_node_of(snapshot, entity->id) : SGF_NONE;
        if (node == SGF_NONE)
            return SGF_FAIL(report, NULL, "a finalizer changed the scene while it was being saved");
        snapshot->additions[node] = sgl_to_json(L, -1);
        if (!snapshot->additions[node])
            return sgf_check(report, NULL, SG_ERROR_MEMORY);
    }
    return true;
}

static int write_file(lua_State *L) {
    const char *path = luaL_checkstring(L, PATH);
    luaL_checktype(L, ADDITIONS, LUA_TTABLE);
    const sgl_entity *top = sgl_check_entity(L, TOP, "self", NULL);
    sgf_snapshot snapshot;
    sgf_report report;
    json_t *root = sgl_to_json(L, ROOT);
    bool done = sgf_take_snapshot(&snapshot, top->world->core, top->id, &report) &&
                sgf_check(&report, NULL, root ? SG_OK : SG_ERROR_MEMORY) &&
                take_additions(L, &snapshot, &report) &&
                sgf_save(&snapshot, root, path, lua_toboolean(L, OVERWRITE), &report);
    json_decref(root);
    sgf_free_snapshot(&snapshot);
    if (done) {
        lua_pushboolean(L, true);
        return 1;
    }
    sgl_push_failure(L, &report);
    sgl_push_entity(L, TOP, snapshot.culprit);
    return 3;
}

void sgl_open_saving(lua_State *L) {
    static const luaL_Reg functions[] = {{"write_file", write_file}, {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, functions);
}
