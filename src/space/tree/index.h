/* A tree over the entities that have one kind of record, kept up to date from the journal.
 *
 * It is updated by the query that needs it, so it costs nothing until there is one, and then only
 * what has changed. When it is not available (inside an origin callback, or without memory) the
 * caller tests every such entity, and gets the same answer. */
#ifndef SG_SPACE_INDEX_H
#define SG_SPACE_INDEX_H

#include "core/store/world.h"
#include "space/tree/tree.h"

typedef struct sg_index sg_index;

typedef struct sg_index_type {
    sg_service_kind service;
    sg_pool_kind pool;
    uint32_t edits;        /* a bit for each pool whose records decide the boxes */
    sg_measure_fn measure; /* of a slot; its `user` is the world, which is up to date */
    /* Whether its box follows the joints of a skin. */
    bool (*is_skinned)(const sg_world *world, sg_slot slot);
    bool skins_in_tree; /* if not, `measure` leaves them out and a search tries each */
} sg_index_type;

/* One entry of a joint's list of the skinned owners that it moves. Entry 0 ends a list. */
typedef struct sg_skin_link {
    sg_slot skinned;
    uint32_t next;
} sg_skin_link;

/* An edit of a skinned owner only adds entries, so the lists may name some that a joint no longer
 * moves. They are made afresh when they have doubled. */
typedef struct sg_skin_lists {
    uint32_t *first; /* by the slot of a joint; valid only for the members of `joints` */
    sg_skin_link *links;
    uint32_t count, capacity, fresh_count;
} sg_skin_lists;

struct sg_index {
    sg_service service;
    const sg_index_type *type;
    sg_feed feed;
    sg_tree tree; /* of slots */
    bool built;
    /* Sets of slots. */
    sg_bitset held;            /* in the tree */
    sg_bitset skinned, joints; /* the second may hold some that are joints no more */
    sg_bitset volatiles;       /* owners and joints that may depend on an origin callback */
    sg_bitset found;           /* for a search to use */
    uint32_t slot_capacity;
    sg_skin_lists skins;
};

/* Updates the transforms, so that the journal lists all that has moved. It asks no origin callback,
 * so what depends on one may be out of date still. The world is writable. */
void sg_settle(sg_world *world);

/* Whether a settled entity depends on an origin callback. */
static inline bool sg_is_volatile(const sg_world *world, sg_slot slot) {
    return world->callbacks.count > 0 && sg_node_has(world, slot, SG_NODE_HAS_ROW) &&
           (world->rows.flags[world->nodes[slot].place] & SG_ROW_VOLATILE);
}

/* Sets `found` to the world's index of that kind, brought up to date, or to NULL if it is not
 * available. Only an origin callback can fail it. */
sg_status sg_get_index(sg_world *world, const sg_index_type *type, sg_index **found);

/* Adds to `moved` each skinned owner that has a joint in `moved`. */
void sg_spread_to_skins(const sg_index *index, sg_bitset *moved);

#endif
