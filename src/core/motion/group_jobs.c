/* The jobs that a group does to all its members. */
#include "core/motion/arguments.h"
#include "core/motion/group.h"
#include "core/transform/compose.h"

/* Under half an ulp of the largest number, so adding less than this cannot overflow. */
#define SAFE_OFFSET 1e290

/* The member's slot, if jobs apply to it. */
static inline sg_slot enabled_slot(const sg_world *world, sg_entity member) {
    sg_slot slot = sg_slot_of(world, member);
    return sg_node_has(world, slot, SG_NODE_ACTIVE) ? slot : SG_NO_SLOT;
}

static sg_status check_movable(const sg_group *group, const sg_world *world) {
    SG_TRY(sg_check_writable(world));
    return sg_group_contains(group, SG_ROOT_SLOT) ? SG_ERROR_ROOT : SG_OK;
}

/* Moves every member to a position of its own, or else by `offset`. Nothing is read on the way,
 * so the clock advances once for all of them. */
static inline void move_members(const sg_group *group, sg_world *world, const sg_vec3 *positions,
                                sg_vec3 offset) {
    bool any_held = false;
    for (uint32_t place = 0; place < group->count; place++) {
        sg_slot slot = enabled_slot(world, group->members[place]);
        if (!slot)
            continue;
        sg_vec3 *translation = &sg_stored_local(world, slot)->translation;
        *translation = positions ? positions[place] : sg_vec3_add(*translation, offset);
        if (!sg_node_has(world, slot, SG_NODE_HAS_TRANSFORM))
            sg_node_set(world, slot, SG_NODE_HAS_TRANSFORM, true);
        any_held = any_held || sg_is_held(world, slot);
        if (sg_node_has(world, slot, SG_NODE_HAS_ROW))
            sg_mark_moved(&world->rows, world->nodes[slot].place);
        else
            sg_note_change(world, slot);
    }
    if (any_held)
        sg_advance_clock(world);
}

sg_status sg_group_set_local_positions(sg_group *group, const sg_vec3 *positions, size_t count) {
    sg_world *world = group->tether.world;
    SG_TRY(check_movable(group, world));
    if (count != group->count)
        return SG_ERROR_ARGUMENT;
    for (size_t place = 0; place < count; place++)
        if (!sg_vec3_is_finite(positions[place]) && sg_group_at(group, place))
            return SG_ERROR_NOT_FINITE;
    move_members(group, world, positions, SG_VEC3_ZERO);
    return SG_OK;
}

sg_status sg_group_get_global_positions(const sg_group *group, sg_vec3 *positions, size_t count) {
    sg_world *world = group->tether.world;
    if (!world)
        return SG_ERROR_CLOSED;
    if (count != group->count)
        return SG_ERROR_ARGUMENT;
    for (size_t place = 0; place < count; place++) {
        sg_transform global = {.translation = SG_VEC3_ZERO};
        if (sg_is_valid(world, group->members[place]))
            SG_TRY(sg_get_global_parts(world, group->members[place], &global, SG_TRANSLATION));
        positions[place] = global.translation;
    }
    return SG_OK;
}

static sg_status run_on(sg_world *world, sg_entity member, const sg_job *job) {
    sg_transform target = {.translation = job->vector};
    if (job->target)
        SG_TRY(sg_get_global_parts(world, job->target, &target, SG_TRANSLATION));
    switch (job->verb) {
    case SG_TRANSLATE:
        return sg_translate(world, member, job->space, job->vector);
    case SG_ROTATE:
        return sg_rotate(world, member, job->space, job->rotation);
    case SG_MOVE_FORWARD:
        return sg_move_forward(world, member, job->distance);
    case SG_MOVE_TOWARDS:
        return sg_move_towards(world, member, target.translation, job->distance, NULL);
    default:
        return sg_look_at(world, member, target.translation, &job->up);
    }
}

/* What a job can change of a member. */
typedef struct undo {
    sg_vec3 translation;
    sg_quat rotation;
    sg_slot slot;
    uint32_t flags;
} undo;

static void put_back(sg_world *world, const undo *saved) {
    sg_transform *local = sg_stored_local(world, saved->slot);
    local->translation = saved->translation;
    local->rotation = saved->rotation;
    world->nodes[saved->slot].flags = saved->flags;
    sg_mirror_flags(world, saved->slot);
    sg_touch(world, saved->slot);
}

sg_status sg_group_run(sg_group *group, const sg_job *job) {
    sg_world *world = group->tether.world;
    SG_TRY(check_movable(group, world));
    if (job->verb == SG_TRANSLATE && job->space == SG_SPACE_INERTIAL &&
        sg_vec3_length(job->vector) < SAFE_OFFSET) {
        move_members(group, world, NULL, job->vector);
        return SG_OK;
    }
    undo *log = sg_group_scratch(group, group->count * sizeof *log), *end = log;
    if (!log)
        return SG_ERROR_MEMORY;
    for (uint32_t place = 0; place < group->count; place++) {
        sg_slot slot = enabled_slot(world, group->members[place]);
        if (!slot)
            continue;
        const sg_transform *local = sg_stored_local(world, slot);
        *end = (undo){local->translation, local->rotation, slot, world->nodes[slot].flags};
        sg_status status = run_on(world, group->members[place], job);
        if (status == SG_OK)
            end++;
        else if (status != SG_ERROR_ZERO_SCALE) {
            while (end > log)
                put_back(world, --end);
            return status;
        }
    }
    return SG_OK;
}

static sg_status check_vector(sg_vec3 vector) {
    return sg_vec3_is_finite(vector) ? SG_OK : SG_ERROR_NOT_FINITE;
}

sg_status sg_group_translate(sg_group *group, sg_space space, sg_vec3 offset) {
    SG_TRY(sg_check_space(space));
    SG_TRY(check_vector(offset));
    return sg_group_run(group, &(sg_job){.verb = SG_TRANSLATE, .space = space, .vector = offset});
}

sg_status sg_group_rotate(sg_group *group, sg_space space, sg_quat rotation) {
    SG_TRY(sg_check_space(space));
    SG_TRY(sg_take_rotation(&rotation));
    return sg_group_run(group, &(sg_job){.verb = SG_ROTATE, .space = space, .rotation = rotation});
}

sg_status sg_group_move_forward(sg_group *group, double distance) {
    SG_TRY(sg_check_amount(fabs(distance)));
    return sg_group_run(group, &(sg_job){.verb = SG_MOVE_FORWARD, .distance = distance});
}

sg_status sg_group_move_towards(sg_group *group, sg_vec3 target, double max_distance) {
    SG_TRY(check_vector(target));
    SG_TRY(sg_check_amount(max_distance));
    return sg_group_run(
        group, &(sg_job){.verb = SG_MOVE_TOWARDS, .vector = target, .distance = max_distance});
}

sg_status sg_group_look_at(sg_group *group, sg_vec3 target, const sg_vec3 *up) {
    sg_job job = {.verb = SG_LOOK_AT, .vector = target, .up = up ? *up : SG_VEC3_Y};
    SG_TRY(check_vector(target));
    SG_TRY(sg_take_direction(&job.up));
    return sg_group_run(group, &job);
}
