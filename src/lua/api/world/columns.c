/* world.Columns: one number of every entity, indexed by entity. */
#include "embed/entities.h"
#include "lua/runtime/handles.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

/* Its first user value is its world. The userdata for world.Columns itself has one more for each
 * column. */
typedef struct column {
    const sgl_type *type;
    sgl_world *world;
    int number; /* the local columns, then the global ones */
} column;

static const sgl_type column_type = {"column", sizeof(column)};
static const sgl_type columns_type = {"columns", sizeof(column)};

static int get_column(lua_State *L);

#define COLUMN(name)                                                                               \
    { name, get_column, NULL }
static const sgl_property COLUMNS[2 * SG_COLUMN_COUNT + 1] = {
    COLUMN("OffsetX"),        COLUMN("OffsetY"),        COLUMN("OffsetZ"),
    COLUMN("RotationX"),      COLUMN("RotationY"),      COLUMN("RotationZ"),
    COLUMN("RotationW"),      COLUMN("ScaleX"),         COLUMN("ScaleY"),
    COLUMN("ScaleZ"),         COLUMN("WorldX"),         COLUMN("WorldY"),
    COLUMN("WorldZ"),         COLUMN("WorldRotationX"), COLUMN("WorldRotationY"),
    COLUMN("WorldRotationZ"), COLUMN("WorldRotationW"), COLUMN("WorldScaleX"),
    COLUMN("WorldScaleY"),    COLUMN("WorldScaleZ")};

static int get_column(lua_State *L) {
    const sgl_property *property = lua_touserdata(L, -1);
    if (!((const column *)sgl_check(L, 1, "self", &columns_type))->world->core)
        sgl_status_error(L, SG_ERROR_CLOSED);
    lua_getiuservalue(L, 1, 2 + (int)(property - COLUMNS));
    return 1;
}

/* Reads the column and the entity, and makes the entity the subject of any error. */
static column check_cell(lua_State *L, sg_entity *id) {
    column self = *(const column *)sgl_check(L, 1, "self", &column_type);
    *id = sgl_check_entity(L, 2, "the column's index", self.world)->id;
    lua_copy(L, 2, 1);
    return self;
}

static int read_cell(lua_State *L) {
    sg_entity id = SG_NO_ENTITY;
    column self = check_cell(L, &id);
    sg_transform global;
    int number = self.number % SG_COLUMN_COUNT;
    double *value = sg_column(&global, number);
    SGL_TRY(L, self.world,
            self.number < SG_COLUMN_COUNT
                ? sg_get_local_column(self.world->core, id, number, value)
                : sg_get_global_parts(self.world->core, id, &global, sg_column_part(number)));
    lua_pushnumber(L, *value);
    return 1;
}

static int write_cell(lua_State *L) {
    sg_entity id = SG_NO_ENTITY;
    column self = check_cell(L, &id);
    const char *name = COLUMNS[self.number].name;
    if (self.number >= SG_COLUMN_COUNT)
        sgl_error(L,
                  "the column %s is read only (write a local column, or call a SetGlobal method)",
                  name);
    double value = sgl_check_number(L, 3, name);
    SGL_TRY(L, self.world, sg_set_local_column(self.world->core, id, self.number, value));
    return 0;
}

static void push_column(lua_State *L, const sgl_type *type, int number, int user_values) {
    column *made = sgl_new(L, type, user_values);
    *made = (column){type, lua_touserdata(L, 1), number};
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
}

static int get_columns(lua_State *L) {
    sgl_check_world(L, 1, "self");
    if (lua_getiuservalue(L, 1, SGL_WORLD_COLUMNS) != LUA_TNIL)
        return 1;
    push_column(L, &columns_type, 0, 1 + 2 * SG_COLUMN_COUNT);
    for (int number = 0; COLUMNS[number].name; number++) {
        push_column(L, &column_type, number, 1);
        lua_setiuservalue(L, -2, 2 + number);
    }
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, SGL_WORLD_COLUMNS);
    return 1;
}

void sgl_open_columns(lua_State *L) {
    static const luaL_Reg cells[] = {
        {"__index", read_cell}, {"__newindex", write_cell}, {NULL, NULL}};
    static const sgl_property properties[] = {{"Columns", get_columns, NULL}, {NULL, NULL, NULL}};
    sgl_define(L, &column_type, cells);
    sgl_define(L, &columns_type, NULL);
    sgl_add_properties(L, &columns_type, COLUMNS);
    sgl_add_properties(L, &sgl_world_type, properties);
}
