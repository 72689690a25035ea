/* A character's own motion: walking, stepping, jumping and falling. */
#ifndef SG_CHARACTER_WALK_H
#define SG_CHARACTER_WALK_H

#include "character/footing.h"

/* Reads a character's record, and places its capsule. */
sg_status sg_open_walker(sg_world *world, sg_slot slot, sg_walker *walker);

/* Lets the first search cover what sg_move_walker will probably need for that motion. */
void sg_expect_walk(sg_walker *walker, sg_vec3 motion);

/* Moves by a level `motion` in `dt` seconds, and follows the ground or else gravity. */
void sg_move_walker(sg_walker *walker, sg_vec3 motion, double dt);

#endif
