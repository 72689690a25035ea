#include "core/motion/tween.h"

#include "core/motion/arguments.h"
#include "core/motion/time.h"

enum { PLACES = 3, NOWHERE = PLACES };

typedef struct tweens {
    uint8_t parts[PLACES]; /* 0 for a vacant place */
    uint8_t easing[PLACES], request[PLACES];
    double time[PLACES], seconds[PLACES];
    sg_transform from, to;
    sg_slerp_arc arc;
    uint64_t serial[PLACES];
} tweens;

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)world;
    const tweens *all = record;
    unsigned taken = 0;
    for (int at = 0; at < PLACES; at++) {
        unsigned parts = all->parts[at];
        if (!parts && all->request[at])
            return false;
        if (parts && (parts > SG_ALL_PARTS || (parts & taken) || (parts & -parts) != 1U << at ||
                      !all->serial[at] || !sg_is_easing(all->easing[at]) ||
                      all->request[at] > SG_REQUEST_END || !(all->time[at] >= 0) ||
                      sg_check_amount(all->seconds[at]) != SG_OK))
            return false;
        taken |= parts;
    }
    return slot != SG_ROOT_SLOT && sg_is_pose(&all->from) && sg_is_pose(&all->to);
}

static const sg_field fields[] = {SG_FIELD(tweens, parts, U8),       SG_FIELD(tweens, easing, U8),
                                  SG_FIELD(tweens, request, U8),     SG_FIELD(tweens, time, DOUBLE),
                                  SG_FIELD(tweens, seconds, DOUBLE), SG_FIELD(tweens, from, DOUBLE),
                                  SG_FIELD(tweens, to, DOUBLE),      SG_FIELD(tweens, arc, DOUBLE),
                                  SG_FIELD(tweens, serial, SERIAL),  {0}};

const sg_pool_type sg_tween_pool = {.name = "tween",
                                    .kind = SG_POOL_TWEEN,
                                    .record = {sizeof(tweens), fields},
                                    .uncopied = true,
                                    .is_sound = is_sound};

static tweens *tweens_of(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot ? sg_record_of(world, SG_POOL_TWEEN, slot) : NULL;
}

static int place_of(const tweens *all, uint64_t serial) {
    for (int at = 0; all && at < PLACES; at++)
        if (all->parts[at] && all->serial[at] == serial)
            return at;
    return NOWHERE;
}

static void vacate(tweens *all, int at) {
    all->parts[at] = all->request[at] = 0;
    all->serial[at] = 0;
}

static void remove_tween(sg_world *world, sg_slot slot, tweens *all, int at) {
    vacate(all, at);
    if (!(all->parts[0] | all->parts[1] | all->parts[2]))
        sg_remove_record(world, SG_POOL_TWEEN, slot);
}

sg_status sg_start_tween(sg_world *world, sg_entity entity, const sg_transform *to, unsigned parts,
                         double seconds, sg_easing easing, uint64_t *serial) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_movable_slot(world, slot));
    SG_TRY(sg_check_amount(seconds));
    sg_transform end = SG_TRANSFORM_IDENTITY, start = sg_local_of(world, slot);
    SG_TRY(sg_take_parts(&end, to, parts));
    if (!parts || !sg_is_easing(easing))
        return SG_ERROR_ARGUMENT;
    bool is_first = !sg_record_of(world, SG_POOL_TWEEN, slot);
    tweens *all = sg_add_record(world, &sg_tween_pool, slot);
    if (!all)
        return SG_ERROR_MEMORY;

    if (is_first)
        all->from = all->to = SG_TRANSFORM_IDENTITY;
    for (int at = 0; at < PLACES; at++)
        if (all->parts[at] & parts)
            vacate(all, at);
    sg_copy_parts(&all->from, &start, parts);
    sg_copy_parts(&all->to, &end, parts);
    if (parts & SG_ROTATION)
        all->arc = sg_arc_between(start.rotation, end.rotation);
    int at = __builtin_ctz(parts);
    all->parts[at] = (uint8_t)parts;
    all->easing[at] = (uint8_t)easing;
    all->time[at] = 0;
    all->seconds[at] = seconds;
    *serial = all->serial[at] = sg_next_serial(world);
    return SG_OK;
}

bool sg_has_tween(const sg_world *world, sg_entity entity, uint64_t serial) {
    return place_of(tweens_of(world, entity), serial) != NOWHERE;
}

sg_status sg_cancel_tween(sg_world *world, sg_entity entity, uint64_t serial) {
    tweens *all = tweens_of(world, entity);
    int at = place_of(all, serial);
    if (at == NOWHERE)
        return SG_OK;
    SG_TRY(sg_check_writable(world));
    remove_tween(world, (sg_slot)entity, all, at);
    return SG_OK;
}

static inline sg_pose_request_kind step(sg_world *world, sg_slot slot, tweens *all, int at,
                                        double dt) {
    double time = all->time[at] += dt, seconds = all->seconds[at];
    if (time + SG_TIME_TOLERANCE >= seconds) {
        sg_write_local(world, slot, &all->to, all->parts[at]);
        return SG_REQUEST_END;
    }
    sg_easing easing = all->easing[at];
    if (easing == SG_EASING_CALLER)
        return SG_REQUEST_EASING;
    double t = easing == SG_EASING_LINEAR ? time / seconds : sg_ease(easing, time / seconds);
    return sg_write_blend(world, slot, &all->from, &all->to, &all->arc, all->parts[at], t)
               ? SG_NO_REQUEST
               : SG_REQUEST_OVERFLOW;
}

bool sg_step_tweens(sg_world *world, double dt) {
    const sg_pool pool = world->pools[SG_POOL_TWEEN];
    unsigned requests = SG_NO_REQUEST;
    for (uint32_t place = 0; place < pool.count; place++) {
        tweens *all = (tweens *)(void *)pool.records + place;
        if (!sg_simulates(world, pool.owners[place]))
            continue;
        for (int at = 0; at < PLACES; at++)
            if (all->parts[at])
                requests |= all->request[at] =
                    (uint8_t)step(world, pool.owners[place], all, at, dt);
    }
    return requests != SG_NO_REQUEST;
}

bool sg_take_tween_request(sg_world *world, sg_pose_request *request) {
    if (!world)
        return false;
    const sg_pool *pool = &world->pools[SG_POOL_TWEEN];
    for (uint32_t end = request->cursor < pool->count ? request->cursor : pool->count; end > 0;
         end--) {
        tweens *all = sg_pool_at(pool, end - 1);
        for (int at = 0; at < PLACES; at++) {
            if (!all->request[at])
                continue;
            sg_slot slot = pool->owners[end - 1];
            *request = (sg_pose_request){end, all->request[at], sg_id_of(world, slot),
                                         all->serial[at], all->time[at] / all->seconds[at]};
            all->request[at] = SG_NO_REQUEST;
            if (request->kind != SG_REQUEST_EASING)
                remove_tween(world, slot, all, at);
            return true;
        }
    }
    return false;
}

sg_status sg_ease_tween(sg_world *world, const sg_pose_request *request, double eased) {
    const tweens *all = tweens_of(world, request->entity);
    sg_slot slot = (sg_slot)request->entity;
    int at = place_of(all, request->subject);
    if (at == NOWHERE || !sg_simulates(world, slot))
        return SG_OK;
    SG_TRY(sg_check_writable(world));
    return sg_write_blend(world, slot, &all->from, &all->to, &all->arc, all->parts[at], eased)
               ? SG_OK
               : SG_ERROR_NOT_FINITE;
}
