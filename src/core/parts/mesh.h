/* An entity's mesh. One that came from a file refers to its asset, which the core knows nothing
 * more of: asset/drawn.h says what is drawn, and checks each index here before it uses it. */
#ifndef SG_CORE_PARTS_MESH_H
#define SG_CORE_PARTS_MESH_H

#include "core/store/world.h"

#define SG_NO_INDEX UINT32_MAX

typedef struct sg_mesh_record {
    sg_box bounds;
    sg_shared *asset;  /* NULL for a mesh that only the host knows */
    sg_block *joints;  /* entities, or NULL */
    sg_block *weights; /* doubles, one a morph target, or NULL */
    uint32_t index;    /* among the asset's meshes */
    uint32_t node;     /* that shows it there, or SG_NO_INDEX if it was found by its name */
    bool visible, has_bounds;
    bool fixed; /* `bounds` is used as is, whatever its skin, morphs and instances */
} sg_mesh_record;

extern const sg_pool_type sg_mesh_pool;

/* NULL if the entity has none. */
static inline sg_mesh_record *sg_mesh_of(const sg_world *world, sg_slot slot) {
    return sg_record_of(world, SG_POOL_MESH, slot);
}

/* Makes it another mesh, with no skin, morphs or instances. `asset` may be NULL. */
void sg_rebind_mesh(sg_world *world, sg_slot slot, sg_shared *asset, uint32_t index);

static inline const double *sg_peek_morph_weights(const sg_world *world, sg_slot slot,
                                                  uint32_t *count) {
    const sg_mesh_record *record = sg_mesh_of(world, slot);
    *count = record ? sg_block_count(record->weights) : 0;
    return *count > 0 ? SG_ITEMS(double, record->weights) : NULL;
}

/* The mesh's morph weights, for writing. NULL with a `count` of 0 if it has none, and NULL with any
 * other count if there is no memory. */
double *sg_morph_weights(sg_world *world, sg_slot slot, uint32_t *count);

#endif
