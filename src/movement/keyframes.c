/* The record of keyframed movements, and the calls that edit it. keyframes_step.c runs them. */
#include "movement/keyframes.h"

#include "core/motion/arguments.h"

static const sg_field key_fields[] = {SG_FIELD(sg_key, duration, DOUBLE),
                                      SG_FIELD(sg_key, pose, DOUBLE),
                                      SG_FIELD(sg_key, parts, U8),
                                      SG_FIELD(sg_key, easing, U8),
                                      SG_FIELD(sg_key, parts_so_far, U8),
                                      SG_FIELD(sg_key, end, DOUBLE),
                                      {.name = NULL}};
const sg_record_type sg_key_items = {sizeof(sg_key), key_fields};

const char *const sg_keyframe_modes[] = {"oneshot", "loop", "pingpong", NULL};

static const sg_field fields[] = {
    {SG_POINTER_MEMBER(sg_keyframes_record, keys, BLOCK, &sg_key_items), "Keyframes", SG_AS_CUSTOM},
    {SG_MEMBER(sg_keyframes_record, mode, U8), "Mode", SG_AS_CHOICE, .choices = sg_keyframe_modes},
    SG_BLOCK_FIELD(sg_keyframes_record, route, &sg_key_items),
    SG_FIELD(sg_keyframes_record, playing, BOOL),
    SG_FIELD(sg_keyframes_record, started, BOOL),
    SG_FIELD(sg_keyframes_record, finished, BOOL),
    SG_FIELD(sg_keyframes_record, start, DOUBLE),
    SG_FIELD(sg_keyframes_record, key, U32),
    SG_MOVEMENT_FIELDS(sg_keyframes_record),
    {.name = NULL}};

/* A NULL block is valid, but an empty one is not. */
static bool are_sound_keys(const sg_block *block) {
    double end = 0;
    for (uint32_t i = 0; i < sg_block_count(block); i++) {
        const sg_key *key = &SG_ITEMS(const sg_key, block)[i];
        if (!(key->end >= end) || !isfinite(2 * key->end) ||
            sg_check_amount(key->duration) != SG_OK || !sg_is_easing(key->easing) ||
            (key->parts | key->parts_so_far) > SG_ALL_PARTS || !sg_is_pose(&key->pose))
            return false;
        end = key->end;
    }
    return !block || block->count > 0;
}

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)world;
    const sg_keyframes_record *keyframes = record;
    const sg_block *route = keyframes->route;
    return slot != SG_ROOT_SLOT && are_sound_keys(keyframes->keys) &&
           (route == keyframes->keys || are_sound_keys(route)) &&
           sg_is_sound_movement(&keyframes->movement) &&
           (!keyframes->started || sg_is_pose(&keyframes->start)) &&
           (route ? keyframes->key < route->count : !keyframes->playing && !keyframes->started);
}

const sg_pool_type sg_keyframes_pool = {
    "keyframes",
    SG_POOL_KEYFRAMES,
    {sizeof(sg_keyframes_record), fields},
    .classes = (const char *const[]){"keyframed_movement_component", NULL},
    .is_sound = is_sound};

const sg_keyframes_record *sg_keyframes_of(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot ? sg_record_of(world, SG_POOL_KEYFRAMES, slot) : NULL;
}

/* Gives the entity's record, or NULL if it has none. */
static sg_status edit(sg_world *world, sg_entity entity, sg_keyframes_record **keyframes) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    *keyframes = sg_record_of(world, SG_POOL_KEYFRAMES, slot);
    return SG_OK;
}

static void end_run(sg_world *world, sg_keyframes_record *keyframes) {
    sg_block *keys = keyframes->keys;
    uint8_t mode = keyframes->mode;
    sg_release_block(world, keyframes->route);
    memset(keyframes, 0, sizeof *keyframes);
    keyframes->keys = keys;
    keyframes->mode = mode;
}

/* Keys */

sg_status sg_link_keys(sg_key *keys, uint32_t count) {
    sg_key before = {.pose = SG_TRANSFORM_IDENTITY};
    for (sg_key *key = keys; key < keys + count; before = *key++) {
        sg_copy_parts(&key->pose, &before.pose, SG_ALL_PARTS & ~key->parts);
        key->parts_so_far = before.parts_so_far | key->parts;
        key->end = before.end + key->duration;
    }
    return isfinite(2 * before.end) ? SG_OK : SG_ERROR_NOT_FINITE;
}

sg_status sg_replace_keys(sg_world *world, sg_entity entity, const sg_key *keys, uint32_t count) {
    sg_keyframes_record *keyframes = NULL;
    SG_TRY(edit(world, entity, &keyframes));
    if (!keyframes)
        return SG_ERROR_NOT_FOUND;
    sg_block *block = count > 0 ? sg_new_block(world, &sg_key_items, count) : NULL;
    if (count > 0 && !block)
        return SG_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++)
        sg_copy_fields(&sg_key_items, &SG_ITEMS(sg_key, block)[i], &keys[i]);
    sg_release_block(world, keyframes->keys);
    keyframes->keys = block;
    return SG_OK;
}

bool sg_has_keys(const sg_keyframes_record *keyframes, const sg_key *keys, uint32_t count) {
    if (count != sg_block_count(keyframes->keys))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const sg_key *own = &SG_ITEMS(const sg_key, keyframes->keys)[i];
        if (own->duration != keys[i].duration || own->parts != keys[i].parts ||
            own->easing != keys[i].easing || !sg_same_bits(&own->pose, &keys[i].pose))
            return false;
    }
    return true;
}

static sg_status take_keys(sg_block *block, const sg_keyframe *given) {
    for (uint32_t i = 0; i < block->count; i++) {
        sg_key *key = &SG_ITEMS(sg_key, block)[i];
        sg_easing easing = SG_EASING_LINEAR;
        SG_TRY(sg_take_parts(&key->pose, &given[i].local, given[i].parts));
        SG_TRY(sg_check_amount(given[i].duration));
        if (!sg_find_easing(given[i].easing, &easing))
            return SG_ERROR_ARGUMENT;
        key->duration = given[i].duration;
        key->parts = (uint8_t)given[i].parts;
        key->easing = (uint8_t)easing;
    }
    return sg_link_keys(SG_ITEMS(sg_key, block), block->count);
}

sg_status sg_set_keyframes(sg_world *world, sg_entity entity, const sg_keyframe *keys, size_t count,
                           sg_keyframe_mode mode) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_movable_slot(world, slot));
    if (!keys) {
        sg_remove_record(world, SG_POOL_KEYFRAMES, slot);
        return SG_OK;
    }
    if (count > UINT32_MAX || (unsigned)mode > SG_KEYFRAMES_PINGPONG)
        return SG_ERROR_ARGUMENT;
    sg_block *block = count > 0 ? sg_new_block(world, &sg_key_items, (uint32_t)count) : NULL;
    sg_status status = count == 0 ? SG_OK : block ? take_keys(block, keys) : SG_ERROR_MEMORY;
    sg_keyframes_record *keyframes =
        status == SG_OK ? sg_add_record(world, &sg_keyframes_pool, slot) : NULL;
    if (!keyframes) {
        sg_release_block(world, block);
        return status == SG_OK ? SG_ERROR_MEMORY : status;
    }
    sg_release_block(world, keyframes->keys);
    keyframes->keys = block;
    keyframes->mode = (uint8_t)mode;
    end_run(world, keyframes);
    return SG_OK;
}

size_t sg_get_keyframes(const sg_world *world, sg_entity entity, sg_keyframe *keys, size_t capacity,
                        sg_keyframe_mode *mode) {
    const sg_keyframes_record *keyframes = sg_keyframes_of(world, entity);
    size_t count = keyframes ? sg_block_count(keyframes->keys) : 0;
    if (mode)
        *mode = keyframes ? keyframes->mode : SG_KEYFRAMES_ONESHOT;
    for (size_t i = 0; i < count && i < capacity; i++) {
        const sg_key *key = &SG_ITEMS(const sg_key, keyframes->keys)[i];
        keys[i] =
            (sg_keyframe){key->parts, key->pose, key->duration,
                          key->easing < SG_EASING_COUNT ? sg_easing_names[key->easing] : NULL};
    }
    return count;
}

/* Runs */

bool sg_get_run(const sg_world *world, sg_entity entity, sg_run_state *run) {
    const sg_keyframes_record *keyframes = sg_keyframes_of(world, entity);
    if (!keyframes || !keyframes->route)
        return false;
    *run = (sg_run_state){keyframes->movement.time, keyframes->playing, keyframes->started,
                          keyframes->finished, keyframes->start};
    return true;
}

sg_status sg_set_run(sg_world *world, sg_entity entity, const sg_run_state *run) {
    sg_keyframes_record *keyframes = NULL;
    SG_TRY(edit(world, entity, &keyframes));
    SG_TRY(sg_check_amount(run->time));
    if (!keyframes || !keyframes->keys)
        return SG_ERROR_NOT_FOUND;
    if (run->started && !sg_is_pose(&run->start))
        return SG_ERROR_ARGUMENT;
    end_run(world, keyframes);
    keyframes->route = keyframes->keys;
    keyframes->route->references++;
    keyframes->movement.time = run->time;
    keyframes->playing = run->playing && !run->finished;
    keyframes->started = run->started;
    keyframes->finished = run->finished;
    if (run->started)
        keyframes->start = run->start;
    return SG_OK;
}

sg_status sg_end_run(sg_world *world, sg_entity entity) {
    sg_keyframes_record *keyframes = NULL;
    SG_TRY(edit(world, entity, &keyframes));
    if (keyframes)
        end_run(world, keyframes);
    return SG_OK;
}

sg_status sg_play_keyframes(sg_world *world, sg_entity entity) {
    sg_keyframes_record *keyframes = NULL;
    SG_TRY(edit(world, entity, &keyframes));
    if (!keyframes || !keyframes->route || keyframes->finished)
        return sg_set_run(world, entity, &(sg_run_state){.playing = true});
    keyframes->playing = true;
    return SG_OK;
}

sg_status sg_pause_keyframes(sg_world *world, sg_entity entity) {
    sg_keyframes_record *keyframes = NULL;
    SG_TRY(edit(world, entity, &keyframes));
    if (keyframes)
        keyframes->playing = false;
    return SG_OK;
}

sg_status sg_stop_keyframes(sg_world *world, sg_entity entity) {
    sg_keyframes_record *keyframes = NULL;
    SG_TRY(edit(world, entity, &keyframes));
    if (!keyframes)
        return SG_OK;
    if (keyframes->started) {
        const sg_block *route = keyframes->route;
        sg_write_local(world, (sg_slot)entity, &keyframes->start,
                       SG_ITEMS(const sg_key, route)[route->count - 1].parts_so_far);
    }
    end_run(world, keyframes);
    return SG_OK;
}

bool sg_is_playing_keyframes(const sg_world *world, sg_entity entity) {
    const sg_keyframes_record *keyframes = sg_keyframes_of(world, entity);
    return keyframes && keyframes->playing;
}
