/* Render matrices: float32 snapshots by slot, and the recorded poses that they can blend.
 *
 * Neither is stored until it is asked for. A matrix whose last number is 0 has not been drawn.
 * An entity's history counts unless it is SG_NODE_UNBLENDED. */
#ifndef SG_CORE_RENDER_H
#define SG_CORE_RENDER_H

#include "core/store/bitset.h"
#include "core/store/node.h"

/* The global transform at the end of the tick before last, and of the last. */
typedef struct sg_history {
    sg_transform previous, latest;
} sg_history;

typedef struct sg_drawn_origin {
    sg_slot slot;
    sg_matrix matrix;
} sg_drawn_origin;

typedef struct sg_render {
    sg_render_matrix *matrices;
    uint32_t matrix_count;
    sg_vec3 center; /* and the alpha, of the last snapshot */
    double alpha;
    sg_bitset undrawn_props, taken_over;
    sg_drawn_origin *stack; /* the origins above an entity that follows a takeover */
    uint32_t stack_capacity;

    bool interpolate;
    sg_history *history;
    sg_bitset unrecorded; /* changed since the last tick */
    sg_bitset blending;   /* changed between the last two */
} sg_render;

bool sg_render_reserve(sg_world *world, uint32_t slots);
void sg_render_forget(sg_render *render, sg_slot slot);
void sg_render_free(sg_world *world);

static inline void sg_narrow_column(sg_vec3 column, float last, float out[4]) {
    out[0] = (float)column.x;
    out[1] = (float)column.y;
    out[2] = (float)column.z;
    out[3] = last;
}

static inline void sg_narrow(sg_matrix matrix, sg_vec3 center, sg_render_matrix out) {
    sg_narrow_column(matrix.x, 0, out[0]);
    sg_narrow_column(matrix.y, 0, out[1]);
    sg_narrow_column(matrix.z, 0, out[2]);
    sg_narrow_column((sg_vec3){matrix.translation.x - center.x, matrix.translation.y - center.y,
                               matrix.translation.z - center.z},
                     1, out[3]);
}

/* Stops the subtree, and what follows it, from being blended until it has been through a tick. */
void sg_unblend(sg_world *world, sg_slot top);

/* The matrix of a refreshed entity at `alpha`, without its post matrix. */
sg_matrix sg_blended_matrix(const sg_world *world, sg_slot slot, double alpha);

/* Draws what is taken over, and what depends on it, and counts the matrices that changed. */
sg_status sg_draw_takeovers(sg_world *world, size_t *written);

#endif
