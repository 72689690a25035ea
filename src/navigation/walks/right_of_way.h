/* Breaking up a jam of walkers.
 *
 * Characters do not push each other, so avoidance alone leaves them wedged in a doorway. A walker
 * that is blocked therefore claims the right of way, with the rank of its turn: the oldest comes
 * first. One of a later rank that is beside or before it makes way, and takes the next rank, so
 * those in its own way make way too. */
#ifndef SG_NAVIGATION_WALKS_RIGHT_OF_WAY_H
#define SG_NAVIGATION_WALKS_RIGHT_OF_WAY_H

#include "navigation/walks/avoidance.h"

/* Updates the walk's claim, given the velocity that it wants. Returns whether it must make way, by
 * going along its `heading`. */
bool sg_must_make_way(sg_world *world, sg_walk_record *walk, const sg_neighbours *neighbours,
                      sg_vec3 wanted, double dt);

#endif
