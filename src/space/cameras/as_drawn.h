/* Where meshes and cameras are drawn, which may not be where they are.
 *
 * An entity is displaced if interpolation or sg_set_local_to_world has put its render matrix
 * elsewhere than its world matrix. One that has moved since its render matrix was written is not:
 * it counts as being where it is now, so that no answer is stale. */
#ifndef SG_SPACE_CAMERAS_AS_DRAWN_H
#define SG_SPACE_CAMERAS_AS_DRAWN_H

#include "core/store/world.h"

/* Whether the last frame was drawn between two ticks. */
static inline bool sg_is_between_ticks(const sg_world *world) {
    return world->render.interpolate && world->render.matrices && world->render.alpha != 1;
}

static inline bool sg_may_be_displaced(const sg_world *world) {
    return sg_is_between_ticks(world) || world->render.taken_over.count > 0;
}

/* Whether a refreshed entity is displaced. Either way `matrix` is where it counts as being. */
bool sg_find_drawn_matrix(const sg_world *world, sg_slot slot, sg_matrix *matrix);

/* As sg_skin_point, sg_skin_loose_box and sg_mesh_box, with the joints where they are drawn. */
sg_status sg_drawn_skin_point(sg_world *world, sg_slot slot, sg_vec3 *point);
sg_status sg_drawn_skin_loose_box(sg_world *world, sg_slot slot, sg_box *box);
sg_status sg_drawn_skin_box(sg_world *world, sg_slot slot, sg_box *box);

#endif
