#include "movement/events.h"

static void release_events(sg_world *world, void *service) {
    sg_movement_events *events = service;
    SG_RESIZE(&world->allocator, events->items, 0);
}

sg_movement_events *sg_restart_movement_events(sg_world *world) {
    sg_movement_events *events =
        sg_open_service(world, SG_SERVICE_MOVEMENT, sizeof *events, release_events);
    if (events)
        events->count = 0;
    return events;
}

bool sg_grow_movement_events(sg_world *world, sg_movement_events *events) {
    uint32_t capacity = 2 * events->capacity + 16;
    if (capacity < events->capacity || !SG_RESIZE(&world->allocator, events->items, capacity))
        return false;
    events->capacity = capacity;
    return true;
}

const sg_movement_event *sg_get_movement_events(const sg_world *world, size_t *count) {
    const sg_movement_events *events =
        world ? (const sg_movement_events *)world->services[SG_SERVICE_MOVEMENT] : NULL;
    *count = events ? events->count : 0;
    return *count > 0 ? events->items : NULL;
}
