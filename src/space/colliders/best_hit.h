/* Choosing among the hits that a cast makes on one body's pieces. */
#ifndef SG_SPACE_COLLIDERS_BEST_HIT_H
#define SG_SPACE_COLLIDERS_BEST_HIT_H

#include "space/colliders/body.h"

typedef struct sg_best_hit {
    double limit; /* no farther hit need be offered */
    bool found;
    uint64_t piece;
    sg_hit *hit;
} sg_best_hit;

/* Of hits at one distance, the deepest wins, and then the lowest piece. */
static inline void sg_offer_hit(sg_best_hit *best, uint64_t piece, sg_contact contact,
                                double depth) {
    sg_hit *hit = best->hit;
    if (best->found && contact.distance == hit->distance &&
        (depth < hit->depth || (depth == hit->depth && piece > best->piece)))
        return;
    best->found = true;
    best->piece = piece;
    best->limit = hit->distance = contact.distance;
    hit->normal = contact.normal;
    hit->depth = depth;
}

#endif
