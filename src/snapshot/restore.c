/* Putting a world back to a snapshot. */
#include "core/motion/group.h"
#include "core/render/render.h"
#include "core/store/changes.h"
#include "snapshot/image.h"

/* Preparing */

static void push_spare(void **list, void *block) {
    if (block) {
        memcpy(block, (void *)list, sizeof *list);
        *list = block;
    }
}

static void *pop_spare(void **list) {
    void *block = *list;
    memcpy((void *)list, block, sizeof *list);
    return block;
}

static void free_spares(sg_world *world, sg_spares *spares) {
    while (spares->matrices)
        sg_free(&world->allocator, pop_spare(&spares->matrices), sizeof(sg_matrix));
    while (spares->callbacks)
        sg_free(&world->allocator, pop_spare(&spares->callbacks), sizeof(sg_callback_origin));
}

static int64_t count_matrices(const sg_world *world) {
    int64_t count = 0;
    for (uint32_t i = 1; i < world->extra_count; i++)
        count += (world->extras[i].post != NULL) + (world->extras[i].takeover != NULL);
    return count;
}

static bool add_spares(sg_world *world, void **list, int64_t count, size_t size) {
    for (; count > 0; count--) {
        void *block = sg_allocate(&world->allocator, size);
        if (!block)
            return false;
        push_spare(list, block);
    }
    return true;
}

/* Only these arrays ever shrink, so the others still have room for the image's items. */
static bool reserve_arrays(sg_world *world, const sg_world *image) {
    sg_allocator *allocator = &world->allocator;
    if (image->props.count > world->props.capacity) {
        if (!SG_RESIZE(allocator, world->props.local, image->props.count) ||
            !SG_RESIZE(allocator, world->props.slot, image->props.count))
            return false;
        world->props.capacity = image->props.count;
    }
    return (image->rows.end <= world->rows.capacity ||
            sg_reserve_rows(world, (image->rows.end - world->rows.end) / SG_ROW_GAP + 1)) &&
           (image->names.bucket_count <= world->names.bucket_count ||
            SG_RESIZE(allocator, world->names.buckets, image->names.bucket_count));
}

sg_status sg_prepare_restore(sg_world *world, const sg_snapshot *snapshot, sg_spares *spares) {
    const sg_world *image = &snapshot->image;
    *spares = (sg_spares){0};
    SG_TRY(sg_check_writable(world));
    if (!snapshot->filled || snapshot->tether.world != world ||
        image->slot_count > world->slot_count)
        return SG_ERROR_NOT_FOUND;
    if (reserve_arrays(world, image) &&
        add_spares(world, &spares->matrices, count_matrices(image) - count_matrices(world),
                   sizeof(sg_matrix)) &&
        add_spares(world, &spares->callbacks,
                   (int64_t)image->callbacks.count - world->callbacks.count,
                   sizeof(sg_callback_origin)))
        return SG_OK;
    free_spares(world, spares);
    return SG_ERROR_MEMORY;
}

/* Noting in the journal what differs, before anything changes */

static const sg_node NO_NODE;

static const sg_node *node_in(const sg_world *image, sg_slot slot) {
    return slot < image->slot_count ? &image->nodes[slot] : &NO_NODE;
}

static uint32_t number_in(const sg_snapshot *snapshot, sg_slot slot) {
    return node_in(&snapshot->image, slot)->flags & SG_NODE_LIVE ? snapshot->births[slot].number
                                                                 : 0;
}

/* Whether the restore changes which entity is in the slot, counting none as one. */
static inline bool is_reborn(const sg_world *world, const sg_snapshot *snapshot, sg_slot slot) {
    const sg_node *now = &world->nodes[slot], *then = node_in(&snapshot->image, slot);
    if (now->generation != then->generation || (now->flags ^ then->flags) & SG_NODE_LIVE)
        return true;
    if (!(now->flags & SG_NODE_LIVE))
        return false;
    const sg_birth *birth = &sg_archive_of(world)->births[slot];
    return (birth->generation != now->generation || birth->number != snapshot->births[slot].number);
}

void sg_each_rebirth(const sg_world *world, const sg_snapshot *snapshot, sg_rebirth_fn tell,
                     void *user) {
    for (sg_slot slot = SG_ROOT_SLOT; slot < world->slot_count; slot++)
        if (is_reborn(world, snapshot, slot))
            tell(user, slot, number_in(snapshot, slot));
}

/* A row's global transform, or a prop's only one. NULL if its matrix depends on more than that. */
static const char *plain_pose(const sg_world *world, const sg_node *node) {
    if (node->extra || node->flags & SG_NODE_RAW_ROTATION)
        return NULL;
    if (!(node->flags & SG_NODE_HAS_ROW))
        return (const char *)&world->props.local[node->place];
    return world->rows.flags[node->place] & SG_ROW_INHERITED
               ? NULL
               : (const char *)&world->rows.global[node->place];
}

static bool has_moved(const sg_world *world, const sg_world *image, sg_slot slot) {
    const sg_node *now = &world->nodes[slot], *then = &image->nodes[slot];
    if (world->rows.moved.count > 0 || (now->flags ^ then->flags) & SG_NODE_FACES_NEGATIVE_Z)
        return true; /* with moves that no update has passed on, any row may be out of date */
    const char *a = plain_pose(world, now), *b = plain_pose(image, then);
    return !a || !b || memcmp(a, b, sizeof(sg_transform)) != 0;
}

static void note_rebirth(sg_world *world, sg_slot slot) {
    for (sg_feed *feed = world->journal.feeds; feed; feed = feed->next)
        if (feed->topics.presence)
            sg_bitset_add(&feed->reborn, slot);
    if (slot < world->render.matrix_count)
        memset(world->render.matrices[slot], 0, sizeof(sg_render_matrix));
    for (sg_pool_kind kind = 0; kind < SG_POOL_KINDS; kind++)
        if (sg_record_of(world, kind, slot))
            sg_journal_edited(&world->journal, slot, kind);
}

static void note_entities(sg_world *world, const sg_snapshot *snapshot, sg_rebirth_fn tell,
                          void *user) {
    const sg_world *image = &snapshot->image;
    for (sg_slot slot = SG_ROOT_SLOT + 1; slot < world->slot_count; slot++) {
        uint32_t flags = node_in(image, slot)->flags;
        bool reborn = is_reborn(world, snapshot, slot);
        if (reborn) {
            note_rebirth(world, slot);
            if (tell)
                tell(user, slot, number_in(snapshot, slot));
        }
        if (reborn || (world->nodes[slot].flags ^ flags) & (SG_NODE_IN_SCENE | SG_NODE_ACTIVE))
            sg_journal_presence(&world->journal, slot);
        if (world->journal.topics.moved && flags & SG_NODE_LIVE &&
            (reborn || has_moved(world, image, slot)))
            sg_journal_moved(&world->journal, slot);
    }
}

/* A record that has only moved within its pool does not count as edited. */
static void note_record(sg_world *world, const sg_world *image, sg_pool_kind kind, sg_slot slot) {
    const void *now = sg_record_of(world, kind, slot);
    const void *then = slot < image->slot_count ? sg_record_of(image, kind, slot) : NULL;
    if (!now || !then || memcmp(now, then, world->pools[kind].type->record.size) != 0)
        sg_journal_edited(&world->journal, slot, kind);
}

static void note_records(sg_world *world, const sg_world *image, sg_pool_kind kind) {
    const sg_pool *now = &world->pools[kind], *then = &image->pools[kind];
    for (uint32_t place = 0; place < now->count || place < then->count; place++) {
        bool in_both = place < now->count && place < then->count;
        if (in_both && now->owners[place] == then->owners[place] &&
            memcmp(sg_pool_at(now, place), sg_pool_at(then, place), now->type->record.size) == 0)
            continue;
        if (place < now->count)
            note_record(world, image, kind, now->owners[place]);
        if (place < then->count)
            note_record(world, image, kind, then->owners[place]);
    }
}

/* Restoring */

/* A group that was made after the snapshot loses only the members that the restore removes. */
static void restore_groups(sg_world *world, const sg_snapshot *snapshot) {
    const uint64_t *saved = snapshot->groups;
    SG_EACH_GROUP (group, world) {
        while (saved < snapshot->groups_end && saved[0] > group->serial) /* both are newest first */
            saved += 2 + saved[1];
        bool changed = false;
        if (saved < snapshot->groups_end && saved[0] == group->serial) {
            size_t size = saved[1] * sizeof(sg_entity);
            changed = saved[1] != group->count ||
                      (size > 0 && memcmp(group->members, saved + 2, size) != 0);
            if (changed && size > 0)
                memcpy(group->members, saved + 2, size);
            group->count = (uint32_t)saved[1];
        } else
            for (sg_entity *member = group->members; member < group->members + group->count;
                 member++)
                if (*member && is_reborn(world, snapshot, (sg_slot)*member)) {
                    *member = SG_NO_ENTITY;
                    changed = true;
                }
        if (changed) {
            sg_index_members(group);
            group->edits++;
        }
    }
}

/* Restores each label's list of holders, and adjusts its reference count to match. */
static void restore_holders(sg_world *world, const sg_labels *then) {
    sg_labels *labels = &world->labels;
    for (sg_label label = 1; label < labels->count; label++) {
        sg_label_entry *entry = &labels->entries[label];
        const sg_label_entry *saved = label < then->count ? &then->entries[label] : NULL;
        uint32_t had = entry->holding_count;
        entry->first_holding = saved ? saved->first_holding : 0;
        entry->holding_count = saved ? saved->holding_count : 0;
        entry->references += entry->holding_count - had;
        if (had > 0) { /* which frees it if those were its last */
            entry->references++;
            sg_release_label(world, label);
        }
    }
    labels->holding_count = then->holding_count;
    labels->free_holding = then->free_holding;
}

static void copy_arrays(sg_world *world, const sg_snapshot *snapshot) {
    const sg_world *image = &snapshot->image;
    sg_state_array now[SG_MOST_STATE_ARRAYS], then[SG_MOST_STATE_ARRAYS];
    sg_list_state_arrays(world, 0, now);
    size_t count = sg_list_state_arrays(image, snapshot->history_count, then);
    for (int i = 0; i < SG_STATE_BITSETS; i++) {
        sg_bitset *set = (void *)((char *)world + sg_state_bitsets[i]);
        sg_bitset_clear(set);
        set->count =
            ((const sg_bitset *)(const void *)((const char *)image + sg_state_bitsets[i]))->count;
    }
    for (size_t i = 0; i < count; i++) {
        char *array = sg_state_array_in(world, &now[i]);
        if (then[i].size > 0)
            memcpy(array, sg_state_array_in(image, &then[i]), then[i].size);
        if (now[i].zeroed && now[i].size > then[i].size)
            memset(array + then[i].size, 0, now[i].size - then[i].size);
    }
}

static void copy_counts(sg_world *world, const sg_world *image) {
    world->rows.end = image->rows.end;
    world->rows.edits = image->rows.edits;
    world->props.count = image->props.count;
    world->extra_count = image->extra_count;
    world->free_extra = image->free_extra;
    world->free_slot = image->free_slot;
    world->names.bucket_count = image->names.bucket_count;
    world->names.ring_count = image->names.ring_count;
    world->entity_count = image->entity_count;
    world->detached_count = image->detached_count;
    world->origin_count = image->origin_count;
    world->layout = image->layout;
    world->time = image->time;
    for (sg_pool_kind kind = 0; kind < SG_POOL_KINDS; kind++)
        world->pools[kind].count = image->pools[kind].count;
}

static void *own_copy(void **spares, const void *source, size_t size) {
    return source ? memcpy(pop_spare(spares), source, size) : NULL;
}

/* The slots made after the snapshot go to the end of the free list, in order, so that the same
 * calls give the same ids again. */
static void free_later_slots(sg_world *world, sg_slot first) {
    sg_archive *archive = sg_archive_of(world);
    sg_slot *link = &world->free_slot;
    while (first < world->slot_count && *link)
        link = &world->nodes[*link].next;
    for (sg_slot slot = first; slot < world->slot_count; slot++) {
        world->nodes[slot] = (sg_node){0};
        *link = slot;
        link = &world->nodes[slot].next;
    }
    memset(archive->births + first, 0, (archive->birth_count - first) * sizeof(sg_birth));
}

/* The image was taken just after an update, so every row is clean. Every render matrix is out of
 * date. */
static void refresh_rows(sg_world *world) {
    sg_rows *rows = &world->rows;
    sg_restart_clock(world);
    world->clean_clock = world->clock;
    sg_bitset_clear(&rows->moved);
    sg_bitset_clear(&rows->undrawn);
    sg_bitset_clear(&world->render.undrawn_props);
    if (world->render.matrices)
        sg_mark_all_undrawn(world);
}

void sg_restore(sg_world *world, const sg_snapshot *snapshot, sg_spares *spares, sg_rebirth_fn tell,
                void *user) {
    const sg_world *image = &snapshot->image;
    note_entities(world, snapshot, tell, user);
    for (sg_pool_kind kind = 0; kind < SG_POOL_KINDS; kind++)
        if (world->journal.topics.pools >> kind & 1)
            note_records(world, image, kind);
    world->journal.rewinds++;
    restore_groups(world, snapshot);

    sg_retain_references(world, image);
    sg_release_references(world, world);
    for (sg_extra *extra = world->extras + 1; extra < world->extras + world->extra_count; extra++) {
        push_spare(&spares->callbacks, extra->callback);
        push_spare(&spares->matrices, extra->post);
        push_spare(&spares->matrices, extra->takeover);
    }
    copy_arrays(world, snapshot);
    copy_counts(world, image);
    for (sg_extra *extra = world->extras + 1; extra < world->extras + world->extra_count; extra++) {
        extra->callback = own_copy(&spares->callbacks, extra->callback, sizeof *extra->callback);
        extra->post = own_copy(&spares->matrices, extra->post, sizeof *extra->post);
        extra->takeover = own_copy(&spares->matrices, extra->takeover, sizeof *extra->takeover);
    }
    free_spares(world, spares);
    restore_holders(world, &image->labels);
    memcpy(sg_archive_of(world)->births, snapshot->births, image->slot_count * sizeof(sg_birth));
    free_later_slots(world, image->slot_count);
    refresh_rows(world);
}
