/* The index, in its file, of an entity's camera and light. Their own records are public structs,
 * which have no field for that. */
#ifndef SG_CORE_PARTS_PROVENANCE_H
#define SG_CORE_PARTS_PROVENANCE_H

#include "core/parts/mesh.h"

typedef struct sg_provenance {
    sg_shared *asset;
    uint32_t camera, light; /* SG_NO_INDEX once that one has been removed */
} sg_provenance;

extern const sg_pool_type sg_provenance_pool;

/* For the `removing` of the two pools. */
void sg_forget_camera_source(sg_world *world, sg_slot slot);
void sg_forget_light_source(sg_world *world, sg_slot slot);

#endif
