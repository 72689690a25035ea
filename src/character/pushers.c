#include "character/pushers.h"

#include "character/shove.h"
#include "space/colliders/body_sweep.h"
#include "space/queries/question.h"

/* In the character's radii. A move shorter than a step needs no sweep. One longer than the limit is
 * taken for a teleport, unless the collider is continuous. */
#define STEP 0.5
#define LONGEST_MOVE 8
enum { MOST_STEPS = 256 };

typedef struct last_pose {
    sg_matrix matrix;
} last_pose;

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)record;
    return sg_collider_of(world, slot) != NULL;
}

static const sg_field fields[] = {SG_FIELD(last_pose, matrix, DOUBLE), {.name = NULL}};

const sg_pool_type sg_last_pose_pool = {"last_pose",
                                        SG_POOL_LAST_POSE,
                                        {sizeof(last_pose), fields},
                                        .uncopied = true,
                                        .is_sound = is_sound};

/* The pose of a refreshed collider at its last sweep, if it has moved since; otherwise NULL. */
static const sg_matrix *pose_before(const sg_world *world, sg_slot slot) {
    const last_pose *last = sg_record_of(world, SG_POOL_LAST_POSE, slot);
    sg_matrix now = sg_placed_matrix(world, slot);
    return last && memcmp((const char *)&last->matrix, (const char *)&now, sizeof now) != 0
               ? &last->matrix
               : NULL;
}

/* How far a refreshed collider's move has taken a point that it carried from `start`. */
static sg_vec3 travel_at(const sg_world *world, sg_slot slot, sg_vec3 start) {
    const sg_matrix *before = pose_before(world, slot);
    sg_matrix undo, now = sg_placed_matrix(world, slot);
    if (!before || !sg_matrix_invert(before, &undo))
        return SG_VEC3_ZERO;
    sg_vec3 local = sg_matrix_vector(sg_vec3_sub(start, before->translation), &undo);
    return sg_vec3_add(sg_matrix_vector(local, &now), sg_vec3_sub(now.translation, start));
}

static bool is_teleport(const sg_world *world, sg_slot slot, double distance, double radius) {
    return distance > LONGEST_MOVE * radius && !sg_collider_of(world, slot)->continuous;
}

/* One collider's push on one character */

typedef struct push {
    sg_vec3 start;  /* where the character was as the collider's move began */
    sg_vec3 travel; /* of the collider, there */
    double step;
} push;

/* The pusher, and the other parts of the same vehicle, are still on their way during a push. */
static bool moves_alike(const sg_world *world, sg_slot slot, const void *context) {
    const push *given = context;
    return sg_vec3_distance(travel_at(world, slot, given->start), given->travel) < given->step / 2;
}

/* A sweep is straight, but a collider that turns carries a point along an arc. Returns a bound on
 * the distance between the two, from how much the travel would change if the move were repeated. */
static double arc_error(const sg_world *world, sg_slot pusher, const push *given) {
    sg_vec3 next = travel_at(world, pusher, sg_vec3_add(given->start, given->travel));
    return sg_vec3_distance(next, given->travel) / 4;
}

/* Follows the collider's move in steps, each like a tick of a slow one. The last step is left to
 * the character's own move, which gets it out of what overlaps it. */
static sg_status push_ahead(sg_question *asked, sg_slot pusher, sg_slot character, double dt) {
    sg_world *world = asked->world;
    const sg_character_record *record = sg_character_of(world, character);
    sg_surroundings around;
    SG_TRY(sg_open_surroundings(world, character, &around));
    sg_vec3 own_move = sg_vec3_scale(record->actual_velocity, dt);
    push given = {sg_vec3_add(sg_vec3_sub(around.zero, own_move), around.capsule.points[0]),
                  .step = STEP * around.capsule.radius};
    given.travel = travel_at(world, pusher, given.start);
    double travelled = sg_vec3_length(given.travel);
    if (!(travelled > given.step) || is_teleport(world, pusher, travelled, around.capsule.radius) ||
        !sg_question_passes(asked, &around.resolved, pusher) ||
        sg_is_part_of(world, pusher, character))
        return SG_OK;
    /* The capsule is made thinner by that error, so that it meets only what the arc would. A turn
     * that is too sharp for that counts as a teleport. */
    double error = arc_error(world, pusher, &given);
    if (!(error < given.step))
        return SG_OK;

    /* As seen from the character, the collider starts this far back from where it is now. */
    sg_vec3 way = sg_vec3_sub(given.travel, own_move), back = sg_vec3_negate(sg_vec3_unit(way));
    double left = sg_vec3_length(way);
    for (int i = 0; i < MOST_STEPS && left > given.step; i++) {
        sg_body body;
        sg_hit hit;
        sg_convex thinner = around.capsule;
        thinner.radius -= error;
        if (!sg_question_place(asked, pusher, sg_vec3_sub(around.zero, sg_vec3_scale(back, left)),
                               &body) ||
            !sg_body_shape_cast(&body, &thinner, back, left - given.step, &hit) ||
            hit.depth > given.step) /* it has no room to get out */
            break;
        double stride = fmin(given.step, left - hit.distance);
        double depth = hit.depth - stride * sg_vec3_dot(back, hit.normal);
        left -= hit.distance + stride;
        SG_TRY(sg_shove_row(
            world, (sg_shove){sg_id_of(world, character), sg_vec3_scale(hit.normal, depth)},
            (sg_exemption){moves_alike, &given}, dt));
        SG_TRY(sg_open_surroundings(world, character, &around));
    }
    return asked->status;
}

/* Finding the pairs */

typedef struct pushers {
    sg_service service;
    sg_feed feed;
    bool in_step;                /* every pose that is not as recorded is in the feed */
    uint32_t rewinds;            /* the journal's, at the last sweep */
    sg_bitset moved, in_the_way; /* colliders, and the characters near one of them */
    const sg_world *world;
    double least_radius, most_radius; /* of the characters; 0 until a sweep needs them */
} pushers;

static void release_pushers(sg_world *world, void *service) {
    pushers *self = service;
    sg_close_feed(world, &self->feed);
    sg_bitset_free(&world->allocator, &self->moved);
    sg_bitset_free(&world->allocator, &self->in_the_way);
}

static pushers *open_pushers(sg_world *world) {
    const sg_feed_topics topics = {
        true, true, 1U << SG_POOL_COLLIDER | 1U << SG_POOL_CHARACTER | 1U << SG_POOL_LAST_POSE};
    pushers *self = sg_open_service(world, SG_SERVICE_PUSHERS, sizeof *self, release_pushers);
    if (!self || (!self->world && !sg_open_feed(world, &self->feed, topics)) ||
        !sg_bitset_reserve(&world->allocator, &self->moved, world->slot_capacity) ||
        !sg_bitset_reserve(&world->allocator, &self->in_the_way, world->slot_capacity)) {
        sg_close_service(world, SG_SERVICE_PUSHERS);
        return NULL;
    }
    self->world = world;
    return self;
}

/* A character's own move is swept already, so it is listed only to lose a record that it has. */
static sg_status note_if_moved(sg_world *world, pushers *self, sg_slot slot) {
    if (!sg_collider_of(world, slot) || !sg_simulates(world, slot))
        return SG_OK;
    if (sg_character_of(world, slot)) {
        if (sg_record_of(world, SG_POOL_LAST_POSE, slot))
            sg_bitset_add(&self->moved, slot);
        return SG_OK;
    }
    SG_TRY(sg_refresh(world, slot));
    if (!sg_record_of(world, SG_POOL_LAST_POSE, slot) || pose_before(world, slot))
        sg_bitset_add(&self->moved, slot);
    return SG_OK;
}

/* Lists the colliders whose poses are not as recorded. */
static sg_status list_moved(sg_world *world, pushers *self) {
    sg_bitset *sets[] = {&self->feed.moved, &self->feed.presence, &self->feed.edited};
    const sg_pool *colliders = &world->pools[SG_POOL_COLLIDER];
    bool tries_all = !self->in_step || self->rewinds != world->journal.rewinds ||
                     self->feed.moved.count > colliders->count;
    self->in_step = false;
    self->rewinds = world->journal.rewinds;
    sg_bitset_clear(&self->moved);
    for (uint32_t i = 0; tries_all && i < colliders->count; i++)
        SG_TRY(note_if_moved(world, self, colliders->owners[i]));
    for (int i = 0; i < 3; i++) {
        if (!tries_all)
            SG_BITSET_EACH (slot, sets[i])
                SG_TRY(note_if_moved(world, self, slot));
        sg_bitset_clear(sets[i]);
    }
    return SG_OK;
}

/* A character that has just been teleported was not in the way. */
static bool can_be_pushed(const sg_world *world, sg_slot slot) {
    const sg_character_record *record = sg_character_of(world, slot);
    return record && record->placed;
}

static void measure_characters(sg_world *world, pushers *self) {
    const sg_pool *pool = &world->pools[SG_POOL_CHARACTER];
    self->least_radius = INFINITY;
    for (uint32_t i = 0; i < pool->count; i++) {
        sg_surroundings around;
        if (!can_be_pushed(world, pool->owners[i]) ||
            sg_open_surroundings(world, pool->owners[i], &around) != SG_OK)
            continue;
        self->least_radius = fmin(self->least_radius, around.capsule.radius);
        self->most_radius = fmax(self->most_radius, around.capsule.radius);
    }
}

static bool note_character(void *user, uint32_t slot) {
    pushers *self = user;
    if (can_be_pushed(self->world, slot))
        sg_bitset_add(&self->in_the_way, slot);
    return true;
}

/* What a character carries moves after the sweep, so its recorded pose is a tick behind. */
static bool is_carried(const sg_world *world, sg_slot slot) {
    while (slot && !sg_character_of(world, slot))
        slot = sg_origin_slot(world, slot);
    return slot != SG_NO_SLOT;
}

static sg_status sweep(sg_world *world, pushers *self, sg_slot slot, double dt) {
    if (sg_character_of(world, slot))
        return SG_OK;
    const sg_matrix *before = pose_before(world, slot);
    sg_matrix now = sg_placed_matrix(world, slot), undo;
    sg_extent extent;
    if (!before || !sg_matrix_invert(&now, &undo) || !sg_measure_body(world, slot, &extent))
        return SG_OK;
    if (self->least_radius == 0)
        measure_characters(world, self);

    /* `back` leads to where its centre was. Other points differ from that by at most `turn`. */
    sg_matrix moved = sg_matrix_then(&undo, before);
    sg_vec3 back = sg_vec3_sub(sg_matrix_point(extent.center, &moved), extent.center);
    double length = sg_vec3_length(back),
           turn = extent.half.x * sg_vec3_distance(moved.x, SG_VEC3_X) +
                  extent.half.y * sg_vec3_distance(moved.y, SG_VEC3_Y) +
                  extent.half.z * sg_vec3_distance(moved.z, SG_VEC3_Z);
    if (!(length + turn > STEP * self->least_radius) || !isfinite(length + turn) ||
        is_carried(world, slot) || is_teleport(world, slot, length - turn, self->most_radius))
        return SG_OK;

    sg_question asked;
    SG_TRY(sg_begin_question(world, &asked));
    extent.center = sg_vec3_add(extent.center, sg_vec3_scale(back, 0.5));
    extent.half = sg_vec3_add(extent.half, sg_vec3_scale(sg_vec3_abs(back), 0.5));
    sg_bitset_clear(&self->in_the_way);
    sg_visit_around(&asked, &extent, turn, note_character, self);
    SG_BITSET_EACH (character, &self->in_the_way) {
        sg_status status = push_ahead(&asked, slot, character, dt);
        SG_TRY(status == SG_ERROR_ZERO_SCALE ? SG_OK : status);
    }
    return SG_OK;
}

static sg_status record_pose(sg_world *world, sg_slot slot) {
    if (sg_character_of(world, slot)) {
        sg_remove_record(world, SG_POOL_LAST_POSE, slot);
        return SG_OK;
    }
    SG_TRY(sg_refresh(world, slot));
    last_pose *last = sg_add_record(world, &sg_last_pose_pool, slot);
    if (!last)
        return SG_ERROR_MEMORY;
    last->matrix = sg_placed_matrix(world, slot);
    return SG_OK;
}

sg_status sg_sweep_pushers(sg_world *world, double dt) {
    const sg_pool *poses = &world->pools[SG_POOL_LAST_POSE];
    if (world->pools[SG_POOL_CHARACTER].count == 0) {
        sg_close_service(world, SG_SERVICE_PUSHERS);
        while (poses->count > 0)
            sg_remove_record(world, SG_POOL_LAST_POSE, poses->owners[poses->count - 1]);
        return SG_OK;
    }
    sg_question asked; /* which brings the journal up to date */
    SG_TRY(sg_begin_question(world, &asked));
    pushers *self = open_pushers(world);
    if (!self)
        return SG_ERROR_MEMORY;
    SG_TRY(list_moved(world, self));

    sg_status status = SG_OK;
    self->least_radius = self->most_radius = 0;
    SG_BITSET_EACH (slot, &self->moved)
        status = status != SG_OK ? status : sweep(world, self, slot, dt);
    /* Going by rising slot keeps the pool's order, which is saved, independent of the feed. */
    SG_BITSET_EACH (slot, &self->moved)
        SG_TRY(record_pose(world, slot));
    self->in_step = true;
    return status;
}
