/* Render matrices: float32 matrices by slot, and the recorded poses that they are interpolated
 * from. To "draw" an entity here is to compute its render matrix.
 *
 * Neither array is allocated until it is asked for. A matrix whose last number is 0 has not been
 * drawn. An entity's recorded poses are used unless it is SG_NODE_UNBLENDED. */
#ifndef SG_CORE_RENDER_RENDER_H
#define SG_CORE_RENDER_RENDER_H

#include "core/store/world.h"

/* An entity as it is drawn. */
typedef struct sg_drawn {
    sg_slot slot;
    sg_transform pose;
    sg_matrix matrix;
} sg_drawn;

bool sg_render_reserve(sg_world *world, uint32_t slots);
void sg_render_forget(sg_render *render, sg_slot slot);
void sg_mark_all_undrawn(sg_world *world);
void sg_render_free(sg_world *world);

/* Stops the subtree, and what follows it, from being blended until it has been through a tick. It
 * does not go into an entity that has any of the flags `passed_over`. With no flags it marks a
 * teleport, which neither crosses a trigger nor pushes a character. */
void sg_unblend(sg_world *world, sg_slot top, uint32_t passed_over);

/* Where a continuous collider's present move began: see space/triggers/trails.h. The record is
 * known here because what stops an entity from being blended also ends that move. */
typedef struct sg_trail {
    sg_matrix start;
} sg_trail;

/* Restarts the trail at the entity's position. The entity must have been refreshed. */
void sg_restart_trail(const sg_world *world, sg_slot slot, sg_trail *trail);

/* The matrix of a refreshed entity at `alpha`, without its post matrix. */
sg_matrix sg_blended_matrix(const sg_world *world, sg_slot slot, double alpha);

/* The same from its own global transforms alone, as if nothing were immediate. */
sg_drawn sg_blend_global(const sg_world *world, sg_slot slot, double alpha);

/* An entity is immediate if SG_OPTION_INTERPOLATE is off; see immediate.c. */
extern const sg_pool_type sg_immediate_pool;
sg_status sg_set_immediate(sg_world *world, sg_slot slot, bool on);

static inline bool sg_is_immediate(const sg_world *world, sg_slot slot) {
    return sg_record_of(world, SG_POOL_IMMEDIATE, slot) != NULL;
}

/* For a walk down what depends on an entity: cuts the stack back to the origin of `slot`, and gives
 * the entry after that. NULL if there is no memory. */
sg_drawn *sg_descend_to(sg_world *world, sg_slot slot, uint32_t *depth);

/* Each draws those entities and what depends on them, and counts the matrices that changed. */
sg_status sg_draw_takeovers(sg_world *world, size_t *written);
sg_status sg_draw_immediates(sg_world *world, size_t *written);

/* Draws all that those two have left, and counts them. */
size_t sg_draw_undrawn(sg_world *world);

#endif
