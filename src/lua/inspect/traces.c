/* Attaching a trace to a world, and reading it. */
#include "embed/maths.h"
#include "lua/inspect/inspect.h"
#include "lua/runtime/trace.h"

enum { WORLD = 1, TRACE };

int sgl_inspect_attach(lua_State *L) {
    sgl_world *world = sgl_check_world(L, WORLD, "world");
    if (lua_getiuservalue(L, WORLD, SGL_WORLD_TRACES) == LUA_TNIL) {
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, WORLD, SGL_WORLD_TRACES);
    }
    sgl_trace *trace = lua_newuserdatauv(L, sizeof *trace, 0);
    lua_pushvalue(L, -1);
    lua_pushboolean(L, true);
    lua_rawset(L, -4);
    trace->cast_count = trace->overlap_count = trace->error_count = 0;
    trace->next = world->traces;
    world->traces = trace;
    return 1;
}

/* The link to the trace. It holds NULL unless that is attached to the world. */
static sgl_trace **find_trace(lua_State *L) {
    sgl_world *world = sgl_check(L, WORLD, "world", &sgl_world_type);
    sgl_trace **link = &world->traces;
    while (*link && *link != lua_touserdata(L, TRACE))
        link = &(*link)->next;
    return link;
}

int sgl_inspect_detach(lua_State *L) {
    sgl_trace **link = find_trace(L);
    if (*link) {
        *link = (*link)->next;
        lua_getiuservalue(L, WORLD, SGL_WORLD_TRACES);
        lua_pushvalue(L, TRACE);
        lua_pushnil(L);
        lua_rawset(L, -3);
    }
    return 0;
}

int sgl_inspect_ticks(lua_State *L) {
    lua_pushinteger(L, sgl_check_world(L, WORLD, "world")->runtime.tick_number);
    return 1;
}

static void report_entity(lua_State *L, const char *key, const sgl_traced_entity *entity) {
    lua_createtable(L, 0, 2);
    sgl_put_id(L, "id", entity->id);
    sgl_put_text(L, "path", entity->path);
    lua_setfield(L, -2, key);
}

static void report_cast(lua_State *L, const sgl_trace *trace, size_t place) {
    const sgl_traced_cast *traced = &trace->casts[place];
    const sgl_cast *cast = &traced->cast;
    sg_vec3 direction = sg_vec3_unit(cast->direction);
    sgl_put_text(L, "call", cast->call);
    sgl_put_points(L, "from", &cast->from, 1);
    sgl_put_points(L, "direction", &direction, 1);
    if (isfinite(cast->limit))
        sgl_put_number(L, "limit", cast->limit);
    if (cast->radius > 0)
        sgl_put_number(L, "radius", cast->radius);
    sgl_put_id(L, "shape", cast->shape);
    sgl_put_id(L, "caster", traced->caster);
    sgl_put_text(L, "source", traced->source);
    sgl_put_number(L, "line", traced->line);
    if (cast->hit.entity) {
        report_entity(L, "hit", &traced->struck);
        sgl_put_number(L, "distance", cast->hit.distance);
        sgl_put_points(L, "normal", &cast->hit.normal, 1);
    }
}

static void report_overlap(lua_State *L, const sgl_trace *trace, size_t place) {
    report_entity(L, "trigger", &trace->overlaps[place].trigger);
    report_entity(L, "other", &trace->overlaps[place].other);
    sgl_put_flag(L, "begins", trace->overlaps[place].begins);
}

static void report_error(lua_State *L, const sgl_trace *trace, size_t place) {
    sgl_put_id(L, "entity", trace->errors[place].entity);
    sgl_put_text(L, "message", trace->errors[place].message);
    sgl_put_text(L, "traceback", trace->errors[place].traceback);
}

/* Pushes { count = how many there were, list = those that were kept }. */
static void push_list(lua_State *L, const sgl_trace *trace, uint64_t count, size_t most,
                      void (*report)(lua_State *, const sgl_trace *, size_t)) {
    lua_createtable(L, 0, 2);
    sgl_put_number(L, "count", (double)count);
    lua_newtable(L);
    for (size_t place = 0; place < count && place < most; place++) {
        lua_newtable(L);
        report(L, trace, place);
        sgl_put_last(L);
    }
    lua_setfield(L, -2, "list");
}

static sgl_trace *check_trace(lua_State *L) {
    sgl_trace *trace = *find_trace(L);
    if (!trace)
        sgl_error(L, "the trace is not attached to that world");
    return trace;
}

int sgl_inspect_casts(lua_State *L) {
    const sgl_trace *trace = check_trace(L);
    push_list(L, trace, trace->cast_count, SGL_TRACED_CASTS, report_cast);
    return 1;
}

int sgl_inspect_marks(lua_State *L) {
    sgl_trace *trace = check_trace(L);
    push_list(L, trace, trace->overlap_count, SGL_TRACED_OVERLAPS, report_overlap);
    push_list(L, trace, trace->error_count, SGL_TRACED_ERRORS, report_error);
    trace->overlap_count = trace->error_count = 0;
    return 2;
}
