/* Breaking up a jam of walkers.
 *
 * Characters do not push each other, so avoidance alone leaves them wedged in a doorway. A walker
 * that is blocked therefore claims the right of way, and older walks outrank newer ones. A
 * lower-ranked walker that is beside it or in front of it makes way. That walker takes the rank
 * just below the claimant's, so those in its own way make way too. */
#ifndef SG_NAVIGATION_WALKS_RIGHT_OF_WAY_H
#define SG_NAVIGATION_WALKS_RIGHT_OF_WAY_H

#include "navigation/walks/avoidance.h"

/* Updates the walk's claim, given the velocity that it wants. Returns whether it must make way, by
 * going along its `heading`. */
bool sg_must_make_way(sg_world *world, sg_walk_record *walk, const sg_neighbours *neighbours,
                      sg_vec3 wanted, double dt);

#endif
