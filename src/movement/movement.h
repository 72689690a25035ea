/* Movement over time: the one mechanism behind tweens and keyframed movements.
 *
 * A movement is a clock and a segment. The clock runs through one or more passes of `length`
 * seconds, and every second pass may run backwards. The segment says how values go from `from` to
 * `to` between two times within a pass. A tween is a movement whose one segment fills the pass. A
 * keyframed movement loads another segment whenever its clock leaves the present one. */
#ifndef SG_MOVEMENT_MOVEMENT_H
#define SG_MOVEMENT_MOVEMENT_H

#include "core/motion/time.h"
#include "core/transform/compose.h"
#include "maths/arc.h"
#include "maths/easing.h"

/* In place of a named easing: a script has the curve. */
enum { SG_EASING_SCRIPT = 255 };

enum { SG_AXES = SG_TWEEN_X | SG_TWEEN_Y | SG_TWEEN_Z };

/* A cycle is one pass, or a pass and its way back. The members that every step reads come first. */
typedef struct sg_movement {
    double time;   /* since the present cycle began */
    double length; /* of a pass */
    /* sg_part and sg_tween_part bits. SG_TWEEN_TURN comes with SG_ROTATION: the rotation then ends
     * where the arc does, and `to` only gives the arc its direction. */
    uint8_t parts;
    uint8_t easing;
    bool ping_pong;
    sg_transform from, to;
    sg_slerp_arc arc;
    double begin, end; /* of the segment, within a pass */
    double passes;     /* that are left, counted from the start of the cycle; perhaps infinite */
} sg_movement;

/* The fields of a record's member `movement`, for its list. */
#define SG_MOVEMENT_FIELD(record, member, type)                                                    \
    {                                                                                              \
#member, SG_FIELD_##type, offsetof(record, movement.member),                               \
            sizeof(((record *)0)->movement.member), .items = NULL                                  \
    }
#define SG_MOVEMENT_FIELDS(record)                                                                 \
    SG_MOVEMENT_FIELD(record, time, DOUBLE), SG_MOVEMENT_FIELD(record, length, DOUBLE),            \
        SG_MOVEMENT_FIELD(record, passes, DOUBLE), SG_MOVEMENT_FIELD(record, ping_pong, BOOL),     \
        SG_MOVEMENT_FIELD(record, parts, U8), SG_MOVEMENT_FIELD(record, easing, U8),               \
        SG_MOVEMENT_FIELD(record, begin, DOUBLE), SG_MOVEMENT_FIELD(record, end, DOUBLE),          \
        SG_MOVEMENT_FIELD(record, from, DOUBLE), SG_MOVEMENT_FIELD(record, to, DOUBLE),            \
        SG_MOVEMENT_FIELD(record, arc, DOUBLE)

/* Whether one that came from a file is safe to run. */
bool sg_is_sound_movement(const sg_movement *movement);

/* The easing of that name, or linear for NULL. Returns false if there is none. */
bool sg_find_easing(const char *name, sg_easing *easing);

static inline bool sg_is_easing(sg_easing easing) {
    return easing < SG_EASING_COUNT || easing == SG_EASING_SCRIPT;
}

/* Whether it can be stored as a local transform. */
static inline bool sg_is_pose(const sg_transform *pose) {
    return sg_transform_is_finite(pose) && sg_quat_is_unit(pose->rotation);
}

/* The same parts with SG_TRANSLATION as its three axes, so that two sets can be compared. */
static inline unsigned sg_split_translation(unsigned parts) {
    return parts & SG_TRANSLATION ? (parts & ~SG_TRANSLATION) | SG_AXES : parts;
}

/* The clock */

static inline bool sg_is_over(const sg_movement *movement) {
    return movement->length == 0 ||
           movement->time + SG_TIME_TOLERANCE >= movement->length * movement->passes;
}

/* For a clock that has reached the end of a pass: moves it into the present cycle, or stops it at
 * the end of the last pass. Returns whether it is over. */
bool sg_wrap_clock(sg_movement *movement);

/* Returns whether the movement is over. */
static inline bool sg_run_clock(sg_movement *movement, double dt) {
    movement->time += dt;
    return movement->time + SG_TIME_TOLERANCE >= movement->length && sg_wrap_clock(movement);
}

/* The time within a pass that the clock shows. */
static inline double sg_time_in_pass(const sg_movement *movement) {
    double time = movement->time, cycle = 2 * movement->length;
    return time <= movement->length || !movement->ping_pong ? time
           : cycle > time                                   ? cycle - time
                                                            : 0;
}

/* The segment */

/* How far along its segment a movement is. */
typedef struct sg_progress {
    double share; /* of the way from `from` to `to`, which an easing may take outside 0 to 1 */
    bool at_end;  /* the values are exactly `to` */
    bool uneased; /* `share` is that of the time, and a script's easing must still be applied */
} sg_progress;

/* `is_over` is what sg_is_over would say. */
static inline sg_progress sg_progress_of(const sg_movement *movement, bool is_over) {
    if (is_over) {
        bool came_back = movement->ping_pong && movement->passes == 2;
        return (sg_progress){!came_back, !came_back, false};
    }
    double time = sg_time_in_pass(movement), begin = movement->begin;
    if (time + SG_TIME_TOLERANCE >= movement->end)
        return (sg_progress){1, true, false};
    double share = time > begin ? (time - begin) / (movement->end - begin) : 0;
    if (movement->easing == SG_EASING_LINEAR || movement->easing == SG_EASING_SCRIPT)
        return (sg_progress){share, false, movement->easing == SG_EASING_SCRIPT};
    return (sg_progress){sg_ease(movement->easing, share), false, false};
}

/* Writes `parts` of the entity's local transform. Returns false, and writes none, if one of them
 * would not be finite. */
static inline __attribute__((always_inline)) bool sg_write_movement(sg_world *world, sg_slot slot,
                                                                    const sg_movement *movement,
                                                                    unsigned parts,
                                                                    sg_progress progress) {
    const sg_transform *from = &movement->from, *to = &movement->to;
    sg_transform pose = SG_TRANSFORM_IDENTITY;
    bool finite = true;
    if (parts & (SG_TRANSLATION | SG_AXES)) {
        pose.translation = sg_vec3_lerp(from->translation, to->translation, progress.share);
        if (parts & SG_AXES) {
            sg_vec3 now = sg_stored_local(world, slot)->translation, moved = pose.translation;
            pose.translation = (sg_vec3){parts & SG_TWEEN_X ? moved.x : now.x,
                                         parts & SG_TWEEN_Y ? moved.y : now.y,
                                         parts & SG_TWEEN_Z ? moved.z : now.z};
            parts |= SG_TRANSLATION;
        }
        finite &= sg_vec3_is_finite(pose.translation);
    }
    if (parts & SG_ROTATION) {
        pose.rotation =
            progress.at_end && !(parts & SG_TWEEN_TURN)
                ? to->rotation
                : sg_along_arc(from->rotation, to->rotation, &movement->arc, progress.share);
        if (!sg_quat_is_unit(pose.rotation)) {
            finite &= sg_quat_is_finite(pose.rotation) && !sg_quat_is_zero(pose.rotation);
            pose.rotation = sg_quat_rescaled(pose.rotation);
        }
    }
    if (parts & SG_SCALE) {
        pose.scale = sg_vec3_lerp(from->scale, to->scale, progress.share);
        finite &= sg_vec3_is_finite(pose.scale);
    }
    if (finite && parts)
        sg_write_local(world, slot, &pose, parts);
    return finite;
}

#endif
