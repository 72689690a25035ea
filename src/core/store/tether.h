/* The link between a world and something of the host's that may outlive it, such as a group.
 *
 * A world lists these so that it can visit them, and cuts them loose as it is freed. */
#ifndef SG_CORE_STORE_TETHER_H
#define SG_CORE_STORE_TETHER_H

#include "scenegraph.h"

typedef struct sg_tether {
    sg_world *world; /* NULL once it is cut */
    struct sg_tether *next;
    struct sg_tether **link; /* the pointer in the list that points here */
} sg_tether;

static inline void sg_tie(sg_tether *tether, sg_world *world, sg_tether **list) {
    *tether = (sg_tether){world, *list, list};
    if (*list)
        (*list)->link = &tether->next;
    *list = tether;
}

/* Unlinks the tether from its world. It does nothing if that has been done. */
static inline void sg_cut(sg_tether *tether) {
    if (!tether->world)
        return;
    *tether->link = tether->next;
    if (tether->next)
        tether->next->link = tether->link;
    *tether = (sg_tether){0};
}

#endif
