#include "lua/persist/records/records.h"

#include "embed/assets.h"
#include "lua/runtime/builtins.h"
#include "lua/runtime/saved.h"

typedef struct packing {
    sgl_encoder *e;
    lua_State *L;
    const sgl_world *world;
    int restarting; /* the components whose OnSimulate is waiting, and is to start again */
} packing;

static const sgl_component *component_at(const packing *p, uint32_t index) {
    return &p->world->runtime.components[index];
}

/* Each of these pushes one value, and returns its index or else 0. */

static int push_transient(const packing *p, int object) {
    if (sgl_push_transient_fields(p->L, object))
        return lua_gettop(p->L);
    lua_pushnil(p->L);
    return 0;
}

/* The survey keeps the built-in fields that only Lua holds, so that both passes see one table. */
static int push_unrecorded(const packing *p, int object) {
    lua_pushvalue(p->L, object);
    return lua_rawget(p->L, p->e->descriptions) == LUA_TNIL ? 0 : lua_gettop(p->L);
}

static void check_class(const packing *p, int object, const sgl_component *component) {
    lua_State *L = p->L;
    const sgl_class *class = component->class;
    SGL_EACH_COMPONENT (other, p->world,
                        class->is_built_in ? SG_NO_SLOT : (sg_slot)component->entity)
        if (component_at(p, other) != component && !component_at(p, other)->class->is_stand_in &&
            sgl_have_same_lineage(class, component_at(p, other)->class))
            sgl_refuse_to_save(
                p->e, "%.200s: two of its classes are named '%.100s', so they cannot be stored",
                sgl_push_label(L, p->world, component->entity), class->name);
    if (class->has_shared_defaults)
        sgl_check_defaults(p->e, object, component->entity);
    lua_getmetatable(L, object);
    sgl_survey_class(p->e);
}

static void survey_component(const packing *p, uint32_t node, uint32_t index) {
    lua_State *L = p->L;
    const sgl_component *component = component_at(p, index);
    int object = lua_gettop(L) + 1;
    lua_rawgeti(L, p->e->call->objects, index);
    check_class(p, object, component);
    sgl_begin_survey(p->e, node, component->entity, component->class->name);
    int transient = push_transient(p, object);
    sgl_survey_fields(p->e, object, transient);
    if (component->class->builtin) {
        lua_pushvalue(L, object);
        sgl_push_unrecorded_values(L, object);
        if (!lua_isnil(L, -1)) {
            sgl_survey_fields(p->e, lua_gettop(L), transient);
            lua_rawset(L, p->e->descriptions);
        }
    }
    lua_settop(L, object - 1);
}

static void survey_entity(const packing *p, uint32_t node, sg_entity entity) {
    if (sgl_push_data(p->L, p->e->call->view, entity)) {
        sgl_begin_survey(p->e, node, entity, "Data");
        sgl_survey_table(p->e, lua_gettop(p->L));
    }
    lua_pop(p->L, 1);
    SGL_EACH_COMPONENT (index, p->world, (sg_slot)entity)
        if (sgl_has_entry(p->e, index))
            survey_component(p, node, index);
}

static void pack_marked(const packing *p, const char *key, const sg_record_type *type,
                        uint64_t marks) {
    sg_saver *saver = p->e->saver;
    sg_section names = sg_open_section(&saver->out, key, SG_LIST);
    for (const sg_field *field = type->fields; field->name; field++, marks >>= 1)
        if ((marks & 1) && (saver->is_game || !field->running))
            sg_pack_symbol(&saver->out, sg_text_of(field->key));
    sg_close_section(&saver->out, names);
}

/* Packs the serials of when the component was added and began to simulate, which order its
 * hooks. */
static void pack_progress(const packing *p, int object, const sgl_component *component) {
    sg_packer *out = &p->e->saver->out;
    if (component->phase == SGL_OUTSIDE && sg_is_in_scene(p->world->core, component->entity))
        return;
    sg_pack_integer(sg_pack_key(out, "added"), (int64_t)component->added);
    if (component->began)
        sg_pack_integer(sg_pack_key(out, "began"), (int64_t)component->began);
    if (component->phase != SGL_RUNNING || !(sgl_hooks_of(component) >> SGL_ON_SIMULATE & 1))
        return;
    lua_pushvalue(p->L, object);
    if (lua_rawget(p->L, p->restarting) == LUA_TNIL)
        sg_pack_boolean(sg_pack_key(out, "simulated"), true);
}

static void pack_component(const packing *p, uint32_t index) {
    lua_State *L = p->L;
    sg_packer *out = &p->e->saver->out;
    const sgl_component *component = component_at(p, index);
    const sgl_builtin *builtin = component->class->builtin;
    int object = lua_gettop(L) + 1;
    lua_rawgeti(L, p->e->call->objects, index);
    size_t map = sg_open_map(out);
    sg_pack_key(out, "class");
    sgl_pack_class(p->e, component->class);
    int transient = push_transient(p, object);
    sgl_pack_fields(p->e, "fields", object, builtin ? push_unrecorded(p, object) : 0, transient);
    sgl_field_marks marks = builtin ? sgl_push_unrecorded_values(L, object) : (sgl_field_marks){0};
    if (marks.assigned) {
        pack_marked(p, "assigned", &builtin->binding.type->record,
                    marks.assigned & ~marks.integers);
        pack_marked(p, "integers", &builtin->binding.type->record, marks.integers);
    }
    if (p->e->saver->is_game)
        pack_progress(p, object, component);
    sg_close(out, map);
    lua_settop(L, object - 1);
}

/* A mesh that a script has named "<path>#/meshes/<index>" is stored as one of that file. The name
 * is taken out of the values that Lua holds. */
static bool take_mesh_name(const packing *p, sg_entity entity, sg_named_mesh *name) {
    lua_State *L = p->L;
    sg_saver *saver = p->e->saver;
    int top = lua_gettop(L);
    bool is_named = false;
    SGL_EACH_COMPONENT (index, p->world, (sg_slot)entity) {
        if (component_at(p, index)->class->pool != SG_POOL_MESH)
            continue;
        lua_rawgeti(L, p->e->call->objects, index);
        int values = push_unrecorded(p, top + 1);
        size_t length = 0;
        const char *text = values && lua_getfield(L, values, "Mesh") == LUA_TSTRING
                               ? lua_tolstring(L, -1, &length)
                               : "";
        is_named = sg_split_mesh_name(text, length, &length, &name->index);
        name->path = is_named ? sgf_copy_text(&saver->arena, text, length, &saver->report) : "";
        if (!name->path)
            sgl_status_error(L, SG_ERROR_MEMORY);
        lua_pushnil(L);
        if (is_named)
            lua_setfield(L, values, "Mesh");
        lua_settop(L, top);
    }
    return is_named;
}

static void pack_entity(const packing *p, uint32_t node, sg_entity entity, bool has_record) {
    lua_State *L = p->L;
    sg_saver *saver = p->e->saver;
    sg_named_mesh name;
    if (!sg_begin_record(saver, node,
                         has_record && take_mesh_name(p, entity, &name) ? &name : NULL)) {
        lua_pushboolean(L, false);
        lua_error(L);
    }
    if (has_record && sgl_push_data(L, p->e->call->view, entity)) {
        int data = lua_gettop(L);
        sg_pack_key(&saver->out, "data");
        sgl_pack_value(p->e, data);
    }
    lua_pop(L, has_record);
    sg_section entries = sg_open_section(&saver->out, "components", SG_LIST);
    SGL_EACH_COMPONENT (index, p->world, has_record ? (sg_slot)entity : SG_NO_SLOT)
        if (sgl_has_entry(p->e, index))
            pack_component(p, index);
    sg_close_section(&saver->out, entries);
    sgl_pack_own_tables(p->e);
    sg_end_record(saver);
}

void sgl_pack_records(sgl_encoder *e) {
    lua_State *L = e->L;
    sg_saver *saver = e->saver;
    sg_entity root = sg_root(saver->world);
    lua_newtable(L);
    packing p = {e, L, e->call->world, .restarting = lua_gettop(L)};
    for (uint32_t node = 0; node < saver->count; node++)
        survey_entity(&p, node, saver->entities[node]);
    if (saver->top == root)
        survey_entity(&p, SG_SIMULATION, root);
    if (saver->is_game) {
        e->types->push_needed(e->call);
        sgl_begin_survey(e, SGL_SHARED, root, "the world");
        sgl_survey_table(e, lua_gettop(L));
        sgl_survey_activities(e, p.restarting);
    }
    int activities = lua_gettop(L);

    for (uint32_t node = 0; node < saver->count; node++)
        pack_entity(&p, node, saver->entities[node], true);
    pack_entity(&p, SG_SIMULATION, root, saver->top == root);
    if (saver->is_game && lua_rawlen(L, activities) > 0) {
        sg_pack_key(&saver->out, "activities");
        sgl_pack_value(e, activities);
    }
    sgl_pack_shared(e);
}
