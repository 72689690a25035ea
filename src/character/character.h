/* Characters: capsules that walk through the colliders.
 *
 * All that a character remembers between ticks is in its record. The folder's other files, from the
 * top down:
 *
 *     move.c          a tick for all characters
 *     pushers.c       colliders that move too fast to be seen where they end up
 *     shove.c         pushing a row of characters, and writing a move back
 *     ride.c          following the ground when it moves
 *     walk.c          walking, stepping, jumping and falling
 *     footing.c       what counts as ground
 *     slide.c         sliding along obstacles, and getting out of those that overlap
 *     casts.c         moving the capsule in a straight line
 *     surroundings.c  gathering the shapes near a character */
#ifndef SG_CHARACTER_CHARACTER_H
#define SG_CHARACTER_CHARACTER_H

#include "space/colliders/collider.h"

/* Of the capsule that a character gets if it has no collider. */
#define SG_CHARACTER_RADIUS 0.4
#define SG_CHARACTER_HEIGHT 1.8

/* The values of `MaxSlope`, for a character and for a navigation. */
extern const sg_range sg_slope_range;

/* The Y of the steepest unit normal that can be walked on. A ramp that was modelled in float32 at
 * exactly the limit is within it. */
static inline double sg_least_normal_y(double max_slope) {
    return fmax(sg_cos(max_slope) - 1e-5, 0.02);
}

/* What a ride on moving ground is worked out from. */
typedef struct sg_ground_pose {
    sg_transform global, local; /* of the ground */
    sg_quat origin_rotation;    /* of the character's origin, in the world */
} sg_ground_pose;

typedef struct sg_character_record {
    sg_vec3 velocity; /* its Y is not used */
    double vertical_speed, gravity, step_height, max_slope;
    sg_stored_filter filter;

    sg_vec3 root_motion; /* a horizontal offset that is added to the next move */

    /* The results of the last move. */
    sg_entity ground; /* perhaps dead by now */
    sg_vec3 ground_normal;
    /* From the centre of the lower cap to the point that steps are measured from. */
    sg_vec3 foothold;
    sg_vec3 actual_velocity; /* in the world, whatever moved it */
    sg_vec3 own_velocity;    /* the part of that which is not due to being carried or pushed */

    /* Where things stood after the last move, to find out what has moved since. */
    bool placed; /* false while it is not simulating, and from a teleport to the next move */
    sg_vec3 position, local_position;
    sg_entity origin;
    sg_ground_pose ground_pose;
} sg_character_record;

extern const sg_pool_type sg_character_pool;

static inline sg_character_record *sg_character_of(const sg_world *world, sg_slot slot) {
    return sg_record_of(world, SG_POOL_CHARACTER, slot);
}

/* If the entity is a character, adds the horizontal part of a world offset to its move in this
 * tick, and returns true. The caller may turn the entity, but must not write its translation, which
 * would count as a teleport. */
bool sg_add_root_motion(sg_world *world, sg_slot slot, sg_vec3 offset);

/* Moves every simulating character. One that cannot be moved stays where it is, the others go on,
 * and the first failure is returned. The world is writable. */
sg_status sg_move_characters(sg_world *world, double dt);

#endif
