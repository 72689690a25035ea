/* What the parts of the binding that ask about space share. */
#ifndef SG_LUA_API_SPACE_SPACE_H
#define SG_LUA_API_SPACE_SPACE_H

#include "embed/space.h"
#include "lua/runtime/classes.h"
#include "lua/support/module.h"

/* A distance that is not negative, and may be math.huge. */
double sgl_check_reach(lua_State *L, int index, const char *name);

/* Whatever has a collider has a component and a transform, so those classes filter nothing out. */
static inline bool sgl_is_on_every_collider(const sgl_class *class) {
    return !class->base || (class->is_transform && class == class->family);
}

/* Pushes a filter's fields and reads them, but for its class: it returns the stack index of that,
 * or 0. `world` may be NULL for any. */
int sgl_read_filter(lua_State *L, int index, const char *name, const sgl_world *world,
                    sg_filter *filter);

/* Reads a filter, or nil for none. Index 1 is the world or one of its entities. The labels are good
 * until Lua next allocates. */
sg_sieve sgl_check_filter(lua_State *L, int index, const char *name, sgl_world *world);

/* Makes a core call that lists entities, and raises if it fails. It is called again, with more
 * room, if they did not all fit. */
typedef void (*sgl_list_fn)(void *user, sg_ids *ids);

/* Makes the call, and returns its entities in the array at `out`, or a new one if that is nil.
 * Index 1 is their world or belongs to it. With an array it makes no garbage. */
int sgl_return_list(lua_State *L, int out, sgl_list_fn list, void *user);

void sgl_open_nearest(lua_State *L);
void sgl_open_casts(lua_State *L);
void sgl_open_cameras(lua_State *L);

#endif
