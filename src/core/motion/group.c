#include "core/motion/group.h"

#include "core/store/world.h"

void sg_group_init(sg_group *group, const sg_world *world) {
    *group = (sg_group){.allocator = sg_get_allocator(world)};
}

void sg_group_free(sg_group *group) {
    SG_RESIZE(&group->allocator, group->members, 0);
    SG_RESIZE(&group->allocator, group->places, 0);
    sg_resize_array(&group->allocator, &group->scratch, 0, 1);
    *group = (sg_group){.allocator = group->allocator};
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

static void index_members(sg_group *group) {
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
    index_members(group);
    return true;
}

bool sg_group_contains(const sg_group *group, const sg_world *world, sg_entity entity) {
    return group->count > 0 && sg_is_valid(world, entity) && *find_entry(group, entity);
}

sg_status sg_group_add(sg_group *group, const sg_world *world, sg_entity entity, bool *added) {
    SG_TRY(sg_check_editable(world, sg_slot_of(world, entity)));
    *added = !sg_group_contains(group, world, entity);
    if (!*added)
        return SG_OK;
    if (group->count == group->capacity && !grow(group))
        return SG_ERROR_MEMORY;
    group->members[group->count++] = entity;
    *find_entry(group, entity) = group->count;
    return SG_OK;
}

sg_status sg_group_remove(sg_group *group, const sg_world *world, sg_entity entity, bool *removed) {
    SG_TRY(sg_check_writable(world));
    *removed = sg_group_contains(group, world, entity);
    if (*removed)
        group->members[*find_entry(group, entity) - 1] = SG_NO_ENTITY;
    return SG_OK;
}

sg_status sg_group_compact(sg_group *group, const sg_world *world) {
    SG_TRY(sg_check_writable(world));
    uint32_t count = group->count;
    group->count = 0;
    for (uint32_t place = 0; place < count; place++)
        if (sg_is_valid(world, group->members[place]))
            group->members[group->count++] = group->members[place];
    if (group->count < count)
        index_members(group);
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
