#include "core/store/world.h"

#include "core/store/changes.h"

sg_allocator sg_get_allocator(const sg_world *world) {
    return (sg_allocator){world->allocator.allocate, world->allocator.user, 0};
}

void sg_trim_world(sg_world *world) {
    enum { SLACK_AFTER_BUILDING = 64, SLACK_OTHERWISE = 3 };
    bool built = sg_is_being_built(world);
    world->trimmed_at = world->slot_count;
    sg_trim_rows(world, built ? SLACK_AFTER_BUILDING : SLACK_OTHERWISE);
    uint32_t capacity = sg_trimmed(world->slot_count, world->slot_capacity, SLACK_AFTER_BUILDING);
    if (built && SG_RESIZE(&world->allocator, world->nodes, capacity))
        world->slot_capacity = capacity;
    if (built && world->names.link_capacity > capacity + 1 &&
        SG_RESIZE(&world->allocator, world->names.links, capacity + 1))
        world->names.link_capacity = capacity + 1;
}

void sg_restart_clock(sg_world *world) {
    memset(world->rows.stamp, 0, world->rows.end * sizeof *world->rows.stamp);
    world->clock = SG_FIRST_CLOCK;
    world->clean_clock = 0;
}

sg_extra *sg_ensure_extra(sg_world *world, sg_slot slot) {
    uint32_t *index = &world->nodes[slot].extra;
    if (*index)
        return &world->extras[*index];
    if (world->free_extra) {
        *index = world->free_extra;
        world->free_extra = world->extras[*index].next;
    } else {
        if (world->extra_count == world->extra_capacity) {
            uint32_t capacity = sg_grown(world->extra_count);
            if (!SG_RESIZE(&world->allocator, world->extras, capacity))
                return NULL;
            world->extra_capacity = capacity;
        }
        *index = world->extra_count++;
    }
    world->extras[*index] = (sg_extra){0};
    return &world->extras[*index];
}

bool sg_hold_matrix(sg_world *world, sg_matrix **held, const sg_matrix *matrix) {
    if (!matrix) {
        sg_free(&world->allocator, *held, sizeof **held);
        *held = NULL;
        return true;
    }
    if (!*held)
        *held = sg_allocate(&world->allocator, sizeof **held);
    if (*held)
        **held = *matrix;
    return *held != NULL;
}
