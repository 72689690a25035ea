#include "core/motion/mover.h"

#include "core/motion/time.h"

static const sg_field key_fields[] = {SG_FIELD(sg_mover_key, end, DOUBLE),
                                      SG_FIELD(sg_mover_key, easing, U32),
                                      SG_FIELD(sg_mover_key, arc, DOUBLE),
                                      SG_FIELD(sg_mover_key, pose, DOUBLE),
                                      {0}};
static const sg_record_type key_type = {sizeof(sg_mover_key), key_fields};

static const sg_field fields[] = {SG_BLOCK_FIELD(sg_mover, keys, &key_type),
                                  SG_FIELD(sg_mover, time, DOUBLE),
                                  SG_FIELD(sg_mover, mode, U8),
                                  SG_FIELD(sg_mover, request, U8),
                                  SG_FIELD(sg_mover, playing, BOOL),
                                  SG_FIELD(sg_mover, late, BOOL),
                                  SG_FIELD(sg_mover, started, BOOL),
                                  SG_FIELD(sg_mover, finished, BOOL),
                                  SG_FIELD(sg_mover, first_arc, DOUBLE),
                                  SG_FIELD(sg_mover, start, DOUBLE),
                                  {0}};

static bool are_keys(const sg_mover_key *keys, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!(keys[i].end >= (i > 0 ? keys[i - 1].end : 0)) || !isfinite(2 * keys[i].end) ||
            !sg_is_easing(keys[i].easing) || !sg_is_pose(&keys[i].pose))
            return false;
    return count > 0;
}

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)world;
    const sg_mover *mover = record;
    return slot != SG_ROOT_SLOT && mover->keys &&
           are_keys(SG_ITEMS(sg_mover_key, mover->keys), mover->keys->count) && mover->time >= 0 &&
           mover->mode <= SG_MOVER_PINGPONG && mover->request <= SG_REQUEST_OVERFLOW &&
           (!mover->started || sg_is_pose(&mover->start));
}

const sg_pool_type sg_mover_pool = {.name = "mover",
                                    .kind = SG_POOL_MOVER,
                                    .record = {sizeof(sg_mover), fields},
                                    .is_sound = is_sound};

sg_status sg_set_mover(sg_world *world, sg_entity entity, const sg_mover_key *keys,
                       uint32_t count) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_movable_slot(world, slot));
    if (!are_keys(keys, count))
        return SG_ERROR_ARGUMENT;
    sg_block *block = sg_new_block(world, &key_type, count);
    sg_mover *mover = block ? sg_add_record(world, &sg_mover_pool, slot) : NULL;
    if (!mover) {
        sg_release_block(world, block);
        return SG_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        sg_mover_key *key = &SG_ITEMS(sg_mover_key, block)[i];
        key->end = keys[i].end;
        key->easing = keys[i].easing;
        key->pose = keys[i].pose;
        if (i > 0)
            key->arc = sg_arc_between(keys[i - 1].pose.rotation, key->pose.rotation);
    }
    sg_release_block(world, mover->keys);
    *mover = (sg_mover){.keys = block};
    return SG_OK;
}

sg_mover *sg_mover_of(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot ? sg_record_of(world, SG_POOL_MOVER, slot) : NULL;
}

static inline const sg_mover_key *keys_of(const sg_mover *mover) {
    return SG_ITEMS(const sg_mover_key, mover->keys);
}

void sg_start_mover_at(sg_mover *mover, const sg_transform *start) {
    mover->start = *start;
    mover->first_arc = sg_arc_between(start->rotation, keys_of(mover)->pose.rotation);
    mover->started = true;
}

static inline double run_length(const sg_mover *mover) {
    return keys_of(mover)[mover->keys->count - 1].end;
}

/* A lap shows its end, and not the start of the next. */
static inline void advance(sg_mover *mover, double dt) {
    double length = run_length(mover), time = mover->time + dt;
    double lap = mover->mode == SG_MOVER_PINGPONG ? 2 * length : length;
    if (mover->mode == SG_MOVER_ONESHOT || length == 0)
        mover->finished = time + SG_TIME_TOLERANCE >= length;
    else if (time > lap + SG_TIME_TOLERANCE) {
        time = fmod(time, lap);
        time = time > SG_TIME_TOLERANCE ? time : lap;
    }
    mover->time = time;
}

/* The place of the key that it is heading for, which is the count at the end of the run. */
static inline uint32_t locate(const sg_mover *mover, double *progress) {
    const sg_mover_key *keys = keys_of(mover);
    double time = mover->time, length = run_length(mover);
    if (mover->mode == SG_MOVER_PINGPONG && time > length)
        time = 2 * length > time ? 2 * length - time : 0;
    uint32_t low = 0, high = mover->keys->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (keys[middle].end <= time + SG_TIME_TOLERANCE)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < mover->keys->count) {
        double start = low > 0 ? keys[low - 1].end : 0;
        *progress = time > start ? (time - start) / (keys[low].end - start) : 0;
    }
    return low;
}

static inline bool pose_towards(sg_world *world, sg_slot slot, const sg_mover *mover,
                                uint32_t place, double t) {
    const sg_mover_key *key = &keys_of(mover)[place];
    return sg_write_blend(world, slot, place > 0 ? &key[-1].pose : &mover->start, &key->pose,
                          place > 0 ? &key->arc : &mover->first_arc, SG_ALL_PARTS, t);
}

static inline sg_pose_request_kind step(sg_world *world, sg_slot slot, sg_mover *mover, double dt) {
    if (!mover->started) {
        sg_transform start = sg_local_of(world, slot);
        sg_start_mover_at(mover, &start);
    }
    advance(mover, dt);
    double progress = 0;
    uint32_t count = mover->keys->count, place = mover->finished ? count : locate(mover, &progress);
    if (place == count) {
        sg_write_local(world, slot, &keys_of(mover)[count - 1].pose, SG_ALL_PARTS);
        mover->playing = !mover->finished;
        return SG_NO_REQUEST;
    }
    sg_easing easing = keys_of(mover)[place].easing;
    if (easing == SG_EASING_CALLER)
        return SG_REQUEST_EASING;
    return pose_towards(world, slot, mover, place, sg_ease(easing, progress)) ? SG_NO_REQUEST
                                                                              : SG_REQUEST_OVERFLOW;
}

bool sg_step_movers(sg_world *world, double dt, bool late) {
    const sg_pool pool = world->pools[SG_POOL_MOVER];
    unsigned requests = SG_NO_REQUEST;
    for (uint32_t place = 0; place < pool.count; place++) {
        sg_mover *mover = (sg_mover *)(void *)pool.records + place;
        if (mover->late != late)
            continue;
        mover->request = mover->playing && sg_simulates(world, pool.owners[place])
                             ? (uint8_t)step(world, pool.owners[place], mover, dt)
                             : SG_NO_REQUEST;
        requests |= mover->request;
    }
    return requests != SG_NO_REQUEST;
}

bool sg_take_mover_request(sg_world *world, sg_pose_request *request) {
    if (!world)
        return false;
    const sg_pool *pool = &world->pools[SG_POOL_MOVER];
    for (uint32_t end = request->cursor < pool->count ? request->cursor : pool->count; end > 0;
         end--) {
        sg_mover *mover = sg_pool_at(pool, end - 1);
        sg_pose_request_kind kind = mover->request;
        mover->request = SG_NO_REQUEST;
        if (kind && mover->playing && sg_simulates(world, pool->owners[end - 1])) {
            *request = (sg_pose_request){end, kind, sg_id_of(world, pool->owners[end - 1]), 0, 0};
            request->subject = locate(mover, &request->progress);
            return true;
        }
    }
    return false;
}

sg_status sg_ease_mover(sg_world *world, const sg_pose_request *request, double eased) {
    const sg_mover *mover = sg_mover_of(world, request->entity);
    sg_slot slot = (sg_slot)request->entity;
    /* The easing may have started another run, which then has not been stepped. */
    if (!mover || !mover->playing || !mover->started || !sg_simulates(world, slot) ||
        request->subject >= mover->keys->count)
        return SG_OK;
    SG_TRY(sg_check_writable(world));
    return pose_towards(world, slot, mover, (uint32_t)request->subject, eased)
               ? SG_OK
               : SG_ERROR_NOT_FINITE;
}
