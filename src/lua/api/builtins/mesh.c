/* What `sg.mesh_component` needs beyond its description: its Bounds, and the name of its mesh. */
#include "lua/api/builtins/bindings.h"
#include "lua/api/meshes/meshes.h"
#include "lua/fields/frozen.h"
#include "lua/support/arguments.h"
#include "lua/values/values.h"

/* Bounds */

static const char *const corners[] = {"Min", "Max", NULL};

static sg_box read_box(lua_State *L, const sg_field *field, int value) {
    int top = lua_gettop(L);
    sgl_check_table(L, value, field->key);
    if (lua_rawlen(L, value) > 0)
        sgl_error(L, "Bounds takes the named keys Min and Max, but has the key [1]");
    int min = sgl_push_options(L, sgl_push_frozen_contents(L, value) ? top + 1 : value, field->key,
                               corners);
    sg_box box = {sgl_check_vec3(L, min, "Bounds.Min"), sgl_check_vec3(L, min + 1, "Bounds.Max")};
    if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z)
        sgl_error(L, "Bounds.Min must not exceed Bounds.Max on any axis");
    lua_settop(L, top);
    return box;
}

static void push_box(lua_State *L, const sg_field *field, sg_box box) {
    lua_createtable(L, 0, 2);
    sgl_push_vec3(L, box.min);
    lua_setfield(L, -2, corners[0]);
    sgl_push_vec3(L, box.max);
    lua_setfield(L, -2, corners[1]);
    sgl_freeze(L, field->key);
}

static bool has_corner(lua_State *L, const char *key, sg_vec3 corner) {
    lua_getfield(L, -1, key);
    bool same =
        sgl_test(L, -1, &sgl_vector3_type) && sg_vec3_equal(sgl_check_vec3(L, -1, key), corner);
    lua_pop(L, 1);
    return same;
}

static bool is_box(lua_State *L, int value, sg_box box) {
    if (!sgl_push_frozen_contents(L, value))
        return false;
    bool same = has_corner(L, corners[0], box.min) && has_corner(L, corners[1], box.max);
    lua_pop(L, 1);
    return same;
}

static void check_bounds(const sgl_subject *self, const sg_field *field, int value) {
    push_box(self->L, field, read_box(self->L, field, value));
    lua_replace(self->L, value);
}

/* The instances of a mesh share one view of its bounds. A weak table in the registry finds it by a
 * weighted sum of its numbers. */
static void push_shared_box(lua_State *L, const sg_field *field, sg_box box) {
    static const char recent_boxes = 0;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &recent_boxes) == LUA_TNIL) {
        sgl_push_weak_table(L, "v");
        lua_copy(L, -1, -2);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &recent_boxes);
    }
    int boxes = lua_gettop(L), key = boxes + 1, view = boxes + 2;
    lua_pushnumber(L, box.min.x / 8 + box.min.y / 9 + box.min.z / 11 + box.max.x / 13 +
                          box.max.y / 17 + box.max.z / 19);
    lua_pushvalue(L, key);
    lua_rawget(L, boxes);
    if (!is_box(L, view, box)) {
        push_box(L, field, box);
        lua_copy(L, -1, view);
        lua_pushvalue(L, key);
        lua_insert(L, -2);
        lua_rawset(L, boxes);
    }
    lua_replace(L, boxes);
    lua_settop(L, boxes);
}

static void push_bounds(const sgl_subject *self, const sg_field *field, const void *record,
                        bool integers) {
    (void)integers;
    const sg_mesh_record *mesh = record;
    if (mesh->has_bounds)
        push_shared_box(self->L, field, mesh->bounds);
    else
        lua_pushnil(self->L);
}

static bool bounds_match(const sgl_subject *self, const sg_field *field, const void *record,
                         int value) {
    (void)field;
    const sg_mesh_record *mesh = record;
    return mesh->has_bounds ? is_box(self->L, value, mesh->bounds) : lua_isnil(self->L, value);
}

/* Bounds that a script assigns are fixed: they no longer follow the skin or the morphs, even if
 * they equal the file's. */
static sg_status store_bounds(const sgl_subject *self, const sg_field *field, int value,
                              bool assigned) {
    bool has_bounds = !lua_isnil(self->L, value);
    sg_box box = has_bounds ? read_box(self->L, field, value) : (sg_box){0};
    sg_mesh mesh;
    if (!sg_get_mesh(*self->core, self->id, &mesh))
        return SG_OK;
    mesh = (sg_mesh){mesh.visible, has_bounds, box.min, box.max, mesh.fixed || assigned};
    return sg_set_mesh(*self->core, self->id, &mesh);
}

/* Mesh. A string names the geometry. Any other value is the renderer's own handle for the geometry
 * that the record has already. */

static void push_name(const sgl_subject *self, const sg_field *field, const void *record,
                      bool integers) {
    (void)field, (void)integers;
    sgl_push_mesh_name(self->L, record);
}

static bool name_matches(const sgl_subject *self, const sg_field *field, const void *record,
                         int value) {
    (void)field;
    const sg_mesh_record *mesh = record;
    if (mesh->asset && lua_type(self->L, value) == LUA_TSTRING)
        return sgl_mesh_has_name(mesh, lua_tostring(self->L, value));
    return !mesh->asset || !lua_isnil(self->L, value);
}

/* Assigning another name unbinds the mesh from its file. The new name is looked up when its
 * geometry is needed. */
static sg_status store_name(const sgl_subject *self, const sg_field *field, int value,
                            bool assigned) {
    (void)assigned;
    if (!name_matches(self, field, sgl_subject_record(self), value))
        sg_rebind_mesh(*self->core, (sg_slot)self->id, NULL, 0);
    sg_note_edit(*self->core, (sg_slot)self->id, SG_POOL_MESH);
    return SG_OK;
}

static bool name_needs_lua(const sgl_subject *self, const sg_field *field, int value) {
    (void)field;
    const sg_mesh_record *mesh = sgl_subject_record(self);
    return !mesh || !mesh->asset || lua_type(self->L, value) != LUA_TSTRING;
}

/* While a mesh is on no entity, it keeps what its file gave it among its own values. */
static const char FROM_FILE[] = "from_file";

static void adding(const sgl_subject *self) {
    if (!lua_istable(self->L, self->own))
        return;
    if (lua_getfield(self->L, self->own, FROM_FILE) == LUA_TTABLE)
        sgl_unpack_mesh(self->L, self->entity, lua_gettop(self->L));
    lua_pop(self->L, 1);
}

static void added(const sgl_subject *self) {
    sgl_read_collider_triangles(self->L, self->entity);
    if (lua_istable(self->L, self->own)) {
        lua_pushnil(self->L);
        lua_setfield(self->L, self->own, FROM_FILE);
    }
}

static void removing(const sgl_subject *self) {
    sgl_need_own_values(self, 1);
    sgl_pack_mesh(self->L, self->entity, NULL);
    lua_setfield(self->L, self->own, FROM_FILE);
}

static void changed(const sgl_subject *self, const sg_field *field) {
    if (self->core && field->form == SG_AS_HANDLE)
        sgl_read_collider_triangles(self->L, self->entity);
}

static const sgl_form bounds_form = {check_bounds, push_bounds, bounds_match, .store = store_bounds,
                                     .makes_objects = true};
static const sgl_form name_form = {sgl_check_handle, push_name, name_matches, .store = store_name,
                                   .needs_lua = name_needs_lua};

const sgl_binding sgl_mesh_binding = {
    &sg_mesh_pool,        .forms = {{"Bounds", &bounds_form}, {"Mesh", &name_form}},
    .adding = adding,     .added = added,
    .removing = removing, .changed = changed};

const sg_asset *sgl_push_loose_mesh(lua_State *L, int object, const sgl_world *world, int fields) {
    sgl_subject self = sgl_open_subject(L, object);
    sg_mesh_record mesh;
    int packed = self.own + 1, description = packed + 1, name = packed + 2, bounds = packed + 3;
    bool has_file = lua_istable(L, self.own) &&
                    lua_getfield(L, self.own, FROM_FILE) == LUA_TTABLE &&
                    sgl_describe_packed_mesh(L, packed, world, &mesh);
    if (has_file) {
        lua_getfield(L, fields, "Mesh");
        has_file = name_matches(&self, NULL, &mesh, name);
    }
    if (has_file) {
        lua_getfield(L, self.own, "Bounds");
        if (bounds_match(&self, NULL, &mesh, bounds)) {
            lua_pushnil(L);
            lua_setfield(L, fields, "Bounds");
        } else if (lua_getfield(L, fields, "Bounds") == LUA_TNIL) { /* a script has cleared them */
            lua_pushboolean(L, false);
            lua_setfield(L, description, "has_bounds");
            lua_pushboolean(L, true);
            lua_setfield(L, description, "fixed");
        }
        lua_pushnil(L);
        if (lua_type(L, name) == LUA_TSTRING)
            lua_setfield(L, fields, "Mesh");
        lua_copy(L, description, self.entity);
    }
    lua_settop(L, self.entity - !has_file);
    return has_file ? sg_mesh_asset(&mesh) : NULL;
}

void sgl_set_loose_mesh(lua_State *L, int object, int entity, const sg_mesh_record *mesh) {
    sgl_subject self = sgl_open_subject(L, object);
    sgl_need_own_values(&self, 1);
    sgl_pack_mesh(L, entity, mesh);
    lua_setfield(L, self.own, FROM_FILE);
    SGL_EACH_FIELD (field, self.builtin) {
        if ((field->form == &name_form || field->form == &bounds_form) &&
            !sgl_push_own_value(&self, field->description)) {
            field->form->push(&self, field->description, mesh, false);
            sgl_keep_value(&self, field->description);
        }
        lua_settop(L, self.own);
    }
    lua_settop(L, self.entity - 1);
}
