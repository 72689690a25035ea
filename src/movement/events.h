/* What happened to movements in the last sg_update_poses. */
#ifndef SG_MOVEMENT_EVENTS_H
#define SG_MOVEMENT_EVENTS_H

#include "core/store/world.h"

typedef struct sg_movement_events {
    sg_service service;
    sg_movement_event *items;
    uint32_t count, capacity;
} sg_movement_events;

/* Empties the world's list, and returns it; NULL if there is no memory to make it. */
sg_movement_events *sg_restart_movement_events(sg_world *world);

bool sg_grow_movement_events(sg_world *world, sg_movement_events *events);

/* Makes room for one more. Call it before stepping a movement, so that no event can be lost. */
static inline bool sg_reserve_movement_event(sg_world *world, sg_movement_events *events) {
    return events->count < events->capacity || sg_grow_movement_events(world, events);
}

static inline void sg_add_movement_event(const sg_world *world, sg_movement_events *events,
                                         sg_slot slot, uint64_t tween,
                                         sg_movement_event_kind kind) {
    events->items[events->count++] = (sg_movement_event){sg_id_of(world, slot), tween, kind};
}

#endif
