/* The last stage: a pose becomes the local transforms and morph weights of entities. */
#include "animation/pose.h"
#include "core/parts/mesh.h"
#include "core/transform/compose.h"

enum {
    JOINT = SG_NODE_LIVE | SG_NODE_HAS_ROW | SG_NODE_HAS_TRANSFORM,
    JOINT_MASK = JOINT | SG_NODE_RAW_ROTATION
};

static sg_status commit_other(sg_world *world, sg_entity entity, sg_target target,
                              const sg_value *value, unsigned parts) {
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot)
        return SG_OK;
    if (parts != SG_MORPH) {
        sg_write_local(world, slot, &value->local, parts);
        return SG_OK;
    }
    uint32_t count = 0;
    const double *present = sg_peek_morph_weights(world, slot, &count);
    if (target.morph >= count || present[target.morph] == value->weight)
        return SG_OK;
    double *weights = sg_morph_weights(world, slot, &count);
    if (!weights)
        return SG_ERROR_MEMORY;
    weights[target.morph] = value->weight;
    return SG_OK;
}

/* A joint needs only what sg_write_local would store and mark, and one advance of the clock serves
 * them all. */
sg_status sg_commit_pose(sg_world *world, sg_rig rig, const sg_value *pose, sg_moves moves) {
    const sg_target *targets = rig.clips->targets;
    const sg_node *nodes = world->nodes;
    uint32_t slot_count = world->slot_count;
    sg_status status = SG_OK;
    if (moves.count > 0)
        sg_advance_clock(world);
    for (uint32_t i = 0; i < moves.count; i++) {
        sg_move move = moves.items[i];
        sg_entity entity = rig.nodes[targets[move.target].node];
        const sg_node *node = &nodes[(sg_slot)entity < slot_count ? (sg_slot)entity : SG_NO_SLOT];
        if (node->generation == entity >> 32 && (node->flags & JOINT_MASK) == JOINT &&
            move.parts != SG_MORPH) {
            sg_row row = node->place;
            sg_copy_parts(&world->rows.local[row], &pose[move.target].local, move.parts);
            sg_mark_moved(&world->rows, row);
        } else if (commit_other(world, entity, targets[move.target], &pose[move.target],
                                move.parts) != SG_OK) {
            status = SG_ERROR_MEMORY;
        }
    }
    return status;
}

sg_value sg_present_value(const sg_world *world, sg_rig rig, uint32_t target) {
    sg_target named = rig.clips->targets[target];
    sg_slot slot = sg_slot_of(world, rig.nodes[named.node]);
    sg_value value = rig.clips->rest[target];
    uint32_t count = 0;
    if (slot && named.morph == SG_NO_INDEX) {
        value.local = sg_local_of(world, slot);
    } else if (slot) {
        const double *weights = sg_peek_morph_weights(world, slot, &count);
        value.weight = named.morph < count ? weights[named.morph] : value.weight;
    }
    return value;
}
