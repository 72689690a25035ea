/* Finding a child by name; names.h describes the structure. */
#include <string.h>

#include "core/graph/links.h"
#include "core/graph/names.h"

/* A parent with more children than this becomes wide (indexed), and stays so. */
enum { NARROW_CHILDREN = 8, FIRST_BUCKET_COUNT = 32, RINGS_PER_BUCKET = 2 };

void sg_names_free(sg_world *world) {
    SG_RESIZE(&world->allocator, world->names.links, 0);
    SG_RESIZE(&world->allocator, world->names.buckets, 0);
}

static sg_slot *bucket_of(const sg_world *world, sg_slot parent, const sg_name_key *key) {
    const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = (key->word ^ (uintptr_t)world) * golden + parent;
    hash = (hash ^ hash >> 32) * golden;
    return &world->names.buckets[(hash >> 32) & (world->names.bucket_count - 1)];
}

/* The link that holds the first child of that name, or the empty one that would. */
static sg_slot *find_ring(const sg_world *world, sg_slot parent, const sg_name_key *key) {
    sg_slot *link = bucket_of(world, parent, key);
    while (*link && (world->nodes[*link].parent != parent || !sg_has_name(world, *link, key)))
        link = &world->names.links[*link].next_in_bucket;
    return link;
}

static bool grow_buckets(sg_world *world) {
    sg_name_index *index = &world->names;
    uint32_t old_count = index->bucket_count;
    uint32_t count = old_count ? 2 * old_count : FIRST_BUCKET_COUNT;
    if (!SG_RESIZE(&world->allocator, index->buckets, count))
        return false;
    memset(index->buckets + old_count, 0, (count - old_count) * sizeof(sg_slot));
    index->bucket_count = count;
    /* Each ring stays in its bucket or moves to the new half. */
    for (uint32_t i = 0; i < old_count; i++) {
        sg_slot ring = index->buckets[i];
        index->buckets[i] = SG_NO_SLOT;
        while (ring) {
            sg_name_key key = sg_key_of(world, ring);
            sg_slot *bucket = bucket_of(world, world->nodes[ring].parent, &key);
            sg_slot next = index->links[ring].next_in_bucket;
            index->links[ring].next_in_bucket = *bucket;
            *bucket = ring;
            ring = next;
        }
    }
    return true;
}

static bool is_full(const sg_world *world, sg_slot parent) {
    sg_slot first = world->nodes[parent].first_child;
    /* The siblings' order numbers bound their count, so most parents need no counting. */
    if (world->nodes[world->nodes[first].previous].order + 1 < NARROW_CHILDREN)
        return false;
    int count = 0;
    for (sg_slot child = first; child; child = world->nodes[child].next)
        count++;
    return count >= NARROW_CHILDREN;
}

bool sg_reserve_child_name(sg_world *world, sg_slot parent) {
    sg_name_index *index = &world->names;
    bool wide = sg_node_has(world, parent, SG_NODE_WIDE);
    if (!wide && !is_full(world, parent))
        return true;
    if (index->link_capacity <= world->slot_count) {
        if (!SG_RESIZE(&world->allocator, index->links, world->slot_capacity + 1))
            return false;
        index->link_capacity = world->slot_capacity + 1;
    }
    if (index->ring_count >= RINGS_PER_BUCKET * index->bucket_count && !grow_buckets(world))
        return false;
    sg_node_set(world, parent, SG_NODE_WIDE, true);
    for (sg_slot child = world->nodes[parent].first_child; !wide && child;
         child = world->nodes[child].next)
        sg_index_name(world, child);
    return true;
}

/* The last sibling before `child` that has the same name; there must be one. It searches the ring
 * of that name and the siblings in step, since either may be much the longer. */
static sg_slot namesake_before(const sg_world *world, sg_slot child, sg_slot first,
                               const sg_name_key *key) {
    sg_slot namesake = first, sibling = child;
    for (;;) {
        namesake = world->names.links[namesake].previous_namesake;
        if (world->nodes[namesake].order < world->nodes[child].order)
            return namesake;
        sibling = world->nodes[sibling].previous;
        if (sg_has_name(world, sibling, key))
            return sibling;
    }
}

void sg_index_name(sg_world *world, sg_slot child) {
    sg_slot parent = world->nodes[child].parent;
    if (!sg_node_has(world, parent, SG_NODE_WIDE))
        return;
    sg_name_links *links = world->names.links;
    sg_name_key key = sg_key_of(world, child);
    sg_slot *ring = find_ring(world, parent, &key), first = *ring;
    if (!first) {
        links[child] = (sg_name_links){child, child, SG_NO_SLOT};
        *ring = child;
        world->names.ring_count++;
        return;
    }
    bool leads = world->nodes[child].order < world->nodes[first].order;
    sg_slot before =
        leads ? links[first].previous_namesake : namesake_before(world, child, first, &key);
    sg_slot after = links[before].next_namesake;
    links[child] = (sg_name_links){after, before, links[first].next_in_bucket};
    links[before].next_namesake = links[after].previous_namesake = child;
    if (leads)
        *ring = child;
}

void sg_unindex_name(sg_world *world, sg_slot child) {
    sg_slot parent = world->nodes[child].parent;
    if (!sg_node_has(world, parent, SG_NODE_WIDE))
        return;
    sg_name_links *links = world->names.links, own = links[child];
    sg_name_key key = sg_key_of(world, child);
    sg_slot *ring = find_ring(world, parent, &key);
    links[own.previous_namesake].next_namesake = own.next_namesake;
    links[own.next_namesake].previous_namesake = own.previous_namesake;
    if (own.next_namesake == child) {
        *ring = own.next_in_bucket;
        world->names.ring_count--;
    } else if (*ring == child) {
        *ring = own.next_namesake;
        links[own.next_namesake].next_in_bucket = own.next_in_bucket;
    }
}

static sg_slot scan_siblings(const sg_world *world, sg_slot from, const sg_name_key *key) {
    while (from && !sg_has_name(world, from, key))
        from = world->nodes[from].next;
    return from;
}

sg_slot sg_first_named(const sg_world *world, sg_slot parent, const sg_name_key *key) {
    return sg_node_has(world, parent, SG_NODE_WIDE)
               ? *find_ring(world, parent, key)
               : scan_siblings(world, world->nodes[parent].first_child, key);
}

sg_slot sg_next_namesake(const sg_world *world, sg_slot slot, const sg_name_key *key) {
    const sg_node *node = &world->nodes[slot];
    if (!sg_node_has(world, node->parent, SG_NODE_WIDE))
        return scan_siblings(world, node->next, key);
    sg_slot next = world->names.links[slot].next_namesake;
    return world->nodes[next].order > node->order ? next : SG_NO_SLOT;
}

sg_entity sg_find_child(const sg_world *world, sg_entity parent, const char *name, size_t length) {
    sg_slot slot = sg_slot_of(world, parent);
    sg_name_key key = sg_make_key(world, name, length, false);
    return slot ? sg_id_of(world, sg_first_named(world, slot, &key)) : SG_NO_ENTITY;
}

sg_entity sg_find_descendant(const sg_world *world, sg_entity top, const char *name,
                             size_t length) {
    sg_slot top_slot = sg_slot_of(world, top);
    sg_name_key key = sg_make_key(world, name, length, false);
    SG_EACH_IN_SUBTREE (slot, world, top_slot)
        if (slot != top_slot && sg_has_name(world, slot, &key))
            return sg_id_of(world, slot);
    return SG_NO_ENTITY;
}
