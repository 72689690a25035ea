/* Global transforms that are never stale.
 *
 * A read of a row that is not fresh (see store/changes.h) climbs to the nearest fresh origin, then
 * comes back down, composing from the first dirty row on and stamping as it goes. */
#ifndef SG_CORE_TRANSFORM_COMPOSE_H
#define SG_CORE_TRANSFORM_COMPOSE_H

#include "core/store/changes.h"
#include "core/transform/pose.h"

void sg_compose_irregular_row(sg_world *world, sg_row row);

/* Composes a row from its origin's row, which is fresh. */
static inline void sg_compose_row(sg_world *world, sg_row row) {
    sg_rows *rows = &world->rows;
    sg_row origin = rows->origin[row];
    if (sg_is_irregular(rows->flags[row], rows->flags[origin]))
        sg_compose_irregular_row(world, row);
    else
        rows->global[row] = sg_transform_compose(&rows->local[row], &rows->global[origin]);
}

/* Unlike ==, this tells 0 from -0, so that what is cached is exactly what was given. */
static inline bool sg_same_bits(const sg_transform *a, const sg_transform *b) {
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}

/* Makes the row's global transform right. Only a callback can fail it. */
sg_status sg_refresh_row(sg_world *world, sg_row row);

static inline sg_status sg_refresh(sg_world *world, sg_slot slot) {
    const sg_node *node = &world->nodes[slot];
    return slot == SG_ROOT_SLOT || !(node->flags & SG_NODE_HAS_ROW) ||
                   sg_is_fresh(world, node->place)
               ? SG_OK
               : sg_refresh_row(world, node->place);
}

/* The global transform of a refreshed entity. A prop's is composed into `spare`. */
static inline const sg_transform *sg_global_of(const sg_world *world, sg_slot slot,
                                               sg_transform *spare) {
    if (sg_node_has(world, slot, SG_NODE_HAS_ROW))
        return &world->rows.global[world->nodes[slot].place];
    sg_transform local = sg_local_of(world, slot);
    *spare = sg_transform_compose(&local, &world->rows.global[SG_VOID_ROW]);
    return spare;
}

static inline bool sg_is_exact(const sg_world *world, sg_slot slot) {
    const sg_node *node = &world->nodes[slot];
    return (node->flags & SG_NODE_HAS_ROW) && (world->rows.flags[node->place] & SG_ROW_EXACT);
}

/* The matrix of a refreshed entity, without its post matrix. */
static inline sg_matrix sg_own_matrix(const sg_world *world, sg_slot slot,
                                      const sg_transform *global) {
    if (!sg_is_exact(world, slot))
        return sg_matrix_from_transform(global);
    const sg_axes *axes = &world->rows.axes[world->nodes[slot].place];
    return (sg_matrix){axes->x, axes->y, axes->z, global->translation};
}

sg_matrix sg_with_post(const sg_world *world, sg_slot slot, sg_matrix own);

/* The transform with the `ignored_parts` of a partial origin left out. */
sg_transform sg_without_parts(sg_transform transform, unsigned ignored_parts);

/* Runs a callback for an entity, with the world locked, and checks its answer. */
sg_status sg_ask(sg_world *world, sg_slot follower, sg_origin_fn callback, void *user,
                 sg_transform *answer);

/* Runs the entity's origin callback again, and marks the entity as moved if the result differs. */
sg_status sg_ask_again(sg_world *world, sg_slot slot);

/* The frame that an entity, or none, gives to what depends on it. */
sg_status sg_frame_given_by(sg_world *world, sg_slot origin, unsigned ignored_parts,
                            sg_frame *frame);

/* Stores checked parts of a local transform, adds the component, and touches the entity. */
static inline void sg_write_local(sg_world *world, sg_slot slot, const sg_transform *local,
                                  unsigned parts) {
    sg_copy_parts(sg_stored_local(world, slot), local, parts);
    if ((parts & SG_ROTATION) && sg_node_has(world, slot, SG_NODE_RAW_ROTATION)) {
        sg_node_set(world, slot, SG_NODE_RAW_ROTATION, false);
        sg_mirror_flags(world, slot);
    }
    if (!sg_node_has(world, slot, SG_NODE_HAS_TRANSFORM))
        sg_node_set(world, slot, SG_NODE_HAS_TRANSFORM, true);
    sg_touch(world, slot);
}

#endif
