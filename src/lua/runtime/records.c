/* The fields of built-in components, which are fields of the core's records. The Lua half checks a
 * value before it is written. */
#include "core/store/world.h"
#include "lua/runtime/handles.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

/* The arguments are an entity, a pool and a field's name. NULL if there is no such record. */
static char *find_field(lua_State *L, const sg_field **field) {
    const sgl_entity *self = sgl_live_self(L);
    const sg_pool *pool = &self->world->core->pools[lua_tointeger(L, 2)];
    char *record = sg_pool_find(pool, (sg_slot)self->id);
    if (!record)
        return NULL;
    const char *name = lua_tostring(L, 3);
    for (*field = pool->type->record.fields; (*field)->name; ++*field)
        if (strcmp((*field)->name, name) == 0)
            return record + (*field)->offset;
    sgl_error(L, "a %s has no %s", pool->type->name, name);
}

static int count_values(const sg_field *field) {
    return (int)(field->size / sg_field_width(field->type));
}

/* Returns each of the field's numbers or booleans, or nothing. */
static int read_record(lua_State *L) {
    const sg_field *field = NULL;
    const void *values = find_field(L, &field);
    int count = values ? count_values(field) : 0;
    for (int i = 0; i < count; i++)
        if (field->type == SG_FIELD_DOUBLE)
            lua_pushnumber(L, ((const double *)values)[i]);
        else if (field->type == SG_FIELD_BOOL)
            lua_pushboolean(L, ((const bool *)values)[i]);
        else
            lua_pushinteger(L, field->type == SG_FIELD_U8 ? ((const uint8_t *)values)[i]
                                                          : ((const uint32_t *)values)[i]);
    return count;
}

static int write_record(lua_State *L) {
    enum { FIRST_VALUE = 4 };
    const sgl_entity *self = sgl_writable_self(L);
    const sg_field *field = NULL;
    void *values = find_field(L, &field);
    if (!values)
        return 0;
    for (int i = 0; i < count_values(field); i++)
        if (field->type == SG_FIELD_DOUBLE)
            ((double *)values)[i] = lua_tonumber(L, FIRST_VALUE + i);
        else if (field->type == SG_FIELD_BOOL)
            ((bool *)values)[i] = lua_toboolean(L, FIRST_VALUE + i);
        else if (field->type == SG_FIELD_U8)
            ((uint8_t *)values)[i] = (uint8_t)lua_tointeger(L, FIRST_VALUE + i);
        else
            ((uint32_t *)values)[i] = (uint32_t)lua_tointeger(L, FIRST_VALUE + i);
    sg_journal_edited(&self->world->core->journal, (sg_slot)self->id,
                      (unsigned)lua_tointeger(L, 2));
    return 0;
}

static int add_camera(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_camera camera = sg_default_camera();
    SGL_TRY(L, self->world, sg_set_camera(self->world->core, self->id, &camera));
    return 0;
}

static int add_light(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_light light = sg_default_light((sg_light_type)lua_tointeger(L, 2));
    SGL_TRY(L, self->world, sg_set_light(self->world->core, self->id, &light));
    return 0;
}

/* (entity, min, max, fixed): keeps the rest of a mesh that is there already. */
static int set_mesh_bounds(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_mesh mesh = {.visible = true};
    sg_get_mesh(self->world->core, self->id, &mesh);
    mesh.has_bounds = !lua_isnoneornil(L, 2);
    mesh.fixed |= lua_toboolean(L, 4);
    if (mesh.has_bounds) {
        mesh.min = sgl_check_vec3(L, 2, "Min");
        mesh.max = sgl_check_vec3(L, 3, "Max");
    }
    SGL_TRY(L, self->world, sg_set_mesh(self->world->core, self->id, &mesh));
    return 0;
}

void sgl_open_records(lua_State *L) {
    static const luaL_Reg natives[] = {
        {"read_record", read_record},         {"write_record", write_record},
        {"add_camera", add_camera},           {"add_light", add_light},
        {"set_mesh_bounds", set_mesh_bounds}, {NULL, NULL}};
    static const char *const pools[SG_POOL_KINDS] = {[SG_POOL_MESH] = "mesh",
                                                     [SG_POOL_CAMERA] = "camera",
                                                     [SG_POOL_LIGHT] = "light",
                                                     [SG_POOL_COLLIDER] = "collider",
                                                     [SG_POOL_MOVER] = "mover"};
    sgl_add_functions(L, SGL_NATIVE, natives);
    lua_newtable(L);
    for (int kind = 0; kind < SG_POOL_KINDS; kind++)
        if (pools[kind]) {
            lua_pushinteger(L, kind);
            lua_setfield(L, -2, pools[kind]);
        }
    lua_setfield(L, SGL_NATIVE, "POOLS");
}
