/* What `Tween`, `TweenFields` and the tick share.
 *
 * An easing function is the value of its tween's ticket. The world keeps such a ticket in its
 * state, which snapshots rewind, until a tick finds that the tween is over. */
#ifndef SG_LUA_API_MOVEMENT_TWEENS_H
#define SG_LUA_API_MOVEMENT_TWEENS_H

#include "embed/simulation.h"
#include "lua/runtime/call.h"
#include "lua/runtime/tickets.h"

/* The arguments of both calls, after the entity or the component. */
enum { SGL_TWEEN_TARGET = 2, SGL_TWEEN_SECONDS, SGL_TWEEN_HOW };

/* Reads the last two. It leaves the easing at SGL_TWEEN_HOW. */
sg_tween_timing sgl_check_timing(lua_State *L);

/* Pushes the ticket of the tween that the entity at `entity` is about to get. No finalizer can run
 * between this and the next Lua allocation, so start the tween at once, and then call the other. */
sgl_ticket *sgl_push_upcoming_tween(lua_State *L, int entity, const sg_tween_timing *timing);
void sgl_tween_started(sgl_ticket *ticket, sg_entity entity, const sg_tween_timing *timing);

/* Pushes the easing function of a tween of the entity at `entity`, or raises. */
void sgl_push_tween_easing(lua_State *L, int entity, uint64_t serial);

/* For saved games. The first pushes a new list of the running tweens that have an easing function.
 * The last pops the function of the tween at `index`, and cancels the tween if that is
 * no function. */
void sgl_push_eased_tweens(const sgl_call *call);
bool sgl_is_tween(lua_State *L, int index);
void sgl_set_tween_easing(lua_State *L, int index);

/* Lets go of the easing functions of tweens that are over. */
void sgl_release_tween_easings(const sgl_call *call);

/* Writes the tween's script fields to the component at `component`. It can run scripts. */
void sgl_write_script_fields(lua_State *L, int component, const sgl_entity *entity, uint64_t serial,
                             sg_progress progress);

void sgl_open_field_tweens(lua_State *L);

#endif
