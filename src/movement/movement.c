#include "movement/movement.h"

bool sg_is_sound_movement(const sg_movement *movement) {
    unsigned parts = movement->parts;
    return movement->time >= 0 && isfinite(movement->time) && movement->length >= 0 &&
           isfinite(movement->length) && movement->passes >= 0 && movement->begin >= 0 &&
           movement->begin <= movement->end && movement->end <= movement->length &&
           sg_is_easing(movement->easing) && parts < 2 * SG_TWEEN_TURN &&
           (!parts || (sg_is_pose(&movement->from) && sg_is_pose(&movement->to)));
}

bool sg_find_easing(const char *name, sg_easing *easing) {
    for (*easing = SG_EASING_LINEAR; name && *easing < SG_EASING_COUNT; ++*easing)
        if (strcmp(name, sg_easing_names[*easing]) == 0)
            return true;
    return !name;
}

bool sg_wrap_clock(sg_movement *movement) {
    if (sg_is_over(movement)) {
        movement->passes = movement->ping_pong && fmod(movement->passes, 2) == 0 ? 2 : 1;
        movement->time = movement->length * movement->passes;
        return true;
    }
    double cycle = movement->ping_pong ? 2 * movement->length : movement->length;
    if (movement->time > cycle + SG_TIME_TOLERANCE) {
        /* A tick that ends on a cycle's boundary shows its end, and not the start of the next. */
        double rest = fmod(movement->time, cycle), time = rest > SG_TIME_TOLERANCE ? rest : cycle;
        if (isfinite(movement->passes))
            movement->passes -= round((movement->time - time) / movement->length);
        movement->time = time;
    }
    return false;
}
