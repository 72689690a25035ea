#include "animation/root_motion.h"

#include "core/transform/compose.h"

/* A turn about Y and then a horizontal offset. */
typedef struct motion {
    sg_vec3 offset;
    sg_quat turn;
} motion;

#define NO_MOTION ((motion){SG_VEC3_ZERO, SG_QUAT_IDENTITY})

/* The motion `first` followed by `second`. */
static motion chain(motion first, motion second) {
    return (motion){sg_vec3_add(first.offset, sg_quat_rotate(second.offset, first.turn)),
                    sg_quat_normalized(sg_quat_then(second.turn, first.turn))};
}

static motion reverse(motion m) {
    sg_quat back = sg_quat_inverse(m.turn);
    return (motion){sg_quat_rotate(sg_vec3_negate(m.offset), back), back};
}

static motion mix(motion a, motion b, double share) {
    return (motion){sg_vec3_lerp(a.offset, b.offset, share), sg_quat_slerp(a.turn, b.turn, share)};
}

/* `times` is a whole number, and may be negative or huge. */
static motion repeat(motion m, double times) {
    motion all = NO_MOTION;
    m = times < 0 ? reverse(m) : m;
    for (uint64_t left = (uint64_t)fmin(fabs(times), 0x1p53); left > 0; left /= 2) {
        all = left % 2 ? chain(all, m) : all;
        m = chain(m, m);
    }
    return all;
}

bool sg_find_root_bone(const sg_world *world, const sg_clips *clips, const sg_track *track,
                       sg_root_bone *root) {
    const sg_model_record *model = sg_model_at(world, sg_home_of(world, track->root));
    if (!model || &model->asset->clips != clips || !clips->targets_of)
        return false;
    const sg_node_record *member = sg_record_of(world, SG_POOL_MODEL_NODE, (sg_slot)track->root);
    if (member->node == SG_NO_INDEX || !clips->targets_of[member->node][SG_GROUP_TRANSFORM] ||
        (track->mask && !SG_ITEMS(uint8_t, track->mask)[member->node]))
        return false;
    root->holder = sg_slot_of(world, model->holder);
    root->target = clips->targets_of[member->node][SG_GROUP_TRANSFORM] - 1;
    root->to_holder = SG_MATRIX_IDENTITY;
    sg_slot above = sg_origin_slot(world, (sg_slot)track->root);
    for (; above && above != root->holder; above = sg_origin_slot(world, above)) {
        sg_transform local = sg_local_of(world, above);
        sg_matrix step = sg_with_post(world, above, sg_matrix_from_transform(&local));
        root->to_holder = sg_matrix_then(&root->to_holder, &step);
    }
    if (!above || !sg_matrix_invert(&root->to_holder, &root->from_holder))
        return false;
    /* Derived from the two horizontal axes, `up` points down under a mirror, where turns run the
     * other way. */
    root->up = sg_vec3_unit(sg_vec3_cross(root->from_holder.z, root->from_holder.x));
    return true;
}

/* The channels of a clip that move the root bone, as a clip of their own. */
typedef struct root_clip {
    sg_clip clip;
    sg_channel channels[2];
    sg_timeline timelines[2];
    const sg_pose_kernel *kernel;
    const sg_root_bone *root;
    unsigned parts;
    sg_value first; /* the bone in the first frame */
} root_clip;

static sg_transform sample(const root_clip *own, double time) {
    sg_moment moments[2];
    sg_value value = own->first;
    sg_sample_pose(own->kernel, &own->clip, time, moments, &value);
    return value.local;
}

static void find_channels(const sg_stage *stage, const sg_clips *clips, const sg_clip *clip,
                          const sg_root_bone *root, root_clip *own) {
    *own = (root_clip){.kernel = stage->kernel, .root = root, .first = clips->rest[root->target]};
    uint32_t count = 0, arcs = 0;
    for (uint32_t i = 0; i < clip->channel_count && count < 2; i++) {
        sg_channel channel = clip->channels[i];
        if (channel.target != root->target || channel.part == SG_SCALE)
            continue;
        own->parts |= channel.part;
        own->timelines[count] = clip->timelines[channel.timeline];
        channel.timeline = count;
        channel.target = 0;
        own->channels[count++] = channel;
        arcs += i < clip->arc_channel_count;
    }
    own->clip = (sg_clip){.channels = own->channels,
                          .timelines = own->timelines,
                          .channel_count = count,
                          .arc_channel_count = arcs,
                          .timeline_count = count,
                          .sharp = clip->sharp};
    own->first.local = sample(own, 0);
}

static sg_vec3 level_position(const sg_root_bone *root, const sg_transform *local) {
    sg_vec3 position = sg_matrix_point(local->translation, &root->to_holder);
    return (sg_vec3){position.x, 0, position.z};
}

/* How far the bone has turned about the vertical since the first frame, as a turn about Y. A bone
 * that is upside down has no heading, and counts as not turned. */
static sg_quat heading(const root_clip *own, const sg_transform *local) {
    sg_quat turn = sg_quat_then(sg_quat_inverse(own->first.local.rotation), local->rotation);
    double sine = sg_vec3_dot((sg_vec3){turn.x, turn.y, turn.z}, own->root->up);
    double length = sqrt(sine * sine + turn.w * turn.w);
    return length > 1e-6 ? (sg_quat){0, sine / length, 0, turn.w / length} : SG_QUAT_IDENTITY;
}

void sg_remove_root_motion(const sg_stage *stage, const sg_clips *clips, const sg_clip *clip,
                           double time, const sg_root_bone *root, sg_value *pose) {
    root_clip own;
    find_channels(stage, clips, clip, root, &own);
    sg_transform local = sample(&own, time);
    sg_quat turn = heading(&own, &local);
    sg_vec3 axis = sg_vec3_scale(root->up, -turn.y);
    sg_vec3 back =
        sg_vec3_sub(level_position(root, &own.first.local), level_position(root, &local));
    local.translation = sg_vec3_add(local.translation, sg_matrix_vector(back, &root->from_holder));
    local.rotation =
        sg_quat_normalized(sg_quat_then(local.rotation, (sg_quat){axis.x, axis.y, axis.z, turn.w}));
    if (sg_transform_is_finite(&local))
        sg_copy_parts(&pose[root->target].local, &local, own.parts);
}

/* What the holder has done from the first frame to `time`. It turns about the bone. */
static motion motion_until(const root_clip *own, double time) {
    sg_transform local = sample(own, time);
    sg_quat turn = heading(own, &local);
    sg_vec3 pivot = sg_quat_rotate(level_position(own->root, &own->first.local), turn);
    return (motion){sg_vec3_sub(level_position(own->root, &local), pivot), turn};
}

/* From `time` on by `step`, in the clip's seconds. */
static motion clip_motion(const sg_stage *stage, const sg_clips *clips, const sg_clip *clip,
                          const sg_root_bone *root, double time, double step, bool loop) {
    root_clip own;
    find_channels(stage, clips, clip, root, &own);
    double end = time + step, length = clip->duration;
    motion moved = reverse(motion_until(&own, time));
    if (loop && length > 0 && isfinite(end)) {
        double wrapped = sg_wrap_time(end, length), laps = round((end - wrapped) / length);
        if (laps != 0)
            moved = chain(moved, repeat(motion_until(&own, length), laps));
        end = wrapped;
    }
    return chain(moved, motion_until(&own, fmin(fmax(end, 0), length)));
}

static motion track_motion(const sg_stage *stage, const sg_clips *clips, const sg_track *track,
                           const sg_root_bone *root, double seconds) {
    double step = sg_track_step(clips, track, seconds), mixed = 0;
    if (track->share_count == 0)
        return clip_motion(stage, clips, &clips->list[track->clip], root, track->time, step,
                           track->loop);
    motion all = NO_MOTION;
    for (uint32_t i = 0; i < track->share_count; i++) {
        const sg_clip_weight *share = &sg_shares_of(track)[i];
        const sg_clip *clip = &clips->list[share->clip];
        if (share->weight == 0)
            continue;
        double own_step =
            sg_free_clock_of(track, share->clip) ? seconds * track->speed : step * clip->duration;
        motion own = clip_motion(stage, clips, clip, root, sg_clip_time(clips, track, share->clip),
                                 own_step, track->loop);
        mixed += share->weight;
        all = mix(all, own, share->weight / mixed);
    }
    return all;
}

/* The mean of the track's fade share over the step, so that the distance covered during a fade does
 * not depend on the length of a tick. */
static double mean_fade_share(const sg_track *track, double seconds) {
    double fading = fmin(track->fade - track->faded, seconds);
    if (!(fading > 0))
        return 1;
    return 1 - fading / seconds * (1 - (track->faded + fading / 2) / track->fade);
}

/* Motions are laid over each other and faded as poses are. A track without a root leaves the
 * motion of the layers below as it is. */
bool sg_find_travel(const sg_stage *stage, const sg_clips *clips, const sg_player *player,
                    double seconds, sg_travel *travel) {
    motion all = NO_MOTION, below = NO_MOTION;
    travel->holder = SG_NO_SLOT;
    for (uint32_t place = 0; place < player->count; place++) {
        const sg_track *track = &sg_tracks_of(player)[place];
        sg_root_bone root;
        motion side = below;
        if (sg_is_playing(track) && sg_find_root_bone(stage->world, clips, track, &root)) {
            motion own = track_motion(stage, clips, track, &root, seconds);
            side = mix(below, track->additive ? chain(below, own) : own, track->weight);
            travel->holder = root.holder;
        }
        bool is_faded_over = track->layer == 1 && !sg_is_latest(player, place);
        all = is_faded_over ? side : mix(all, side, mean_fade_share(track, seconds));
        below = sg_is_latest(player, place) ? all : below;
    }
    travel->offset = all.offset;
    travel->turn = all.turn;
    return travel->holder && sg_vec3_is_finite(all.offset);
}
