/* Writing a file. Between the snapshot and its release nothing allocates in Lua, so nothing can
 * raise, and no finalizer can change the world. */
#include "lua/persist/files/files.h"

#include "gltf/write/save.h"
#include "lua/runtime/handles.h"
#include "lua/support/module.h"

enum { TOP = 1, PATH, MODE, ROOT, ADDITIONS, IS_GAME };

typedef struct sgl_text {
    const sgl_type *type;
    sgf_text text;
} sgl_text;

static const sgl_type text_type = {"text", sizeof(sgl_text)};

static int collect_text(lua_State *L) {
    sgl_text *self = sgl_check(L, 1, "self", &text_type);
    sgf_free_text(&self->text);
    return 0;
}

sgf_text *sgl_push_text(lua_State *L) {
    sgl_text *self = sgl_new(L, &text_type, 0);
    *self = (sgl_text){.type = &text_type};
    self->text.allocator.allocate = lua_getallocf(L, &self->text.allocator.user);
    return &self->text;
}

void sgl_push_and_free_text(lua_State *L, sgf_text *text) {
    lua_pushlstring(L, text->bytes, text->length);
    sgf_free_text(text);
}

static bool take_additions(lua_State *L, sgf_snapshot *snapshot, sgf_report *report) {
    for (lua_pushnil(L); lua_next(L, ADDITIONS); lua_pop(L, 1)) {
        const sgl_entity *entity = sgl_test(L, -2, &sgl_entity_type);
        uint32_t node = entity ? sgf_node_of(snapshot, entity->id) : SG_NO_INDEX;
        if (node == SG_NO_INDEX)
            return SGF_FAIL(report, NULL, "a finalizer changed the scene while it was being saved");
        snapshot->additions[node] = sgl_to_json(L, -1);
        if (!snapshot->additions[node])
            return sgf_check(report, NULL, SG_ERROR_MEMORY);
    }
    return true;
}

static int write_file(lua_State *L) {
    enum { CAREFULLY, OVERWRITING, AS_BYTES };
    static const char *const modes[] = {"carefully", "overwriting", "as bytes", NULL};
    const char *path = luaL_checkstring(L, PATH);
    int mode = luaL_checkoption(L, MODE, NULL, modes);
    luaL_checktype(L, ADDITIONS, LUA_TTABLE);
    lua_settop(L, IS_GAME);
    sgf_text *bytes = sgl_push_text(L);
    const sgl_entity *top = sgl_check_entity(L, TOP, "self", NULL);
    sgf_snapshot snapshot;
    sgf_report report;
    json_t *root = sgl_to_json(L, ROOT);
    bool done = sgf_take_snapshot(&snapshot, top->world->core, top->id, lua_toboolean(L, IS_GAME),
                                  &report) &&
                sgf_check(&report, NULL, root ? SG_OK : SG_ERROR_MEMORY) &&
                take_additions(L, &snapshot, &report) &&
                (mode == AS_BYTES ? sgf_encode(&snapshot, root, path, bytes, &report)
                                  : sgf_save(&snapshot, root, path, mode == OVERWRITING, &report));
    json_decref(root);
    sgf_free_snapshot(&snapshot);
    if (done) {
        sgl_push_and_free_text(L, bytes);
        return 1;
    }
    sgf_free_text(bytes);
    sgl_push_failure(L, &report);
    sgl_push_entity(L, TOP, snapshot.culprit);
    return 3;
}

void sgl_open_saving(lua_State *L) {
    static const luaL_Reg functions[] = {{"write_file", write_file}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"__gc", collect_text}, {NULL, NULL}};
    sgl_define(L, &text_type, metamethods);
    sgl_add_functions(L, SGL_NATIVE, functions);
}
