#include "navigation/walks/right_of_way.h"

/* How long a claim lasts after its cause has gone: a walker's own, and one that it passes on. */
#define CLAIM_SECONDS 0.8
#define YIELD_SECONDS 0.2

/* A walker whose claim has not helped for this many seconds goes to the end of the line. */
#define FUTILE_AFTER 1.2

/* A rank is a walk's turn times this, plus the number of walkers that it was passed through. */
enum { CHAIN = 16 };

/* The neighbour with the best claim among those that the walker is in the way of. */
static const sg_neighbour *find_claimant(const sg_neighbours *neighbours, uint64_t rank) {
    const sg_neighbour *best = NULL;
    for (int i = 0; i < neighbours->count; i++) {
        const sg_neighbour *other = &neighbours->nearest[i];
        const sg_walk_record *its = other->walk;
        if (its && its->claim > 0 && its->rank < rank && its->rank % CHAIN + 1 < CHAIN &&
            other->distance < 1.3 * other->clearance &&
            sg_vec3_dot(its->heading, other->offset) < 0.25 * other->distance) {
            best = other;
            rank = its->rank;
        }
    }
    return best;
}

/* A walker whose own way leads away from the claimant keeps to it. Any other backs off, and out of
 * the claimant's line. */
static sg_vec3 way_out(const sg_neighbour *claimant, sg_vec3 own) {
    sg_vec3 away = sg_vec3_negate(sg_vec3_unit(claimant->offset)), line = claimant->walk->heading;
    if (sg_vec3_dot(own, away) > 0.5)
        return own;
    sg_vec3 aside = {line.z, 0, -line.x};
    aside = sg_vec3_scale(aside, sg_vec3_dot(aside, away) < 0 ? -0.6 : 0.6);
    return sg_vec3_unit(sg_vec3_sub(sg_vec3_add(away, aside), sg_vec3_scale(own, 0.6)));
}

bool sg_must_make_way(sg_world *world, sg_walk_record *walk, const sg_neighbours *neighbours,
                      sg_vec3 wanted, double dt) {
    if (walk->rank == walk->turn * CHAIN && walk->blocked >= FUTILE_AFTER &&
        neighbours->count > 0) {
        walk->turn = sg_next_serial(world);
        walk->blocked = SG_BLOCKED_AFTER;
        walk->claim = 0;
    }
    uint64_t own_rank = walk->turn * CHAIN;
    walk->claim = fmax(walk->claim - dt, 0);
    if (walk->claim == 0)
        walk->rank = own_rank;
    const sg_neighbour *claimant = find_claimant(neighbours, walk->rank);
    if (claimant) {
        walk->rank = claimant->walk->rank + 1;
        walk->claim = YIELD_SECONDS + dt;
        walk->heading = way_out(claimant, sg_vec3_unit(wanted));
    } else if (walk->rank == own_rank) {
        walk->claim = walk->blocked >= SG_BLOCKED_AFTER ? CLAIM_SECONDS + dt : walk->claim;
        walk->heading = walk->claim > 0 ? sg_vec3_unit(wanted) : SG_VEC3_ZERO;
    }
    return walk->rank != own_rank;
}
