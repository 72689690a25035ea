/* `sg.keyframed_movement_component`. */
#ifndef SG_LUA_API_MOVEMENT_KEYFRAMES_H
#define SG_LUA_API_MOVEMENT_KEYFRAMES_H

#include "embed/simulation.h"
#include "lua/runtime/builtins.h"

/* The form of its field `Keyframes`. */
extern const sgl_form sgl_keyframes_form;

/* Whether the value at `index`, which that form has checked, has any key. */
bool sgl_has_keys(lua_State *L, int index);

/* If that key of the component at `object` has a function as its easing, leaves it on top of the
 * stack and returns true. It pushes other values either way. */
bool sgl_push_key_easing(lua_State *L, int object, uint32_t place);

/* How far the run of the component at `object` has got, whether or not it is on an entity, as nil
 * or as a table of `time`, `playing`, `finished` and perhaps `start`, a transform. The setter takes
 * the same table at `run`, and raises if it is not valid or the component has no keys. */
void sgl_push_keyframes_run(lua_State *L, int object);
void sgl_set_keyframes_run(lua_State *L, int object, int run);

void sgl_open_keyframes(lua_State *L);

#endif
