/* Stepping round other characters, by trying a few velocities against theirs. */
#ifndef SG_NAVIGATION_WALKS_AVOIDANCE_H
#define SG_NAVIGATION_WALKS_AVOIDANCE_H

#include "navigation/walks/walk.h"

enum { SG_MAX_NEIGHBOURS = 6 };

/* Another character, as seen from a walker. Vectors are horizontal. */
typedef struct sg_neighbour {
    sg_vec3 offset, velocity;
    double distance, clearance; /* between their centres: now, and the least that is wanted */
    sg_slot slot;
    const sg_walk_record *walk; /* or NULL */
} sg_neighbour;

typedef struct sg_neighbours {
    sg_neighbour nearest[SG_MAX_NEIGHBOURS];
    int count;
    /* The walker's own, in the last tick. */
    sg_vec3 velocity;
    bool is_blocked;
} sg_neighbours;

/* Lists the nearest characters that could be in the walker's way. Its target is not among
 * them, nor any character that it carries. */
sg_status sg_find_neighbours(sg_world *world, sg_slot slot, const sg_stance *walker,
                             sg_neighbours *neighbours);

/* The sides to which a walker may turn from its heading. */
enum { SG_LEFT = 1, SG_RIGHT = 2 };

/* The velocity that is nearest to `wanted` and meets no neighbour soon. The walker stops after
 * `seconds`, so later meetings do not count. Sets the side that it turns to, or 0. */
sg_vec3 sg_avoid(const sg_neighbours *neighbours, sg_vec3 wanted, double seconds, unsigned sides,
                 unsigned *side);

#endif
