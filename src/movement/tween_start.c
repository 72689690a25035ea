/* Starting tweens. */
#include "core/motion/arguments.h"
#include "core/parts/built_in.h"
#include "movement/tween.h"

static sg_status set_timing(sg_movement *movement, const sg_tween_timing *timing) {
    SG_TRY(sg_check_amount(timing->seconds));
    if (!(timing->passes >= 0) || timing->passes != floor(timing->passes))
        return SG_ERROR_ARGUMENT;
    movement->length = movement->end = timing->seconds;
    movement->passes = timing->passes > 0 ? timing->passes : timing->ping_pong ? 2 : 1;
    movement->ping_pong = timing->ping_pong;
    movement->easing = (uint8_t)timing->easing;
    return SG_OK;
}

static bool share_a_field(const sg_tween_record *a, const sg_tween_record *b) {
    for (uint32_t i = 0; i < sg_block_count(a->fields); i++)
        for (uint32_t j = 0; j < sg_block_count(b->fields); j++) {
            const sg_tweened_field *ours = &SG_ITEMS(const sg_tweened_field, a->fields)[i];
            bool same_component = ours->kind == SG_TWEENED_BUILT_IN ? a->component == b->component
                                                                    : a->owner == b->owner;
            if (same_component && ours->name == SG_ITEMS(const sg_tweened_field, b->fields)[j].name)
                return true;
        }
    return false;
}

static bool replaces(const sg_tween_record *tween, const sg_tween_record *earlier) {
    return sg_split_translation(tween->movement.parts) &
               sg_split_translation(earlier->movement.parts) ||
           (tween->fields && share_a_field(tween, earlier));
}

/* Cancels the tweens that a new one replaces, and returns a vacant place for it. If there is no
 * memory, it changes nothing and returns NULL. */
static sg_tween_record *make_room(sg_world *world, sg_slot slot, const sg_tween_record *tween) {
    sg_tween_record *first = sg_add_record(world, &sg_tweens_pool, slot);
    if (!first)
        return NULL;
    uint32_t places = sg_tween_places(first), room = 0;
    while (room < places && sg_tween_at(first, room)->serial &&
           !replaces(tween, sg_tween_at(first, room)))
        room++;
    if (room == places ? !sg_own_block(world, &first->others, &sg_tween_items, places)
                       : !sg_own_tweens(world, first))
        return NULL;
    for (uint32_t place = room; place < places; place++)
        if (place == room || replaces(tween, sg_tween_at(first, place)))
            sg_vacate_tween(world, sg_tween_at(first, place));
    return sg_tween_at(first, room);
}

/* The entity takes over the tween's references, unless this fails. */
static sg_status add(sg_world *world, sg_entity entity, const sg_tween_record *tween,
                     uint64_t *serial) {
    sg_tween_record *stored = make_room(world, (sg_slot)entity, tween);
    if (!stored)
        return SG_ERROR_MEMORY;
    sg_block *others = stored->others;
    memcpy(stored, tween, sizeof *stored);
    stored->others = others;
    stored->serial = sg_next_serial(world);
    if (serial)
        *serial = stored->serial;
    if (stored->movement.length > 0)
        return SG_OK;

    sg_wrap_clock(&stored->movement);
    if (!stored->fields || !sg_has_script_fields(stored->fields)) {
        /* Both ends were checked, and the memory taken, so neither of these can fail. */
        sg_apply_tween(world, entity, stored->serial, sg_progress_of(&stored->movement, true));
        sg_cancel_tween(world, entity, stored->serial);
    }
    return SG_OK;
}

/* Transforms */

static sg_status take_axes(sg_vec3 *to, sg_vec3 given, unsigned parts) {
    *to = (sg_vec3){parts & SG_TWEEN_X ? given.x : to->x, parts & SG_TWEEN_Y ? given.y : to->y,
                    parts & SG_TWEEN_Z ? given.z : to->z};
    return sg_vec3_is_finite(*to) ? SG_OK : SG_ERROR_NOT_FINITE;
}

/* The rotation is from * (cos(angle / 2), axis * sin(angle / 2)), which is an arc from `from` in
 * the direction of a half turn about the axis. */
static sg_status take_turn(sg_movement *movement, sg_vec3 axis, double angle) {
    SG_TRY(isfinite(angle) ? sg_take_direction(&axis) : SG_ERROR_NOT_FINITE);
    sg_quat half_turn = {axis.x, axis.y, axis.z, 0};
    movement->to.rotation = sg_quat_rescaled(sg_quat_then(half_turn, movement->from.rotation));
    movement->arc = (sg_slerp_arc){.angle = angle / 2, .cotangent = 0, .cosecant = 1};
    movement->parts |= SG_ROTATION;
    return SG_OK;
}

static sg_status set_target(sg_movement *movement, const sg_tween_target *target) {
    unsigned parts = target->parts;
    if (!parts || parts >= 2 * SG_TWEEN_TURN || (parts & SG_TRANSLATION && parts & SG_AXES) ||
        (parts & SG_ROTATION && parts & SG_TWEEN_TURN))
        return SG_ERROR_ARGUMENT;
    movement->parts = (uint8_t)parts;
    movement->to = movement->from;
    SG_TRY(sg_take_parts(&movement->to, &target->local, parts & SG_ALL_PARTS));
    SG_TRY(take_axes(&movement->to.translation, target->local.translation, parts));
    if (parts & SG_ROTATION)
        movement->arc = sg_arc_between(movement->from.rotation, movement->to.rotation);
    return parts & SG_TWEEN_TURN ? take_turn(movement, target->axis, target->angle) : SG_OK;
}

sg_status sg_start_tween(sg_world *world, sg_entity entity, const sg_tween_target *target,
                         const sg_tween_timing *timing, uint64_t *serial) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_movable_slot(world, slot));
    sg_tween_record tween;
    memset(&tween, 0, sizeof tween);
    tween.movement.from = sg_local_of(world, slot);
    SG_TRY(set_timing(&tween.movement, timing));
    SG_TRY(set_target(&tween.movement, target));
    return add(world, entity, &tween, serial);
}

/* Fields */

/* The caller releases what this puts in the tween, even if it fails. */
static sg_status set_fields(sg_world *world, sg_slot slot, sg_tween_record *tween,
                            const sg_field_targets *targets) {
    const sg_pool_type *type = targets->built_in;
    tween->owner = targets->owner;
    tween->fields = sg_new_block(world, &sg_tweened_field_items, targets->count);
    if (type)
        tween->component = sg_make_tag(world, type->classes[0], strlen(type->classes[0]));
    if (!tween->fields || (type && !tween->component))
        return SG_ERROR_MEMORY;
    for (uint32_t place = 0; place < targets->count; place++) {
        const sg_field_target *target = &targets->items[place];
        sg_tweened_field *field = &SG_ITEMS(sg_tweened_field, tween->fields)[place];
        sg_copy_fields(&sg_tweened_field_items, field, &target->values);
        field->name = sg_make_tag(world, target->name, target->name_length);
        if (!field->name)
            return SG_ERROR_MEMORY;
    }
    return sg_prepare_tweened_fields(world, slot, type, tween->fields);
}

sg_status sg_start_field_tween(sg_world *world, sg_entity entity, const sg_field_targets *targets,
                               const sg_tween_timing *timing, uint64_t *serial) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    sg_tween_record tween;
    memset(&tween, 0, sizeof tween);
    SG_TRY(set_timing(&tween.movement, timing));
    sg_status status = set_fields(world, slot, &tween, targets);
    if (status == SG_OK)
        status = add(world, entity, &tween, serial);
    if (status != SG_OK)
        sg_vacate_tween(world, &tween);
    return status;
}

/* The public calls */

static sg_status read_options(double seconds, const sg_tween_options *options,
                              sg_tween_timing *timing) {
    const sg_tween_options given = options ? *options : (sg_tween_options){0};
    *timing = (sg_tween_timing){seconds, SG_EASING_LINEAR, given.repeat, given.ping_pong};
    return sg_find_easing(given.easing, &timing->easing) ? SG_OK : SG_ERROR_ARGUMENT;
}

sg_status sg_tween(sg_world *world, sg_entity entity, const sg_tween_target *target, double seconds,
                   const sg_tween_options *options, uint64_t *tween) {
    sg_tween_timing timing;
    SG_TRY(read_options(seconds, options, &timing));
    return sg_start_tween(world, entity, target, &timing, tween);
}

sg_status sg_tween_field(sg_world *world, sg_entity entity, const char *component,
                         const char *field, const double *to, size_t count, double seconds,
                         const sg_tween_options *options, uint64_t *tween) {
    sg_slot slot = sg_slot_of(world, entity);
    sg_tween_timing timing;
    SG_TRY(sg_check_editable(world, slot));
    SG_TRY(read_options(seconds, options, &timing));
    if (count > SG_MOST_FIELD_NUMBERS)
        return SG_ERROR_ARGUMENT;
    sg_field_targets targets = {sg_find_built_in(world, slot, component), .count = 1};
    targets.items[0] = (sg_field_target){field, strlen(field), {.count = (uint8_t)count}};
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(to[i]))
            return SG_ERROR_NOT_FINITE;
        targets.items[0].values.to[i] = to[i];
    }
    return sg_start_field_tween(world, entity, &targets, &timing, tween);
}
