/* What `sg.collider_component` needs beyond its description: its Trigger, and its triangles. */
#include "embed/space.h"

#include "lua/api/builtins/bindings.h"
#include "lua/api/builtins/filter_form.h"
#include "lua/api/meshes/meshes.h"

static void check_trigger(const sgl_subject *self, const sg_field *field, int value) {
    if (lua_istable(self->L, value))
        sgl_check_filter_field(self, field, value);
    else if (!lua_isboolean(self->L, value))
        sgl_type_error(self->L, value, field->key, "a boolean or a filter");
}

/* NULL unless the collider is a trigger. */
static const sg_stored_filter *filter_of(const sgl_subject *self,
                                         const sg_collider_record *collider) {
    const sg_trigger_record *trigger =
        collider->trigger ? sg_record_of(*self->core, SG_POOL_TRIGGER, (sg_slot)self->id) : NULL;
    return trigger ? &trigger->filter : NULL;
}

static void push_trigger(const sgl_subject *self, const sg_field *field, const void *record,
                         bool integers) {
    (void)integers;
    const sg_stored_filter *filter = filter_of(self, record);
    if (!filter || !sgl_push_filter(self, field))
        lua_pushboolean(self->L, filter != NULL);
}

static bool trigger_matches(const sgl_subject *self, const sg_field *field, const void *record,
                            int value) {
    (void)field;
    const sg_stored_filter *filter = filter_of(self, record);
    if (!filter)
        return lua_isboolean(self->L, value) && !lua_toboolean(self->L, value);
    return lua_toboolean(self->L, value) && sgl_filter_matches(self, filter, value);
}

static sg_status store_trigger(const sgl_subject *self, const sg_field *field, int value,
                               bool assigned) {
    (void)assigned;
    sgl_filter filter;
    int top = lua_gettop(self->L);
    sg_label class_label = sgl_resolve_filter(self, field, value, &filter);
    sg_status status = SG_OK;
    if (sgl_subject_record(self))
        status = sg_store_trigger(*self->core, self->id, lua_toboolean(self->L, value),
                                  &filter.lists, class_label);
    lua_settop(self->L, top);
    return status;
}

void sgl_read_collider_triangles(lua_State *L, int index) {
    const sgl_entity *entity = lua_touserdata(L, index);
    sg_slot slot = (sg_slot)entity->id;
    const sg_mesh_record *mesh = sgl_mesh_at(L, index);
    const sg_collider_record *collider = mesh ? sg_collider_of(entity->world->core, slot) : NULL;
    if (!collider || collider->shape != SG_SHAPE_MESH || sg_mesh_is_deformed(mesh))
        return;
    if (!sgl_read_geometry(L, index)) {
        mesh = sgl_mesh_at(L, index);
        if (mesh && mesh->asset) {
            sgl_emit_warning(L, lua_pushfstring(L, "a mesh collider counts as its box: %s",
                                                lua_tostring(L, -1)));
            lua_pop(L, 1);
        }
        lua_pop(L, 1);
    } else if (sg_is_valid(entity->world->core, entity->id)) {
        sg_index_surface(entity->world->core, slot);
        sg_note_edit(entity->world->core, slot, SG_POOL_COLLIDER);
    }
}

static void added(const sgl_subject *self) {
    sgl_read_collider_triangles(self->L, self->entity);
}

static void changed(const sgl_subject *self, const sg_field *field) {
    if (self->core && field->selects_variant)
        added(self);
}

static const sgl_form trigger_form = {check_trigger,
                                      push_trigger,
                                      trigger_matches,
                                      .store = store_trigger,
                                      .needs_lua = sgl_filter_needs_lua,
                                      .prune = sgl_prune_filter,
                                      .makes_objects = true};

const sgl_binding sgl_collider_binding = {&sg_collider_pool, .forms = {{"Trigger", &trigger_form}},
                                          .added = added, .changed = changed};
