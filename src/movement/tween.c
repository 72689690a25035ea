/* The record of an entity's tweens: finding, pausing and cancelling them. */
#include "movement/tween.h"

/* The first field is the only one that the items of `others` lack. */
static const sg_field fields[] = {SG_BLOCK_FIELD(sg_tween_record, others, &sg_tween_items),
                                  SG_FIELD(sg_tween_record, serial, SERIAL),
                                  SG_FIELD(sg_tween_record, paused, BOOL),
                                  SG_BLOCK_FIELD(sg_tween_record, fields, &sg_tweened_field_items),
                                  SG_FIELD(sg_tween_record, component, LABEL),
                                  SG_FIELD(sg_tween_record, owner, SERIAL),
                                  SG_MOVEMENT_FIELDS(sg_tween_record),
                                  {.name = NULL}};
const sg_record_type sg_tween_items = {sizeof(sg_tween_record), fields + 1};

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)world;
    const sg_tween_record *first = record;
    for (uint32_t place = 0; place < sg_tween_places(first); place++) {
        const sg_tween_record *tween = sg_tween_at(first, place);
        if (!sg_is_sound_movement(&tween->movement) ||
            (tween->fields && !sg_are_sound_tweened_fields(tween->fields)) ||
            (tween->movement.parts && slot == SG_ROOT_SLOT))
            return false;
    }
    return true;
}

const sg_pool_type sg_tweens_pool = {"tweens",
                                     SG_POOL_TWEENS,
                                     {sizeof(sg_tween_record), fields},
                                     .uncopied = true,
                                     .is_sound = is_sound};

static sg_tween_record *first_of(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot ? sg_record_of(world, SG_POOL_TWEENS, slot) : NULL;
}

void sg_vacate_tween(sg_world *world, sg_tween_record *tween) {
    sg_block *others = tween->others;
    sg_release_block(world, tween->fields);
    sg_release_label(world, tween->component);
    memset(tween, 0, sizeof *tween);
    tween->others = others;
}

bool sg_tidy_tweens(sg_world *world, sg_slot slot) {
    const sg_tween_record *first = sg_record_of(world, SG_POOL_TWEENS, slot);
    for (uint32_t place = 0; place < sg_tween_places(first); place++)
        if (sg_tween_at(first, place)->serial)
            return false;
    sg_remove_record(world, SG_POOL_TWEENS, slot);
    return true;
}

static sg_tween_record *find(const sg_world *world, sg_entity entity, uint64_t serial) {
    const sg_tween_record *first = serial ? first_of(world, entity) : NULL;
    for (uint32_t place = 0; first && place < sg_tween_places(first); place++)
        if (sg_tween_at(first, place)->serial == serial)
            return sg_tween_at(first, place);
    return NULL;
}

const sg_tween_record *sg_find_tween(const sg_world *world, sg_entity entity, uint64_t serial) {
    return find(world, entity, serial);
}

/* Gives the tween for writing, or NULL if it is over. */
static sg_status edit(sg_world *world, sg_entity entity, uint64_t serial, sg_tween_record **tween) {
    SG_TRY(sg_check_writable(world));
    *tween = find(world, entity, serial);
    if (!*tween || *tween == first_of(world, entity))
        return SG_OK;
    if (!sg_own_tweens(world, first_of(world, entity)))
        return SG_ERROR_MEMORY;
    *tween = find(world, entity, serial);
    return SG_OK;
}

bool sg_get_tween(const sg_world *world, sg_entity entity, uint64_t tween, sg_tween_state *state) {
    const sg_tween_record *found = find(world, entity, tween);
    if (found && state) {
        const sg_movement *movement = &found->movement;
        double left = movement->length * movement->passes - movement->time;
        *state = (sg_tween_state){left > 0 ? left : 0, found->paused};
    }
    return found != NULL;
}

sg_status sg_pause_tween(sg_world *world, sg_entity entity, uint64_t tween, bool paused) {
    sg_tween_record *found = NULL;
    SG_TRY(edit(world, entity, tween, &found));
    if (found)
        found->paused = paused;
    return SG_OK;
}

sg_status sg_cancel_tween(sg_world *world, sg_entity entity, uint64_t tween) {
    sg_tween_record *found = NULL;
    SG_TRY(edit(world, entity, tween, &found));
    if (found) {
        sg_vacate_tween(world, found);
        sg_tidy_tweens(world, (sg_slot)entity);
    }
    return SG_OK;
}

void sg_cancel_owned_tweens(sg_world *world, sg_entity entity, uint64_t owner) {
    const sg_tween_record *first = NULL;
    for (uint32_t place = 0; (first = first_of(world, entity)) && place < sg_tween_places(first);
         place++)
        if (sg_tween_at(first, place)->owner == owner)
            sg_cancel_tween(world, entity, sg_tween_at(first, place)->serial);
}

unsigned sg_tweened_parts(const sg_world *world, sg_slot slot) {
    const sg_tween_record *first = sg_record_of(world, SG_POOL_TWEENS, slot);
    unsigned parts = 0;
    for (uint32_t place = 0; first && place < sg_tween_places(first); place++)
        if (!sg_tween_at(first, place)->paused)
            parts |= sg_tween_at(first, place)->movement.parts;
    return sg_split_translation(parts);
}
