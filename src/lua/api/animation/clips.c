/* Clips, and the library that holds them. A clip is a table of its `Name` and `Duration`. Its
 * metatable gives it its method, and leads to its library. */
#include "lua/api/animation/objects.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"
#include "lua/support/text.h"

const sgl_type sgl_library_type = {"library", sizeof(sgl_library)};

/* No userdata has this type: it only holds the methods of clips. */
static const sgl_type clip_type = {"clip", 0};
enum { METATABLE_LIBRARY = 1 };

sg_asset *sgl_asset_of(lua_State *L, const sgl_library *library) {
    if (!library->owner->asset)
        sgl_error(L, "the model has been collected");
    return library->owner->asset;
}

/* Pushes the asset's library, or nil. The weak table is at `known`. */
static sgl_library *push_known_library(lua_State *L, int known, const sg_asset *asset) {
    lua_rawgetp(L, known, asset);
    sgl_library *library = lua_touserdata(L, -1);
    return library && library->owner->asset == asset ? library : NULL;
}

static void push_new_library(lua_State *L, const sgl_asset *owner, int source) {
    sgl_library *library = sgl_new(L, &sgl_library_type, SGL_LIBRARY_USER_VALUES);
    *library = (sgl_library){.type = &sgl_library_type, .owner = owner};
    lua_pushvalue(L, source);
    lua_setiuservalue(L, -2, SGL_LIBRARY_SOURCE);
    for (int value = SGL_LIBRARY_CLIPS; value <= SGL_LIBRARY_MEMO; value++) {
        lua_newtable(L);
        lua_setiuservalue(L, -2, value);
    }
    lua_createtable(L, 1, 2);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, METATABLE_LIBRARY);
    sgl_push_members(L, &clip_type);
    lua_setfield(L, -2, "__index");
    lua_pushstring(L, clip_type.name);
    lua_setfield(L, -2, "__metatable");
    lua_setiuservalue(L, -2, SGL_LIBRARY_CLIP_METATABLE);
}

sgl_library *sgl_push_library(lua_State *L, int world, int source) {
    source = lua_absindex(L, source);
    int known = lua_gettop(L) + 1;
    sgl_push_known(L, world);
    lua_getfield(L, source, "asset");
    const sgl_asset *owner = sgl_check(L, -1, "asset", &sgl_asset_type);
    if (!push_known_library(L, known, owner->asset)) {
        push_new_library(L, owner, source);
        const sg_asset *asset = sgl_asset_of(L, lua_touserdata(L, -1));
        if (!push_known_library(L, known, asset)) {
            lua_copy(L, -2, -1);
            lua_pushvalue(L, -1);
            lua_rawsetp(L, known, asset);
        }
    }
    lua_copy(L, -1, known);
    lua_settop(L, known);
    return lua_touserdata(L, known);
}

sgl_library *sgl_find_library(lua_State *L, int owner, const sg_asset *asset) {
    if (!sgl_peek_known(L, owner))
        return NULL;
    sgl_library *library = push_known_library(L, lua_gettop(L), asset);
    lua_replace(L, -2);
    return library;
}

/* An asset that the host has read has no Read and no classes, so its source has only the asset. */
static sgl_library *push_bare_library(lua_State *L, int world, int holder) {
    lua_createtable(L, 0, 1);
    lua_pushvalue(L, holder);
    lua_setfield(L, -2, "asset");
    sgl_library *library = sgl_push_library(L, world, -1);
    lua_replace(L, -2);
    return library;
}

void sgl_push_library_for(lua_State *L, int world, int holder) {
    sgl_library *library = sgl_find_library(L, world, sgl_check_asset(L, holder));
    if (!library) {
        lua_pop(L, 1);
        library = push_bare_library(L, world, holder);
    }
    sgl_anchor(L, world, -1, &library->anchored);
}

sgl_library *sgl_push_library_of(lua_State *L, int world, int known, sg_entity member) {
    const sgl_world *view = lua_touserdata(L, world);
    sgl_library *library = push_known_library(L, known, sg_model_asset(view->core, member));
    if (library)
        return library;
    sgl_asset *owner = sgl_push_empty_asset(L);
    sg_asset *asset = sg_model_asset(view->core, member);
    if (!asset)
        return NULL;
    sgl_hold_asset(owner, asset);
    return push_bare_library(L, world, lua_gettop(L));
}

static struct sgl_clip_key *key_for(sgl_library *library, const void *address) {
    return &library->keys[(uintptr_t)address / 16 % SGL_CLIP_KEYS];
}

/* Pops a key for the next clip to be listed, unless an earlier clip has it. */
static void set_number(lua_State *L, sgl_library *library, int numbers) {
    const void *address = lua_topointer(L, -1);
    lua_pushvalue(L, -1);
    bool taken = lua_rawget(L, numbers) != LUA_TNIL;
    lua_pop(L, 1 + taken);
    if (taken)
        return;
    lua_pushinteger(L, (lua_Integer)library->listed + 1);
    lua_rawset(L, numbers);
    if (!key_for(library, address)->address)
        *key_for(library, address) = (struct sgl_clip_key){address, library->listed};
}

/* Makes the table of the first clip that has none. The library is at `index`. */
static void list_next_clip(lua_State *L, int index, sgl_library *library) {
    uint32_t next = library->listed;
    int name = lua_gettop(L) + 1, clip = name + 1, numbers = clip + 1;
    const sg_clip *own = &sgl_asset_of(L, library)->clips.list[next];
    double duration = own->duration;
    lua_pushlstring(L, own->name, own->name_length);
    lua_createtable(L, 0, 2);
    lua_pushvalue(L, name);
    lua_setfield(L, clip, "Name");
    lua_pushnumber(L, duration);
    lua_setfield(L, clip, "Duration");
    lua_getiuservalue(L, index, SGL_LIBRARY_CLIP_METATABLE);
    lua_setmetatable(L, clip);
    /* A finalizer may have listed it meanwhile. Raw sets run none. */
    if (library->listed == next) {
        lua_getiuservalue(L, index, SGL_LIBRARY_NUMBERS);
        for (int key = name; key <= clip; key++) {
            lua_pushvalue(L, key);
            set_number(L, library, numbers);
        }
        lua_pushinteger(L, (lua_Integer)next + 1);
        set_number(L, library, numbers);
        for (int list = SGL_LIBRARY_CLIPS; list <= SGL_LIBRARY_OWN_CLIPS; list++) {
            lua_getiuservalue(L, index, list);
            lua_pushvalue(L, clip);
            lua_rawseti(L, -2, (lua_Integer)next + 1);
        }
        library->listed++;
    }
    lua_settop(L, name - 1);
}

void sgl_push_library_value(lua_State *L, int model, int user_value) {
    lua_getiuservalue(L, model, SGL_MODEL_LIBRARY);
    sgl_library *library = lua_touserdata(L, -1);
    while (library->listed < sgl_asset_of(L, library)->clips.count)
        list_next_clip(L, lua_gettop(L), library);
    lua_getiuservalue(L, -1, user_value);
    lua_replace(L, -2);
}

sgl_library *sgl_push_clip_library(lua_State *L, int index, uint32_t *number) {
    int top = lua_gettop(L);
    if (!lua_istable(L, index) || !lua_getmetatable(L, index))
        return NULL;
    lua_rawgeti(L, -1, METATABLE_LIBRARY);
    lua_replace(L, -2);
    sgl_library *library = sgl_test(L, -1, &sgl_library_type);
    if (library) {
        lua_getiuservalue(L, -1, SGL_LIBRARY_NUMBERS);
        lua_pushvalue(L, index < 0 ? top + 1 + index : index);
        lua_rawget(L, -2);
        *number = (uint32_t)lua_tointeger(L, -1) - 1;
    }
    bool found = library && *number < library->listed;
    lua_settop(L, top + found);
    return found ? library : NULL;
}

/* The clip keeps its library alive. */
static sgl_library *to_clip(lua_State *L, int index, uint32_t *number) {
    sgl_library *library = sgl_push_clip_library(L, index, number);
    lua_pop(L, library != NULL);
    return library;
}

bool sgl_to_clip(lua_State *L, int index, sg_asset **file, uint32_t *animation) {
    uint32_t number = 0;
    const sgl_library *library = to_clip(L, index, &number);
    if (!library)
        return false;
    sg_asset *asset = sgl_asset_of(L, library);
    *file = asset->clips.list[number].lender ? asset->clips.list[number].lender : asset;
    *animation = asset->clips.list[number].index;
    return true;
}

SGL_RAISES static void refuse_clip(lua_State *L, const sgl_model *model, int numbers, int index) {
    uint32_t number = 0, count = model->library->listed;
    const sgl_library *other = to_clip(L, index, &number);
    if (other) {
        const sg_clip *clip = &sgl_asset_of(L, other)->clips.list[number];
        const char *path = (clip->lender ? clip->lender : other->owner->asset)->path;
        const char *name = sgl_push_quoted(L, clip->name, clip->name_length);
        sgl_error(L,
                  "the clip %s belongs to another model; give this one the clips of its file with "
                  "AddClips(\"%s\"), and use those that it returns",
                  name, path);
    }
    if (lua_type(L, index) == LUA_TSTRING)
        sgl_unknown_error(L, "clip", index, numbers);
    sgl_type_error(L, index, "clip",
                   count > 0 ? lua_pushfstring(L, "a clip's name, or an index from 1 to %I",
                                               (lua_Integer)count)
                             : "a clip of the model, which has none");
}

uint32_t sgl_check_clip(lua_State *L, const sgl_model *model, int index) {
    const void *address = lua_topointer(L, index);
    const struct sgl_clip_key *key = key_for(model->library, address);
    if (address && key->address == address)
        return key->clip;
    sgl_push_library_value(L, 1, SGL_LIBRARY_NUMBERS);
    lua_pushvalue(L, index);
    if (lua_rawget(L, -2) == LUA_TNIL)
        refuse_clip(L, model, lua_gettop(L) - 1, index);
    uint32_t clip = (uint32_t)lua_tointeger(L, -1) - 1;
    lua_pop(L, 2);
    return clip;
}

static int add_event(lua_State *L) {
    uint32_t number = 0;
    size_t length = 0;
    const sgl_library *library = to_clip(L, 1, &number);
    if (!library)
        sgl_type_error(L, 1, "self", "a clip (a method is called with a colon)");
    double time = sgl_check_number(L, 2, "time");
    const char *name = sgl_check_string(L, 3, "name", &length);
    sg_asset *asset = sgl_asset_of(L, library);
    sg_status status = sg_add_clip_event(asset, number, time, name, length);
    if (status == SG_ERROR_ARGUMENT)
        sgl_type_error(L, 2, "time",
                       lua_pushfstring(L, "from 0 to the clip's Duration, %f",
                                       sg_clip_duration(asset, number)));
    if (status != SG_OK)
        sgl_status_error(L, status);
    return 0;
}

const char *sgl_push_added_clips(lua_State *L, int lender) {
    const sgl_model *model = sgl_check_writable_model(L);
    uint32_t first = 0, count = sgl_check_asset(L, lender)->clips.count;
    sg_status status =
        sg_add_clips(sgl_asset_of(L, model->library), sgl_check_asset(L, lender), &first);
    if (status != SG_OK)
        return status == SG_ERROR_NOT_FOUND
                   ? "no node that its clips move has the name of one of the model's"
                   : sg_status_text(status);
    sgl_push_library_value(L, 1, SGL_LIBRARY_OWN_CLIPS);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i <= (lua_Integer)count; i++) {
        lua_rawgeti(L, -2, first + i);
        lua_rawseti(L, -2, i);
    }
    return NULL;
}

void sgl_open_clips(lua_State *L) {
    static const luaL_Reg methods[] = {{"AddEvent", add_event}, {NULL, NULL}};
    sgl_define(L, &sgl_library_type, NULL);
    sgl_define(L, &clip_type, NULL);
    sgl_add_methods(L, &clip_type, methods);
}
