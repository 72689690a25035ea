/* Taking a snapshot. restore.c puts one back. */
#include "core/motion/group.h"
#include "snapshot/image.h"

static void release_contents(sg_snapshot *snapshot) {
    sg_world *world = snapshot->tether.world;
    const sg_labels *labels = &snapshot->image.labels;
    if (!snapshot->filled)
        return;
    sg_release_references(world, &snapshot->image);
    for (sg_label label = 1; label < labels->count; label++)
        if (labels->entries[label].holding_count > 0)
            sg_release_label(world, label);
    snapshot->filled = false;
}

void sg_clear_snapshot(sg_snapshot *snapshot) {
    if (!snapshot->tether.world)
        return;
    release_contents(snapshot);
    sg_cut(&snapshot->tether);
    SG_RESIZE(&snapshot->allocator, snapshot->bytes, 0);
    SG_RESIZE(&snapshot->allocator, snapshot->larger, 0);
    snapshot->capacity = 0;
}

/* Births */

static void release_archive(sg_world *world, void *service) {
    sg_archive *archive = service;
    while (archive->snapshots)
        sg_clear_snapshot((sg_snapshot *)archive->snapshots);
    SG_RESIZE(&world->allocator, archive->births, 0);
}

static sg_archive *reserve_archive(sg_world *world) {
    sg_archive *archive =
        sg_open_service(world, SG_SERVICE_ARCHIVE, sizeof *archive, release_archive);
    if (!archive)
        return NULL;
    if (archive->birth_count < world->slot_count) {
        if (!SG_RESIZE(&world->allocator, archive->births, world->slot_capacity))
            return NULL;
        memset(archive->births + archive->birth_count, 0,
               (world->slot_capacity - archive->birth_count) * sizeof(sg_birth));
        archive->birth_count = world->slot_capacity;
    }
    return archive;
}

uint32_t sg_birth_number(const sg_world *world, sg_entity entity) {
    const sg_archive *archive = sg_archive_of(world);
    sg_slot slot = (sg_slot)entity;
    return archive && slot < archive->birth_count &&
                   archive->births[slot].generation == entity >> 32
               ? archive->births[slot].number
               : 0;
}

/* Also finds how many slots have recorded poses. */
static sg_status number_newborns(sg_world *world, sg_birth_fn note_birth, void *user,
                                 size_t *history_count) {
    sg_archive *archive = sg_archive_of(world);
    *history_count = 0;
    for (sg_slot slot = SG_ROOT_SLOT; slot < world->slot_count; slot++) {
        const sg_node *node = &world->nodes[slot];
        sg_birth *birth = &archive->births[slot];
        if (!(node->flags & SG_NODE_LIVE))
            continue;
        if (!(node->flags & SG_NODE_UNBLENDED))
            *history_count = (size_t)slot + 1;
        if (birth->number && birth->generation == node->generation)
            continue;
        if (archive->last_number == UINT32_MAX)
            return SG_ERROR_LIMIT;
        if (!note_birth(user, sg_id_of(world, slot), ++archive->last_number))
            return SG_ERROR_MEMORY;
        *birth = (sg_birth){node->generation, archive->last_number};
    }
    return SG_OK;
}

/* Copying. With no `bytes`, it only adds up the room that it needs. */

typedef struct writer {
    char *bytes;
    size_t size;
} writer;

static void *put(writer *out, const void *source, size_t size) {
    char *copy = out->bytes ? out->bytes + out->size : NULL;
    if (copy && size > 0)
        memcpy(copy, source, size);
    out->size += (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
    return copy;
}

static void put_extras(writer *out, const sg_world *world, sg_extra *copies) {
    for (uint32_t i = 1; i < world->extra_count; i++) {
        sg_extra extra = world->extras[i];
        if (extra.callback)
            extra.callback = put(out, extra.callback, sizeof *extra.callback);
        if (extra.post)
            extra.post = put(out, extra.post, sizeof *extra.post);
        if (extra.takeover)
            extra.takeover = put(out, extra.takeover, sizeof *extra.takeover);
        if (copies)
            copies[i] = extra;
    }
}

static void put_world(writer *out, const sg_world *world, sg_snapshot *made, size_t history_count) {
    sg_state_array parts[SG_MOST_STATE_ARRAYS];
    size_t count = sg_list_state_arrays(world, history_count, parts);
    made->image = *world;
    made->history_count = history_count;
    for (const sg_state_array *part = parts; part < parts + count; part++) {
        const char *array = sg_state_array_in(world, part);
        void *copy = array ? put(out, array, part->size) : NULL;
        memcpy((char *)&made->image + part->pointer, (void *)&copy, sizeof copy);
    }
    put_extras(out, world, made->image.extras);
    made->image.labels.entries =
        put(out, world->labels.entries, world->labels.count * sizeof(sg_label_entry));
    made->births = put(out, sg_archive_of(world)->births, world->slot_count * sizeof(sg_birth));
    made->groups = put(out, NULL, 0);
    SG_EACH_GROUP (group, world) {
        put(out, (const uint64_t[]){group->serial, group->count}, 2 * sizeof(uint64_t));
        put(out, group->members, group->count * sizeof(sg_entity));
    }
    made->groups_end = put(out, NULL, 0);
}

sg_status sg_prepare_snapshot(sg_world *world, sg_snapshot *snapshot, sg_birth_fn note_birth,
                              void *user) {
    sg_archive *archive = reserve_archive(world);
    if (!archive)
        return SG_ERROR_MEMORY;
    if (!snapshot->tether.world) {
        snapshot->allocator = sg_get_allocator(world);
        sg_tie(&snapshot->tether, world, &archive->snapshots);
    }
    SG_TRY(number_newborns(world, note_birth, user, &snapshot->next_history_count));
    writer counter = {NULL, 0};
    sg_snapshot unused;
    put_world(&counter, world, &unused, snapshot->next_history_count);
    snapshot->larger_capacity =
        counter.size > snapshot->capacity ? counter.size + counter.size / 8 : 0;
    return SG_RESIZE(&snapshot->allocator, snapshot->larger, snapshot->larger_capacity)
               ? SG_OK
               : SG_ERROR_MEMORY;
}

void sg_fill_snapshot(sg_world *world, sg_snapshot *snapshot) {
    release_contents(snapshot);
    if (snapshot->larger) {
        SG_RESIZE(&snapshot->allocator, snapshot->bytes, 0);
        snapshot->bytes = snapshot->larger;
        snapshot->capacity = snapshot->larger_capacity;
        snapshot->larger = NULL;
    }
    put_world(&(writer){snapshot->bytes, 0}, world, snapshot, snapshot->next_history_count);
    sg_retain_references(world, &snapshot->image);
    /* Retains only the labels that entities hold. Otherwise a label that only an older snapshot
     * refers to would be passed on around a ring of snapshots for ever. */
    for (sg_label label = 1; label < world->labels.count; label++)
        if (world->labels.entries[label].holding_count > 0)
            sg_retain_label(world, label);
    snapshot->filled = true;
}
