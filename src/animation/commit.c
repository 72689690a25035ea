/* The last stage: a pose becomes the local transforms, morph weights and properties of entities. */
#include "animation/adjustments.h"
#include "animation/pose.h"
#include "animation/properties.h"
#include "core/parts/mesh.h"
#include "core/transform/compose.h"

/* A joint here is a node on the fast path: committing it only writes its row and marks it dirty. */
enum {
    JOINT = SG_NODE_LIVE | SG_NODE_HAS_ROW | SG_NODE_HAS_TRANSFORM,
    JOINT_MASK = JOINT | SG_NODE_RAW_ROTATION,
    BATCH = 64
};

static bool commit_other(sg_world *world, sg_rig rig, const sg_value *pose, sg_move move) {
    sg_target target = rig.clips->targets[move.target];
    sg_slot slot = sg_slot_of(world, rig.nodes[target.node]);
    const sg_value *value = &pose[move.target];
    if (slot && move.parts != SG_MORPH)
        sg_write_local(world, slot, &value->local, move.parts);
    if (!slot || move.parts != SG_MORPH)
        return true;
    if (target.morph >= SG_PROPERTY_VISIBLE)
        return sg_commit_property(world, slot, target.morph, value->weight);
    uint32_t count = 0;
    const double *present = sg_peek_morph_weights(world, slot, &count);
    if (target.morph >= count || present[target.morph] == value->weight)
        return true;
    double *weights = sg_morph_weights(world, slot, &count);
    if (weights)
        weights[target.morph] = value->weight;
    return weights != NULL;
}

/* Lists the row of each move, up to the first that is not a joint's, and returns how many. */
static uint32_t find_joints(const sg_world *world, sg_rig rig, const sg_move *moves, uint32_t count,
                            sg_row *rows) {
    const sg_target *targets = rig.clips->targets;
    const sg_node *nodes = world->nodes;
    uint32_t slot_count = world->slot_count, found = 0;
    for (; found < count && moves[found].parts != SG_MORPH; found++) {
        sg_entity entity = rig.nodes[targets[moves[found].target].node];
        if ((sg_slot)entity >= slot_count)
            break;
        const sg_node *node = &nodes[(sg_slot)entity];
        if (node->generation != entity >> 32 || (node->flags & JOINT_MASK) != JOINT)
            break;
        rows[found] = node->place;
    }
    return found;
}

static inline void write_joint(sg_transform *local, const sg_value *pose, sg_move move) {
    if (move.parts == SG_ROTATION)
        local->rotation = pose[move.target].local.rotation;
    else
        sg_copy_parts(local, &pose[move.target].local, move.parts);
}

/* A load can be held up until the address of each store before it is known, so the rows are looked
 * up four at a time, ahead of their stores. */
static void write_joints(sg_rows *all, const sg_value *pose, const sg_move *moves,
                         const sg_row *rows, uint32_t count) {
    sg_transform *locals = all->local;
    uint8_t *flags = all->flags;
    uint32_t i = 0;
    for (; i + 4 <= count; i += 4) {
        sg_row four[4] = {rows[i], rows[i + 1], rows[i + 2], rows[i + 3]};
#pragma GCC unroll 4
        for (int j = 0; j < 4; j++) {
            flags[four[j]] |= SG_ROW_DIRTY;
            write_joint(&locals[four[j]], pose, moves[i + j]);
        }
    }
    for (; i < count; i++) {
        flags[rows[i]] |= SG_ROW_DIRTY;
        write_joint(&locals[rows[i]], pose, moves[i]);
    }
    /* An update reaches whatever is under a dirty row, so only the topmost need be listed. */
    for (i = 0; i < count; i++)
        if (!(flags[all->origin[rows[i]]] & SG_ROW_DIRTY))
            sg_mark_moved(all, rows[i]);
}

sg_status sg_commit_pose(sg_world *world, sg_rig rig, const sg_value *pose, sg_moves moves) {
    sg_status status = SG_OK;
    for (uint32_t done = 0; done < moves.count;) {
        const sg_move *next = moves.items + done;
        sg_row rows[BATCH];
        uint32_t left = moves.count - done;
        uint32_t joints = find_joints(world, rig, next, left < BATCH ? left : BATCH, rows);
        if (joints > 0) {
            /* Advancing the clock once makes all their stamps stale. */
            sg_advance_clock(world);
            write_joints(&world->rows, pose, next, rows, joints);
        } else if (!commit_other(world, rig, pose, *next)) {
            status = SG_ERROR_MEMORY;
        }
        done += joints > 0 ? joints : 1;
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
        value.local.rotation = sg_unadjusted_rotation(world, slot);
    } else if (slot && named.morph >= SG_PROPERTY_VISIBLE) {
        value.weight = sg_present_property(world, slot, named.morph, value.weight);
    } else if (slot) {
        const double *weights = sg_peek_morph_weights(world, slot, &count);
        value.weight = named.morph < count ? weights[named.morph] : value.weight;
    }
    return value;
}
