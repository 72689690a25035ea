/* world:Load, and the methods of a model that read or build. */
#include "lua/api/files/files.h"

#include "embed/world.h"
#include "lua/api/animation/objects.h"
#include "lua/runtime/resume.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

/* One scene that is being built. */
typedef struct build {
    sg_loading loading;
    sgl_decoder decoder;
    sgf_report report;
    sg_transform placement;
    bool partial;
} build;

/* Pushes and returns a message about what the load had to leave out. */
static const char *push_losses(lua_State *L, const sg_asset *asset) {
    sgl_push_problems(L, asset, true);
    return lua_pushfstring(L, "%s. To load it without that, pass {Partial = true}",
                           sgl_summarize_problems(L));
}

/* The argument is the model. All that can fail is done here, and no hook runs. */
static void build_scene(const sgl_call *call, void *context) {
    build *b = context;
    lua_State *L = call->L;
    sgl_decoder *d = &b->decoder;
    sgl_push_library_value(L, SGL_ARGUMENT, SGL_LIBRARY_SOURCE);
    sgl_check_world(L, call->view, "the world");
    sgl_adopt(call);
    *d = (sgl_decoder){L,
                       call,
                       &b->loading,
                       &sgl_library_objects,
                       .source = lua_gettop(L),
                       .newest_serial = sg_last_serial(b->loading.world)};
    sgl_check_world(L, call->view, "the world");
    if (b->loading.resuming && sg_is_game(b->loading.asset) && !sgl_is_new_runtime(call->world))
        sgl_check_loading(d, SGF_FAIL(&b->report, NULL, SG_NOT_NEW_MESSAGE));
    sgl_check_loading(d, sg_build_scene(&b->loading));
    sgl_bind_model(L, SGL_ARGUMENT, &b->loading);
    /* Even if the scene is no model, its meshes need the library's Read. */
    lua_getiuservalue(L, SGL_ARGUMENT, SGL_MODEL_LIBRARY);
    sgl_anchor(L, call->view, -1, &((sgl_library *)lua_touserdata(L, -1))->anchored);
    lua_pop(L, 1);
    sgl_unpack_records(d);
    int root_data = lua_gettop(L);
    d->place.asset = NULL;
    if (!b->partial && sg_first_loss_of_load(b->loading.asset)) {
        push_losses(L, b->loading.asset);
        lua_error(L);
    }
    sgl_check_world(L, call->view, "the world");
    sgl_check_loading(d, sg_place_scene(&b->loading));
    if (!lua_isnil(L, root_data))
        sgl_merge_root_data(d, root_data);
}

/* Undoes a failed build. It needs no memory, since a lack of memory may be why the build failed. */
static void take_back(const sgl_call *call, sg_loading *loading, sgl_batch batch) {
    sgl_world *world = call->world;
    bool had_begun = loading->has_begun;
    if (world->core && had_begun) {
        if (loading->resuming)
            sgl_cancel_activities(call);
        world->may_reissue_ids |= loading->resuming;
        sgl_take_back_batch(call, batch);
        int tables = sgl_push_slot_tables(call->L, call->view);
        for (uint32_t node = 0; node <= loading->asset->node_count; node++) {
            sg_entity entity =
                node < loading->asset->node_count ? loading->entities[node] : loading->holder;
            if (sg_is_valid(world->core, entity))
                sgl_take_back_entity(call, tables, entity);
        }
        lua_settop(call->L, tables - 1);
    }
    sg_take_back_scene(loading);
}

/* Replaces the error on top of the stack with its cause, and where in the file that is. */
static void describe_failure(lua_State *L, build *b) {
    bool is_reported = !lua_toboolean(L, -1);
    const char *cause = sgl_push_cause(L, &b->report);
    if (!is_reported && b->decoder.place.asset) {
        sg_describe_at(&b->decoder.place, "%s", cause);
        lua_pushstring(L, b->report.message);
    }
}

/* Pushes a new model of the library on top of the stack, and runs its hooks. If it cannot be built,
 * the world is as it was, and this pushes the cause and returns false. */
static bool push_built_model(const sgl_call *call, build *b) {
    lua_State *L = call->L;
    sgl_model *model = sgl_push_unbuilt_model(L, call->view);
    int index = lua_gettop(L);
    sgl_check_depth(L, sgl_shared_state(L));
    if (!sgl_can_nest(call))
        sgl_refuse_nesting(L);
    b->loading.asset = sgl_asset_of(L, model->library);
    b->loading.entities = model->nodes;
    b->loading.report = &b->report;
    b->loading.as_model = !b->loading.resuming;
    sg_world *core = b->loading.world = sgl_check_world(L, call->view, "the world")->core;
    sg_world_retain(core);
    sgl_batch batch = sgl_open_batch(call->world);
    bool is_built = sgl_protect(call, build_scene, b, 0, index);
    if (!is_built)
        take_back(call, &b->loading, batch);
    sg_end_loading(&b->loading);
    sg_world_release(core);
    if (!is_built) {
        describe_failure(L, b);
        return false;
    }
    if (b->loading.resuming)
        sgl_resume_batch(call, batch);
    sgl_reconcile(call, batch);
    lua_settop(L, index);
    return true;
}

/* The options that Load and Instantiate share are the first of both. */
enum {
    PARENT,
    TRANSLATION,
    ROTATION,
    SCALE,
    SCENE,
    COLLIDERS,
    ROOT,
    READ,
    CLASSES,
    RESUME,
    PARTIAL
};

static void read_placement(lua_State *L, int options, sgl_world *world, build *b) {
    int translation = options + TRANSLATION, rotation = options + ROTATION, scale = options + SCALE;
    b->placement = (sg_transform){
        lua_isnil(L, translation) ? SG_VEC3_ZERO : sgl_check_vec3(L, translation, "Translation"),
        lua_isnil(L, rotation) ? SG_QUAT_IDENTITY : sgl_check_quat(L, rotation, "Rotation"),
        lua_isnil(L, scale) ? SG_VEC3_ONE : sgl_check_scale(L, scale, "Scale")};
    if (!lua_isnil(L, translation) || !lua_isnil(L, rotation) || !lua_isnil(L, scale))
        b->loading.placement = &b->placement;
    b->loading.parent = lua_isnil(L, options + PARENT)
                            ? sg_root(world->core)
                            : sgl_check_entity(L, options + PARENT, "Parent", world)->id;
}

static uint64_t read_scene(lua_State *L, int index) {
    lua_Integer scene = lua_type(L, index) == LUA_TNUMBER ? lua_tointeger(L, index) : 0;
    if (!lua_isnil(L, index) && scene < 1)
        sgl_type_error(L, index, "Scene", "a whole number from 1");
    return (uint64_t)scene;
}

static int push_source(lua_State *L, int options) {
    if (!lua_isnil(L, options + ROOT))
        sgl_check_path(L, options + ROOT, "Root");
    sgl_check_callback(L, options + READ, "Read");
    lua_createtable(L, 0, 5);
    lua_pushvalue(L, options + ROOT);
    lua_setfield(L, -2, "root");
    lua_pushvalue(L, options + READ);
    lua_setfield(L, -2, "read");
    sgl_push_callback(L, "new_catalogue");
    lua_pushvalue(L, options + CLASSES);
    lua_call(L, 1, 1);
    lua_setfield(L, -2, "classes");
    return lua_gettop(L);
}

static void warn_of_problems(const sgl_call *call, void *asset) {
    lua_State *L = call->L;
    sgl_push_problems(L, asset, false);
    if (lua_rawlen(L, -1) > 0)
        sgl_emit_warning(L, lua_pushfstring(L, "%s: %s", ((const sg_asset *)asset)->path,
                                            sgl_summarize_problems(L)));
}

static int load(lua_State *L) {
    enum { SELF = 1, PATH, OPTIONS };
    static const char *const keys[] = {"Parent",  "Translation", "Rotation", "Scale",
                                       "Scene",   "Colliders",   "Root",     "Read",
                                       "Classes", "Resume",      "Partial",  NULL};
    sgl_world *world = sgl_check_world(L, SELF, "self");
    if (sg_check_writable(world->core) != SG_OK)
        sgl_status_error(L, sg_check_writable(world->core));
    const char *path = sgl_check_path(L, PATH, "path");
    lua_settop(L, OPTIONS);
    luaL_checkstack(L, 3 * LUA_MINSTACK, NULL);
    int options = sgl_push_options(L, OPTIONS, "options", keys);
    build b = {.loading.resuming = sgl_check_flag(L, options + RESUME, keys[RESUME]),
               .partial = sgl_check_flag(L, options + PARTIAL, keys[PARTIAL])};
    for (int i = PARENT; b.loading.resuming && i <= COLLIDERS; i++)
        if (!lua_isnil(L, options + i))
            sgl_error(L, "%s cannot be given with Resume: a game resumes as it was saved", keys[i]);
    read_placement(L, options, world, &b);
    sgf_reading reading = {.scene = read_scene(L, options + SCENE)};
    bool colliders = sgl_check_flag(L, options + COLLIDERS, keys[COLLIDERS]);
    int source = push_source(L, options);

    sg_asset *asset = sgl_read_asset(L, SELF, source, path, reading, &b.report);
    lua_setfield(L, source, "asset");
    if (asset)
        asset->wants_colliders = colliders;
    if (!asset || !sgl_open_model_files(L, SELF, source, &b.report))
        return sgl_push_failure(L, path, b.report.message);
    sgl_check_world(L, SELF, "self");
    sgl_call call = sgl_begin_call(L, SELF);
    sgl_push_library(L, SELF, source);
    if (!push_built_model(&call, &b))
        return sgl_push_failure(L, path, lua_tostring(L, -1));
    /* The scene has been added, so running out of memory here loses only the warning. */
    int model = lua_gettop(L);
    if (world->core)
        sgl_protect(&call, warn_of_problems, asset, 0, 0);
    lua_settop(L, model);
    return sgl_finish_call(&call, 1);
}

static int instantiate(lua_State *L) {
    static const char *const keys[] = {"Parent", "Translation", "Rotation", "Scale", NULL};
    enum { SELF = 1, OPTIONS, WORLD, SOURCE };
    const sgl_model *self = sgl_check_own_model(L);
    if (sg_check_writable(self->world->core) != SG_OK)
        sgl_status_error(L, sg_check_writable(self->world->core));
    lua_settop(L, OPTIONS);
    luaL_checkstack(L, 3 * LUA_MINSTACK, NULL);
    lua_getiuservalue(L, SELF, SGL_MODEL_WORLD);
    sgl_push_library_value(L, SELF, SGL_LIBRARY_SOURCE);
    build b = {.partial = true};
    read_placement(L, sgl_push_options(L, OPTIONS, "options", keys), self->world, &b);
    const sg_asset *asset = sgl_asset_of(L, self->library);
    if ((sg_is_saved(asset) || !asset->files) && !sgl_open_model_files(L, WORLD, SOURCE, &b.report))
        sgl_error(L, "%s: %s", asset->path, b.report.message);
    sgl_check_world(L, WORLD, "the world");
    sgl_call call = sgl_begin_call(L, WORLD);
    lua_getiuservalue(L, SELF, SGL_MODEL_LIBRARY);
    if (!push_built_model(&call, &b))
        sgl_error(L, "%s: %s", asset->path, lua_tostring(L, -1));
    return sgl_finish_call(&call, 1);
}

static int add_clips(lua_State *L) {
    enum { SELF = 1, PATH, WORLD, SOURCE, LENDER };
    sgl_check_writable_model(L);
    const char *path = sgl_check_path(L, PATH, "path");
    lua_settop(L, PATH);
    lua_getiuservalue(L, SELF, SGL_MODEL_WORLD);
    sgl_push_library_value(L, SELF, SGL_LIBRARY_SOURCE);
    sgf_report report = {SG_OK, ""};
    const sg_asset *lender = sgl_read_asset(L, WORLD, SOURCE, path, (sgf_reading){0}, &report);
    if (!lender || sg_first_loss(lender->problems))
        return sgl_push_failure(L, path, lender ? sg_first_loss(lender->problems) : report.message);
    lua_replace(L, WORLD);
    lua_settop(L, WORLD);
    const char *cause = sgl_push_added_clips(L, WORLD);
    return cause ? sgl_push_failure(L, path, cause) : 1;
}

static int get_problems(lua_State *L) {
    sgl_push_problems(L, sgl_asset_of(L, sgl_check_own_model(L)->library), false);
    return 1;
}

void sgl_open_loading(lua_State *L) {
    static const luaL_Reg world_methods[] = {{"Load", load}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"Instantiate", instantiate}, {"AddClips", add_clips}, {NULL, NULL}};
    static const sgl_property properties[] = {{"Problems", get_problems, NULL}, {NULL, NULL, NULL}};
    sgl_add_methods(L, &sgl_world_type, world_methods);
    sgl_add_methods(L, &sgl_model_type, methods);
    sgl_add_properties(L, &sgl_model_type, properties);
}
