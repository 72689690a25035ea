/* The first stage: a clip's values at a time. */
#include "animation/kernel.h"
#include "maths/quat.h"

static sg_moment locate(const sg_timeline *line, double time) {
    const double *times = line->times;
    if (time >= times[line->count - 1])
        return (sg_moment){line->count - 1, 0};
    if (time < times[0])
        return (sg_moment){0, 0};
    /* The key is the last one of an earlier stretch, or one of this stretch's own. */
    const uint32_t *before = &line->before[sg_stretch_of(line, time)];
    uint32_t key = before[0] - (before[0] > 0);
    for (uint32_t candidates = before[1] - key; candidates > 1;) {
        uint32_t half = candidates / 2;
        key += times[key + half] <= time ? half : 0;
        candidates -= half;
    }
    return (sg_moment){key, line->steps ? 0 : (time - times[key]) / (times[key + 1] - times[key])};
}

static inline double linear(const double *key, size_t stride, double t) {
    return key[0] + (key[stride] - key[0]) * t;
}

static void sample_spline(const sg_channel *channel, const double *times, sg_moment at,
                          size_t width, double *out) {
    const double *from = channel->values + (at.key * (size_t)3 + 1) * channel->stride;
    if (at.fraction == 0) {
        memcpy(out, from, width * sizeof *out);
        return;
    }
    const double *leaving = from + channel->stride, *arriving = leaving + channel->stride;
    const double *to = arriving + channel->stride;
    double span = times[at.key + 1] - times[at.key];
    double t = at.fraction, u = 1 - t, of_to = t * t * (3 - 2 * t);
    for (size_t i = 0; i < width; i++)
        out[i] =
            from[i] + (to[i] - from[i]) * of_to + span * t * u * (leaving[i] * u - arriving[i] * t);
}

static inline sg_vec3 *vector_of(sg_value *value, unsigned part) {
    return part == SG_SCALE ? &value->local.scale : &value->local.translation;
}

static void sample_curved(const sg_clip *clip, const sg_channel *channel, sg_moment at,
                          sg_value *value) {
    double n[4] = {0};
    size_t width = channel->part == SG_MORPH ? 1 : channel->stride;
    sample_spline(channel, clip->timelines[channel->timeline].times, at, width, n);
    if (channel->part == SG_ROTATION)
        value->local.rotation = sg_quat_normalized((sg_quat){n[0], n[1], n[2], n[3]});
    else if (channel->part == SG_MORPH)
        value->weight = n[0];
    else
        *vector_of(value, channel->part) = (sg_vec3){n[0], n[1], n[2]};
}

static inline void sample_straight(const sg_channel *channel, sg_moment at, sg_value *value) {
    const double *key = channel->values + (size_t)at.key * channel->stride;
    double t = at.fraction;
    if (channel->part == SG_MORPH)
        value->weight = t == 0 ? *key : linear(key, channel->stride, t);
    else
        *vector_of(value, channel->part) =
            (sg_vec3){linear(key, 3, t), linear(key + 1, 3, t), linear(key + 2, 3, t)};
}

void sg_sample_pose(const sg_pose_kernel *kernel, const sg_clip *clip, double time,
                    sg_moment *moments, sg_value *pose) {
    for (uint32_t i = 0; i < clip->timeline_count; i++)
        moments[i] = locate(&clip->timelines[i], time);
    kernel->sample_rotations(clip, moments, pose);
    for (uint32_t i = clip->arc_channel_count; i < clip->channel_count; i++) {
        const sg_channel *channel = &clip->channels[i];
        if (channel->spline)
            sample_curved(clip, channel, moments[channel->timeline], &pose[channel->target]);
        else
            sample_straight(channel, moments[channel->timeline], &pose[channel->target]);
    }
}
