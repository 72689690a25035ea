/* Tweens: taking parts of a local transform, or fields of a component, to given values.
 *
 * An entity's record is its first tween, so the usual case of one needs no other memory. Any others
 * are in a block. A tween keeps its place while it runs, a place with no serial is vacant, and the
 * record goes when all its places are. No two tweens of an entity share a part or a field. */
#ifndef SG_MOVEMENT_TWEEN_H
#define SG_MOVEMENT_TWEEN_H

#include "movement/events.h"
#include "movement/fields.h"

typedef struct sg_tween_record {
    sg_block *others; /* only in the entity's record, and perhaps NULL */
    sg_block *fields; /* NULL in a tween of the transform */
    bool paused;
    sg_label component; /* the class name of the built-in component whose fields it moves */
    sg_movement movement;
    uint64_t serial;
    uint64_t owner; /* the serial of the script's component that owns it, or 0 */
} sg_tween_record;

extern const sg_pool_type sg_tweens_pool;
extern const sg_record_type sg_tween_items;

static inline uint32_t sg_tween_places(const sg_tween_record *first) {
    return 1 + sg_block_count(first->others);
}

static inline sg_tween_record *sg_tween_at(const sg_tween_record *first, uint32_t place) {
    return place == 0 ? (sg_tween_record *)first
                      : &SG_ITEMS(sg_tween_record, first->others)[place - 1];
}

/* Unshares the entity's tweens from clones and snapshots, so that they can be edited. Returns false
 * if there is no memory. */
static inline bool sg_own_tweens(sg_world *world, sg_tween_record *first) {
    return !first->others ||
           sg_own_block(world, &first->others, &sg_tween_items, first->others->count);
}

/* Ends a tween that the caller may write to, and leaves its place vacant. */
void sg_vacate_tween(sg_world *world, sg_tween_record *tween);

/* Removes the entity's record if all its places are vacant, and returns whether it did. */
bool sg_tidy_tweens(sg_world *world, sg_slot slot);

/* NULL if that tween is over. */
const sg_tween_record *sg_find_tween(const sg_world *world, sg_entity entity, uint64_t serial);

/* The parts that the entity's unpaused tweens move, as sg_split_translation gives them. */
unsigned sg_tweened_parts(const sg_world *world, sg_slot slot);

/* Cancels the entity's tweens whose `owner` is that serial. */
void sg_cancel_owned_tweens(sg_world *world, sg_entity entity, uint64_t owner);

/* Starting a tween. These are the public calls with an easing that may be a script's. */

typedef struct sg_tween_timing {
    double seconds;
    sg_easing easing;
    double passes; /* 0 for the default */
    bool ping_pong;
} sg_tween_timing;

sg_status sg_start_tween(sg_world *world, sg_entity entity, const sg_tween_target *target,
                         const sg_tween_timing *timing, uint64_t *serial);

/* A field for sg_start_field_tween. Of `values`, `name` is not read, nor `from` of a built-in. */
typedef struct sg_field_target {
    const char *name;
    size_t name_length;
    sg_tweened_field values;
} sg_field_target;

typedef struct sg_field_targets {
    const sg_pool_type *built_in; /* the type of the component's record, or NULL */
    uint64_t owner;
    uint32_t count;
    sg_field_target items[SG_MOST_TWEENED_FIELDS];
} sg_field_targets;

/* Starts a tween of fields. If it lasts 0 seconds and has a script's fields, it is left running,
 * and the caller must complete it at once. */
sg_status sg_start_field_tween(sg_world *world, sg_entity entity, const sg_field_targets *targets,
                               const sg_tween_timing *timing, uint64_t *serial);

/* Running them */

/* Advances the tweens that are not paused. A tween for which there is no memory waits. */
sg_status sg_step_tweens(sg_world *world, double dt, sg_movement_events *events);

/* Writes the transform or the built-in fields of a tween, if it still runs. It is how the binding
 * answers SG_MOVEMENT_NEEDS_SCRIPT, before it writes any fields of the script's own. */
sg_status sg_apply_tween(sg_world *world, sg_entity entity, uint64_t serial, sg_progress progress);

#endif
