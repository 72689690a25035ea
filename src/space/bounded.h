/* Which entities a camera sees. */
#ifndef SG_CORE_CULLING_H
#define SG_CORE_CULLING_H

#include "core/store/memory.h"

typedef struct sg_lens {
    bool orthographic;
    double half_width, half_height; /* if not orthographic, at a distance of 1 */
    double near, far;               /* `far` may be infinite */
} sg_lens;

/* The box, in the entity's own space, that culling tests. NULL withdraws it. */
sg_status sg_set_bounds(sg_world *world, sg_entity entity, const sg_vec3 corners[2]);
size_t sg_count_bounded(const sg_world *world);

/* Lists the active entities of the scene whose box meets the frustum: `*count` of them at most. */
sg_status sg_get_bounded(sg_world *world, sg_entity camera, const sg_lens *lens, sg_entity *visible,
                         size_t *count);

#endif
