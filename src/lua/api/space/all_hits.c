/* RaycastAll. */
#include <limits.h>

#include "embed/space.h"
#include "lua/api/space/space.h"
#include "lua/runtime/trace.h"
#include "lua/support/arguments.h"
#include "lua/support/output.h"
#include "lua/values/values.h"

/* Leaves out any entity that a finalizer has destroyed meanwhile. */
static int return_hits(lua_State *L, int entities, const sg_hits *hits) {
    int distances = entities + 1, size = hits->count < INT_MAX ? (int)hits->count : 0;
    sgl_prepare_output(L, entities, "entities", size);
    sgl_prepare_output(L, distances, "distances", size);
    lua_Integer length = 0;
    for (size_t i = 0; i < hits->count; i++) {
        sgl_push_entity(L, 1, hits->items[i].entity);
        if (lua_isnil(L, -1)) {
            lua_pop(L, 1);
            continue;
        }
        lua_rawseti(L, entities, ++length);
        lua_pushnumber(L, hits->items[i].distance);
        lua_rawseti(L, distances, length);
    }
    sgl_keep_spare_buffer(L, distances + 1);
    sgl_finish_output(L, entities, length);
    sgl_finish_output(L, distances, length);
    lua_settop(L, distances);
    return 2;
}

/* Each hit is traced as a ray of its own. */
static void trace_hits(lua_State *L, const sgl_world *world, sgl_cast ray, const sg_hits *hits) {
    if (hits->count == 0)
        sgl_trace_cast(L, world, &ray);
    for (size_t i = 0; i < hits->count; i++) {
        ray.hit = hits->items[i];
        sgl_trace_cast(L, world, &ray);
    }
}

static int raycast_all(lua_State *L) {
    enum { FEW_HITS = 64 };
    sgl_world *world = sgl_check_world(L, 1, "self");
    sg_vec3 from, direction;
    int aim = sgl_read_target(L, 2, "from", world, &from);
    int next = sgl_read_vec3(L, aim, "direction", &direction);
    if (sg_vec3_is_zero(direction))
        sgl_read_direction(L, aim, "direction", &direction);
    double limit = sgl_optional_reach(L, next, "maxDistance");
    int filter = next + 1, entities = next + 2, distances = next + 3, buffer = next + 4;
    lua_settop(L, distances);
    if (!lua_isnil(L, entities))
        sgl_check_table(L, entities, "entities");
    if (!lua_isnil(L, distances))
        sgl_check_table(L, distances, "distances");
    if (lua_istable(L, entities) && lua_rawequal(L, entities, distances))
        sgl_error(L, "entities and distances must be two different arrays");

    sg_hit few[FEW_HITS];
    sg_hits hits = {few, FEW_HITS, 0};
    sg_hit *spare = sgl_take_spare_buffer(L);
    if (spare)
        hits = (sg_hits){spare, lua_rawlen(L, buffer) / sizeof *spare, 0};
    for (;;) {
        sgl_filter room;
        sg_resolved_filter resolved = sgl_check_filter(L, filter, "filter", world, &room);
        SGL_TRY(L, world, sg_list_hits(world->core, from, direction, limit, &resolved, &hits));
        lua_settop(L, buffer);
        if (hits.count <= hits.capacity)
            break;
        size_t capacity = hits.count + hits.count / 2;
        hits = (sg_hits){lua_newuserdatauv(L, capacity * sizeof *few, 0), capacity, 0};
        lua_replace(L, buffer);
    }
    if (world->traces)
        trace_hits(L, world, (sgl_cast){"RaycastAll", from, direction, .limit = limit}, &hits);
    return return_hits(L, entities, &hits);
}

void sgl_open_all_hits(lua_State *L) {
    static const luaL_Reg methods[] = {{"RaycastAll", raycast_all}, {NULL, NULL}};
    sgl_add_methods(L, &sgl_world_type, methods);
}
