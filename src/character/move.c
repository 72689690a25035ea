/* A tick for all characters.
 *
 * First every character is carried by its ground, so that those who ride together keep their
 * places. Next, fast colliders push those in their paths. Then each character in turn, in the
 * pool's order, gets out of what has moved into it, and walks. Last, any that stand on another
 * character catch up with it.
 *
 * A move is worked out apart from the world, and is written back only if all went well. */
#include "character/pushers.h"
#include "character/ride.h"
#include "character/shove.h"
#include "character/walk.h"
#include "core/transform/compose.h"

static sg_status ride(sg_world *world, sg_slot slot, const sg_ground_pose *now, double dt) {
    sg_surroundings around;
    SG_TRY(sg_open_surroundings(world, slot, &around));
    const sg_character_record *record = sg_character_of(world, slot);
    sg_quat turn =
        sg_ride_turn(&record->ground_pose, now, record->origin == sg_origin_of(world, slot));
    sg_ride(&around, record, now);
    SG_TRY(sg_write_move(&around, dt));
    return turn.y != 0 ? sg_rotate(world, sg_id_of(world, slot), SG_SPACE_WORLD, turn) : SG_OK;
}

/* Tells a position that was written from one that changed because the entity's origin moved. Giving
 * it another parent in the same place is neither. */
static bool was_teleported(const sg_world *world, sg_slot slot, sg_vec3 moved) {
    const sg_character_record *record = sg_character_of(world, slot);
    bool is_written =
        record->origin != sg_origin_of(world, slot) ||
        !sg_vec3_equal(record->local_position, sg_stored_local(world, slot)->translation);
    double rounding = SG_WORLD_BLUR * (sg_vec3_largest(record->position) + 1);
    return !record->placed || (is_written && sg_vec3_largest(moved) > rounding);
}

/* Whether the ground can still carry the character. It may have been disabled or removed since, or
 * picked up by the character itself. */
static bool can_carry(const sg_world *world, sg_slot ground, sg_slot character) {
    return sg_simulates(world, ground) && sg_collider_of(world, ground) &&
           !sg_is_part_of(world, ground, character);
}

/* Notes where its ground is now, and if `rides`, goes with it. */
static sg_status follow_ground(sg_world *world, sg_slot slot, bool rides, double dt) {
    const sg_character_record *record = sg_character_of(world, slot);
    sg_slot ground = sg_slot_of(world, record->ground);
    if (!ground)
        return SG_OK;
    sg_ground_pose now;
    SG_TRY(sg_get_ground_pose(world, slot, record->ground, &now));
    if (rides && !sg_same_bits(&now.global, &record->ground_pose.global) &&
        can_carry(world, ground, slot))
        SG_TRY(ride(world, slot, &now, dt));
    sg_character_of(world, slot)->ground_pose = now;
    return SG_OK;
}

/* Takes account of what has happened to the character and its ground since its last move. */
static sg_status catch_up(sg_world *world, sg_slot slot, double dt) {
    sg_character_record *record = sg_character_of(world, slot);
    record->actual_velocity = record->own_velocity = SG_VEC3_ZERO;
    if (!sg_simulates(world, slot)) {
        record->placed = false;
        record->ground = SG_NO_ENTITY;
        record->root_motion = SG_VEC3_ZERO;
        return SG_OK;
    }
    sg_transform global;
    SG_TRY(sg_get_global_parts(world, sg_id_of(world, slot), &global, SG_TRANSLATION));
    sg_vec3 moved = sg_vec3_sub(global.translation, record->position);
    bool teleported = was_teleported(world, slot, moved);
    if (teleported)
        record->position = global.translation;
    else
        record->actual_velocity = sg_add_speed(SG_VEC3_ZERO, moved, dt);
    /* After a mere nudge it looks for its ground as if it had walked there. */
    if (!record->placed || (teleported && sg_vec3_length(moved) > record->step_height))
        record->ground = SG_NO_ENTITY;
    record->placed = !teleported;
    return follow_ground(world, slot, !teleported, dt);
}

/* The character on whose head this one stands, if any. Such ground moves during this stage too. */
static sg_slot carrier_of(const sg_world *world, sg_slot slot) {
    sg_slot ground = sg_slot_of(world, sg_character_of(world, slot)->ground);
    return ground && sg_character_of(world, ground) ? ground : SG_NO_SLOT;
}

static sg_status get_clear(sg_world *world, sg_slot slot, double dt) {
    sg_surroundings around;
    SG_TRY(sg_open_surroundings(world, slot, &around));
    sg_push_out(&around, false, NULL);
    return sg_write_move(&around, dt);
}

/* A carrier walks as if its rider were not there. If a wall then holds the rider back, they
 * overlap, and whichever of them has room gives way. */
static sg_status follow_carrier(sg_world *world, sg_slot slot, double dt) {
    sg_slot carrier = carrier_of(world, slot);
    if (!carrier)
        return SG_OK;
    SG_TRY(follow_ground(world, slot, true, dt));
    SG_TRY(get_clear(world, slot, dt));
    return get_clear(world, carrier, dt);
}

/* Opens the walker, and moves it out of what overlaps it. If other characters are in the way of
 * that, they are shoved, and it starts again. */
static sg_status open_clear(sg_world *world, sg_slot slot, sg_vec3 motion, double dt,
                            sg_walker *walker) {
    enum { MOST_SHOVES = 3 };
    for (int shoves = 0;; shoves++) {
        sg_shove shove = {0};
        SG_TRY(sg_open_walker(world, slot, walker));
        sg_expect_walk(walker, motion);
        sg_push_out(&walker->around, !walker->footing.entity, shoves < MOST_SHOVES ? &shove : NULL);
        if (!shove.character)
            return SG_OK;
        SG_TRY(sg_shove_row(world, shove, (sg_exemption){0}, dt));
    }
}

static sg_status move(sg_world *world, sg_slot slot, double dt) {
    if (!sg_simulates(world, slot))
        return SG_OK;
    if (carrier_of(world, slot))
        SG_TRY(follow_ground(world, slot, true, dt));
    sg_character_record *record = sg_character_of(world, slot);
    sg_vec3 motion = sg_vec3_add(sg_vec3_scale(record->velocity, dt), record->root_motion);
    motion.y = 0;
    record->root_motion = SG_VEC3_ZERO;

    sg_walker walker;
    SG_TRY(open_clear(world, slot, motion, dt, &walker));
    sg_vec3 pushed = walker.around.offset;
    walker.footing.point = sg_vec3_add(walker.footing.point, pushed);
    sg_move_walker(&walker, motion, dt);
    if (!isfinite(walker.vertical_speed))
        return SG_ERROR_NOT_FINITE;

    record = sg_character_of(world, slot);
    const sg_footing *footing = &walker.footing;
    sg_ground_pose ground_pose = record->ground_pose;
    if (footing->entity && footing->entity != record->ground)
        SG_TRY(sg_get_ground_pose(world, slot, footing->entity, &ground_pose));
    SG_TRY(sg_write_move(&walker.around, dt));
    record->vertical_speed = walker.vertical_speed;
    record->own_velocity =
        sg_add_speed(SG_VEC3_ZERO, sg_vec3_sub(walker.around.offset, pushed), dt);
    record->ground = footing->entity;
    record->ground_normal = footing->normal;
    record->ground_pose = ground_pose;
    record->foothold = footing->entity
                           ? sg_vec3_sub(footing->point, sg_lower_center(&walker.around))
                           : SG_VEC3_ZERO;
    return SG_OK;
}

static void for_each_character(sg_world *world, sg_status (*stage)(sg_world *, sg_slot, double),
                               double dt, sg_status *first_failure) {
    const sg_pool *pool = &world->pools[SG_POOL_CHARACTER];
    for (uint32_t place = 0; place < pool->count; place++) {
        sg_status status = stage(world, pool->owners[place], dt);
        /* Under an origin that is scaled to nothing, as when it pops in, a character just waits. */
        if (*first_failure == SG_OK && status != SG_ERROR_ZERO_SCALE)
            *first_failure = status;
    }
}

sg_status sg_move_characters(sg_world *world, double dt) {
    sg_status status = SG_OK;
    if (dt == 0)
        return SG_OK;
    for_each_character(world, catch_up, dt, &status);
    sg_status pushed = sg_sweep_pushers(world, dt);
    for_each_character(world, move, dt, &status);
    for_each_character(world, follow_carrier, dt, &status);
    return status != SG_OK ? status : pushed;
}
