/* A character's GoTo, and the ticket that it returns. */
#include <float.h>

#include "embed/simulation.h"
#include "embed/world.h"
#include "lua/api/navigation/navigation.h"
#include "lua/runtime/tickets.h"
#include "lua/support/arguments.h"
#include "lua/values/values.h"

static bool is_running(const sgl_ticket *ticket) {
    sg_walk walk;
    return sg_get_walk(ticket->world->core, ticket->subject, &walk) && walk.id == ticket->serial;
}

static void cancel(lua_State *L, sgl_ticket *ticket) {
    sgl_check_status(L, sg_cancel_walk(ticket->world->core, ticket->subject));
}

static const sgl_ticket_kind walk_kind = {{"walk", sizeof(sgl_ticket)}, is_running, cancel};

void sgl_finish_walks(lua_State *L, int view, const sgl_world *world) {
    size_t count = 0;
    const sg_walk_event *events = sg_get_walk_events(world->core, &count);
    for (size_t i = 0; i < count; i++)
        if (events[i].arrived)
            sgl_finish_ticket(L, view, events[i].walk);
}

static sg_entity check_navigation(lua_State *L, int index, const sgl_world *world) {
    sg_entity navigation = SG_NO_ENTITY;
    if (!lua_isnil(L, index)) {
        sgl_check_builtin(L, index, "Navigation", &sg_navigation_pool);
        return sgl_check_entity(L, lua_gettop(L), "Navigation", world)->id;
    }
    uint32_t count = sg_count_navigations(sgl_live_self(L)->world->core, &navigation);
    if (count == 0)
        sgl_error(L, "there is no navigation_component in the scene");
    if (count > 1)
        sgl_error(L, "the scene has %d navigation_components, so Navigation must say which",
                  (int)count);
    return navigation;
}

static void read_options(lua_State *L, int index, const sgl_world *world,
                         sg_walk_options *options) {
    static const char *const keys[] = {"Speed", "Within", "Navigation", NULL};
    int speed = sgl_push_options(L, index, "options", keys), within = speed + 1;
    if (!lua_isnil(L, speed)) {
        options->speed = sgl_check_number(L, speed, "Speed");
        if (options->speed <= 0)
            sgl_type_error(L, speed, "Speed", "a number above 0");
    }
    /* In C, 0 selects the default. */
    if (!lua_isnil(L, within))
        options->within = fmax(sgl_check_amount(L, within, "Within"), DBL_MIN);
    options->navigation = check_navigation(L, speed + 2, world);
}

static int go_to(lua_State *L) {
    const sgl_entity *self = sgl_builtin_self(L, &sg_character_pool);
    sgl_world *world = self->world;
    sg_walk_options options = {.target = SG_NO_ENTITY};
    int next = 3;
    if (sgl_test(L, 2, &sgl_entity_type))
        options.target = sgl_check_entity(L, 2, "target", world)->id;
    else
        next = sgl_read_target(L, 2, "target", world, &options.point);
    lua_settop(L, next);
    read_options(L, next, world, &options);
    sgl_ticket *ticket = sgl_new_ticket(L, 1, &walk_kind);
    int made = lua_gettop(L);
    sgl_writable_self(L);
    sgl_list_ticket(L, sg_last_serial(world->core) + 1);
    sgl_check_navigation_status(
        L, world, options.navigation,
        SGL_CALL(L, world, sg_go_to(world->core, self->id, &options, NULL)));
    ticket->subject = self->id;
    lua_settop(L, made);
    return 1;
}

void sgl_open_walks(lua_State *L) {
    static const luaL_Reg methods[] = {{"GoTo", go_to}, {NULL, NULL}};
    sgl_define_ticket(L, &walk_kind);
    sgl_add_builtin_methods(L, &sg_character_pool, methods);
}
