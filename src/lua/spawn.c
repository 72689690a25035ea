/* Making an entity from the table that describes it. */
#include "core/edit/hierarchy.h"
#include "core/store/inlining.h"
#include "core/transform/pose.h"
#include "lua/arguments.h"
#include "lua/handles.h"
#include "lua/module.h"
#include "lua/values.h"

/* `entity` takes the keys from NAME on. Those from DATA on are for the Lua half. */
enum {
    PARENT,
    NAME,
    TRANSLATION,
    ROTATION,
    SCALE,
    AFFINE,
    FACING,
    ENABLED,
    DATA,
    KEY_COUNT = DATA + 4
};
static const char *const KEYS[KEY_COUNT + 1] = {"Parent", "Name",   "Translation", "Rotation",
                                                "Scale",  "Affine", "Facing",      "Enabled",
                                                "Data",   "Tags",   "Components",  "Children"};

enum { OPTION_COUNT = SG_OPTION_FACE_NEGATIVE_Z + 1 };

typedef struct spec {
    unsigned given; /* a bit for each key */
    int values;     /* the stack index of the first key's value */
    const char *name;
    size_t name_length;
    sg_transform local;
    unsigned parts;
    bool has_option[OPTION_COUNT], option[OPTION_COUNT];
} spec;

static bool is_given(const spec *read, int key) {
    return read->given >> key & 1;
}

static void read_keys(lua_State *L, int index, bool spawning, spec *read) {
    *read = (spec){.name = "", .local = SG_TRANSFORM_IDENTITY};
    read->values = sgl_push_given_options(L, index, "the argument", KEYS, &read->given);
    if (!spawning && is_given(read, PARENT))
        sgl_error(L,
                  "unknown key 'Parent' (Spawn takes it; this makes an entity outside the scene)");
}

static void read_values(lua_State *L, spec *read) {
    int at = read->values;
    if (is_given(read, NAME))
        read->name = sgl_check_string(L, at + NAME, "Name", &read->name_length);
    if (is_given(read, TRANSLATION))
        read->local.translation = sgl_check_vec3(L, at + TRANSLATION, "Translation");
    if (is_given(read, ROTATION))
        read->local.rotation = sgl_check_quat(L, at + ROTATION, "Rotation");
    if (is_given(read, SCALE))
        read->local.scale = sgl_check_scale(L, at + SCALE, "Scale");
    read->parts = read->given >> TRANSLATION & SG_ALL_PARTS;
    if ((read->has_option[SG_OPTION_AFFINE] = is_given(read, AFFINE)))
        read->option[SG_OPTION_AFFINE] = sgl_check_boolean(L, at + AFFINE, "Affine");
    if ((read->has_option[SG_OPTION_FACE_NEGATIVE_Z] = is_given(read, FACING)))
        read->option[SG_OPTION_FACE_NEGATIVE_Z] = sgl_check_facing(L, at + FACING);
    if ((read->has_option[SG_OPTION_ENABLED] = is_given(read, ENABLED)))
        read->option[SG_OPTION_ENABLED] = sgl_check_boolean(L, at + ENABLED, "Enabled");
}

static sg_status set_options(sg_world *core, sg_entity id, const spec *read) {
    for (int option = 0; option < OPTION_COUNT; option++)
        if (read->has_option[option])
            SG_TRY(sg_set_option(core, id, (sg_option)option, read->option[option]));
    return SG_OK;
}

/* Pushes the new entity. The world is at index 1. */
static int push_new(lua_State *L, spec *read, sg_entity parent, bool spawning) {
    read_values(L, read);
    sgl_entity *entity = sgl_push_upcoming_entity(L, 1);
    sgl_world *world = entity->world;
    SGL_TRY(L, world,
            sg_create(world->core, parent, read->name, read->name_length,
                      spawning || read->parts ? &read->local : NULL, &entity->id));
    sg_status status = set_options(world->core, entity->id, read);
    if (status != SG_OK) {
        sg_free_subtree(world->core, (sg_slot)entity->id, NULL, NULL);
        sgl_status_error(L, status);
    }
    return 1;
}

static int construct(lua_State *L, bool spawning) {
    const sgl_world *world = sgl_check_world(L, 1, "self");
    spec read;
    read_keys(L, 2, spawning, &read);
    if (read.given >> DATA) {
        sgl_push_callback(L, "build");
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 2);
        lua_pushboolean(L, spawning);
        lua_call(L, 3, 1);
        return 1;
    }
    sg_entity parent = spawning ? SG_ROOT_SLOT : SG_NO_ENTITY;
    if (is_given(&read, PARENT))
        parent = sgl_check_entity(L, read.values + PARENT, "Parent", world)->id;
    return push_new(L, &read, parent, spawning);
}

SG_FLAT static int spawn(lua_State *L) {
    return construct(L, true);
}

static int new_entity(lua_State *L) {
    return construct(L, false);
}

static int create(lua_State *L) {
    const sgl_world *world = sgl_check_world(L, 1, "self");
    sg_entity parent = lua_isnoneornil(L, 3) ? 0 : sgl_check_entity(L, 3, "Parent", world)->id;
    bool spawning = lua_toboolean(L, 4);
    spec read;
    read_keys(L, 2, spawning, &read);
    return push_new(L, &read, parent, spawning);
}

static int configure(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sgl_world *world = self->world;
    spec read;
    read_keys(L, 2, true, &read);
    read_values(L, &read);
    if (is_given(&read, NAME))
        SGL_TRY(L, world, sg_set_name(world->core, self->id, read.name, read.name_length));
    if (read.parts)
        SGL_TRY(L, world, sg_set_local(world->core, self->id, &read.local, read.parts));
    SGL_TRY(L, world, set_options(world->core, self->id, &read));
    return 0;
}

void sgl_open_spawn(lua_State *L) {
    static const luaL_Reg methods[] = {{"Spawn", spawn}, {"entity", new_entity}, {NULL, NULL}};
    static const luaL_Reg natives[] = {{"create", create}, {"configure", configure}, {NULL, NULL}};
    sgl_add_methods(L, &sgl_world_type, methods);
    sgl_add_functions(L, SGL_NATIVE, natives);
}
