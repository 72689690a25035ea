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

static void close_scratch(sg_world *world, sg_service *service) {
    scratch *room = (scratch *)service;
    SG_RESIZE(&world->allocator, room->items, 0);
    sg_resize_array(&world->allocator, (void *)&room->sorted, 0, sizeof(sg_obstacle *));
    sg_free(&world->allocator, room, sizeof *room);
    world->services[SG_SERVICE_CHARACTERS] = NULL;
}

/* NULL if there is no memory. */
static scratch *reserve(sg_world *world, uint32_t count) {
    scratch *room = (scratch *)world->services[SG_SERVICE_CHARACTERS];
    if (!room) {
        room = sg_allocate(&world->allocator, sizeof *room);
        if (!room)
            return NULL;
        *room = (scratch){.service = {close_scratch}};
        world->services[SG_SERVICE_CHARACTERS] = &room->service;
    }
    if (count <= room->capacity)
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
                                .sieve = sg_stored_sieve(&sg_character_of(world, slot)->filter),
                                .low = SG_VEC3_ONE}; /* above `high`, so that nothing is covered */
    return place_capsule(world, slot, around->zero, &around->capsule);
}

static sg_contact gap_along(const sg_surroundings *around, const sg_convex *shape, sg_vec3 axis) {
    return (sg_contact){sg_convex_gap_along(&around->capsule, around->offset, shape, axis), axis};
}

/* The shortest way off a triangle may be sideways, but that only leads into its neighbours. The way
 * out of a surface is along its normal. */
static void leave_by_face(const sg_surroundings *around, sg_obstacle *obstacle) {
    const sg_vec3 *points = obstacle->shape.points;
    sg_vec3 face = sg_vec3_unit(
        sg_vec3_cross(sg_vec3_sub(points[1], points[0]), sg_vec3_sub(points[2], points[0])));
    if (sg_vec3_is_zero(face))
        return;
    sg_vec3 up = face.y < 0 ? sg_vec3_negate(face) : face;
    sg_contact above = gap_along(around, &obstacle->shape, up);
    sg_contact below = gap_along(around, &obstacle->shape, sg_vec3_negate(up));
    obstacle->gap = below.distance > above.distance + obstacle->tolerance ? below : above;
}

/* Characters that were placed on one spot each take a level direction of their own, so that they
 * spread out. Multiples of these two numbers fill a square evenly. */
static void leave_by_own_way(const sg_surroundings *around, sg_obstacle *obstacle) {
    sg_vec3 way = {fmod(around->slot * 0.7548776662, 1) - 0.5, 0,
                   fmod(around->slot * 0.5698402910, 1) - 0.5};
    obstacle->gap = gap_along(around, &obstacle->shape, sg_vec3_unit(way));
}

static void measure(const sg_surroundings *around, sg_obstacle *obstacle) {
    const sg_convex *shape = &obstacle->shape;
    obstacle->measured_at = around->offset;
    obstacle->gap = sg_convex_gap(&around->capsule, around->offset, shape);
    bool cuts_axis =
        obstacle->gap.distance + around->capsule.radius + shape->radius <= obstacle->tolerance;
    if (cuts_axis && shape->core == SG_CORE_TRIANGLE)
        leave_by_face(around, obstacle);
    else if (cuts_axis && obstacle->is_character)
        leave_by_own_way(around, obstacle);
}

/* The gap at that offset is no less than this. */
static double least_gap(const sg_obstacle *obstacle, sg_vec3 offset) {
    return obstacle->gap.distance +
           sg_vec3_dot(obstacle->gap.normal, sg_vec3_sub(offset, obstacle->measured_at));
}

static void update_gap(const sg_surroundings *around, sg_obstacle *obstacle) {
    if (!sg_vec3_equal(obstacle->measured_at, around->offset))
        measure(around, obstacle);
}

bool sg_gap_is_within(const sg_surroundings *around, sg_obstacle *obstacle, double most) {
    if (least_gap(obstacle, around->offset) > most)
        return false;
    update_gap(around, obstacle);
    return obstacle->gap.distance <= most;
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
    measure(around, added);
    double nearest = least_gap(added, at->offsets.center) -
                     sg_vec3_dot(sg_vec3_abs(added->gap.normal), at->offsets.half);
    around->count += nearest <= added->tolerance;
    return 0;
}

bool sg_is_part_of(const sg_world *world, sg_slot slot, sg_slot top) {
    sg_slot above = slot;
    while (above && above != top)
        above = world->nodes[above].parent;
    if (above || world->origin_count == 0)
        return above != SG_NO_SLOT;
    while (slot && slot != top)
        slot = sg_origin_slot(world, slot);
    return slot != SG_NO_SLOT;
}

static bool is_left_out(const sg_surroundings *around, sg_slot slot) {
    const sg_world *world = around->world;
    const sg_character_record *other = sg_character_of(world, slot);
    if (other && (around->ignores_characters ||
                  (around->ignores_riders && other->ground == sg_id_of(world, around->slot))))
        return true;
    return sg_is_part_of(world, slot, around->slot) ||
           (around->ignored_subtree && sg_is_part_of(world, slot, around->ignored_subtree));
}

static bool add_collider(void *user, uint32_t slot) {
    search *at = user;
    const sg_surroundings *around = at->around;
    sg_body body;
    at->entity = sg_id_of(around->world, slot);
    at->is_character = sg_character_of(around->world, slot) != NULL;
    if (is_left_out(around, slot) || !sg_question_passes(&at->asked, &around->sieve, slot) ||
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

/* Finds where a move by up to `length` touches the obstacle, if it would then sink into it. */
static bool cast_at(const sg_surroundings *around, sg_obstacle *obstacle, sg_vec3 direction,
                    double length, sg_contact *hit) {
    sg_vec3 end = sg_vec3_add(around->offset, sg_vec3_scale(direction, length));
    double tolerance = obstacle->tolerance;
    if (least_gap(obstacle, around->offset) >= -tolerance && least_gap(obstacle, end) >= -tolerance)
        return false;
    update_gap(around, obstacle);
    sg_contact gap = obstacle->gap;
    if (-sg_vec3_dot(gap.normal, direction) <= SG_ALONG ||
        !sg_convex_cast(&around->capsule, around->offset, &obstacle->shape, gap, -tolerance,
                        direction, length, hit))
        return false;
    if (gap.distance <= tolerance)
        *hit = (sg_contact){0, gap.normal};
    else /* Only rounding can make this miss, and then the deeper contact stands. */
        sg_convex_cast(&around->capsule, around->offset, &obstacle->shape, gap, 0, direction,
                       length, hit);
    return true;
}

bool sg_move_capsule(sg_surroundings *around, sg_vec3 motion, sg_collision *hit) {
    if (sg_vec3_is_zero(motion))
        return false;
    sg_vec3 end = sg_vec3_add(around->offset, motion);
    sg_cover(around, around->offset, end);
    double length = sg_vec3_length(motion), nearest = INFINITY;
    sg_vec3 direction = sg_vec3_shrink(motion, length);
    for (uint32_t i = 0; i < around->count && nearest > 0; i++) {
        sg_obstacle *obstacle = around->obstacles[i];
        sg_contact contact;
        if (obstacle->entity != around->ignored_entity &&
            cast_at(around, obstacle, direction, length, &contact) && contact.distance < nearest) {
            nearest = contact.distance;
            *hit = (sg_collision){obstacle->entity, obstacle->is_character, contact.normal,
                                  fmin(nearest / length, 1)};
        }
    }
    bool stopped = nearest < INFINITY;
    around->offset = stopped ? sg_vec3_add(around->offset, sg_vec3_scale(direction, nearest)) : end;
    return stopped;
}

/* The offset at which the capsule would just contain a point. */
static sg_vec3 offset_reaching(const sg_surroundings *around, sg_vec3 point) {
    sg_vec3 way = sg_vec3_sub(point, sg_lower_center(around));
    double beyond = sg_vec3_length(way) - around->capsule.radius;
    return beyond > 0 ? sg_vec3_add(around->offset, sg_vec3_scale(sg_vec3_unit(way), beyond))
                      : around->offset;
}

static void shift(sg_convex *shape, sg_vec3 by) {
    if (shape->core == SG_CORE_BOX)
        shape->box.center = sg_vec3_add(shape->box.center, by);
    else
        for (int i = 0; i < (shape->core == SG_CORE_TRIANGLE ? 3 : 2); i++)
            shape->points[i] = sg_vec3_add(shape->points[i], by);
}

bool sg_probe(sg_surroundings *around, sg_vec3 from, sg_vec3 direction, double length,
              sg_contact *hit) {
    sg_vec3 to = sg_vec3_add(from, sg_vec3_scale(direction, length));
    sg_cover(around, offset_reaching(around, from), offset_reaching(around, to));
    bool found = false;
    for (uint32_t i = 0; i < around->count; i++) {
        if (around->obstacles[i]->is_character)
            continue;
        sg_convex shape = around->obstacles[i]->shape;
        sg_contact contact;
        shift(&shape, sg_vec3_negate(from));
        if (sg_convex_raycast(&shape, direction, length, &contact) &&
            (!found || contact.distance < hit->distance)) {
            *hit = contact;
            found = true;
        }
    }
    return found;
}
