/* The Lua module "bench_space": the field, through scenegraph.h. It finds those calls in the
 * scenegraph module, which must have been loaded with its symbols made global. */
#include "../field.h"

#include "scenegraph.h"

static sg_world *world;
static sg_entity *entities;
static size_t collider_bytes;

static void require_ok(sg_status status) {
    if (status != SG_OK)
        abort();
}

static sg_vec3 vec3_of(point from) {
    return (sg_vec3){from.x, from.y, from.z};
}

static double ray(const question *asked) {
    sg_hit hit;
    require_ok(
        sg_raycast(world, vec3_of(asked->from), vec3_of(asked->direction), RAY_LENGTH, NULL, &hit));
    return hit.distance;
}

static double ball(const question *asked) {
    sg_entity found[256];
    size_t count = 0;
    require_ok(
        sg_overlap_sphere(world, vec3_of(asked->from), BALL_RADIUS, NULL, found, 256, &count));
    return (double)count;
}

static void create(size_t box) {
    sg_transform local = {vec3_of(field.boxes[box]), {0, 0, 0, 1}, {1, 1, 1}};
    require_ok(sg_create(world, sg_root(world), "", 0, &local, &entities[box]));
}

static void add_collider(size_t box) {
    sg_collider collider = sg_default_collider(SG_SHAPE_BOX);
    collider.size = (sg_vec3){2, 2, 2};
    require_ok(sg_set_collider(world, entities[box], &collider));
}

static void open_boxes(void) {
    if (world)
        sg_world_release(world);
    free(entities);
    entities = calloc(field.count, sizeof *entities);
    require_ok(entities ? sg_world_create(NULL, &world) : SG_ERROR_MEMORY);
    for (size_t box = 0; box < field.count; box++)
        create(box);
    require_ok(sg_update(world));
    size_t before = sg_world_stats(world).bytes;
    for (size_t box = 0; box < field.count; box++)
        add_collider(box);
    ray(field.questions);
    collider_bytes = sg_world_stats(world).bytes - before;
}

static void box_moved(size_t box) {
    sg_transform local;
    local.translation = vec3_of(field.boxes[box]);
    require_ok(sg_set_local(world, entities[box], &local, SG_TRANSLATION));
}

static int rays(lua_State *L) {
    return ask_all(L, ray);
}

static int balls(lua_State *L) {
    return ask_all(L, ball);
}

static int moves(lua_State *L) {
    return move_all(L, ball);
}

static size_t draw_box(void) {
    return (size_t)draw(0, (double)field.count - 1);
}

static double move_then_ray(const question *asked) {
    size_t box = draw_box();
    nudge(box, field.seed >> 63 ? 1 : -1);
    return ray(asked);
}

static int turns(lua_State *L) {
    return ask_all(L, move_then_ray);
}

/* wander(ticks). Each box walks its own way at 6 units a second and turns back at the edge. In each
 * tick one in a thousand dies, another is born elsewhere, and one ray is cast. */
static int wander(lua_State *L) {
    lua_Integer ticks = luaL_checkinteger(L, 1);
    point *headings = lua_newuserdata(L, field.count * sizeof *headings);
    for (size_t box = 0; box < field.count; box++)
        headings[box] = draw_heading(0);
    for (lua_Integer tick = 0; tick < ticks; tick++) {
        for (size_t box = 0; box < field.count; box++) {
            point *at = &field.boxes[box], *heading = &headings[box];
            heading->x *= fabs(at->x + heading->x - field.side / 2) > field.side / 2 ? -1 : 1;
            heading->z *= fabs(at->z + heading->z - field.side / 2) > field.side / 2 ? -1 : 1;
            *at = (point){at->x + 0.1 * heading->x, at->y, at->z + 0.1 * heading->z};
            box_moved(box);
        }
        for (size_t i = 0; i <= field.count / 1000; i++) {
            size_t box = draw_box();
            require_ok(sg_destroy(world, entities[box]));
            field.boxes[box] = draw_point();
            create(box);
            add_collider(box);
        }
        ray(&field.questions[tick % QUESTIONS]);
    }
    return 0;
}

/* A new world, with the boxes where they are. */
static int reopen(lua_State *L) {
    (void)L;
    open_boxes();
    return 0;
}

static int bytes(lua_State *L) {
    lua_pushnumber(L, (double)collider_bytes / (double)field.count);
    return 1;
}

/* open_terrain(side, world) */
static int open_terrain(lua_State *L) {
    aim_at_terrain(luaL_checknumber(L, 1));
    world = sg_lua_to_world(L, 2);
    luaL_argcheck(L, world, 2, "a world");
    sg_world_retain(world);
    return 0;
}

int luaopen_bench_space(lua_State *L);

int luaopen_bench_space(lua_State *L) {
    static const luaL_Reg functions[] = {{"open", open_field}, {"open_terrain", open_terrain},
                                         {"reopen", reopen},   {"rays", rays},
                                         {"balls", balls},     {"moves", moves},
                                         {"turns", turns},     {"wander", wander},
                                         {"bytes", bytes},     {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
