/* Placing the capsule, and gathering the obstacles. */
#include "character/surroundings.h"

#include <stdlib.h>

#include "character/character.h"
#include "space/queries/question.h"

/* The tolerance of a contact, as a share of the radius, before rounding is added. */
#define TOUCHING 1e-7
/* A capsule that has been scaled to nothing still has a side that it is on. */
#define LEAST_RADIUS 1e-6

/* The room for obstacles, which all characters use in turn. */
typedef struct scratch {
    sg_service service;
    sg_obstacle *items;
    sg_obstacle **sorted;
    uint32_t capacity;
} scratch;

static void release_scratch(sg_world *world, void *service) {
    scratch *room = service;
    SG_RESIZE(&world->allocator, room->items, 0);
    sg_resize_array(&world->allocator, (void *)&room->sorted, 0, sizeof(sg_obstacle *));
}

/* NULL if there is no memory. */
static scratch *reserve(sg_world *world, uint32_t count) {
    scratch *room = sg_open_service(world, SG_SERVICE_CHARACTERS, sizeof *room, release_scratch);
    if (!room || (room->items && count <= room->capacity))
        return room;
    uint32_t capacity = sg_grown(count + 32);
    if (!SG_RESIZE(&world->allocator, room->items, capacity) ||
        !sg_resize_array(&world->allocator, (void *)&room->sorted, capacity, sizeof(sg_obstacle *)))
        return NULL;
    room->capacity = capacity;
    return room;
}

/* A character with a box collider moves, and is met by others, as the capsule that fits in it. */
static void fit_capsule(sg_convex *shape) {
    if (shape->core != SG_CORE_BOX)
        return;
    sg_convex_box box = shape->box;
    double radius = fmin(box.reach[0], fmin(box.reach[1], box.reach[2]));
    sg_vec3 arm = sg_vec3_scale(box.axes[1], box.reach[1] > 0 ? 1 - radius / box.reach[1] : 0);
    sg_make_capsule(shape, sg_vec3_sub(box.center, arm), sg_vec3_add(box.center, arm), radius,
                    shape->blur);
}

static sg_status place_capsule(sg_world *world, sg_slot slot, sg_vec3 zero, sg_convex *capsule) {
    sg_body body;
    sg_status status =
        sg_collider_of(world, slot) ? sg_place_body(world, slot, zero, &body) : SG_ERROR_NOT_FOUND;
    if (status != SG_OK && status != SG_ERROR_NOT_FOUND)
        return status;
    if (status == SG_OK && !body.is_surface) {
        *capsule = body.convex;
        fit_capsule(capsule);
    } else {
        sg_make_capsule(capsule, (sg_vec3){0, SG_CHARACTER_RADIUS, 0},
                        (sg_vec3){0, SG_CHARACTER_HEIGHT - SG_CHARACTER_RADIUS, 0},
                        SG_CHARACTER_RADIUS, SG_WORLD_BLUR * sg_vec3_largest(zero));
    }
    capsule->radius = fmax(capsule->radius, fmax(LEAST_RADIUS, 16 * capsule->blur));
    if (capsule->points[1].y < capsule->points[0].y) {
        sg_vec3 lower = capsule->points[1];
        capsule->points[1] = capsule->points[0];
        capsule->points[0] = lower;
    }
    return SG_OK;
}

sg_status sg_open_surroundings(sg_world *world, sg_slot slot, sg_surroundings *around) {
    sg_transform global;
    SG_TRY(sg_get_global_parts(world, sg_id_of(world, slot), &global, SG_TRANSLATION));
    *around = (sg_surroundings){world, slot, global.translation,
                                .resolved =
                                    sg_resolve_stored_filter(&sg_character_of(world, slot)->filter),
                                .low = SG_VEC3_ONE}; /* above `high`, so that nothing is covered */
    return place_capsule(world, slot, around->zero, &around->capsule);
}

typedef struct search {
    sg_surroundings *around;
    sg_question asked;
    sg_extent offsets; /* that are to be covered */
    sg_extent space;   /* that the capsule fills at those offsets */
    sg_entity entity;
    bool is_character;
} search;

static double add_piece(void *user, const sg_convex *shape, uint64_t piece) {
    search *at = user;
    sg_surroundings *around = at->around;
    scratch *room = reserve(around->world, around->count + 1);
    if (!room) {
        at->asked.status = SG_ERROR_MEMORY;
        return SG_STOP;
    }
    sg_obstacle *added = &room->items[around->count];
    added->shape = *shape;
    added->entity = at->entity;
    added->piece = piece;
    added->is_character = at->is_character;
    added->tolerance = TOUCHING * around->capsule.radius + shape->blur;
    sg_measure_obstacle(around, added);
    double nearest = sg_least_gap(added, at->offsets.center) -
                     sg_vec3_dot(sg_vec3_abs(added->gap.normal), at->offsets.half);
    around->count += nearest <= added->tolerance;
    return 0;
}

static bool is_left_out(const sg_surroundings *around, sg_slot slot) {
    const sg_world *world = around->world;
    const sg_character_record *other = sg_character_of(world, slot);
    const sg_exemption *exemption = &around->exemption;
    return (other && around->ignores_riders && other->ground == sg_id_of(world, around->slot)) ||
           sg_is_part_of(world, slot, around->slot) ||
           (exemption->applies && exemption->applies(world, slot, exemption->context));
}

static bool add_collider(void *user, uint32_t slot) {
    search *at = user;
    const sg_surroundings *around = at->around;
    sg_body body;
    at->entity = sg_id_of(around->world, slot);
    at->is_character = sg_character_of(around->world, slot) != NULL;
    if (is_left_out(around, slot) || !sg_question_passes(&at->asked, &around->resolved, slot) ||
        !sg_question_place(&at->asked, slot, around->zero, &body))
        return at->asked.status == SG_OK;
    if (body.is_surface) {
        sg_visit_surface(&body.surface, &(sg_sweep){.extent = at->space}, add_piece, at);
    } else {
        if (at->is_character)
            fit_capsule(&body.convex);
        add_piece(at, &body.convex, 0);
    }
    return at->asked.status == SG_OK;
}

static int compare_obstacles(const void *a, const void *b) {
    const sg_obstacle *first = *(sg_obstacle *const *)a, *second = *(sg_obstacle *const *)b;
    if (first->entity != second->entity)
        return first->entity < second->entity ? -1 : 1;
    return (first->piece > second->piece) - (first->piece < second->piece);
}

static sg_status gather(sg_surroundings *around) {
    search at = {around, .offsets = sg_extent_between(around->low, around->high),
                 .space = sg_convex_extent(&around->capsule)};
    SG_TRY(sg_begin_question(around->world, &at.asked));
    double slack = 1e-3 * around->capsule.radius + 4 * around->capsule.blur;
    at.space.center = sg_vec3_add(at.space.center, at.offsets.center);
    at.space.half =
        sg_vec3_add(sg_vec3_add(at.space.half, at.offsets.half), (sg_vec3){slack, slack, slack});
    sg_extent in_world = {sg_vec3_add(at.space.center, around->zero), at.space.half};
    sg_visit_around(&at.asked, &in_world, 0, add_collider, &at);
    if (at.asked.status != SG_OK || around->count == 0)
        return at.asked.status;
    scratch *room = reserve(around->world, around->count);
    for (uint32_t i = 0; i < around->count; i++)
        room->sorted[i] = &room->items[i];
    qsort((void *)room->sorted, around->count, sizeof(sg_obstacle *), compare_obstacles);
    around->obstacles = room->sorted;
    return SG_OK;
}

void sg_cover(sg_surroundings *around, sg_vec3 from, sg_vec3 to) {
    sg_vec3 low = sg_lowest(from, to), high = sg_highest(from, to);
    if (around->status != SG_OK || (sg_vec3_equal(sg_lowest(low, around->low), around->low) &&
                                    sg_vec3_equal(sg_highest(high, around->high), around->high)))
        return;
    around->low = sg_vec3_sub(low, around->margin);
    around->high = sg_vec3_add(high, around->margin);
    around->count = 0;
    around->status = sg_vec3_is_finite(sg_vec3_sub(to, from)) &&
                             sg_vec3_is_finite(sg_vec3_sub(around->high, around->low))
                         ? gather(around)
                         : SG_ERROR_NOT_FINITE;
    if (around->status != SG_OK)
        around->count = 0;
}
