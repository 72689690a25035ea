/* What an entity is, apart from its transforms.
 *
 * A node lives in a slot for as long as its entity does. An id is generation << 32 | slot, and a
 * freed slot's generation rises, so only restoring a snapshot can bring an id back. Slot 0 and
 * extra 0 are all zero and stand for "none", so both can be read without a test. */
#ifndef SG_CORE_STORE_NODE_H
#define SG_CORE_STORE_NODE_H

#include "scenegraph.h"

typedef uint32_t sg_slot;
enum { SG_NO_SLOT = 0, SG_ROOT_SLOT = 1 };

/* A slot that reaches this generation is never used again, so that every id is exact as a
 * double. */
enum { SG_LAST_GENERATION = 1 << 21 };

enum {
    SG_NODE_NAME_LENGTH = 7, /* of a short name, in the low bits */
    SG_NODE_LONG_NAME = 1 << 3,
    SG_NODE_LIVE = 1 << 4,
    SG_NODE_HAS_ROW = 1 << 5, /* `place` is a row, and not a prop; see rows.h */
    SG_NODE_HAS_TRANSFORM = 1 << 6,
    SG_NODE_RAW_ROTATION = 1 << 7, /* a write to one column left it off unit length */
    SG_NODE_HAS_ORIGIN = 1 << 8,
    SG_NODE_AFFINE = 1 << 9,
    SG_NODE_HAS_POST = 1 << 10,
    SG_NODE_FACES_NEGATIVE_Z = 1 << 11,
    SG_NODE_DISABLED = 1 << 12,
    SG_NODE_IN_SCENE = 1 << 13,
    SG_NODE_ACTIVE = 1 << 14,          /* neither it nor an ancestor is disabled */
    SG_NODE_WIDE = 1 << 16,            /* its children are in the name index */
    SG_NODE_UNBLENDED = 1 << 17,       /* its recorded poses do not count */
    SG_NODE_ASKING = 1 << 18,          /* its origin callback is running */
    SG_NODE_HAD_RECORD = 1 << 19,      /* without this, no pool has a record for it */
    SG_NODE_FIRST_HOST_MARK = 1 << 23, /* four bits that the core leaves to the binding */
    SG_NODE_NEWLY_RECORDED = 1 << 27,  /* both its recorded poses are of the last tick */
    /* Scratch marks. A search gives them its own meaning, and clears them before any callback
     * runs. */
    SG_NODE_MARK = 1 << 28,
    SG_NODE_SECOND_MARK = 1 << 29
};

typedef struct sg_node {
    uint32_t generation;
    uint32_t flags;
    uint32_t place;
    uint32_t extra;
    sg_slot parent, first_child;
    sg_slot next;     /* none after the last sibling; in a free slot, the next free slot */
    sg_slot previous; /* for the first sibling, the last */
    uint32_t order;   /* rises from sibling to sibling */
    char name[8];     /* a short name, padded with zeros, or the pointer to a long one */
} sg_node;

typedef struct sg_callback_origin {
    sg_origin_fn callback;
    void *user;
    sg_transform answer; /* the last one */
} sg_callback_origin;

/* The fields that few entities need. An entity gets one on first need, and keeps it for life. */
typedef struct sg_extra {
    sg_slot origin;
    uint32_t ignored_parts;
    sg_slot first_follower, next_follower, previous_follower;
    uint32_t next; /* in the list of free extras, or of the followers that a destroy releases */
    sg_callback_origin *callback;
    sg_matrix *post;
    sg_matrix *takeover;
} sg_extra;

#endif
