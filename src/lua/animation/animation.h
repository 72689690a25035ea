/* What the rest of the binding needs of models. `world` is the stack index of an open world. */
#ifndef SGL_ANIMATION_H
#define SGL_ANIMATION_H

#include "animation/stage.h"
#include "lua/handles.h"

/* A tick poses the models with sg_begin_animating and sg_animate_before. After all posing it calls
 * this for `index` from 0 until it returns false. It pushes the event's name and playback, and
 * gives the entity on and above which components hear of it. If the model has been destroyed since,
 * that is SG_NO_ENTITY and both values are nil. */
bool sgl_push_clip_event(lua_State *L, int world, size_t index, sg_entity *target);

/* Once a tick: lets go of a few objects whose models are gone. It allocates nothing. */
void sgl_sweep_models(lua_State *L, int world);

typedef enum sgl_playback_state {
    SGL_PLAYBACK_RUNNING,
    SGL_PLAYBACK_ENDED,
    SGL_PLAYBACK_CANCELLED
} sgl_playback_state;

extern const sgl_type sgl_playback_type;

/* Of the playback at `index`. It allocates nothing. */
sgl_playback_state sgl_poll_playback(lua_State *L, int index);

/* For a clip: the asset that was read from its file, and its place among that file's animations. */
bool sgl_to_clip(lua_State *L, int index, sg_asset **file, uint32_t *animation);

/* NULL unless the value is a model. */
sg_asset *sgl_to_model_asset(lua_State *L, int index);

#endif
