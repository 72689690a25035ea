#include "core/watch/watcher.h"

#include "core/store/world.h"

/* The records whose edits count as `changed`. */
enum {
    WATCHED_POOLS = 1 << SG_POOL_COLLIDER | 1 << SG_POOL_TRIGGER | 1 << SG_POOL_MESH |
                    1 << SG_POOL_LIGHT | 1 << SG_POOL_CAMERA
};

/* A sighting is 0 for nothing, or 1 + an entity's generation, with this bit if it is disabled. */
enum { DISABLED = 1 << 30 };

struct sg_watcher {
    sg_tether tether;
    sg_allocator allocator;
    sg_watch_filter filter;
    sg_feed feed;
    sg_feed filter_feed; /* entities for which the filter's answer may have changed */
    uint32_t rewinds;    /* the journal's count, at the last poll */

    uint32_t *seen;    /* by slot: the sighting at the last poll */
    sg_bitset members; /* the slots in which something was seen */
    uint32_t seen_capacity;

    /* The last poll's results. `ids` holds all four lists. */
    sg_entity *ids;
    size_t id_capacity;
    sg_changes changes;
    const sg_entity *changed;
    size_t changed_count;
    bool saw_restore;
};

/* What a poll would see in the slot now. */
static uint32_t sight(const sg_watcher *watcher, const sg_world *world, sg_slot slot) {
    if (slot <= SG_ROOT_SLOT || !sg_node_has(world, slot, SG_NODE_IN_SCENE) ||
        !sg_watch_filter_passes(world, &watcher->filter, slot))
        return 0;
    return (world->nodes[slot].generation + 1) |
           (sg_node_has(world, slot, SG_NODE_ACTIVE) ? 0 : DISABLED);
}

static sg_entity id_from(sg_slot slot, uint32_t sighting) {
    return (sg_entity)((sighting & ~DISABLED) - 1) << 32 | slot;
}

static void remember(sg_watcher *watcher, sg_slot slot, uint32_t sighting) {
    watcher->seen[slot] = sighting;
    if (sighting)
        sg_bitset_add(&watcher->members, slot);
    else
        sg_bitset_remove(&watcher->members, slot);
}

static bool reserve_seen(sg_watcher *watcher, const sg_world *world) {
    uint32_t had = watcher->seen_capacity;
    if (had >= world->slot_count)
        return true;
    if (!sg_bitset_reserve(&watcher->allocator, &watcher->members, world->slot_capacity) ||
        !SG_RESIZE(&watcher->allocator, watcher->seen, world->slot_capacity))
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

static bool copy_filter(sg_watcher *watcher, sg_world *world, const sg_watch_filter *filter) {
    sg_label *tags = NULL;
    if (!SG_RESIZE(&watcher->allocator, tags, filter->tag_count))
        return false;
    for (size_t i = 0; i < filter->tag_count; i++)
        tags[i] = filter->tags[i];
    watcher->filter = *filter;
    watcher->filter.tags = tags;
    sg_retain_watch_filter(world, filter);
    return true;
}

static bool open_feeds(sg_watcher *watcher, sg_world *world) {
    const sg_feed_topics filter_topics = {.pools = sg_watch_filter_topics(&watcher->filter)};
    return sg_open_feed(world, &watcher->feed, (sg_feed_topics){true, true, WATCHED_POOLS}) &&
           (!filter_topics.pools || sg_open_feed(world, &watcher->filter_feed, filter_topics));
}

sg_status sg_watch(sg_world *world, const sg_watch_filter *filter, sg_watcher **watcher) {
    *watcher = NULL;
    /* Moves made before this must not reach the new feed. */
    SG_TRY(sg_update(world));
    sg_allocator allocator = sg_get_allocator(world);
    sg_watcher *made = sg_allocate(&allocator, sizeof *made);
    if (!made)
        return SG_ERROR_MEMORY;
    *made = (sg_watcher){.allocator = allocator, .rewinds = world->journal.rewinds};
    sg_tie(&made->tether, world, &world->watchers);
    if (!copy_filter(made, world, filter) || !reserve_seen(made, world) ||
        !open_feeds(made, world)) {
        sg_watcher_free(made);
        return SG_ERROR_MEMORY;
    }
    for (sg_slot slot = 0; slot < world->slot_count; slot++)
        remember(made, slot, sight(made, world, slot));
    *watcher = made;
    return SG_OK;
}

sg_status sg_watcher_create(sg_world *world, sg_watcher **watcher) {
    return sg_watch(world, &(sg_watch_filter){0}, watcher);
}

sg_status sg_watcher_create_filtered(sg_world *world, const sg_filter *filter,
                                     sg_watcher **watcher) {
    *watcher = NULL;
    SG_TRY(sg_check_writable(world));
    if (!filter)
        return sg_watcher_create(world, watcher);
    sg_label tag = filter->tag ? sg_make_tag(world, filter->tag, filter->tag_length) : SG_NO_LABEL;
    sg_watch_filter labels = {.tags = &tag, .tag_count = filter->tag != NULL};
    if (filter->class_name)
        labels.class_name = sg_make_tag(world, filter->class_name, filter->class_name_length);
    sg_status status = (filter->tag && !tag) || (filter->class_name && !labels.class_name)
                           ? SG_ERROR_MEMORY
                           : sg_watch(world, &labels, watcher);
    sg_release_watch_filter(world, &labels);
    return status;
}

void sg_watcher_free(sg_watcher *watcher) {
    if (!watcher)
        return;
    sg_world *world = watcher->tether.world;
    if (world) {
        sg_close_feed(world, &watcher->feed);
        sg_close_feed(world, &watcher->filter_feed);
        sg_release_watch_filter(world, &watcher->filter);
    }
    sg_cut(&watcher->tether);
    sg_allocator allocator = watcher->allocator;
    SG_RESIZE(&allocator, watcher->filter.tags, 0);
    SG_RESIZE(&allocator, watcher->seen, 0);
    SG_RESIZE(&allocator, watcher->ids, 0);
    sg_bitset_free(&allocator, &watcher->members);
    sg_free(&allocator, watcher, sizeof *watcher);
}

static void recheck(sg_watcher *watcher, const sg_world *world, sg_slot slot) {
    if (watcher->seen[slot] != sight(watcher, world, slot))
        sg_bitset_add(&watcher->feed.presence, slot);
}

/* Adds to `presence` the entities that have gained or lost what the filter asks for. */
static void follow_filter(sg_watcher *watcher, const sg_world *world) {
    bool reads_labels = watcher->filter_feed.topics.pools != 0;
    if (reads_labels) {
        SG_BITSET_EACH (slot, &watcher->filter_feed.edited)
            recheck(watcher, world, slot);
        sg_bitset_clear(&watcher->filter_feed.edited);
    }
    /* Adding or removing a transform is journalled as a move. */
    if (watcher->filter.needs_transform)
        SG_BITSET_EACH (slot, &watcher->feed.moved)
            recheck(watcher, world, slot);
    /* A restore journals no change of either kind. */
    if (watcher->rewinds != world->journal.rewinds &&
        (reads_labels || watcher->filter.needs_transform))
        for (sg_slot slot = 0; slot < world->slot_count; slot++)
            recheck(watcher, world, slot);
}

/* `ids` has room for two for each slot in `presence`. */
static void drain_presence(sg_watcher *watcher, const sg_world *world, sg_entity *ids) {
    sg_feed *feed = &watcher->feed;
    sg_changes *changes = &watcher->changes;
    sg_entity *entered = ids, *left = ids + feed->presence.count;
    *changes = (sg_changes){.entered = entered, .left = left};
    SG_BITSET_EACH (slot, &feed->presence) {
        uint32_t before = watcher->seen[slot], now = sight(watcher, world, slot);
        remember(watcher, slot, now);
        if (!sg_bitset_remove(&feed->reborn, slot) && ((before ^ now) & ~DISABLED) == 0) {
            if (before != now)
                sg_bitset_add(&feed->edited, slot);
            continue;
        }
        if (before)
            left[changes->left_count++] = id_from(slot, before);
        if (now) {
            entered[changes->entered_count++] = id_from(slot, now);
            sg_bitset_add(&feed->moved, slot);
            sg_bitset_remove(&feed->edited, slot);
        }
    }
    sg_bitset_clear(&feed->presence);
}

/* Empties the set, and lists the watched entities that were in it. It takes 64 slots at a time, so
 * those that the filter leaves out cost next to nothing. */
static size_t drain_members(const sg_watcher *watcher, sg_bitset *set, sg_entity *ids) {
    size_t count = 0;
    for (sg_slot slot = sg_bitset_next(set, 0); slot < watcher->seen_capacity;
         slot = sg_bitset_next(set, (slot | 63) + 1)) {
        uint32_t word = slot / 64;
        for (uint64_t bits = set->levels[0][word] & watcher->members.levels[0][word]; bits;
             bits &= bits - 1) {
            sg_slot member = 64 * word + (uint32_t)__builtin_ctzll(bits);
            ids[count++] = id_from(member, watcher->seen[member]);
        }
    }
    sg_bitset_clear(set);
    return count;
}

sg_status sg_watcher_poll(sg_watcher *watcher, sg_changes *changes) {
    sg_world *world = watcher->tether.world;
    sg_feed *feed = &watcher->feed;
    *changes = (sg_changes){0};
    watcher->changed_count = 0;
    watcher->saw_restore = false;
    SG_TRY(sg_update(world));
    if (!reserve_seen(watcher, world))
        return SG_ERROR_MEMORY;
    follow_filter(watcher, world);
    size_t presence = feed->presence.count;
    if (!reserve_ids(watcher, 3 * presence + feed->moved.count + feed->edited.count))
        return SG_ERROR_MEMORY;

    drain_presence(watcher, world, watcher->ids);
    sg_entity *moved = watcher->ids + 2 * presence;
    watcher->changes.moved = moved;
    watcher->changes.moved_count = drain_members(watcher, &feed->moved, moved);
    sg_entity *changed = moved + watcher->changes.moved_count;
    watcher->changed = changed;
    watcher->changed_count = drain_members(watcher, &feed->edited, changed);
    watcher->saw_restore = watcher->rewinds != world->journal.rewinds;
    watcher->rewinds = world->journal.rewinds;
    *changes = watcher->changes;
    return SG_OK;
}

const sg_entity *sg_watcher_changed(const sg_watcher *watcher, size_t *count) {
    *count = watcher->changed_count;
    return *count > 0 ? watcher->changed : NULL;
}

bool sg_watcher_saw_restore(const sg_watcher *watcher) {
    return watcher->saw_restore;
}

void sg_watcher_undo_poll(sg_watcher *watcher) {
    const sg_changes *last = &watcher->changes;
    sg_feed *feed = &watcher->feed;
    if (!watcher->tether.world)
        return;
    watcher->rewinds -= watcher->saw_restore;
    for (size_t i = 0; i < last->moved_count; i++)
        sg_bitset_add(&feed->moved, (sg_slot)last->moved[i]);
    for (size_t i = 0; i < watcher->changed_count; i++)
        sg_bitset_add(&feed->edited, (sg_slot)watcher->changed[i]);
    for (size_t i = 0; i < last->entered_count; i++) {
        remember(watcher, (sg_slot)last->entered[i], 0);
        sg_bitset_add(&feed->presence, (sg_slot)last->entered[i]);
    }
    for (size_t i = 0; i < last->left_count; i++) {
        sg_slot slot = (sg_slot)last->left[i];
        if (sight(watcher, watcher->tether.world, slot))
            sg_bitset_add(&feed->reborn, slot);
        remember(watcher, slot, (uint32_t)(last->left[i] >> 32) + 1);
        sg_bitset_add(&feed->presence, slot);
        /* The poll dropped any move or edit of it, which matters if it is back by the next. */
        sg_bitset_add(&feed->moved, slot);
        sg_bitset_add(&feed->edited, slot);
    }
}
