/* Casts of an entity's own collider against all the others. */
#ifndef SG_SPACE_QUERIES_SHAPE_CAST_H
#define SG_SPACE_QUERIES_SHAPE_CAST_H

#include "space/colliders/filter.h"

/* sg_shape_cast, for a filter that has been looked up. */
sg_status sg_cast_collider(sg_world *world, sg_entity entity, sg_vec3 direction,
                           double max_distance, const sg_resolved_filter *resolved, sg_hit *hit);

#endif
