/* world:Save and entity:Save. */
#include "lua/api/files/files.h"

#include "embed/assets.h"
#include "lua/api/movement/tweens.h"
#include "lua/runtime/resume.h"

enum { SELF = 1, PATH, OPTIONS };

/* What must be freed, whatever raises. */
typedef struct saving {
    sg_saver saver;
    sgl_encoder encoder;
    sgf_text bytes;
    bool partial, overwrite;
} saving;

static void check_saving(const saving *s, bool succeeded) {
    if (!succeeded) {
        lua_pushboolean(s->encoder.L, false);
        lua_error(s->encoder.L);
    }
}

/* The argument is a table for the results: what was left out, and the bytes unless they are on the
 * disk. */
enum { LOSSES = 1, BYTES };

static void write_file(const sgl_call *call, void *context) {
    saving *s = context;
    lua_State *L = call->L;
    sg_saver *saver = &s->saver;
    s->encoder = (sgl_encoder){L, call, saver, .types = &sgl_library_objects};
    if (saver->is_game && sgl_is_in_hook(call->world))
        sgl_refuse_to_save(&s->encoder,
                           "a game cannot be saved to be resumed during a Tick or from a "
                           "hook; note that it is wanted, and save it between ticks");
    sgl_adopt(call);
    check_saving(s, sg_begin_save(saver));
    sgl_open_encoder(&s->encoder);
    sgl_pack_records(&s->encoder);
    lua_newtable(L);
    sgl_list_problems(L, &saver->losses, true);
    if (saver->losses.count > 0 && !s->partial) {
        lua_pushfstring(L, "%s. To save without that, pass {Partial = true}",
                        sgl_summarize_problems(L));
        lua_error(L);
    }
    lua_rawseti(L, SGL_ARGUMENT, LOSSES);
    check_saving(s, sg_finish_save(saver, &s->bytes));
    if (saver->on_disk) {
        check_saving(
            s, (s->overwrite || sgf_check_replaceable(saver->path, &saver->report)) &&
                   sgf_replace_file(saver->path, s->bytes.bytes, s->bytes.length, &saver->report));
    } else {
        lua_pushlstring(L, s->bytes.bytes, s->bytes.length);
        lua_rawseti(L, SGL_ARGUMENT, BYTES);
    }
}

/* With the collector stopped, no finalizer can change what is being saved. */
static bool write_undisturbed(const sgl_call *call, saving *s, int results) {
    lua_State *L = call->L;
    bool was_collecting = sgl_pause_collector(L);
    bool done = sgl_protect(call, write_file, s, 0, results);
    sgl_close_encoder(&s->encoder);
    sg_free_saver(&s->saver);
    sgf_free_text(&s->bytes);
    sgl_resume_collector(L, was_collecting);
    return done;
}

/* Passes the bytes to the script's Write, which can fail by raising, by returning false, or by
 * returning nil and a message. Returns the cause of a failure, or NULL. */
static const char *hand_over(lua_State *L, int write, int results) {
    int first = lua_gettop(L) + 1;
    lua_pushvalue(L, write);
    lua_pushvalue(L, PATH);
    lua_rawgeti(L, results, BYTES);
    bool returned = lua_pcall(L, 2, 2, 0) == LUA_OK;
    if (returned && (lua_toboolean(L, first) || (lua_isnil(L, first) && lua_isnil(L, -1))))
        return NULL;
    return lua_pushfstring(L, "cannot write: %s",
                           lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "Write failed");
}

static int save(lua_State *L, bool of_world) {
    enum { OVERWRITE, WRITE, PARTIAL, RESUME };
    static const char *const world_keys[] = {"Overwrite", "Write", "Partial", "Resume", NULL};
    static const char *const entity_keys[] = {"Overwrite", "Write", "Partial", NULL};
    const char *path = sgl_check_path(L, PATH, "path");
    lua_settop(L, OPTIONS);
    int options = sgl_push_options(L, OPTIONS, "options", of_world ? world_keys : entity_keys);
    sgl_check_callback(L, options + WRITE, "Write");
    saving s = {.saver = {.path = path,
                          .is_game = of_world && sgl_check_flag(L, options + RESUME, "Resume"),
                          .on_disk = lua_isnil(L, options + WRITE)},
                .partial = sgl_check_flag(L, options + PARTIAL, "Partial"),
                .overwrite = sgl_check_flag(L, options + OVERWRITE, "Overwrite")};
    if (s.saver.on_disk)
        sgl_note_file(L, path, SGL_FILE_WRITTEN);
    lua_createtable(L, BYTES, 0);
    int results = lua_gettop(L);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    const sgl_world *world = of_world ? sgl_check_world(L, SELF, "self") : sgl_live_self(L)->world;
    s.saver.world = world->core;
    s.saver.top = of_world ? sg_root(world->core) : sgl_self(L)->id;
    s.bytes.allocator = sg_get_allocator(world->core);
    sgl_call call = sgl_begin_call(L, SELF);
    if (!write_undisturbed(&call, &s, results)) {
        const char *cause = sgl_push_cause(L, &s.saver.report);
        if (s.saver.culprit && world->core)
            cause = lua_pushfstring(L, "%s: %s", sgl_push_label(L, world, s.saver.culprit), cause);
        return sgl_push_failure(L, path, cause);
    }
    const char *cause = s.saver.on_disk ? NULL : hand_over(L, options + WRITE, results);
    if (cause)
        return sgl_push_failure(L, path, cause);
    lua_pushboolean(L, true);
    if (s.partial)
        lua_rawgeti(L, results, LOSSES);
    return 1 + s.partial;
}

static int save_world(lua_State *L) {
    sgl_check_world(L, SELF, "self");
    return save(L, true);
}

static int save_entity(lua_State *L) {
    sgl_live_self(L);
    return save(L, false);
}

void sgl_open_saving(lua_State *L) {
    static const luaL_Reg world_methods[] = {{"Save", save_world}, {NULL, NULL}};
    static const luaL_Reg entity_methods[] = {{"Save", save_entity}, {NULL, NULL}};
    sgl_add_methods(L, &sgl_world_type, world_methods);
    sgl_add_methods(L, &sgl_entity_type, entity_methods);
}
