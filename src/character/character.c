/* The character's record, and the calls that read and write it. */
#include "character/character.h"

#include <cglm/common.h>

const sg_range sg_slope_range = {"an angle in radians, from 0 to pi/2", .max = GLM_PI_2};

#define RUNNING_NUMBERS(member)                                                                    \
    { SG_MEMBER(sg_character_record, member, DOUBLE), .range = &sg_finite, .running = true }

static const sg_field fields[] = {
    {SG_MEMBER(sg_character_record, velocity, DOUBLE), "Velocity", SG_AS_VECTOR, &sg_finite},
    {SG_MEMBER(sg_character_record, vertical_speed, DOUBLE), "VerticalSpeed", SG_AS_NUMBER,
     &sg_finite},
    {SG_MEMBER(sg_character_record, gravity, DOUBLE), "Gravity", SG_AS_NUMBER, &sg_finite},
    {SG_MEMBER(sg_character_record, step_height, DOUBLE), "StepHeight", SG_AS_NUMBER,
     &sg_not_negative},
    {SG_MEMBER(sg_character_record, max_slope, DOUBLE), "MaxSlope", SG_AS_NUMBER, &sg_slope_range},
    SG_FILTER_FIELDS(sg_character_record, filter, "Filter"),
    RUNNING_NUMBERS(root_motion),
    {SG_MEMBER(sg_character_record, ground, ENTITY), "Ground", SG_AS_ENTITY, .optional = true,
     .read_only = true, .running = true},
    RUNNING_NUMBERS(ground_normal),
    RUNNING_NUMBERS(foothold),
    RUNNING_NUMBERS(actual_velocity),
    RUNNING_NUMBERS(own_velocity),
    {SG_MEMBER(sg_character_record, placed, BOOL), .running = true},
    RUNNING_NUMBERS(position),
    RUNNING_NUMBERS(local_position),
    {SG_MEMBER(sg_character_record, origin, ENTITY), .running = true},
    RUNNING_NUMBERS(ground_pose),
    {.name = NULL}};

static const sg_character_record defaults = {
    .gravity = 20, .step_height = 0.35, .max_slope = 50 * GLM_PI / 180};

static sg_status add_capsule(sg_world *world, sg_entity entity) {
    sg_collider capsule = sg_default_collider(SG_SHAPE_CAPSULE);
    capsule.radius = SG_CHARACTER_RADIUS;
    capsule.height = SG_CHARACTER_HEIGHT;
    capsule.center.y = SG_CHARACTER_HEIGHT / 2;
    return sg_set_collider(world, entity, &capsule);
}

const sg_pool_type sg_character_pool = {"character",
                                        SG_POOL_CHARACTER,
                                        {sizeof(sg_character_record), fields},
                                        .defaults = &defaults,
                                        .classes =
                                            (const char *const[]){"character_component", NULL},
                                        .requires = &sg_collider_pool,
                                        .add_required = add_capsule};

static sg_character settings_of(const sg_character_record *record) {
    return (sg_character){record->velocity, record->vertical_speed, record->gravity,
                          record->step_height, record->max_slope};
}

sg_character sg_default_character(void) {
    return settings_of(&defaults);
}

static sg_status check(const sg_character *character) {
    if (!sg_vec3_is_finite(character->velocity) || !isfinite(character->vertical_speed) ||
        !isfinite(character->gravity) || !isfinite(character->step_height) ||
        !isfinite(character->max_slope))
        return SG_ERROR_NOT_FINITE;
    return character->step_height >= 0 && sg_is_in_range(&sg_slope_range, character->max_slope)
               ? SG_OK
               : SG_ERROR_ARGUMENT;
}

sg_status sg_set_character(sg_world *world, sg_entity entity, const sg_character *character) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_movable_slot(world, slot));
    if (!character) {
        sg_remove_record(world, SG_POOL_CHARACTER, slot);
        return SG_OK;
    }
    SG_TRY(check(character));
    if (!sg_reserve_records(world, &sg_character_pool, !sg_character_of(world, slot)))
        return SG_ERROR_MEMORY;
    if (!sg_collider_of(world, slot))
        SG_TRY(add_capsule(world, entity));
    sg_character_record *record = sg_add_record(world, &sg_character_pool, slot);
    record->velocity = character->velocity;
    record->vertical_speed = character->vertical_speed;
    record->gravity = character->gravity;
    record->step_height = character->step_height;
    record->max_slope = character->max_slope;
    return SG_OK;
}

static const sg_character_record *find(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot ? sg_character_of(world, slot) : NULL;
}

bool sg_get_character(const sg_world *world, sg_entity entity, sg_character *character) {
    const sg_character_record *record = find(world, entity);
    if (record)
        *character = settings_of(record);
    return record != NULL;
}

sg_status sg_set_character_filter(sg_world *world, sg_entity entity,
                                  const sg_query_filter *filter) {
    return sg_set_record_filter(world, entity, SG_POOL_CHARACTER,
                                offsetof(sg_character_record, filter), filter);
}

bool sg_get_character_state(const sg_world *world, sg_entity entity, sg_character_state *state) {
    const sg_character_record *record = find(world, entity);
    if (!record)
        return false;
    bool stands = sg_slot_of(world, record->ground) != SG_NO_SLOT;
    *state = (sg_character_state){stands ? record->ground : SG_NO_ENTITY,
                                  stands ? sg_vec3_tidy(record->ground_normal) : SG_VEC3_Y,
                                  sg_vec3_tidy(record->actual_velocity)};
    return true;
}

bool sg_add_root_motion(sg_world *world, sg_slot slot, sg_vec3 offset) {
    sg_character_record *record = sg_character_of(world, slot);
    if (!record)
        return false;
    sg_vec3 sum = sg_vec3_add(record->root_motion, (sg_vec3){offset.x, 0, offset.z});
    if (sg_vec3_is_finite(sum))
        record->root_motion = sum;
    return true;
}
