/* A subtree of a world as an asset, ready to be written. The world must not change meanwhile. */
#ifndef SGF_SNAPSHOT_H
#define SGF_SNAPSHOT_H

#include "gltf/read/read.h"

typedef struct sgf_snapshot {
    sg_asset asset; /* its nodes are depth first */
    sg_entity *entities;
    uint32_t *nodes_by_slot; /* from 1 */
    size_t slot_count;
    json_t **additions; /* by node: what else to write there, or NULL. The snapshot owns them. */
    sg_entity culprit;  /* the entity that a failure is about, if any */
    bool is_game;
} sgf_snapshot;

/* Takes `top` with all that is under it, or the whole scene if that is the simulation entity. An
 * origin that is not among them is refused, or left out if `is_game`. Free the snapshot even if
 * this fails. */
bool sgf_take_snapshot(sgf_snapshot *snapshot, const sg_world *world, sg_entity top, bool is_game,
                       sgf_report *report);
void sgf_free_snapshot(sgf_snapshot *snapshot);

/* SG_NO_INDEX if the entity is not in it. */
uint32_t sgf_node_of(const sgf_snapshot *snapshot, sg_entity entity);

#endif
