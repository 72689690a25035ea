#include "lua/api/world/group.h"

#include <limits.h>

#include "embed/entities.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"
#include "lua/support/output.h"
#include "lua/values/values.h"

const sgl_type sgl_group_type = {"group", sizeof(sgl_group)};

/* A collected group points to this empty one. A finalizer can still reach it, even in the middle of
 * a call on it. The engine never writes to a group that has no world. */
static const sg_group COLLECTED;

sgl_group *sgl_check_group(lua_State *L, int index, const char *name) {
    sgl_group *group = sgl_check(L, index, name, &sgl_group_type);
    if (!group->world->core)
        sgl_status_error(L, SG_ERROR_CLOSED);
    if (group->core == &COLLECTED)
        sgl_error(L, "the group has been collected");
    return group;
}

static sgl_group *check_self(lua_State *L) {
    return sgl_check_group(L, 1, "self");
}

static bool add_member(lua_State *L, sgl_group *group, sg_entity id) {
    bool added = false;
    SGL_TRY(L, group->world, sg_group_add(group->core, id, &added));
    group->world->members_added += added;
    return added;
}

/* The collector sees only a group's small userdata, and would let dropped groups pile up. It is
 * told of their storage only as the next group is made: a collector step at each Add would make the
 * generational mode treat a short-lived group as old. */
static void charge_collector(lua_State *L, sgl_world *world) {
    enum { MEMBERS_PER_KILOBYTE = 10 }; /* with the undo log of a job */
    size_t kilobytes = world->members_added / MEMBERS_PER_KILOBYTE;
    world->members_added %= MEMBERS_PER_KILOBYTE;
    sgl_charge_collector(L, kilobytes * 1024);
}

sgl_group *sgl_push_group(lua_State *L, int view) {
    charge_collector(L, sgl_check_world(L, view, "self"));
    sgl_world *world = sgl_check_world(L, view, "self");
    sgl_group *group = sgl_new(L, &sgl_group_type, 1);
    *group = (sgl_group){&sgl_group_type, world, (sg_group *)&COLLECTED};
    lua_pushvalue(L, view);
    lua_setiuservalue(L, -2, 1);
    sg_group *made = NULL;
    SGL_TRY(L, world, sg_group_create(world->core, &made));
    group->core = made;
    return group;
}

static int new_group(lua_State *L) {
    lua_settop(L, 2);
    sgl_group *group = sgl_push_group(L, 1);
    size_t count = lua_isnil(L, 2) ? 0 : sgl_check_list(L, 2, "list");
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, 2, (lua_Integer)i);
        add_member(L, group, sgl_check_element(L, "list", i, group->world));
        lua_pop(L, 1);
    }
    return 1;
}

static int collect_group(lua_State *L) {
    sgl_group *self = sgl_check(L, 1, "self", &sgl_group_type);
    if (self->core != &COLLECTED && !sgl_postpone_collection(L, self->world)) {
        sg_group_free(self->core);
        self->core = (sg_group *)&COLLECTED;
    }
    return 0;
}

static int group_to_string(lua_State *L) {
    const sgl_group *self = sgl_check(L, 1, "self", &sgl_group_type);
    lua_pushfstring(L, "group of %d", (int)sg_group_places(self->core));
    return 1;
}

static int length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)sg_group_places(check_self(L)->core));
    return 1;
}

static int index_group(lua_State *L) {
    if (lua_type(L, 2) != LUA_TNUMBER)
        return sgl_index(L);
    const sgl_group *self = check_self(L);
    lua_Unsigned place = (lua_Unsigned)lua_tointeger(L, 2) - 1;
    if (place >= sg_group_places(self->core))
        lua_pushnil(L);
    else if (sg_group_at(self->core, (size_t)place))
        sgl_push_entity(L, 1, sg_group_member(self->core, place));
    else
        lua_pushboolean(L, false);
    return 1;
}

static int add(lua_State *L) {
    sgl_group *self = check_self(L);
    sg_entity id = sgl_check_entity(L, 2, "entity", self->world)->id;
    lua_pushboolean(L, add_member(L, self, id));
    return 1;
}

/* A destroyed entity is no error here: it is just not a member. */
static sg_entity check_candidate(lua_State *L, const sgl_group *self) {
    const sgl_entity *entity = sgl_check(L, 2, "entity", &sgl_entity_type);
    return entity->world == self->world ? entity->id
                                        : sgl_check_entity(L, 2, "entity", self->world)->id;
}

static int remove_member(lua_State *L) {
    sgl_group *self = check_self(L);
    sg_entity id = check_candidate(L, self);
    bool removed = false;
    SGL_TRY(L, self->world, sg_group_remove(self->core, id, &removed));
    lua_pushboolean(L, removed);
    return 1;
}

static int contains(lua_State *L) {
    const sgl_group *self = check_self(L);
    lua_pushboolean(L, sg_group_contains(self->core, check_candidate(L, self)));
    return 1;
}

static int compact(lua_State *L) {
    sgl_group *self = check_self(L);
    SGL_TRY(L, self->world, sg_group_compact(self->core));
    return 0;
}

static int run(lua_State *L, const sg_job *job) {
    sgl_group *self = check_self(L);
    SGL_TRY(L, self->world, sg_group_run(self->core, job));
    return 0;
}

static int read_target(lua_State *L, sg_job *job) {
    const sgl_world *world = check_self(L)->world;
    if (!sgl_test(L, 2, &sgl_entity_type))
        return sgl_read_vec3(L, 2, "target", &job->vector);
    job->target = sgl_check_entity(L, 2, "target", world)->id;
    return 3;
}

static int translate(lua_State *L) {
    const sgl_group *self = check_self(L);
    sg_space space = sgl_check_space(L, 2);
    sg_vec3 offset;
    sgl_read_vec3(L, 3, "offset", &offset);
    SGL_TRY(L, self->world, sg_group_translate(self->core, space, offset));
    return 0;
}

static int rotate(lua_State *L) {
    const sgl_group *self = check_self(L);
    sg_space space = sgl_check_space(L, 2);
    sg_quat rotation;
    sgl_read_quat(L, 3, "rotation", &rotation);
    SGL_TRY(L, self->world, sg_group_rotate(self->core, space, rotation));
    return 0;
}

static int move_forward(lua_State *L) {
    const sgl_group *self = check_self(L);
    double distance = sgl_check_number(L, 2, "distance");
    SGL_TRY(L, self->world, sg_group_move_forward(self->core, distance));
    return 0;
}

static int move_towards(lua_State *L) {
    sg_job job = {.verb = SG_MOVE_TOWARDS};
    job.distance = sgl_check_amount(L, read_target(L, &job), "maxDistance");
    return run(L, &job);
}

static int look_at(lua_State *L) {
    sg_job job = {.verb = SG_LOOK_AT, .up = SG_VEC3_Y};
    int next = read_target(L, &job);
    if (!lua_isnoneornil(L, next))
        sgl_read_direction(L, next, "up", &job.up);
    return run(L, &job);
}

static int set_local_positions(lua_State *L) {
    sgl_group *self = check_self(L);
    sgl_world *world = self->world;
    SGL_TRY(L, world, sg_check_writable(world->core));
    sgl_check_table(L, 2, "positions");
    lua_Integer wanted = 3 * (lua_Integer)sg_group_places(self->core);
    if (lua_rawlen(L, 2) != (lua_Unsigned)wanted)
        sgl_error(L, "positions must hold %I numbers, three for each place, but holds %I", wanted,
                  (lua_Integer)lua_rawlen(L, 2));
    double *numbers = sg_group_scratch(self->core, (size_t)wanted * sizeof *numbers);
    if (!numbers)
        sgl_status_error(L, SG_ERROR_MEMORY);

    for (lua_Integer i = 0; i < wanted; i++) {
        /* The stack is emptied once for many numbers. */
        if (i % 16 == 0)
            lua_settop(L, 2);
        numbers[i] = lua_rawgeti(L, 2, i + 1) == LUA_TNUMBER ? lua_tonumberx(L, -1, NULL) : NAN;
        if (!isfinite(numbers[i]) && sg_is_valid(world->core, sg_group_member(self->core, i / 3))) {
            int value = lua_gettop(L);
            sgl_check_number(L, value, lua_pushfstring(L, "positions[%I]", i + 1));
        }
    }
    SGL_TRY(L, world,
            sg_group_set_local_positions(self->core, (const sg_vec3 *)numbers,
                                         sg_group_places(self->core)));
    return 0;
}

static int get_global_positions(lua_State *L) {
    const sgl_group *self = check_self(L);
    sgl_world *world = self->world;
    sgl_prepare_output(
        L, 2, "out",
        sg_group_places(self->core) < INT32_MAX / 3 ? 3 * (int)sg_group_places(self->core) : 0);
    lua_Integer written = 0;
    for (uint32_t place = 0; place < sg_group_places(self->core); place++) {
        sg_entity id = sg_group_member(self->core, place);
        sg_transform global = {.translation = SG_VEC3_ZERO};
        if (sg_is_valid(world->core, id))
            SGL_TRY(L, world, sg_get_global_parts(world->core, id, &global, SG_TRANSLATION));
        for (int axis = 0; axis < 3; axis++) {
            lua_pushnumber(L, *sg_column(&global, axis));
            lua_rawseti(L, 2, ++written);
        }
    }
    return sgl_finish_output(L, 2, written);
}

void sgl_open_group(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__index", index_group},
                                           {"__len", length},
                                           {"__gc", collect_group},
                                           {"__tostring", group_to_string},
                                           {NULL, NULL}};
    static const luaL_Reg methods[] = {{"Add", add},
                                       {"Remove", remove_member},
                                       {"Contains", contains},
                                       {"Compact", compact},
                                       {"Translate", translate},
                                       {"Rotate", rotate},
                                       {"MoveForward", move_forward},
                                       {"MoveTowards", move_towards},
                                       {"LookAt", look_at},
                                       {"SetLocalPositions", set_local_positions},
                                       {"GetGlobalPositions", get_global_positions},
                                       {NULL, NULL}};
    static const luaL_Reg world_methods[] = {{"Group", new_group}, {NULL, NULL}};
    sgl_define(L, &sgl_group_type, metamethods);
    sgl_add_methods(L, &sgl_group_type, methods);
    sgl_add_methods(L, &sgl_world_type, world_methods);
}
