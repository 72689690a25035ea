/* A C host that keeps ODE in step with a script's scene. Each enabled box collider gets a shape,
 * and each of those that has a `Data.Motion` gets a rigid body too.
 *
 *     cc host.c -o host $(pkg-config --cflags --libs scenegraph lua5.4 ode)
 *     ./host crates.lua
 */
#include <stdio.h>
#include <stdlib.h>

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <ode/ode.h>
#include <scenegraph.h>

typedef struct object {
    struct object *next;
    sg_entity entity;
    dGeomID shape;
    dBodyID body; /* NULL if only scripts move it */
} object;

static struct {
    sg_world *scene;
    sg_watcher *watcher;
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    object *objects;
} physics;

static void check(lua_State *L, sg_status status) {
    if (status != SG_OK)
        luaL_error(L, "physics: %s", sg_status_text(status));
}

/* Pushes the entity's `Data.Motion`: its velocity and then its spin, as six numbers. They are kept
 * in the scene, so that a snapshot or a saved game has them. */
static bool push_motion(lua_State *L, sg_entity entity) {
    sg_lua_push_entity(L, lua_upvalueindex(1), entity);
    lua_getfield(L, -1, "Data");
    lua_getfield(L, -1, "Motion");
    lua_replace(L, -3);
    lua_pop(L, 1);
    return lua_istable(L, -1);
}

/* From the scene to ODE */

static void place(lua_State *L, const object *placed) {
    sg_transform pose;
    check(L, sg_get_global(physics.scene, placed->entity, &pose));
    sg_quat q = pose.rotation;
    dGeomSetPosition(placed->shape, pose.translation.x, pose.translation.y, pose.translation.z);
    dGeomSetQuaternion(placed->shape, (dQuaternion){q.w, q.x, q.y, q.z});
}

static void set_velocity(lua_State *L, const object *moving) {
    dReal motion[6] = {0};
    if (push_motion(L, moving->entity))
        for (int i = 0; i < 6; i++) {
            lua_rawgeti(L, -1, i + 1);
            motion[i] = lua_tonumber(L, -1);
            lua_pop(L, 1);
        }
    lua_pop(L, 1);
    dBodySetLinearVel(moving->body, motion[0], motion[1], motion[2]);
    dBodySetAngularVel(moving->body, motion[3], motion[4], motion[5]);
}

/* The entity may be dead, so this goes by its id and not by its user data. */
static void remove_object(sg_entity entity) {
    object **link = &physics.objects;
    while (*link && (*link)->entity != entity)
        link = &(*link)->next;
    object *gone = *link;
    if (!gone)
        return;
    *link = gone->next;
    sg_set_user_data(physics.scene, entity, NULL);
    dGeomDestroy(gone->shape);
    if (gone->body)
        dBodyDestroy(gone->body);
    free(gone);
}

static void add_object(lua_State *L, sg_entity entity) {
    sg_collider box;
    if (!sg_is_simulating(physics.scene, entity) || !sg_get_collider(physics.scene, entity, &box))
        return;
    object *made = malloc(sizeof *made);
    if (!made)
        abort();
    dGeomID shape = dCreateBox(physics.space, box.size.x, box.size.y, box.size.z);
    *made = (object){physics.objects, entity, shape, NULL};
    physics.objects = made;
    check(L, sg_set_user_data(physics.scene, entity, made));
    if (push_motion(L, entity)) {
        made->body = dBodyCreate(physics.world);
        dGeomSetBody(shape, made->body);
    }
    lua_pop(L, 1);
    place(L, made);
}

static void follow_scene(lua_State *L, bool after_writing) {
    sg_changes changes;
    size_t changed_count = 0;
    check(L, sg_watcher_poll(physics.watcher, &changes));
    const sg_entity *changed = sg_watcher_changed(physics.watcher, &changed_count);
    for (size_t i = 0; i < changes.left_count; i++)
        remove_object(changes.left[i]);
    for (size_t i = 0; i < changes.entered_count; i++)
        add_object(L, changes.entered[i]);
    for (size_t i = 0; i < changed_count; i++) { /* enabled, disabled or resized */
        remove_object(changed[i]);
        add_object(L, changed[i]);
    }
    for (size_t i = 0; i < changes.moved_count; i++) {
        const object *moved = sg_get_user_data(physics.scene, changes.moved[i]);
        if (moved && !(moved->body && after_writing))
            place(L, moved);
    }
}

/* From ODE to the scene */

static void write_back(lua_State *L, const object *moving) {
    const dReal *at = dBodyGetPosition(moving->body), *q = dBodyGetQuaternion(moving->body);
    sg_transform pose = {.translation = {at[0], at[1], at[2]},
                         .rotation = {q[1], q[2], q[3], q[0]}};
    check(L, sg_set_global(physics.scene, moving->entity, &pose, SG_TRANSLATION | SG_ROTATION));
    const dReal *velocity = dBodyGetLinearVel(moving->body);
    const dReal *spin = dBodyGetAngularVel(moving->body);
    if (push_motion(L, moving->entity))
        for (int i = 0; i < 6; i++) {
            lua_pushnumber(L, i < 3 ? velocity[i] : spin[i - 3]);
            lua_rawseti(L, -2, i + 1);
        }
    lua_pop(L, 1);
}

static void collide(void *unused, dGeomID a, dGeomID b) {
    (void)unused;
    enum { MOST_CONTACTS = 4 };
    dContactGeom points[MOST_CONTACTS];
    int count = dGeomGetBody(a) || dGeomGetBody(b)
                    ? dCollide(a, b, MOST_CONTACTS, points, sizeof *points)
                    : 0;
    for (int i = 0; i < count; i++) {
        dContact contact = {.surface = {.mu = 1}, .geom = points[i]};
        dJointAttach(dJointCreateContact(physics.world, physics.contacts, &contact),
                     dGeomGetBody(a), dGeomGetBody(b));
    }
}

/* `world.Physics`. Its upvalue is the world. */
static int step(lua_State *L) {
    follow_scene(L, false);
    for (const object *each = physics.objects; each; each = each->next)
        if (each->body)
            set_velocity(L, each);
    dSpaceCollide(physics.space, NULL, collide);
    dWorldQuickStep(physics.world, luaL_checknumber(L, 1));
    dJointGroupEmpty(physics.contacts);
    for (const object *each = physics.objects; each; each = each->next)
        if (each->body)
            write_back(L, each);
    /* No script has run since the first poll, so this one hears only the writes above. */
    follow_scene(L, true);
    return 0;
}

/* Gives the script a world that has physics, and runs it. */
static int play(lua_State *L) {
    const char *script = lua_touserdata(L, 1);
    luaL_openlibs(L);
    luaL_requiref(L, "scenegraph", luaopen_scenegraph, 0);
    const char class_name[] = "collider_component";
    const sg_filter colliders = {.class_name = class_name,
                                 .class_name_length = sizeof class_name - 1};
    check(L, sg_world_create(NULL, &physics.scene));
    check(L, sg_watcher_create_filtered(physics.scene, &colliders, &physics.watcher));
    if (luaL_loadfilex(L, script, "t") != LUA_OK)
        return lua_error(L);
    sg_lua_push_world(L, physics.scene);
    lua_pushvalue(L, -1);
    lua_pushcclosure(L, step, 1);
    lua_setfield(L, -2, "Physics");
    lua_call(L, 1, 0);
    return 0;
}

int main(int argc, char **argv) {
    lua_State *L = argc == 2 ? luaL_newstate() : NULL;
    if (!L) {
        fputs("usage: host SCRIPT\n", stderr);
        return 2;
    }
    dInitODE2(0);
    physics.world = dWorldCreate();
    physics.space = dHashSpaceCreate(NULL);
    physics.contacts = dJointGroupCreate(0);
    dWorldSetGravity(physics.world, 0, -10, 0);

    lua_pushcfunction(L, play);
    lua_pushlightuserdata(L, argv[1]);
    bool played = lua_pcall(L, 1, 0, 0) == LUA_OK;
    if (!played)
        fprintf(stderr, "host: %s\n", lua_tostring(L, -1));
    lua_close(L);

    while (physics.objects)
        remove_object(physics.objects->entity);
    sg_watcher_free(physics.watcher);
    sg_world_release(physics.scene);
    dJointGroupDestroy(physics.contacts);
    dSpaceDestroy(physics.space);
    dWorldDestroy(physics.world);
    dCloseODE();
    return played ? 0 : 1;
}
