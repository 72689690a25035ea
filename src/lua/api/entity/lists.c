/* Arrays of entities, and iterators over them. Each starts from a copy of the ids, so nothing that
 * a loop's body or a finalizer does can disturb it. */
#include "embed/entities.h"
#include "lua/runtime/handles.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

typedef enum scope { CHILDREN, DESCENDANTS } scope;

/* Counts the entities, and stores them too, up to `most`, unless `ids` is NULL. */
static size_t gather(const sgl_entity *top, scope wanted, sg_entity *ids, size_t most) {
    const sg_world *core = top->world->core;
    size_t count = 0;
    sg_entity id = sg_first_child(core, top->id);
    for (; id && count < most; id = wanted == CHILDREN ? sg_next_sibling(core, id)
                                                       : sg_next_descendant(core, top->id, id)) {
        if (ids)
            ids[count] = id;
        count++;
    }
    return count;
}

static void push_array(lua_State *L, const sgl_entity *top, scope wanted, size_t count) {
    sg_entity *ids = sgl_push_id_buffer(L, count);
    sgl_push_entities(L, 1, ids, gather(top, wanted, ids, count));
}

static int get_children(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    push_array(L, self, CHILDREN, gather(self, CHILDREN, NULL, SIZE_MAX));
    return 1;
}

/* An iterator's buffer holds how many ids it has passed, how many there are, and then the ids. */
enum { PASSED, COUNT, IDS };

/* Its upvalues are the entity and the buffer. */
static int next_entity(lua_State *L) {
    sg_entity *buffer = lua_touserdata(L, lua_upvalueindex(2));
    const sgl_entity *top = lua_touserdata(L, lua_upvalueindex(1));
    while (buffer[PASSED] < buffer[COUNT] &&
           !sg_is_valid(top->world->core, buffer[IDS + buffer[PASSED]]))
        buffer[PASSED]++;
    sg_entity id = buffer[PASSED] < buffer[COUNT] ? buffer[IDS + buffer[PASSED]++] : SG_NO_ENTITY;
    sgl_push_entity(L, lua_upvalueindex(1), id);
    return 1;
}

static int push_iterator(lua_State *L, scope wanted) {
    const sgl_entity *self = sgl_live_self(L);
    size_t count = gather(self, wanted, NULL, SIZE_MAX);
    lua_settop(L, 1);
    sg_entity *buffer = sgl_push_id_buffer(L, IDS + count);
    buffer[PASSED] = 0;
    buffer[COUNT] = gather(self, wanted, buffer + IDS, count);
    lua_pushcclosure(L, next_entity, 2);
    return 1;
}

static int iterate_children(lua_State *L) {
    return push_iterator(L, CHILDREN);
}

static int iterate_descendants(lua_State *L) {
    return push_iterator(L, DESCENDANTS);
}

void sgl_open_lists(lua_State *L) {
    static const luaL_Reg methods[] = {{"GetEntities", get_children},
                                       {"Children", iterate_children},
                                       {"Descendants", iterate_descendants},
                                       {NULL, NULL}};
    static const sgl_property properties[] = {{"ChildEntities", get_children, NULL},
                                              {NULL, NULL, NULL}};
    sgl_add_methods(L, &sgl_entity_type, methods);
    sgl_add_properties(L, &sgl_entity_type, properties);
}
