/* Describing the library's objects, and making them again: see persist/values/objects.h. */
#include "lua/api/files/files.h"

#include "lua/api/animation/objects.h"
#include "lua/api/entity/origin.h"
#include "lua/api/meshes/meshes.h"
#include "lua/api/movement/keyframes.h"
#include "lua/api/movement/tweens.h"
#include "lua/api/world/group.h"
#include "lua/runtime/copy.h"
#include "lua/runtime/saved.h"

/* Describing. The description is on top of the stack. */

static void set_whole(lua_State *L, const char *key, uint64_t number) {
    lua_pushinteger(L, (lua_Integer)number);
    lua_setfield(L, -2, key);
}

static void set_flag(lua_State *L, const char *key, bool flag) {
    if (flag) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, key);
    }
}

static void set_file(sgl_encoder *e, const char *key, const sg_asset *asset) {
    lua_pushstring(e->L, sg_file_key_of(e->saver, asset, NULL));
    lua_setfield(e->L, -2, key);
}

/* Describes a component that is on no entity, or whose entity was destroyed. */
static bool describe_component(sgl_encoder *e, int object) {
    lua_State *L = e->L;
    int description = lua_gettop(L), fields = description + 1;
    const sgl_class *class = sgl_class_of(L, object);
    const sgl_entity *entity = sgl_push_entity_field(L, object);
    if (entity && entity->world != e->call->world)
        return false;
    sgl_check_defaults(e, object, SG_NO_ENTITY);
    lua_setfield(L, description, "entity");
    lua_getmetatable(L, object);
    sgl_push_class_of_metatable(L, -1);
    lua_setfield(L, description, "class");
    lua_settop(L, description);
    if (class->builtin)
        sgl_push_own_fields(L, object);
    else
        lua_newtable(L);
    int transient = sgl_push_transient_fields(L, object) ? fields + 1 : 0, key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, object); lua_settop(L, key)) {
        if (!sgl_is_own_field(e, key, transient))
            continue;
        lua_pushvalue(L, key);
        lua_insert(L, -2);
        lua_rawset(L, fields);
    }
    lua_settop(L, fields);
    const sg_asset *file =
        class->pool == SG_POOL_MESH ? sgl_push_loose_mesh(L, object, e->call->world, fields) : NULL;
    if (file) {
        set_file(e, "asset", file);
        lua_setfield(L, description, "mesh");
    }
    lua_setfield(L, description, "fields");
    if (class->pool == SG_POOL_KEYFRAMES) {
        sgl_push_keyframes_run(L, object);
        lua_setfield(L, description, "value");
    }
    return true;
}

static void describe_group(sgl_encoder *e, const sgl_group *group) {
    lua_State *L = e->L;
    size_t count = sg_group_places(group->core);
    lua_createtable(L, (int)count, 0);
    for (size_t place = 0; place < count; place++) {
        if (sg_group_at(group->core, place))
            sgl_push_entity(L, e->call->view, sg_group_at(group->core, place));
        else
            lua_pushboolean(L, false);
        lua_rawseti(L, -2, (lua_Integer)place + 1);
    }
    lua_setfield(L, -2, "members");
}

static void describe_model(sgl_encoder *e, int object) {
    lua_State *L = e->L;
    const sgl_model *model = lua_touserdata(L, object);
    const sg_asset *asset = sgl_asset_of(L, model->library);
    set_file(e, "file", asset);
    set_whole(L, "serial", model->serial);
    set_whole(L, "holder", model->holder);
    lua_createtable(L, (int)asset->node_count, 0);
    for (uint32_t node = 0; node < asset->node_count; node++) {
        lua_pushinteger(L, (lua_Integer)model->nodes[node]);
        lua_rawseti(L, -2, (lua_Integer)node + 1);
    }
    lua_setfield(L, -2, "nodes");
    lua_getiuservalue(L, object, SGL_MODEL_INNER);
    lua_setfield(L, -2, "inner");
}

static void describe_playback(lua_State *L, int object) {
    const sgl_playback *playback = lua_touserdata(L, object);
    bool is_running = sgl_is_running(&playback->ticket);
    const double numbers[] = {playback->seen.time, playback->seen.speed, playback->seen.weight};
    static const char *const keys[] = {"time", "speed", "weight"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_setfield(L, -2, keys[i]);
    }
    set_whole(L, "layer", playback->layer);
    set_whole(L, "serial", playback->seen.id);
    set_whole(L, "clip", playback->seen.clip);
    set_flag(L, "running", is_running);
    set_flag(L, "finished", playback->ticket.finished && !is_running);
    lua_getiuservalue(L, object, SGL_TICKET_VALUE);
    lua_setfield(L, -2, "model");
}

/* A tween that is over has no more use for its easing function. */
static const char *describe_ticket(sgl_encoder *e, int object) {
    lua_State *L = e->L;
    sgl_saved_ticket saved = sgl_describe_ticket(L, object);
    if (lua_isfunction(L, -1) && !sgl_is_running(lua_touserdata(L, object)))
        lua_pop(L, 1);
    else if (lua_isfunction(L, -1) && sgl_form_of(e, lua_gettop(L)) == SGL_UNSTORABLE)
        sgl_refuse_to_save(
            e,
            "a tween of %.200s is eased by a function, which cannot be stored; name an "
            "easing, or the function with sg.Register",
            sgl_push_label(L, e->call->world, saved.subject));
    else
        lua_setfield(L, -2, "value");
    set_whole(L, "serial", saved.serial);
    if (saved.subject)
        set_whole(L, "subject", saved.subject);
    set_flag(L, "finished", saved.finished);
    return saved.kind;
}

/* Returns its kind, or NULL. */
static const char *describe_in_game(sgl_encoder *e, int object) {
    lua_State *L = e->L;
    const sgl_world *world = e->call->world;
    const sgl_entity *entity = sgl_test(L, object, &sgl_entity_type);
    const sgl_group *group = sgl_test(L, object, &sgl_group_type);
    const sgl_model *model = sgl_test(L, object, &sgl_model_type);
    const sgl_ticket *ticket = sgl_to_ticket(L, object);
    if (sgl_class_of(L, object))
        return describe_component(e, object) ? "component" : NULL;
    if (entity && entity->world == world)
        set_whole(L, "id", entity->id & ~SGL_DEAD_ID);
    else if (group && group->world == world)
        describe_group(e, group);
    else if (model && model->world == world)
        describe_model(e, object);
    else if (ticket && ticket->world == world && ticket->type == &sgl_playback_kind.type)
        describe_playback(L, object);
    else if (ticket && ticket->world == world)
        return describe_ticket(e, object);
    else if (lua_touserdata(L, object) != world && !sgl_is_event(L, object))
        return NULL;
    return sgl_type_of(L, object)->name;
}

static bool describe(sgl_encoder *e, int object) {
    lua_State *L = e->L;
    int description = lua_gettop(L) + 1;
    uint32_t clip = 0;
    const char *kind = "clip";
    lua_createtable(L, 0, 4);
    const sgl_library *library = sgl_push_clip_library(L, object, &clip);
    lua_settop(L, description);
    if (library) {
        set_file(e, "file", sgl_asset_of(L, library));
        set_whole(L, "clip", clip);
    } else {
        kind = e->saver->is_game ? describe_in_game(e, object) : NULL;
    }
    lua_settop(L, description);
    lua_pushstring(L, kind);
    lua_setfield(L, description, "kind");
    lua_settop(L, description - !kind);
    return kind != NULL;
}

/* Making. What a description holds came from a file. */

/* Ids and serials are exact as doubles. Any other number names nothing. */
static uint64_t pop_whole(lua_State *L) {
    double number = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : 0;
    lua_pop(L, 1);
    return number >= 0 && number < 0x1p53 ? (uint64_t)number : 0;
}

static uint64_t get_whole(lua_State *L, int description, const char *key) {
    lua_getfield(L, description, key);
    return pop_whole(L);
}

static double get_number(lua_State *L, int description, const char *key) {
    lua_getfield(L, description, key);
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

static bool get_flag(lua_State *L, int description, const char *key) {
    lua_getfield(L, description, key);
    bool flag = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return flag;
}

/* Pushes a list that the description has, and returns its length. */
static lua_Integer push_list(sgl_decoder *d, int description, const char *key) {
    int type = lua_getfield(d->L, description, key);
    if (type != LUA_TNIL && type != LUA_TTABLE)
        SGL_REFUSE_TO_LOAD(d, "an object's %s must be an array", key);
    return type == LUA_TNIL ? 0 : (lua_Integer)lua_rawlen(d->L, -1);
}

/* Pushes a model of the description's file that has no entities. */
static const sg_model_file *push_model_of_file(sgl_decoder *d, int description) {
    sg_text key = {"", 0};
    if (lua_getfield(d->L, description, "file") == LUA_TSTRING)
        key.text = lua_tolstring(d->L, -1, &key.length);
    const sg_model_file *file = sg_find_model_file(d->loading->asset, key);
    if (!file)
        SGL_REFUSE_TO_LOAD(d, "an object names no file of the list");
    sgl_push_file_library(d->L, d->call->view, d->source, file->asset);
    sgl_push_unbuilt_model(d->L, d->call->view);
    return file;
}

/* The numbers need no checking here, since sg_find_home checks them at each use. */
static void make_model(sgl_decoder *d, int description) {
    lua_State *L = d->L;
    const sg_model_file *file = push_model_of_file(d, description);
    int object = lua_gettop(L);
    sgl_model *model = lua_touserdata(L, object);
    model->serial = get_whole(L, description, "serial");
    model->holder = get_whole(L, description, "holder");
    for (lua_Integer place = 1, count = push_list(d, description, "nodes"); place <= count;
         place++) {
        uint32_t node = sg_matched(&file->nodes, (uint64_t)place - 1);
        lua_rawgeti(L, object + 1, place);
        sg_entity entity = pop_whole(L);
        if (node != SG_NO_INDEX)
            model->nodes[node] = entity;
    }
    lua_getfield(L, description, "inner");
    if (sgl_test(L, -1, &sgl_model_type))
        sgl_set_inner_model(L, object);
    lua_settop(L, object);
    sgl_make_known(L, object);
}

static void make_clip(sgl_decoder *d, int description) {
    const sg_model_file *file = push_model_of_file(d, description);
    uint32_t clip = sg_matched(&file->clips, get_whole(d->L, description, "clip"));
    if (clip == SG_NO_INDEX)
        SGL_NOTE(d, d->loading->resuming ? SG_PROBLEM_LOSS : SG_PROBLEM_NOTE,
                 "%.150s: a field holds a clip that is gone", file->name);
    sgl_push_library_value(d->L, lua_gettop(d->L), SGL_LIBRARY_OWN_CLIPS);
    lua_rawgeti(d->L, -1, clip == SG_NO_INDEX ? 0 : (lua_Integer)clip + 1);
}

static void make_playback(sgl_decoder *d, int description) {
    lua_State *L = d->L;
    lua_getfield(L, description, "model");
    int owner = lua_gettop(L);
    const sgl_model *model = sgl_test(L, owner, &sgl_model_type);
    uint64_t layer = get_whole(L, description, "layer"), clip = get_whole(L, description, "clip");
    if (!model || model->world != d->call->world || layer == 0 || layer > INT32_MAX)
        SGL_REFUSE_TO_LOAD(d, "a playback must have a model and a layer");
    const sg_model_files *files = sg_files_of(d->loading->asset);
    for (uint32_t i = 0; i < files->count; i++)
        if (files->list[i].asset == sgl_asset_of(L, model->library))
            clip = sg_matched(&files->list[i].clips, clip);
    sgl_playback *playback = sgl_push_blank_playback(L, owner, (uint32_t)layer, 0);
    playback->seen = (sg_playback){
        get_whole(L, description, "serial"), (uint32_t)clip, get_number(L, description, "time"),
        get_number(L, description, "speed"), get_number(L, description, "weight")};
    playback->ticket.finished = get_flag(L, description, "finished");
    sgl_list_ticket(L, playback->seen.id);
    if (get_flag(L, description, "running")) {
        lua_getiuservalue(L, owner, SGL_MODEL_PLAYBACKS);
        lua_pushvalue(L, -2);
        lua_rawseti(L, -2, (lua_Integer)layer);
        lua_pop(L, 1);
    }
}

static void make_group(sgl_decoder *d, int description) {
    lua_State *L = d->L;
    lua_Integer count = push_list(d, description, "members");
    int members = lua_gettop(L);
    sgl_group *group = sgl_push_group(L, d->call->view);
    for (lua_Integer place = 1; place <= count; place++, lua_pop(L, 1)) {
        lua_rawgeti(L, members, place);
        sg_entity member = lua_toboolean(L, -1)
                               ? sgl_check_entity(L, -1, "a member", d->call->world)->id
                               : SG_NO_ENTITY;
        sg_status status =
            member ? sg_group_add(group->core, member, NULL) : sg_group_add_gap(group->core);
        if (status != SG_OK)
            sgl_status_error(L, status);
    }
}

/* It is made with no fields, since they may refer to it. */
static void make_component(sgl_decoder *d, int description) {
    lua_State *L = d->L;
    lua_getfield(L, description, "class");
    const sgl_class *class = sgl_to_class(L, -1);
    if (!class || !class->base)
        SGL_REFUSE_TO_LOAD(d, "a component's class must be a class");
    lua_newtable(L);
    sgl_push_metatable_of_class(L, -2);
    lua_setmetatable(L, -2);
    sgl_push_constant(d->call, SGL_ENTITY_KEY);
    if (lua_getfield(L, description, "entity") != LUA_TNIL && !sgl_test(L, -1, &sgl_entity_type))
        SGL_REFUSE_TO_LOAD(d, "a component's entity must be an entity");
    lua_rawset(L, -3);
}

static void make(sgl_decoder *d, int description) {
    lua_State *L = d->L;
    const char *kind =
        lua_getfield(L, description, "kind") == LUA_TSTRING ? lua_tostring(L, -1) : "";
    sgl_check_world(L, d->call->view, "the world");
    if (!strcmp(kind, "world"))
        lua_pushvalue(L, d->call->view);
    else if (!strcmp(kind, "event"))
        sgl_push_event(L);
    else if (!strcmp(kind, "entity"))
        sgl_push_dead_entity(L, d->call->view, get_whole(L, description, "id"));
    else if (!strcmp(kind, "component"))
        make_component(d, description);
    else if (!strcmp(kind, "group"))
        make_group(d, description);
    else if (!strcmp(kind, "model"))
        make_model(d, description);
    else if (!strcmp(kind, "clip"))
        make_clip(d, description);
    else if (!strcmp(kind, "playback"))
        make_playback(d, description);
    else
        sgl_remake_ticket(L, d->call->view,
                          &(sgl_saved_ticket){kind, get_whole(L, description, "serial"),
                                              get_whole(L, description, "subject"),
                                              get_flag(L, description, "finished")});
}

static void keep_mesh(const sgl_call *call, void *mesh) {
    sgl_push_entity(call->L, call->view, sg_root(call->world->core));
    sgl_check_entity(call->L, -1, "the simulation entity", NULL);
    sgl_set_loose_mesh(call->L, SGL_ARGUMENT, lua_gettop(call->L), mesh);
}

static void complete_mesh(sgl_decoder *d, int object, sg_item stored) {
    sg_mesh_record mesh;
    sgl_check_world(d->L, d->call->view, "the world");
    sgl_check_loading(d, sg_read_loose_mesh(d->loading, stored, &mesh));
    bool kept = sgl_protect(d->call, keep_mesh, &mesh, 0, object);
    sg_release_loose_mesh(d->loading, &mesh);
    if (!kept)
        lua_error(d->L);
}

static void complete_component(sgl_decoder *d, int object, int description, sg_item stored) {
    lua_State *L = d->L;
    lua_getfield(L, description, "fields");
    sgl_set_fields(d, object, lua_gettop(L));
    if (lua_getfield(L, description, "value") != LUA_TNIL &&
        sgl_class_of(L, object)->pool == SG_POOL_KEYFRAMES)
        sgl_set_keyframes_run(L, object, lua_gettop(L));
    if (sgl_class_of(L, object)->pool == SG_POOL_MESH && sg_member(stored, "mesh").at)
        complete_mesh(d, object, sg_member(stored, "mesh"));
}

static void complete(sgl_decoder *d, int object, int description, sg_item stored) {
    lua_State *L = d->L;
    if (sgl_class_of(L, object)) {
        complete_component(d, object, description, stored);
    } else if (sgl_to_ticket(L, object)) {
        lua_getfield(L, description, "value");
        if (sgl_is_tween(L, object))
            sgl_set_tween_easing(L, object);
        else
            sgl_set_ticket_value(L, object);
    }
}

const sgl_object_types sgl_library_objects = {describe,
                                              make,
                                              complete,
                                              sgl_push_eased_tweens,
                                              sgl_unpack_entity_origin,
                                              sgl_push_entity_origin};
