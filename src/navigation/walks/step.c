/* A tick for all walks, and the list of those that ended in it. */
#include "character/character.h"
#include "navigation/walks/steering.h"

/* In radians a second. */
#define TURN_RATE 12

typedef struct walk_events {
    sg_service service;
    sg_walk_event *items;
    uint32_t count, capacity;
} walk_events;

static void release_events(sg_world *world, void *service) {
    walk_events *events = service;
    SG_RESIZE(&world->allocator, events->items, 0);
}

/* With room for every walk to end; NULL if there is no memory. */
static walk_events *reserve_events(sg_world *world) {
    walk_events *events = sg_open_service(world, SG_SERVICE_WALKS, sizeof *events, release_events);
    if (!events)
        return NULL;
    const sg_pool *walks = &world->pools[SG_POOL_WALK];
    if (events->capacity < walks->count) {
        if (!SG_RESIZE(&world->allocator, events->items, walks->capacity))
            return NULL;
        events->capacity = walks->capacity;
    }
    return events;
}

const sg_walk_event *sg_get_walk_events(const sg_world *world, size_t *count) {
    const walk_events *events = world ? (walk_events *)world->services[SG_SERVICE_WALKS] : NULL;
    *count = events ? events->count : 0;
    return events ? events->items : NULL;
}

/* Turns the entity about the vertical. A quaternion needs only the tangent of half the angle, which
 * spares the trigonometry. */
static sg_status face(sg_world *world, sg_entity entity, sg_vec3 velocity, double dt) {
    sg_vec3 forward, way = sg_vec3_unit(velocity);
    SG_TRY(sg_get_side(world, entity, SG_SIDE_FORWARD, &forward));
    forward = sg_vec3_unit(sg_level_part(forward));
    double sine = forward.z * way.x - forward.x * way.z, sum = 1 + sg_vec3_dot(forward, way);
    if (fabs(sine) < 1e-6 && sum >= 1)
        return SG_OK;
    double most = fmin(TURN_RATE * dt / 2, 1e6);
    double tangent = fabs(sine) < most * sum ? sine / sum : copysign(most, sine);
    return sg_rotate(world, entity, SG_SPACE_WORLD, (sg_quat){0, tangent, 0, 1});
}

sg_status sg_steer_walks(sg_world *world, double dt) {
    const sg_pool *walks = &world->pools[SG_POOL_WALK];
    walk_events *events = (walk_events *)world->services[SG_SERVICE_WALKS];
    if (events)
        events->count = 0;
    if (walks->count == 0)
        return SG_OK;
    events = reserve_events(world);
    if (!events)
        return SG_ERROR_MEMORY;

    sg_status first = SG_OK;
    for (uint32_t i = 0; i < walks->count; i++) {
        sg_slot slot = walks->owners[i];
        sg_walk_record *walk = sg_pool_at(walks, i);
        sg_walk_outcome outcome = SG_WALKING;
        sg_status status =
            sg_simulates(world, slot) ? sg_steer(world, slot, walk, dt, &outcome) : SG_OK;
        first = first != SG_OK ? first : status;
        if (outcome != SG_WALKING)
            events->items[events->count++] =
                (sg_walk_event){sg_id_of(world, slot), walk->serial, outcome == SG_ARRIVED};
    }
    /* Removing and turning wait until now, since they would disturb the loop and the index. */
    for (uint32_t i = 0; i < events->count; i++)
        sg_remove_record(world, SG_POOL_WALK, (sg_slot)events->items[i].character);
    for (uint32_t i = 0; i < walks->count && dt > 0; i++) {
        sg_slot slot = walks->owners[i];
        const sg_character_record *character = sg_character_of(world, slot);
        if (!character || !sg_simulates(world, slot))
            continue;
        sg_status status =
            face(world, sg_id_of(world, slot), sg_level_part(character->velocity), dt);
        first = first != SG_OK || status == SG_ERROR_ZERO_SCALE ? first : status;
    }
    return first;
}
