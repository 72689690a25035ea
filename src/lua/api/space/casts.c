/* Rays, balls, overlaps and bounds. */
#include "embed/space.h"
#include "lua/api/space/space.h"
#include "lua/runtime/trace.h"
#include "lua/support/arguments.h"
#include "lua/values/values.h"

/* Returns nil, or the entity, the distance, the normal and perhaps the depth. */
static int return_hit(lua_State *L, const sg_hit *hit, bool has_depth) {
    sgl_push_entity(L, 1, hit->entity);
    if (!hit->entity)
        return 1;
    lua_pushnumber(L, hit->distance);
    sgl_unpack_vec3(L, hit->normal);
    if (!has_depth)
        return 5;
    lua_pushnumber(L, hit->depth);
    return 6;
}

/* Reads the direction and what follows it, from `index` on. */
static int cast(lua_State *L, sgl_world *world, sg_vec3 from, double radius, int index) {
    sg_vec3 direction;
    int next = sgl_read_vec3(L, index, "direction", &direction);
    if (radius < 0 && sg_vec3_is_zero(direction))
        sgl_read_direction(L, index, "direction", &direction);
    double limit = sgl_optional_reach(L, next, "maxDistance");
    sgl_filter room;
    sg_resolved_filter resolved = sgl_check_filter(L, next + 1, "filter", world, &room);
    sg_hit hit;
    SGL_TRY(L, world, sg_cast(world->core, from, radius, direction, limit, &resolved, &hit));
    if (world->traces)
        sgl_trace_cast(L, world,
                       &(sgl_cast){radius < 0 ? "Raycast" : "SphereCast", from, direction, limit,
                                   fmax(radius, 0), .hit = hit});
    return return_hit(L, &hit, radius >= 0);
}

static int raycast(lua_State *L) {
    sgl_world *world = sgl_check_world(L, 1, "self");
    sg_vec3 from;
    int next = sgl_read_target(L, 2, "from", world, &from);
    return cast(L, world, from, SG_RAY, next);
}

static int sphere_cast(lua_State *L) {
    sgl_world *world = sgl_check_world(L, 1, "self");
    sg_vec3 from;
    int next = sgl_read_target(L, 2, "from", world, &from);
    return cast(L, world, from, sgl_check_amount(L, next, "radius"), next + 1);
}

static int shape_cast(lua_State *L) {
    sgl_world *world = sgl_check_world(L, 1, "self");
    sg_entity entity = sgl_check_entity(L, 2, "entity", world)->id;
    sg_vec3 direction;
    int next = sgl_read_vec3(L, 3, "direction", &direction);
    double limit = sgl_optional_reach(L, next, "maxDistance");
    sgl_filter room;
    sg_resolved_filter resolved = sgl_check_filter(L, next + 1, "filter", world, &room);
    sg_hit hit;
    sg_status status = SGL_CALL(
        L, world, sg_cast_collider(world->core, entity, direction, limit, &resolved, &hit));
    if (status == SG_ERROR_NOT_FOUND || status == SG_ERROR_ARGUMENT)
        sgl_error(L, "entity needs a collider_component that is a box, a sphere or a capsule");
    if (status != SG_OK)
        sgl_status_error(L, status);
    if (world->traces) {
        sg_vec3 from = sg_placed_matrix(world->core, sg_slot_of(world->core, entity)).translation;
        sgl_trace_cast(L, world,
                       &(sgl_cast){"ShapeCast", from, direction, limit, .shape = entity, hit});
    }
    return return_hit(L, &hit, true);
}

/* The filter is read for each attempt, since its labels do not outlast an allocation. */
typedef struct question {
    lua_State *L;
    sgl_world *world;
    int filter;
    sg_vec3 center;
    double radius;
    sg_entity entity;
} question;

static void list_in_sphere(void *user, sg_ids *ids) {
    const question *asked = user;
    sgl_filter room;
    sg_resolved_filter resolved =
        sgl_check_filter(asked->L, asked->filter, "filter", asked->world, &room);
    SGL_TRY(asked->L, asked->world,
            sg_list_in_sphere(asked->world->core, asked->center, asked->radius, &resolved, ids));
}

static int overlap_sphere(lua_State *L) {
    question asked = {L, .world = sgl_check_world(L, 1, "self")};
    int next = sgl_read_target(L, 2, "center", asked.world, &asked.center);
    asked.radius = sgl_check_amount(L, next, "radius");
    asked.filter = next + 1;
    return sgl_return_list(L, next + 2, list_in_sphere, &asked);
}

static void list_overlaps(void *user, sg_ids *ids) {
    const question *asked = user;
    sgl_filter room;
    sg_resolved_filter resolved =
        sgl_check_filter(asked->L, asked->filter, "filter", asked->world, &room);
    const sg_world *core = asked->world->core;
    sg_slot slot = sg_slot_of(core, asked->entity);
    if (slot && !sg_record_of(core, SG_POOL_COLLIDER, slot))
        sgl_error(asked->L, "it has no collider_component");
    SGL_TRY(asked->L, asked->world,
            sg_list_overlaps(asked->world->core, asked->entity, &resolved, ids));
}

static int get_overlaps(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    return sgl_return_list(L, 3, list_overlaps, &(question){L, self->world, 2, .entity = self->id});
}

static sg_status find_bounds(const sgl_entity *self, sg_box *box, bool *found) {
    sg_status status = sg_get_bounds(self->world->core, self->id, box);
    *found = status == SG_OK;
    return status == SG_ERROR_NOT_FOUND ? SG_OK : status;
}

static int get_bounds(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_box box;
    bool found = false;
    SGL_TRY(L, self->world, find_bounds(self, &box, &found));
    if (!found) {
        lua_pushnil(L);
        return 1;
    }
    sgl_push_vec3(L, box.min);
    sgl_push_vec3(L, box.max);
    return 2;
}

void sgl_open_casts(lua_State *L) {
    static const luaL_Reg world_methods[] = {{"Raycast", raycast},
                                             {"SphereCast", sphere_cast},
                                             {"ShapeCast", shape_cast},
                                             {"OverlapSphere", overlap_sphere},
                                             {NULL, NULL}};
    static const luaL_Reg entity_methods[] = {
        {"GetOverlaps", get_overlaps}, {"GetBounds", get_bounds}, {NULL, NULL}};
    sgl_add_methods(L, &sgl_world_type, world_methods);
    sgl_add_methods(L, &sgl_entity_type, entity_methods);
}
