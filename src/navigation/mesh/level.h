/* The colliders that make up a navigation's level, kept in step with the journal.
 *
 * Each has a hash of its placed shape. An entry in the journal changes nothing unless that hash
 * does, so rewinding, or writing a position that it already has, costs no tile. */
#ifndef SG_NAVIGATION_MESH_LEVEL_H
#define SG_NAVIGATION_MESH_LEVEL_H

#include "asset/box.h"
#include "core/store/world.h"

typedef struct sg_level_shape {
    sg_box box;    /* empty while it has no shape */
    uint64_t hash; /* of numbers alone, so it is the same after a game is saved and loaded */
    /* Which triangles a mesh collider has. The asset is retained, so no other takes its address. */
    sg_shared *asset;
    const void *mesh, *instances;
    sg_slot slot;
} sg_level_shape;

typedef struct sg_level {
    sg_slot top;
    sg_feed feed;
    uint32_t rewinds;
    sg_level_shape *shapes; /* in an order that depends on history */
    uint32_t count, capacity;
    uint32_t *places; /* by slot: the shape's place plus 1, or 0 */
    uint32_t slot_capacity;
    /* Shapes that can change with no entry in the journal, by an origin callback or a joint. */
    sg_bitset untracked;
    sg_box bounds;
    bool bounds_may_shrink;
    uint64_t hash; /* the sum of the shapes' */
} sg_level;

/* The level must not move until it is closed. */
bool sg_open_level(sg_world *world, sg_level *level, sg_slot top);
void sg_close_level(sg_world *world, sg_level *level);

/* Called with the box of a shape that was added or removed. A move counts as both. */
typedef void (*sg_level_change_fn)(void *user, const sg_box *box);

/* Catches up with the world, which is writable. After a failure, the next call does the rest. */
sg_status sg_follow_level(sg_world *world, sg_level *level, sg_level_change_fn changed, void *user);

/* Mixes an array of doubles into a hash. */
uint64_t sg_hash_numbers(uint64_t hash, const void *numbers, size_t size);

#endif
