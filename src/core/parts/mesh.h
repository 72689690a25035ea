/* An entity's mesh. */
#ifndef SG_CORE_PARTS_MESH_H
#define SG_CORE_PARTS_MESH_H

#include "core/store/world.h"

typedef struct sg_mesh_record {
    sg_vec3 min, max;
    bool visible, has_bounds;
} sg_mesh_record;

extern const sg_pool_type sg_mesh_pool;

#endif
