/* The rotations that Reach and Aim have replaced on models' nodes.
 *
 * Each is put back as the next tick begins, so that a bone for which no clip has keys does not turn
 * further in every tick. If anything else has written the rotation meanwhile, that write stands. */
#ifndef SG_ANIMATION_ADJUSTMENTS_H
#define SG_ANIMATION_ADJUSTMENTS_H

#include "core/store/world.h"

extern const sg_pool_type sg_adjustment_pool;

/* The entity's local rotation as it would be without Reach and Aim. */
sg_quat sg_unadjusted_rotation(const sg_world *world, sg_slot slot);

/* Notes that the entity's rotation has just been changed from `original`, which is what
 * sg_unadjusted_rotation gave. Room for the record has been reserved. */
void sg_note_adjustment(sg_world *world, sg_slot slot, sg_quat original);

void sg_undo_adjustments(sg_world *world);

#endif
