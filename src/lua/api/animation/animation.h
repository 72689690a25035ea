/* What the rest of the binding needs of models. */
#ifndef SG_LUA_API_ANIMATION_ANIMATION_H
#define SG_LUA_API_ANIMATION_ANIMATION_H

#include "lua/runtime/call.h"

/* The sgl_work that follows all posing in a tick. */
void sgl_send_clip_events(const sgl_call *call, void *dt);

/* For a clip: the asset that was read from its file, and its place among that file's animations. */
bool sgl_to_clip(lua_State *L, int index, sg_asset **file, uint32_t *animation);

/* NULL unless the value is a model. */
sg_asset *sgl_to_model_asset(lua_State *L, int index);

/* The entity that holds the model's record; none unless the value is a living model of `world`. */
sg_entity sgl_to_model_home(lua_State *L, int index, const sgl_world *world);

#endif
