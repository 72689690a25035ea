#include "core/watch/watcher.h"

#include "core/store/world.h"

struct sg_watcher {
    sg_tether tether;
    sg_allocator allocator;
    sg_feed feed;
    uint32_t *seen; /* by slot: 1 + the generation of the entity in the scene there, or 0 */
    uint32_t seen_capacity;
    sg_entity *ids; /* the three arrays of `changes` */
    size_t id_capacity;
    sg_changes changes;
};

/* What `seen` would hold for the slot at present. */
static uint32_t occupant(const sg_world *world, sg_slot slot) {
    bool present = slot > SG_ROOT_SLOT && sg_node_has(world, slot, SG_NODE_IN_SCENE);
    return present ? world->nodes[slot].generation + 1 : 0;
}

static sg_entity id_from(sg_slot slot, uint32_t seen) {
    return (sg_entity)(seen - 1) << 32 | slot;
}

static bool reserve_seen(sg_watcher *watcher, const sg_world *world) {
    uint32_t had = watcher->seen_capacity;
    if (had >= world->slot_count)
        return true;
    if (!SG_RESIZE(&watcher->allocator, watcher->seen, world->slot_capacity))
        return false;
    watcher->seen_capacity = world->slot_capacity;
    memset(watcher->seen + had, 0, (world->slot_capacity - had) * sizeof *watcher->seen);
    return true;
}

static bool reserve_ids(sg_watcher *watcher, size_t needed) {
    if (needed < watcher->id_capacity)
        return true;
    size_t capacity = needed + needed / 4 + 8;
    if (!SG_RESIZE(&watcher->allocator, watcher->ids, capacity))
        return false;
    watcher->id_capacity = capacity;
    return true;
}

sg_status sg_watcher_create(sg_world *world, sg_watcher **watcher) {
    *watcher = NULL;
    /* Moves made before this must not reach the new feed. */
    SG_TRY(sg_update(world));
    sg_allocator allocator = sg_get_allocator(world);
    sg_watcher *made = sg_allocate(&allocator, sizeof *made);
    if (!made)
        return SG_ERROR_MEMORY;
    *made = (sg_watcher){.allocator = allocator};
    sg_tie(&made->tether, world, &world->watchers);
    if (!reserve_seen(made, world) ||
        !sg_open_feed(world, &made->feed, (sg_feed_topics){.moved = true, .presence = true})) {
        sg_watcher_free(made);
        return SG_ERROR_MEMORY;
    }
    for (sg_slot slot = 0; slot < world->slot_count; slot++)
        made->seen[slot] = occupant(world, slot);
    *watcher = made;
    return SG_OK;
}

void sg_watcher_free(sg_watcher *watcher) {
    if (!watcher)
        return;
    if (watcher->tether.world)
        sg_close_feed(watcher->tether.world, &watcher->feed);
    sg_cut(&watcher->tether);
    sg_allocator allocator = watcher->allocator;
    SG_RESIZE(&allocator, watcher->seen, 0);
    SG_RESIZE(&allocator, watcher->ids, 0);
    sg_free(&allocator, watcher, sizeof *watcher);
}

/* `ids` has room for two for each slot in `presence`. */
static void drain_presence(sg_watcher *watcher, const sg_world *world, sg_entity *ids) {
    sg_feed *feed = &watcher->feed;
    sg_changes *changes = &watcher->changes;
    sg_entity *entered = ids, *left = ids + feed->presence.count;
    *changes = (sg_changes){.entered = entered, .left = left};
    SG_BITSET_EACH (slot, &feed->presence) {
        uint32_t before = watcher->seen[slot], now = occupant(world, slot);
        if (!sg_bitset_remove(&feed->reborn, slot) && before == now)
            continue;
        watcher->seen[slot] = now;
        if (before)
            left[changes->left_count++] = id_from(slot, before);
        if (now) {
            entered[changes->entered_count++] = id_from(slot, now);
            sg_bitset_add(&feed->moved, slot);
        }
    }
    sg_bitset_clear(&feed->presence);
}

static void drain_moved(sg_watcher *watcher, const sg_world *world, sg_entity *ids) {
    watcher->changes.moved = ids;
    SG_BITSET_EACH (slot, &watcher->feed.moved)
        if (occupant(world, slot))
            ids[watcher->changes.moved_count++] = sg_id_of(world, slot);
    sg_bitset_clear(&watcher->feed.moved);
}

sg_status sg_watcher_poll(sg_watcher *watcher, sg_changes *changes) {
    sg_world *world = watcher->tether.world;
    *changes = (sg_changes){0};
    SG_TRY(sg_update(world));
    size_t presence = watcher->feed.presence.count;
    if (!reserve_seen(watcher, world) ||
        !reserve_ids(watcher, 3 * presence + watcher->feed.moved.count))
        return SG_ERROR_MEMORY;
    drain_presence(watcher, world, watcher->ids);
    drain_moved(watcher, world, watcher->ids + 2 * presence);
    *changes = watcher->changes;
    return SG_OK;
}

void sg_watcher_undo_poll(sg_watcher *watcher) {
    const sg_changes *last = &watcher->changes;
    if (!watcher->tether.world)
        return;
    for (size_t i = 0; i < last->moved_count; i++)
        sg_bitset_add(&watcher->feed.moved, (sg_slot)last->moved[i]);
    for (size_t i = 0; i < last->entered_count; i++) {
        watcher->seen[(sg_slot)last->entered[i]] = 0;
        sg_bitset_add(&watcher->feed.presence, (sg_slot)last->entered[i]);
    }
    for (size_t i = 0; i < last->left_count; i++) {
        if (occupant(watcher->tether.world, (sg_slot)last->left[i]))
            sg_bitset_add(&watcher->feed.reborn, (sg_slot)last->left[i]);
        watcher->seen[(sg_slot)last->left[i]] = (uint32_t)(last->left[i] >> 32) + 1;
        sg_bitset_add(&watcher->feed.presence, (sg_slot)last->left[i]);
        /* The poll dropped any move of it, which matters if it is back by the next. */
        sg_bitset_add(&watcher->feed.moved, (sg_slot)last->left[i]);
    }
}
