/* All components are attached first, with no fields, so that any value can refer to any of them.
 * The entity in hand is kept at stack index 1, where errors look for it. */
#include "lua/persist/records/records.h"

#include "embed/assets.h"
#include "lua/persist/values/json.h"
#include "lua/runtime/builtins.h"
#include "lua/runtime/lifecycle.h"
#include "lua/runtime/resume.h"

enum { ENTITY = 1, MOST_COMPONENTS = 1024 };

static sg_item record_of(const sgl_decoder *d) {
    return sg_record_of_node(d->loading->asset->stored, d->place.node);
}

static sg_entity take_entity(const sgl_decoder *d, sg_entity entity) {
    sgl_push_entity(d->L, d->call->view, entity);
    lua_replace(d->L, ENTITY);
    return sgl_live_self(d->L)->id;
}

static uint64_t read_marks(sg_item names, const sg_record_type *type) {
    uint64_t marks = 0;
    for (sg_cursor cursor = sg_enter(names); sg_has_more(&cursor);) {
        sg_item name = sg_take(&cursor);
        for (const sg_field *field = type->fields; field->name; field++)
            if (field->key && sg_is_string(name, field->key))
                marks |= UINT64_C(1) << (field - type->fields);
    }
    return marks;
}

/* Whether another tool has changed the kind of the node's light, so that the saved entry no longer
 * describes it. */
static bool is_replaced(const sgl_decoder *d, const sgl_class *class, sg_entity entity) {
    const sg_pool_type *type = class->builtin ? class->builtin->binding.type : NULL;
    if (!type || !type->classes[1])
        return false;
    const void *record = sg_record_of(d->call->world->core, type->kind, (sg_slot)entity);
    const sg_field *variant = sg_variant_field(&type->record);
    sg_item saved = sg_member(sg_stored_fields(record_of(d), type->name), variant->name);
    uint32_t present = record ? sg_get_choice(variant, record) : 0;
    return record &&
           !(sg_is_absent(saved) ? present == 0 : sg_is_string(saved, variant->choices[present]));
}

static void resume_progress(sgl_decoder *d, sg_item entry) {
    sg_item added = sg_member(entry, "added"), began = sg_member(entry, "began");
    uint64_t serials[2] = {0};
    if (sg_is_absent(added))
        return;
    sgl_check_loading(d, sg_read_count(&d->place, added, "added", SG_MOST_SERIALS, &serials[0]) &&
                             (!began.at || sg_read_count(&d->place, began, "began", SG_MOST_SERIALS,
                                                         &serials[1])));
    sgl_resume_component(d->call->world, serials[0], serials[1],
                         sg_is_true(sg_member(entry, "simulated")));
}

/* Replaces the metatable on top of the stack with a component that is on the entity. */
static void attach(sgl_decoder *d, sg_item entry, const sgl_class *class) {
    lua_State *L = d->L;
    lua_createtable(L, 0,
                    (int)sg_count_of(sg_member(entry, "fields")) + 1 + (class->builtin != NULL));
    lua_insert(L, -2);
    lua_setmetatable(L, -2);
    int object = lua_gettop(L);
    sgl_make_way(d->call, sgl_live_self(L)->id, class);
    sgl_attach(d->call, ENTITY, object);
    if (d->loading->resuming)
        resume_progress(d, entry);
    if (class->builtin) {
        const sg_record_type *type = &class->builtin->binding.type->record;
        uint64_t integers = read_marks(sg_member(entry, "integers"), type);
        sgl_take_record_values(
            L, object,
            (sgl_field_marks){integers | read_marks(sg_member(entry, "assigned"), type), integers});
    }
}

static const sgl_class *class_at(const sgl_decoder *d, lua_Integer place) {
    lua_rawgeti(d->L, d->components, place);
    const sgl_class *class = sgl_class_of(d->L, -1);
    class = class ? class : sgl_class_of_metatable(d->L, -1);
    lua_pop(d->L, 1);
    return class;
}

/* Whether another entry's class extends this entry's. That happens if the subclass was only a
 * stand-in at saving, and this class was added to meet a requirement. */
static bool has_subclass(const sgl_decoder *d, const struct sgl_span *span,
                         const sgl_class *class) {
    for (uint32_t i = 1; span->count > 1 && i <= span->count; i++) {
        const sgl_class *other = class_at(d, (lua_Integer)span->first + i);
        if (other != class && sgl_extends(other, class))
            return true;
    }
    return false;
}

/* Pushes the component that the simulation entity has of that family, which a load never replaces.
 */
static bool push_present(sgl_decoder *d, const sgl_class *class) {
    const sgl_world *world = d->call->world;
    uint32_t index =
        d->place.node == SG_SIMULATION ? sgl_find_in_family(world, SG_ROOT_SLOT, class) : 0;
    if (!index || world->runtime.components[index].added > d->newest_serial)
        return false;
    lua_rawgeti(d->L, d->call->objects, index);
    SGL_NOTE(d, SG_PROBLEM_NOTE, "the simulation entity has a %.100s already, and keeps its own",
             class->name);
    return true;
}

/* `components` gets each entry's class's metatable, and then its component. `owned` says which of
 * the entries made theirs. */
static void attach_all(sgl_decoder *d, int owned, uint32_t *total) {
    lua_State *L = d->L;
    sg_item entries = sg_member(record_of(d), "components");
    struct sgl_span *span = sgl_span_of(d, d->place.node);
    sgl_check_loading(d, sg_expect(&d->place, entries, SG_LIST, "components"));
    *span = (struct sgl_span){*total, sg_count_of(entries)};
    if (span->count == 0)
        return;
    if (span->count > MOST_COMPONENTS)
        SGL_REFUSE_TO_LOAD(d, "components are past the limit of %d", MOST_COMPONENTS);
    sg_entity entity = take_entity(d, sg_loaded_entity(d->loading, d->place.node));
    for (sg_cursor cursor = sg_enter(entries); sg_has_more(&cursor);) {
        sgl_push_class_metatable(d, sg_member(sg_take(&cursor), "class"));
        if (!sgl_class_of_metatable(L, -1)->base)
            SGL_REFUSE_TO_LOAD(d, "sg.component itself has no instances");
        lua_rawseti(L, d->components, ++*total);
    }
    sg_cursor cursor = sg_enter(entries);
    for (lua_Integer place = span->first + 1; place <= *total; place++) {
        sg_item entry = sg_take(&cursor);
        const sgl_class *class = class_at(d, place);
        bool is_made = false;
        sgl_live_self(L);
        if (has_subclass(d, span, class) || is_replaced(d, class, entity)) {
            lua_rawgeti(L, d->components, place);
        } else if (!push_present(d, class)) {
            lua_rawgeti(L, d->components, place);
            attach(d, entry, class);
            is_made = true;
        }
        lua_rawseti(L, d->components, place);
        lua_pushboolean(L, is_made);
        lua_rawseti(L, owned, place);
    }
    /* An entry that made no component resolves to the entity's existing component of the same
     * family. */
    for (lua_Integer place = span->first + 1; place <= *total; place++) {
        lua_rawgeti(L, d->components, place);
        const sgl_class *class = sgl_class_of(L, -1) ? NULL : sgl_class_of_metatable(L, -1);
        lua_pop(L, 1);
        if (class) {
            sgl_push_component(d->call, sgl_live_self(L)->id, class->family);
            lua_rawseti(L, d->components, place);
        }
    }
}

/* Leaves the `Data` in the record on top of the stack, or nil. */
static void push_data(sgl_decoder *d, int present) {
    lua_State *L = d->L;
    sg_item record = record_of(d), data = sg_member(record, "data");
    sgl_decode_tables(d, record, false, data, present);
    if (!lua_isnil(L, -1) || sg_is_absent(data))
        return;
    lua_pop(L, 1);
    sgl_push_decoded(d, data);
    if (!lua_istable(L, -1) && !lua_isnil(L, -1))
        SGL_REFUSE_TO_LOAD(d, "data must be a table");
}

static void fill_components(sgl_decoder *d, int owned) {
    lua_State *L = d->L;
    int top = lua_gettop(L);
    sg_cursor cursor = sg_enter(sg_member(record_of(d), "components"));
    for (lua_Integer place = sgl_span_of(d, d->place.node)->first + 1; sg_has_more(&cursor);
         place++) {
        sg_item entry = sg_take(&cursor);
        lua_rawgeti(L, owned, place);
        lua_rawgeti(L, d->components, place);
        if (lua_toboolean(L, -2))
            sgl_fill_component(d, entry, lua_gettop(L));
        lua_settop(L, top);
    }
}

/* Pops the entity's `Data`, or nil, and sets that with the node's own `extras` laid over it. Extras
 * that are no table are at `Data.extras`. */
static void set_data(const sgl_call *call, const sg_loading *loading, uint32_t node) {
    lua_State *L = call->L;
    int data = lua_gettop(L), extras = data + 1;
    json_t *json = sgf_extras(loading->asset, SGF_EXTRAS_OF_NODE, node);
    bool is_table = json_is_object(json) || json_is_array(json);
    if (json && !is_table)
        lua_createtable(L, 0, 1);
    sgl_push_json(L, json);
    if (json && !is_table)
        lua_setfield(L, extras, "extras");
    for (lua_pushnil(L); json && lua_next(L, extras); lua_settop(L, extras + 1)) {
        if (lua_isnil(L, data)) {
            lua_copy(L, extras, data);
            break;
        }
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, data);
    }
    lua_settop(L, data);
    if (!lua_isnil(L, data)) {
        sgl_push_entity(L, call->view, loading->entities[node]);
        sgl_check_entity(L, data + 1, "an entity of the file", NULL);
        sgl_set_data(L, data + 1, data);
    }
    lua_settop(L, data - 1);
}

/* A class may require more components than it did at saving. Those are not from the file, so they
 * begin as new components do. */
static void meet_requirements(sgl_decoder *d, sgl_batch batch) {
    const sgl_world *world = d->call->world;
    for (uint32_t place = batch; place < world->runtime.batched_count; place++) {
        const sgl_component *component = sgl_batched(world, place);
        if (component && component->class->has_requirements) {
            take_entity(d, component->entity);
            sgl_meet_requirements(d->call, place);
        }
    }
}

static void unpack_saved(sgl_decoder *d) {
    lua_State *L = d->L;
    const sg_loading *loading = d->loading;
    sgl_batch batch = sgl_open_batch(d->call->world);
    uint32_t total = 0;
    sgl_open_decoder(d);
    lua_newtable(L);
    int owned = lua_gettop(L), present = owned + 1, root_data = owned + 2;
    for (uint32_t place = 0; place <= sg_loaded_count(loading); place++) {
        d->place.node = sg_loaded_node(loading, place);
        attach_all(d, owned, &total);
    }
    d->place.node = SG_NO_INDEX;
    sgl_check_world(L, d->call->view, "the world");
    present = sgl_push_data(L, d->call->view, sg_root(loading->world)) ? present : 0;
    sgl_decode_tables(d, loading->asset->stored->scene, true,
                      sg_member(loading->asset->stored->simulation, "data"), present);
    for (uint32_t place = 0; place <= sg_loaded_count(loading); place++) {
        d->place.node = sg_loaded_node(loading, place);
        push_data(d, place == 0 ? present : 0);
        fill_components(d, owned);
        if (place > 0)
            set_data(d->call, loading, d->place.node);
        else if (lua_isnil(L, root_data))
            lua_replace(L, root_data);
        lua_settop(L, root_data);
    }
    d->place.node = SG_NO_INDEX;
    if (loading->resuming)
        sgl_make_all_objects(d);
    sgl_complete_objects(d);
    sgl_check_world(L, d->call->view, "the world");
    sgl_adopt(d->call);
    meet_requirements(d, batch);
    if (loading->resuming)
        sgl_unpack_activities(d);
}

void sgl_unpack_records(sgl_decoder *d) {
    const sg_asset *asset = d->loading->asset;
    if (sg_is_saved(asset)) {
        unpack_saved(d);
        return;
    }
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        if (!sgf_extras(asset, SGF_EXTRAS_OF_NODE, asset->order[i]))
            continue;
        lua_pushnil(d->L);
        set_data(d->call, d->loading, asset->order[i]);
    }
    sgl_check_world(d->L, d->call->view, "the world");
    sgl_adopt(d->call);
    lua_pushnil(d->L);
}
