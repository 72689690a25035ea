/* Tags, `Data`, and the queries over an entity's descendants (depth first, itself included) and its
 * ancestors (nearest first, itself left out). */
#include "embed/entities.h"
#include "lua/runtime/components.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

static int edit_tag(lua_State *L, sg_status (*edit)(sg_world *, sg_entity, const char *, size_t)) {
    const sgl_entity *self = sgl_writable_self(L);
    size_t length = 0;
    const char *tag = sgl_check_string(L, 2, "tag", &length);
    SGL_TRY(L, self->world, edit(self->world->core, self->id, tag, length));
    return 0;
}

static int add_tag(lua_State *L) {
    return edit_tag(L, sg_add_tag);
}

static int remove_tag(lua_State *L) {
    return edit_tag(L, sg_remove_tag);
}

static int contains_tag(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    size_t length = 0;
    const char *tag = sgl_check_string(L, 2, "tag", &length);
    lua_pushboolean(L, sg_has_tag(self->world->core, self->id, tag, length));
    return 1;
}

/* Copies the tags into `bytes`, each after its length, if there is room. Returns the room needed.
 */
static size_t pack_tags(const sgl_entity *entity, char *bytes, size_t room) {
    const sg_world *core = entity->world->core;
    size_t used = 0;
    sg_slot slot = sg_slot_of(core, entity->id);
    uint32_t cursor = 0;
    for (sg_label label; slot && (label = sg_next_tag(core, slot, &cursor));) {
        size_t length = 0;
        const char *text = sg_label_text(core, label, &length);
        if (used + sizeof length + length <= room) {
            memcpy(bytes + used, &length, sizeof length);
            memcpy(bytes + used + sizeof length, text, length);
        }
        used += sizeof length + length;
    }
    return used;
}

/* Making the strings can run a finalizer, so they are made from a copy. */
static int list_tags(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    char small[256], *bytes = small;
    size_t room = sizeof small, used = 0, length = 0;
    while ((used = pack_tags(self, bytes, room)) > room) {
        lua_settop(L, 1);
        bytes = lua_newuserdatauv(L, room = used, 0);
    }
    lua_newtable(L);
    lua_Integer count = 0;
    for (size_t at = 0; at < used; at += sizeof length + length) {
        memcpy(&length, bytes + at, sizeof length);
        lua_pushlstring(L, bytes + at + sizeof length, length);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int get_data(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    if (sgl_push_data(L, 1, self->id))
        return 1;
    lua_newtable(L);
    if (!sgl_push_data(L, 1, sgl_live_self(L)->id)) { /* unless a finalizer has made one */
        lua_pop(L, 1);
        sgl_set_data(L, 1, lua_gettop(L));
    }
    return 1;
}

static int set_data(lua_State *L) {
    sgl_live_self(L);
    sgl_check_table(L, 3, "Data");
    sgl_set_data(L, 1, 3);
    return 0;
}

/* Queries */

typedef struct query {
    sgl_call call;
    const sgl_entity *self;
    enum { ALL, LABELLED, WITH_TRANSFORM, WITH_ANY_COMPONENT } kind;
    sg_label label;
    const sgl_class *class;
} query;

static query any_query(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    lua_settop(L, 2);
    return (query){sgl_begin_call(L, 1), self, .kind = ALL};
}

static query tag_query(lua_State *L) {
    query made = any_query(L);
    size_t length = 0;
    sgl_check_string(L, 2, "tag", &length);
    made.kind = LABELLED;
    return made;
}

static query class_query(lua_State *L) {
    query made = any_query(L);
    made.class = sgl_check_class(L, 2, "class");
    sgl_adopt(&made.call);
    made.kind = !made.class->base                    ? WITH_ANY_COMPONENT
                : sgl_is_transform_class(made.class) ? WITH_TRANSFORM
                                                     : LABELLED;
    return made;
}

static bool matches(const query *wanted, sg_slot slot) {
    const sgl_world *world = wanted->call.world;
    if (wanted->kind == LABELLED)
        return sg_has_label(world->core, slot, wanted->label);
    return wanted->kind == ALL || sg_node_has(world->core, slot, SG_NODE_HAS_TRANSFORM) ||
           (wanted->kind == WITH_ANY_COMPONENT && sgl_first_component(world, slot));
}

/* Lists the matches if they fit. Returns how many there are, or more than `room`. */
static size_t search(query *wanted, bool upwards, sg_entity *found, size_t room) {
    lua_State *L = wanted->call.L;
    sgl_world *world = sgl_live_self(L)->world;
    const sg_world *core = world->core;
    sg_slot top = (sg_slot)wanted->self->id;
    size_t count = 0;
    if (wanted->kind == LABELLED) /* looked up late, as a finalizer could have freed it */
        wanted->label = wanted->class ? sgl_find_class_label(&wanted->call, 2)
                                      : sg_find_tag(core, lua_tostring(L, 2), lua_rawlen(L, 2));
    if (wanted->kind == LABELLED && !upwards) {
        SGL_TRY(L, world, sg_find_holders(world->core, top, wanted->label, found, room, &count));
        return count;
    }
    for (sg_slot slot = upwards ? sg_parent_slot(core, top) : top; slot;
         slot = upwards ? sg_parent_slot(core, slot) : sg_next_in_subtree(core, top, slot))
        if (matches(wanted, slot) && count++ < room)
            found[count - 1] = sg_id_of(core, slot);
    return count;
}

static void push_components(const query *wanted, const sg_entity *found, size_t count) {
    const sgl_call *call = &wanted->call;
    const sgl_world *world = call->world;
    lua_Integer length = 0;
    lua_createtable(call->L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        if (wanted->kind != LABELLED) {
            sgl_append_components(call, found[i], wanted->class, &length);
            continue;
        }
        uint32_t index =
            sgl_find_in_family(world, sg_slot_of(world->core, found[i]), wanted->class);
        if (index) {
            lua_rawgeti(call->L, call->objects, index);
            lua_rawseti(call->L, -2, ++length);
        }
    }
}

enum { DOWNWARDS = 0, UPWARDS = 1, AS_COMPONENTS = 2 };

static int answer(query wanted, unsigned how) {
    lua_State *L = wanted.call.L;
    sg_entity few[128], *found = few;
    size_t room = sizeof few / sizeof *few, count = 0;
    while ((count = search(&wanted, how & UPWARDS, found, room)) > room) {
        lua_settop(L, wanted.call.failure);
        found = sgl_push_id_buffer(L, room = count);
    }
    if (how & AS_COMPONENTS)
        push_components(&wanted, found, count);
    else
        sgl_push_entities(L, 1, found, count);
    return 1;
}

#define QUERY(name, make, how)                                                                     \
    static int name(lua_State *L) {                                                                \
        return answer(make(L), how);                                                               \
    }

QUERY(descendants, any_query, DOWNWARDS)
QUERY(descendants_with_tag, tag_query, DOWNWARDS)
QUERY(descendants_with_class, class_query, DOWNWARDS)
QUERY(descendant_components, class_query, DOWNWARDS | AS_COMPONENTS)
QUERY(ancestors, any_query, UPWARDS)
QUERY(ancestors_with_tag, tag_query, UPWARDS)
QUERY(ancestors_with_class, class_query, UPWARDS)
QUERY(ancestor_components, class_query, UPWARDS | AS_COMPONENTS)

void sgl_open_queries(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"AddTag", add_tag},
        {"RemoveTag", remove_tag},
        {"ContainsTag", contains_tag},
        {"FindDescendantEntities", descendants},
        {"FindDescendantEntitiesWithTag", descendants_with_tag},
        {"FindDescendantEntitiesWithComponent", descendants_with_class},
        {"FindDescendantComponents", descendant_components},
        {"FindAncestorEntities", ancestors},
        {"FindAncestorEntitiesWithTag", ancestors_with_tag},
        {"FindAncestorEntitiesWithComponent", ancestors_with_class},
        {"FindAncestorComponents", ancestor_components},
        {NULL, NULL}};
    static const sgl_property properties[] = {{"Data", get_data, set_data}, {NULL, NULL, NULL}};
    sgl_add_methods(L, &sgl_entity_type, methods);
    sgl_add_properties(L, &sgl_entity_type, properties);
    lua_pushcfunction(L, list_tags);
    lua_setfield(L, SGL_NATIVE, "list_tags");
}
