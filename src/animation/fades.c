/* Keeping a fade from flipping a joint.
 *
 * A mix takes the short way round. If the two sides of a fade pass through half a turn apart, as
 * when a bone spins, the short way changes sides and the joint would jump. So joints whose sides
 * are far apart are watched. One that passes that point keeps the difference that it last had, and
 * the fade closes that. */
#include "animation/stage.h"
#include "maths/quat.h"

/* The dot product of rotations that are 120 degrees apart. */
#define FAR_APART 0.5

static const sg_field turn_fields[] = {
    SG_FIELD(sg_fade_turn, difference, DOUBLE), SG_FIELD(sg_fade_turn, held, BOOL), {.name = NULL}};
const sg_record_type sg_fade_turn_items = {sizeof(sg_fade_turn), turn_fields};

static bool any_far_apart(const sg_value *from, const sg_value *to, sg_moves moves) {
    bool found = false;
    for (uint32_t i = 0; i < moves.rotation_count; i++) {
        uint32_t target = moves.items[i].target;
        found |=
            fabs(sg_quat_dot(from[target].local.rotation, to[target].local.rotation)) < FAR_APART;
    }
    return found;
}

static void steady(sg_fade_turn *turn, sg_quat *from, sg_quat to) {
    sg_quat now = sg_quat_then(*from, sg_quat_inverse(to));
    if (now.w < 0)
        now = (sg_quat){-now.x, -now.y, -now.z, -now.w};
    turn->held |= sg_quat_dot(now, turn->difference) < 0;
    if (turn->held)
        *from = sg_quat_normalized(sg_quat_then(turn->difference, to));
    else
        turn->difference = now.w < FAR_APART ? now : (sg_quat){0, 0, 0, 0};
}

bool sg_steady_fade(sg_world *world, const sg_clips *clips, sg_track *track, sg_fade_way way,
                    sg_value *from, const sg_value *to, sg_moves moves) {
    if (!track->fade_turns && !any_far_apart(from, to, moves))
        return true;
    if (!sg_own_block(world, &track->fade_turns, &sg_fade_turn_items,
                      SG_FADE_WAYS * clips->target_count))
        return false;
    sg_fade_turn *turns = SG_ITEMS(sg_fade_turn, track->fade_turns);
    for (const sg_move *move = moves.items; move < moves.items + moves.rotation_count; move++)
        steady(&turns[SG_FADE_WAYS * move->target + way], &from[move->target].local.rotation,
               to[move->target].local.rotation);
    return true;
}

bool sg_are_sound_fade_turns(const sg_track *track) {
    for (uint32_t i = 0; i < sg_block_count(track->fade_turns); i++) {
        const sg_fade_turn *turn = &SG_ITEMS(sg_fade_turn, track->fade_turns)[i];
        if (!sg_quat_is_unit(turn->difference) &&
            (turn->held || !sg_quat_is_zero(turn->difference)))
            return false;
    }
    return true;
}
