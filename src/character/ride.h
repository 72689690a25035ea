/* Following the ground when it moves. */
#ifndef SG_CHARACTER_RIDE_H
#define SG_CHARACTER_RIDE_H

#include "character/character.h"
#include "character/surroundings.h"

/* The poses that a ride is worked out from. */
sg_status sg_get_ground_pose(sg_world *world, sg_slot character, sg_entity ground,
                             sg_ground_pose *pose);

/* Carries the capsule as far as the ground has carried the point that it stood on, sliding along
 * what is in the way. `now` is the ground's present pose. */
void sg_ride(sg_surroundings *around, const sg_character_record *record, const sg_ground_pose *now);

/* The turn about the vertical that the ground has made, less the part that the character has
 * already inherited from its origin. */
sg_quat sg_ride_turn(const sg_ground_pose *before, const sg_ground_pose *now, bool has_same_origin);

#endif
