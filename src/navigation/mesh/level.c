#include "navigation/mesh/level.h"

#include "core/graph/links.h"
#include "navigation/mesh/settings.h"
#include "space/colliders/body.h"
#include "space/tree/index.h"

bool sg_open_level(sg_world *world, sg_level *level, sg_slot top) {
    const uint32_t edits = 1U << SG_POOL_COLLIDER | 1U << SG_POOL_MESH | 1U << SG_POOL_CHARACTER |
                           1U << SG_POOL_NAVIGATION | 1U << SG_TOPIC_LINEAGE;
    *level = (sg_level){.top = top, .rewinds = world->journal.rewinds, .bounds = SG_EMPTY_BOX};
    if (!sg_open_feed(world, &level->feed, (sg_feed_topics){true, true, edits}))
        return false;
    sg_bitset_add(&level->feed.edited, top);
    return true;
}

void sg_close_level(sg_world *world, sg_level *level) {
    for (uint32_t i = 0; i < level->count; i++)
        sg_release_shared(level->shapes[i].asset);
    sg_close_feed(world, &level->feed);
    SG_RESIZE(&world->allocator, level->shapes, 0);
    SG_RESIZE(&world->allocator, level->places, 0);
    sg_bitset_free(&world->allocator, &level->untracked);
}

uint64_t sg_hash_numbers(uint64_t hash, const void *numbers, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t bits;
        memcpy(&bits, (const char *)numbers + at, sizeof bits);
        for (int round = 0; round < 2; round++, bits = 1) {
            hash = (hash ^ bits) * UINT64_C(0x9E3779B97F4A7C15);
            hash ^= hash >> 32;
        }
    }
    return hash;
}

static uint64_t hash_body(const sg_body *body, const sg_box *box) {
    uint64_t hash = sg_hash_numbers(body->is_surface, box, sizeof *box);
    if (body->is_surface)
        return sg_hash_numbers(hash, &body->surface.matrix, sizeof body->surface.matrix);
    const sg_convex *convex = &body->convex;
    if (convex->core == SG_CORE_BOX)
        return sg_hash_numbers(sg_hash_numbers(hash, &convex->box.center, sizeof(sg_vec3)),
                               convex->box.axes, sizeof convex->box.axes);
    return sg_hash_numbers(sg_hash_numbers(hash, &convex->radius, sizeof(double)), convex->points,
                           2 * sizeof(sg_vec3));
}

static sg_status measure(sg_world *world, sg_level_shape *shape) {
    sg_body body;
    SG_TRY(sg_refresh(world, shape->slot));
    sg_status status = sg_place_body(world, shape->slot, SG_VEC3_ZERO, &body);
    if (status != SG_OK)
        return status == SG_ERROR_NOT_FOUND ? SG_OK : status;
    sg_extent extent =
        body.is_surface ? sg_surface_extent(&body.surface) : sg_convex_extent(&body.convex);
    if (body.is_surface) {
        /* A surface is boundless if there was no memory to index its triangles. */
        if (sg_vec3_is_zero(extent.center) && isinf(extent.half.x))
            return SG_ERROR_MEMORY;
        shape->asset = sg_mesh_of(world, shape->slot)->asset;
        shape->mesh = body.surface.mesh;
        shape->instances = body.surface.instances;
    }
    shape->box =
        (sg_box){sg_vec3_sub(extent.center, extent.half), sg_vec3_add(extent.center, extent.half)};
    shape->hash = hash_body(&body, &shape->box);
    return SG_OK;
}

/* What a character carries is no more a part of the level than the character is. */
static bool belongs(const sg_world *world, const sg_level *level, sg_slot slot) {
    const sg_collider_record *collider = sg_collider_of(world, slot);
    if (!collider || collider->trigger || !sg_simulates(world, slot))
        return false;
    for (sg_slot above = slot; above && !sg_record_of(world, SG_POOL_CHARACTER, above);
         above = world->nodes[above].parent)
        if (above == level->top) {
            sg_resolved_filter resolved =
                sg_resolve_stored_filter(&sg_navigation_of(world, level->top)->filter);
            return sg_passes(world, &resolved, slot, false);
        }
    return false;
}

static bool is_untracked(const sg_world *world, sg_slot slot) {
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    return sg_is_volatile(world, slot) ||
           (mesh && sg_collider_of(world, slot)->shape == SG_SHAPE_MESH &&
            sg_mesh_is_skinned(mesh));
}

static bool touches_bounds(const sg_box *box, const sg_box *bounds) {
    return box->min.x <= bounds->min.x || box->min.y <= bounds->min.y ||
           box->min.z <= bounds->min.z || box->max.x >= bounds->max.x ||
           box->max.y >= bounds->max.y || box->max.z >= bounds->max.z;
}

static void remove_shape(sg_level *level, sg_level_shape *shape) {
    sg_slot slot = shape->slot;
    level->hash -= shape->hash;
    level->bounds_may_shrink |= touches_bounds(&shape->box, &level->bounds);
    sg_release_shared(shape->asset);
    *shape = level->shapes[--level->count];
    level->places[shape->slot] = level->places[slot];
    level->places[slot] = 0;
}

static void add_shape(sg_level *level, const sg_level_shape *shape) {
    level->shapes[level->count++] = *shape;
    level->places[shape->slot] = level->count;
    level->hash += shape->hash;
    sg_box_join(&level->bounds, shape->box);
    sg_retain_shared(shape->asset);
}

static bool reserve_shape(sg_world *world, sg_level *level) {
    if (level->count < level->capacity)
        return true;
    uint32_t capacity = sg_grown(level->count + 1);
    if (!SG_RESIZE(&world->allocator, level->shapes, capacity))
        return false;
    level->capacity = capacity;
    return true;
}

static sg_status examine(sg_world *world, sg_level *level, sg_slot slot, sg_level_change_fn changed,
                         void *user) {
    bool is_in = slot < world->slot_count && belongs(world, level, slot);
    sg_level_shape now = {.box = SG_EMPTY_BOX, .slot = slot};
    if (is_in) {
        SG_TRY(measure(world, &now));
        if (!reserve_shape(world, level))
            return SG_ERROR_MEMORY;
    }
    if (is_in && is_untracked(world, slot))
        sg_bitset_add(&level->untracked, slot);
    else
        sg_bitset_remove(&level->untracked, slot);
    if (level->places[slot]) {
        sg_level_shape *old = &level->shapes[level->places[slot] - 1];
        if (is_in && old->hash == now.hash && old->mesh == now.mesh &&
            old->instances == now.instances)
            return SG_OK;
        changed(user, &old->box);
        remove_shape(level, old);
    }
    if (is_in) {
        changed(user, &now.box);
        add_shape(level, &now);
    }
    return SG_OK;
}

static bool reserve_slots(sg_world *world, sg_level *level) {
    uint32_t had = level->slot_capacity;
    if (had >= world->slot_count)
        return true;
    if (!sg_bitset_reserve(&world->allocator, &level->untracked, world->slot_capacity) ||
        !SG_RESIZE(&world->allocator, level->places, world->slot_capacity))
        return false;
    level->slot_capacity = world->slot_capacity;
    memset(level->places + had, 0, (level->slot_capacity - had) * sizeof *level->places);
    return true;
}

/* An edit of an entity's parent, labels, filter or character decides about all below it too. */
static void list_subtree(const sg_world *world, sg_feed *feed, sg_slot top) {
    sg_bitset_add(&feed->presence, top);
    if (top >= world->slot_count || !sg_node_has(world, top, SG_NODE_LIVE))
        return;
    for (sg_slot slot = world->nodes[top].first_child; slot;) {
        sg_bitset_add(&feed->presence, slot);
        slot = sg_bitset_has(&feed->edited, slot) ? sg_skip_subtree(world, top, slot)
                                                  : sg_next_in_subtree(world, top, slot);
    }
}

/* Gathers every slot that needs a look in the feed's `presence`, and empties the other sets. */
static void list_suspects(const sg_world *world, sg_level *level) {
    sg_feed *feed = &level->feed;
    SG_BITSET_EACH (slot, &feed->moved)
        if (slot < level->slot_capacity && level->places[slot])
            sg_bitset_add(&feed->presence, slot);
    SG_BITSET_EACH (slot, &feed->edited)
        list_subtree(world, feed, slot);
    SG_BITSET_EACH (slot, &level->untracked)
        sg_bitset_add(&feed->presence, slot);
    /* A rewind does not note the parents and labels that it puts back. */
    const sg_pool *colliders = &world->pools[SG_POOL_COLLIDER];
    for (uint32_t i = 0; level->rewinds != world->journal.rewinds && i < colliders->count; i++)
        if (belongs(world, level, colliders->owners[i]) != !!level->places[colliders->owners[i]])
            sg_bitset_add(&feed->presence, colliders->owners[i]);
    level->rewinds = world->journal.rewinds;
    sg_bitset_clear(&feed->moved);
    sg_bitset_clear(&feed->edited);
}

sg_status sg_follow_level(sg_world *world, sg_level *level, sg_level_change_fn changed,
                          void *user) {
    sg_feed *feed = &level->feed;
    sg_settle(world);
    if (!feed->moved.count && !feed->edited.count && !feed->presence.count &&
        !level->untracked.count && level->rewinds == world->journal.rewinds)
        return SG_OK;
    if (!reserve_slots(world, level))
        return SG_ERROR_MEMORY;
    list_suspects(world, level);
    SG_BITSET_EACH (slot, &feed->presence) {
        if (slot < level->slot_capacity)
            SG_TRY(examine(world, level, slot, changed, user));
        sg_bitset_remove(&feed->presence, slot);
    }
    if (level->bounds_may_shrink) {
        level->bounds = SG_EMPTY_BOX;
        for (uint32_t i = 0; i < level->count; i++)
            sg_box_join(&level->bounds, level->shapes[i].box);
        level->bounds_may_shrink = false;
    }
    return SG_OK;
}
