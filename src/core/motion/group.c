#include "core/motion/group.h"

sg_status sg_group_create(sg_world *world, sg_group **group) {
    *group = NULL;
    if (!world)
        return SG_ERROR_CLOSED;
    sg_allocator allocator = sg_get_allocator(world);
    *group = sg_allocate(&allocator, sizeof **group);
    if (!*group)
        return SG_ERROR_MEMORY;
    **group = (sg_group){.serial = sg_next_serial(world), .allocator = allocator};
    sg_tie(&(*group)->tether, world, &world->groups);
    return SG_OK;
}

void sg_group_free(sg_group *group) {
    if (!group)
        return;
    if (group->index)
        group->free_index(group);
    sg_cut(&group->tether);
    sg_allocator allocator = group->allocator;
    SG_RESIZE(&allocator, group->members, 0);
    SG_RESIZE(&allocator, group->places, 0);
    sg_resize_array(&allocator, &group->scratch, 0, 1);
    sg_free(&allocator, group, sizeof *group);
}

/* The entry that holds the entity's place, or the empty one that would. */
static uint32_t *find_entry(const sg_group *group, sg_entity entity) {
    uint32_t at = (uint32_t)((entity ^ entity >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    for (;; at++) {
        uint32_t *entry = &group->places[at & group->place_mask];
        if (!*entry || group->members[*entry - 1] == entity)
            return entry;
    }
}

void sg_index_members(sg_group *group) {
    memset(group->places, 0, ((size_t)group->place_mask + 1) * sizeof *group->places);
    for (uint32_t place = 0; place < group->count; place++)
        if (group->members[place])
            *find_entry(group, group->members[place]) = place + 1;
}

static bool grow(sg_group *group) {
    uint32_t capacity = group->capacity ? 2 * group->capacity : 8;
    if (capacity > SG_MAX_ENTITIES || !SG_RESIZE(&group->allocator, group->members, capacity) ||
        !SG_RESIZE(&group->allocator, group->places, (size_t)2 * capacity))
        return false;
    group->capacity = capacity;
    group->place_mask = 2 * capacity - 1;
    sg_index_members(group);
    return true;
}

uint32_t sg_group_find(const sg_group *group, sg_entity entity) {
    return group->count > 0 ? *find_entry(group, entity) : 0;
}

bool sg_group_contains(const sg_group *group, sg_entity entity) {
    return sg_is_valid(group->tether.world, entity) && sg_group_find(group, entity);
}

size_t sg_group_places(const sg_group *group) {
    return group->tether.world ? group->count : 0;
}

sg_entity sg_group_at(const sg_group *group, size_t place) {
    return place < group->count && sg_is_valid(group->tether.world, group->members[place])
               ? group->members[place]
               : SG_NO_ENTITY;
}

sg_status sg_group_add_gap(sg_group *group) {
    SG_TRY(sg_check_writable(group->tether.world));
    if (group->count == group->capacity && !grow(group))
        return SG_ERROR_MEMORY;
    group->members[group->count++] = SG_NO_ENTITY;
    group->edits++;
    return SG_OK;
}

sg_status sg_group_add(sg_group *group, sg_entity entity, bool *changed) {
    const sg_world *world = group->tether.world;
    SG_TRY(sg_check_editable(world, sg_slot_of(world, entity)));
    bool is_new = !sg_group_contains(group, entity);
    if (is_new) {
        if (group->count == group->capacity && !grow(group))
            return SG_ERROR_MEMORY;
        group->members[group->count++] = entity;
        *find_entry(group, entity) = group->count;
        group->edits++;
    }
    if (changed)
        *changed = is_new;
    return SG_OK;
}

sg_status sg_group_remove(sg_group *group, sg_entity entity, bool *changed) {
    SG_TRY(sg_check_writable(group->tether.world));
    bool was_member = sg_group_contains(group, entity);
    if (was_member) {
        group->members[*find_entry(group, entity) - 1] = SG_NO_ENTITY;
        group->edits++;
    }
    if (changed)
        *changed = was_member;
    return SG_OK;
}

sg_status sg_group_compact(sg_group *group) {
    const sg_world *world = group->tether.world;
    SG_TRY(sg_check_writable(world));
    uint32_t count = group->count;
    group->count = 0;
    for (uint32_t place = 0; place < count; place++)
        if (sg_is_valid(world, group->members[place]))
            group->members[group->count++] = group->members[place];
    if (group->count < count) {
        sg_index_members(group);
        group->edits++;
    }
    return SG_OK;
}

void *sg_group_scratch(sg_group *group, size_t size) {
    if (size >= group->scratch_size) {
        size_t roomy = size + size / 4 + 1;
        if (!sg_resize_array(&group->allocator, &group->scratch, roomy, 1))
            return NULL;
        group->scratch_size = roomy;
    }
    return group->scratch;
}
