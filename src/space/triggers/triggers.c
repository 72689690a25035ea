/* Updating the overlaps. The colliders that may have changed are marked dirty, a search around each
 * finds its pairs, and those are merged into the record. */
#include "core/graph/links.h"
#include "space/colliders/collider.h"
#include "space/queries/query.h"
#include "space/triggers/service.h"
#include "space/triggers/trails.h"

static void release_triggers(sg_world *world, void *service) {
    sg_triggers *triggers = service;
    sg_close_feed(world, &triggers->feed);
    SG_RESIZE(&world->allocator, triggers->found, 0);
    SG_RESIZE(&world->allocator, triggers->events, 0);
    SG_RESIZE(&world->allocator, triggers->by_other, 0);
}

static sg_triggers *open_triggers(sg_world *world) {
    sg_triggers *triggers =
        sg_open_service(world, SG_SERVICE_TRIGGERS, sizeof *triggers, release_triggers);
    if (!triggers)
        return NULL;
    uint32_t edits = sg_collider_index.edits | 1U << SG_POOL_OVERLAPS | 1U << SG_POOL_TRAIL |
                     1U << SG_TOPIC_LINEAGE;
    if (sg_open_feed(world, &triggers->feed, (sg_feed_topics){true, true, edits}))
        return triggers;
    sg_close_service(world, SG_SERVICE_TRIGGERS);
    return NULL;
}

typedef struct update {
    sg_world *world;
    sg_triggers *triggers;
    const sg_index *index;
    bool all;     /* every trigger is searched; otherwise each dirty collider is */
    sg_slot slot; /* the one being searched around */
    sg_resolved_filter resolved;
    uint32_t meeting_count; /* of the pairs found, those that meet now */
    bool refused, has_crossings;
} update;

/* Adds to the feed's `moved`, which is the dirty set, all whose overlaps may have changed. A new
 * label or parent can change what a filter says of a whole subtree. Returns false if searching
 * around every trigger is cheaper. */
static bool mark_dirty(const update *run) {
    enum { STEPS_PER_SEARCH = 32 };
    const sg_world *world = run->world;
    sg_feed *feed = &run->triggers->feed;
    uint32_t overlap_count = 0;
    sg_overlaps(world, &overlap_count);
    int64_t searches = (int64_t)world->pools[SG_POOL_TRIGGER].count + overlap_count / 4;
    int64_t steps = searches * STEPS_PER_SEARCH + feed->edited.count;
    SG_BITSET_EACH (top, &feed->edited) {
        sg_bitset_add(&feed->moved, top);
        if (sg_simulates(world, top))
            SG_EACH_IN_SUBTREE (slot, world, top) {
                if (--steps < 0)
                    return false;
                sg_bitset_add(&feed->moved, slot);
            }
    }
    SG_BITSET_EACH (slot, &feed->presence)
        sg_bitset_add(&feed->moved, slot);
    sg_spread_to_skins(run->index, &feed->moved);
    SG_BITSET_EACH (slot, &feed->moved)
        if (sg_collider_of(world, slot) && --searches < 0)
            return false;
    return true;
}

static bool is_dirty(const update *run, sg_entity entity) {
    return run->all || !sg_is_valid(run->world, entity) ||
           sg_bitset_has(&run->triggers->feed.moved, (sg_slot)entity);
}

static void add_pair(update *run, sg_slot trigger, sg_slot other) {
    sg_triggers *triggers = run->triggers;
    if (triggers->found_count == triggers->found_capacity) {
        uint32_t capacity = triggers->found_capacity ? 2 * triggers->found_capacity : 16;
        run->refused = run->refused || capacity > SG_MAX_ENTITIES ||
                       !SG_RESIZE(&run->world->allocator, triggers->found, capacity);
        if (run->refused)
            return;
        triggers->found_capacity = capacity;
    }
    triggers->found[triggers->found_count++] =
        (sg_pair){sg_id_of(run->world, trigger), sg_id_of(run->world, other)};
}

static bool notices(void *user, sg_slot other, bool is_trigger) {
    const update *run = user;
    return sg_passes(run->world, &run->resolved, other, is_trigger);
}

static void add_noticed(void *user, sg_slot other) {
    add_pair(user, ((update *)user)->slot, other);
}

/* A trigger that is dirty finds its own pairs. */
static bool is_noticed_by(void *user, sg_slot other, bool is_trigger) {
    const update *run = user;
    if (!is_trigger || sg_bitset_has(&run->triggers->feed.moved, other))
        return false;
    sg_resolved_filter resolved = sg_resolve_trigger_filter(run->world, other);
    return sg_passes(run->world, &resolved, run->slot,
                     sg_collider_of(run->world, run->slot)->trigger);
}

static void add_noticer(void *user, sg_slot other) {
    add_pair(user, other, ((update *)user)->slot);
}

static sg_status search_around(update *run, sg_slot slot) {
    const sg_collider_record *collider = sg_collider_of(run->world, slot);
    run->slot = slot;
    if (collider && collider->trigger) {
        run->resolved = sg_resolve_trigger_filter(run->world, slot);
        SG_TRY(sg_find_meetings(run->world, run->index, slot,
                                &(sg_meetings){notices, add_noticed, run}));
    }
    if (collider && !run->all)
        SG_TRY(sg_find_meetings(run->world, run->index, slot,
                                &(sg_meetings){is_noticed_by, add_noticer, run}));
    return run->refused ? SG_ERROR_MEMORY : SG_OK;
}

/* A crossing counts as an overlap for this one update. It is not added if the two still meet, or
 * if they began the move in an overlap, which has then simply ended. */
static void add_crossing(void *user, sg_slot trigger, sg_slot other) {
    update *run = user;
    sg_pair pair = {sg_id_of(run->world, trigger), sg_id_of(run->world, other)};
    uint32_t count = 0, place = sg_seek_overlap(run->world, pair.first, pair.second);
    const sg_overlap *overlaps = sg_overlaps(run->world, &count);
    if ((place < count && overlaps[place].trigger == pair.first &&
         overlaps[place].other == pair.second && !overlaps[place].ended) ||
        sg_has_pair(run->triggers->found, run->meeting_count, pair))
        return;
    add_pair(run, trigger, other);
    run->has_crossings = true;
}

static sg_status find_pairs(update *run) {
    const sg_pool *pool = &run->world->pools[SG_POOL_TRIGGER];
    run->triggers->found_count = 0;
    for (uint32_t place = 0; run->all && place < pool->count; place++)
        SG_TRY(search_around(run, pool->owners[place]));
    if (!run->all)
        SG_BITSET_EACH (slot, &run->triggers->feed.moved)
            SG_TRY(search_around(run, slot));
    sg_sort_pairs(run->triggers->found, run->triggers->found_count);
    run->meeting_count = run->triggers->found_count;
    SG_TRY(sg_find_crossings(run->world, run->index, add_crossing, run));
    if (run->has_crossings)
        sg_sort_pairs(run->triggers->found, run->triggers->found_count);
    return run->refused ? SG_ERROR_MEMORY : SG_OK;
}

/* Where a merge writes. With no arrays it only counts. */
typedef struct merged {
    sg_overlap *overlaps;
    sg_overlap_event *ends, *begins;
    uint32_t count, end_count, begin_count;
} merged;

/* Settles one pair. `old` is NULL if it was not overlapping. */
static void settle(merged *into, sg_pair pair, const sg_overlap *old, bool overlapping) {
    bool ends = old && (old->broken || !overlapping), begins = overlapping && (!old || ends);
    if (into->overlaps) {
        sg_overlap *kept = &into->overlaps[into->count];
        if (old && !begins)
            memcpy(kept, old, sizeof *kept);
        kept->trigger = pair.first;
        kept->other = pair.second;
        kept->ended = !overlapping;
        if (ends)
            into->ends[into->end_count] = (sg_overlap_event){pair.first, pair.second, false};
        if (begins)
            into->begins[into->begin_count] = (sg_overlap_event){pair.first, pair.second, true};
    }
    into->count++;
    into->end_count += ends;
    into->begin_count += begins;
}

static void merge(const update *run, merged *into) {
    uint32_t count = 0, next = 0;
    const sg_overlap *overlaps = sg_overlaps(run->world, &count);
    const sg_pair *found = run->triggers->found;
    uint32_t found_count = run->triggers->found_count;
    for (uint32_t place = 0; place < count; place++) {
        const sg_overlap *old = &overlaps[place];
        sg_pair pair = {old->trigger, old->other};
        if (old->ended)
            continue;
        while (next < found_count && sg_pair_precedes(found[next], pair))
            settle(into, found[next++], NULL, true);
        bool again = next < found_count && !sg_pair_precedes(pair, found[next]);
        next += again;
        settle(into, pair, old,
               again || !(is_dirty(run, old->trigger) || is_dirty(run, old->other)));
    }
    while (next < found_count)
        settle(into, found[next++], NULL, true);
}

/* Whether the dirty colliders have only moved, and are in just the overlaps that they were in.
 * Finding that out costs the dirty colliders, where a merge costs all the overlaps. */
static bool nothing_differs(const update *run) {
    sg_world *world = run->world;
    const sg_triggers *triggers = run->triggers;
    if (run->all || triggers->has_ended || triggers->feed.presence.count ||
        triggers->feed.edited.count)
        return false;
    uint32_t count = 0, held = 0;
    const sg_overlap *overlaps = sg_overlaps(world, &count);
    for (const sg_pair *pair = triggers->found; held < triggers->found_count; pair++, held++) {
        uint32_t place = sg_seek_overlap(world, pair->first, pair->second);
        if (place == count || overlaps[place].trigger != pair->first ||
            overlaps[place].other != pair->second)
            return false;
    }
    SG_BITSET_EACH (slot, &triggers->feed.moved) {
        if (!sg_collider_of(world, slot))
            continue;
        sg_entity id = sg_id_of(world, slot);
        held -= sg_seek_overlap(world, id, UINT64_MAX) - sg_seek_overlap(world, id, SG_NO_ENTITY);
        for (uint32_t place = 0; (place = sg_seek_overlap_with(world, id, place)) < count; place++)
            held -= !is_dirty(run, overlaps[place].trigger);
    }
    return held == 0;
}

static sg_status commit(const update *run) {
    sg_world *world = run->world;
    sg_triggers *triggers = run->triggers;
    merged sizes = {0};
    merge(run, &sizes);
    uint32_t had = 0, events = sizes.end_count + sizes.begin_count;
    sg_overlaps(world, &had);
    if (events == 0 && sizes.count == had)
        return SG_OK;
    if (events > triggers->event_capacity) {
        if (!SG_RESIZE(&world->allocator, triggers->events, sg_grown(events)))
            return SG_ERROR_MEMORY;
        triggers->event_capacity = sg_grown(events);
    }
    sg_block *block = NULL;
    if (!sg_reserve_records(world, &sg_overlaps_pool, 1) ||
        (sizes.count > 0 && !(block = sg_new_block(world, &sg_overlap_items, sizes.count))))
        return SG_ERROR_MEMORY;
    if (block)
        merge(run, &(merged){.overlaps = SG_ITEMS(sg_overlap, block),
                             .ends = triggers->events,
                             .begins = events > 0 ? triggers->events + sizes.end_count : NULL});
    sg_overlaps_record *record = sg_add_record(world, &sg_overlaps_pool, SG_ROOT_SLOT);
    sg_release_block(world, record->overlaps);
    record->overlaps = block;
    triggers->event_count = events;
    triggers->scans = 0;
    SG_RESIZE(&world->allocator, triggers->by_other, 0);
    return SG_OK;
}

sg_status sg_update_overlaps(sg_world *world) {
    SG_TRY(sg_check_writable(world));
    sg_triggers *triggers = (sg_triggers *)world->services[SG_SERVICE_TRIGGERS];
    if (!sg_has_triggers_or_overlaps(world)) {
        sg_close_service(world, SG_SERVICE_TRIGGERS);
        if (world->pools[SG_POOL_TRAIL].count > 0)
            sg_settle(world);
        sg_restart_trails(world);
        return SG_OK;
    }
    if (!triggers && !(triggers = open_triggers(world)))
        return SG_ERROR_MEMORY;
    triggers->event_count = 0;
    if (!sg_current_triggers(world)) {
        triggers->in_step = false;
        SG_RESIZE(&world->allocator, triggers->by_other, 0);
    }
    SG_TRY(sg_start_trails(world));
    sg_index *index = NULL;
    SG_TRY(sg_get_index(world, &sg_collider_index, &index));
    sg_feed *feed = &triggers->feed;
    if (triggers->in_step && !triggers->has_ended && index &&
        !(feed->moved.count || feed->presence.count || feed->edited.count))
        return SG_OK;

    update run = {world, triggers, index, .all = true};
    run.all = !triggers->in_step || !index || !mark_dirty(&run);
    SG_TRY(find_pairs(&run));
    if (!nothing_differs(&run))
        SG_TRY(commit(&run));
    sg_bitset_clear(&feed->moved);
    sg_bitset_clear(&feed->presence);
    sg_bitset_clear(&feed->edited);
    /* A crossing must be looked at again even if nothing moves, so that it ends. */
    for (uint32_t i = 0; run.has_crossings && i < triggers->found_count; i++)
        sg_bitset_add(&feed->moved, (sg_slot)triggers->found[i].second);
    sg_restart_trails(world);
    triggers->in_step = true;
    triggers->has_ended = triggers->event_count > 0;
    triggers->rewinds = world->journal.rewinds;
    return SG_OK;
}
