/* Render matrices: float32 matrices by slot, and the recorded poses that they can blend.
 *
 * Neither is stored until it is asked for. A matrix whose last number is 0 has not been drawn.
 * An entity's history counts unless it is SG_NODE_UNBLENDED. */
#ifndef SG_CORE_RENDER_RENDER_H
#define SG_CORE_RENDER_RENDER_H

#include "core/store/world.h"

typedef struct sg_drawn_origin {
    sg_slot slot;
    sg_matrix matrix;
} sg_drawn_origin;

bool sg_render_reserve(sg_world *world, uint32_t slots);
void sg_render_forget(sg_render *render, sg_slot slot);
void sg_render_free(sg_world *world);

/* Stops the subtree, and what follows it, from being blended until it has been through a tick. It
 * does not go into an entity that has any of the flags `passed_over`. */
void sg_unblend(sg_world *world, sg_slot top, uint32_t passed_over);

/* The matrix of a refreshed entity at `alpha`, without its post matrix. */
sg_matrix sg_blended_matrix(const sg_world *world, sg_slot slot, double alpha);

/* Draws what is taken over, and what depends on it, and counts the matrices that changed. */
sg_status sg_draw_takeovers(sg_world *world, size_t *written);

#endif
