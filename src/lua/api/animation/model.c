/* Making a model's object, and finding it again. */
#include "embed/storage.h"
#include "lua/api/animation/objects.h"

const sgl_type sgl_model_type = {"model", sizeof(sgl_model)};

sgl_model *sgl_check_own_model(lua_State *L) {
    sgl_model *self = sgl_check(L, 1, "self", &sgl_model_type);
    sgl_asset_of(L, self->library);
    return self;
}

sgl_model *sgl_check_model(lua_State *L) {
    sgl_model *self = sgl_check_own_model(L);
    if (!self->has_inner)
        return self;
    lua_getiuservalue(L, 1, SGL_MODEL_INNER);
    lua_replace(L, 1);
    return sgl_check_own_model(L);
}

sgl_model *sgl_check_writable_model(lua_State *L) {
    sgl_model *self = sgl_check_model(L);
    sg_status status = sg_check_writable(self->world->core);
    if (status != SG_OK)
        sgl_status_error(L, status);
    return self;
}

sg_asset *sgl_to_model_asset(lua_State *L, int index) {
    const sgl_model *model = sgl_test(L, index, &sgl_model_type);
    return model ? sgl_asset_of(L, model->library) : NULL;
}

static inline bool is_home(const sgl_model *model, sg_slot slot) {
    const sg_model_record *record = sg_model_at(model->world->core, slot);
    return record && record->serial == model->serial &&
           record->asset == model->library->owner->asset;
}

static sg_slot search_home(sgl_model *model) {
    const sg_world *core = model->world->core;
    const sg_asset *asset = model->library->owner->asset;
    for (uint32_t node = 0; core && asset && node < asset->node_count; node++) {
        sg_slot home = sg_home_of(core, model->nodes[node]);
        if (is_home(model, home)) {
            model->home = home;
            return home;
        }
    }
    return SG_NO_SLOT;
}

sg_slot sgl_find_home(sgl_model *model) {
    return model->world->core && is_home(model, model->home) ? model->home : search_home(model);
}

sg_entity sgl_to_model_home(lua_State *L, int index, const sgl_world *world) {
    sgl_model *model = sgl_test(L, index, &sgl_model_type);
    if (model && model->has_inner) { /* which this one keeps alive */
        lua_getiuservalue(L, index, SGL_MODEL_INNER);
        model = lua_touserdata(L, -1);
        lua_pop(L, 1);
    }
    sg_slot home = model && model->world == world ? sgl_find_home(model) : SG_NO_SLOT;
    return home ? sg_id_of(world->core, home) : SG_NO_ENTITY;
}

sgl_model *sgl_push_unbuilt_model(lua_State *L, int world) {
    int library = lua_gettop(L);
    size_t bytes = sgl_asset_of(L, lua_touserdata(L, library))->node_count * sizeof(sg_entity);
    sg_entity *nodes = memset(lua_newuserdatauv(L, bytes, 0), 0, bytes);
    lua_createtable(L, 1, 0);
    sgl_model *model = sgl_new(L, &sgl_model_type, SGL_MODEL_USER_VALUES);
    *model = (sgl_model){&sgl_model_type, lua_touserdata(L, world), lua_touserdata(L, library),
                         .nodes = nodes};
    lua_insert(L, library);
    lua_setiuservalue(L, library, SGL_MODEL_PLAYBACKS);
    lua_setiuservalue(L, library, SGL_MODEL_ROOM);
    lua_setiuservalue(L, library, SGL_MODEL_LIBRARY);
    lua_pushvalue(L, world);
    lua_setiuservalue(L, library, SGL_MODEL_WORLD);
    return model;
}

static void anchor_model(lua_State *L, int index) {
    sgl_model *model = lua_touserdata(L, index);
    sgl_anchor(L, index, index, &model->anchored);
    lua_getiuservalue(L, index, SGL_MODEL_LIBRARY);
    sgl_anchor(L, index, -1, &model->library->anchored);
    lua_pop(L, 1);
}

static const sg_model_record *record_of(const sgl_world *world, sg_entity member) {
    sg_slot home = sg_home_of(world->core, member);
    return home ? sg_model_at(world->core, home) : NULL;
}

/* Pushes the record's object if it has one. A resume that failed may have left another file's under
 * the same serial. */
static bool push_known_model(lua_State *L, int known, const sg_model_record *record) {
    lua_rawgeti(L, known, (lua_Integer)record->serial);
    const sgl_model *model = lua_touserdata(L, -1);
    if (model && model->library->owner->asset == record->asset)
        return true;
    lua_pop(L, 1);
    return false;
}

/* Pushes the object of the member's model, made if need be; or nil if the member is gone. */
static void find_or_make(lua_State *L, int world_index, int known, sg_entity member) {
    const sgl_world *world = lua_touserdata(L, world_index);
    const sg_model_record *record = record_of(world, member);
    lua_Integer serial = record ? (lua_Integer)record->serial : 0;
    if (record && push_known_model(L, known, record))
        return;
    if (!record || !sgl_push_library_of(L, world_index, known, member)) {
        lua_pushnil(L);
        return;
    }
    sgl_model *model = sgl_push_unbuilt_model(L, world_index);
    /* Those allocations may have run a finalizer, which asked for the model or destroyed it. */
    record = record_of(world, member);
    if (!record || (lua_Integer)record->serial != serial ||
        record->asset != model->library->owner->asset) {
        lua_pushnil(L);
        return;
    }
    if (push_known_model(L, known, record))
        return;
    memcpy(model->nodes, record->nodes->items, record->nodes->count * sizeof(sg_entity));
    model->holder = record->holder;
    model->serial = record->serial;
    lua_pushvalue(L, -1);
    lua_rawseti(L, known, serial);
}

sgl_model *sgl_push_model(lua_State *L, int world, sg_entity member) {
    int result = lua_gettop(L) + 1;
    if (!record_of(lua_touserdata(L, world), member)) {
        lua_pushnil(L);
        return NULL;
    }
    sgl_push_known(L, world);
    find_or_make(L, world, result, member);
    lua_copy(L, -1, result);
    lua_settop(L, result);
    sgl_model *model = lua_touserdata(L, result);
    if (model && !(model->anchored && model->library->anchored))
        anchor_model(L, result);
    return model;
}

static int get_model(lua_State *L) {
    sg_entity id = sgl_live_self(L)->id;
    lua_settop(L, 1);
    lua_getiuservalue(L, 1, 1);
    sgl_push_model(L, 2, id);
    return 1;
}

static int get_clips(lua_State *L) {
    sgl_check_model(L);
    sgl_push_library_value(L, 1, SGL_LIBRARY_CLIPS);
    return 1;
}

void sgl_set_inner_model(lua_State *L, int index) {
    sgl_model *model = lua_touserdata(L, index);
    const sgl_model *inner = lua_touserdata(L, -1);
    model->has_inner = inner && inner->world == model->world;
    lua_setiuservalue(L, index, SGL_MODEL_INNER);
}

void sgl_bind_model(lua_State *L, int index, const sg_loading *loading) {
    sgl_model *model = lua_touserdata(L, index);
    model->holder = loading->holder;
    if (loading->home) {
        model->serial = record_of(model->world, loading->home)->serial;
        sgl_make_known(L, index);
        anchor_model(L, index);
    } else if (loading->inner_count == 1 && !loading->resuming) {
        lua_getiuservalue(L, index, SGL_MODEL_WORLD);
        sgl_push_model(L, lua_gettop(L), loading->inner_home);
        sgl_set_inner_model(L, index);
        lua_pop(L, 1);
    }
}

void sgl_open_models(lua_State *L) {
    static const sgl_property properties[] = {{"Clips", get_clips, NULL}, {NULL, NULL, NULL}};
    static const luaL_Reg entity_methods[] = {{"GetModel", get_model}, {NULL, NULL}};
    sgl_define(L, &sgl_model_type, NULL);
    sgl_add_properties(L, &sgl_model_type, properties);
    sgl_add_methods(L, &sgl_entity_type, entity_methods);
}
