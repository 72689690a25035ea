/* A channel's value at a time. */
#include "gltf/read/clips.h"

#include "maths/quat.h"

/* Where a time falls: `fraction` of the way from `key` to the next, and 0 outside the keys. */
typedef struct moment {
    uint32_t key;
    double fraction;
} moment;

static uint32_t search(const double *times, uint32_t count, double time) {
    uint32_t low = 0;
    for (uint32_t high = count - 1; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

static moment locate(const sgf_channel *channel, double time, uint32_t *cursor) {
    const double *times = channel->times;
    uint32_t last = channel->key_count - 1, key = *cursor;
    if (time >= times[last])
        return (moment){last, 0};
    if (time < times[0])
        return (moment){0, 0};
    /* Playing stays on a key or moves to the next. The cursor may be another clip's. */
    key += key < last && time >= times[key + 1];
    if (key >= last || time < times[key] || time >= times[key + 1])
        key = search(times, channel->key_count, time);
    *cursor = key;
    return (moment){key, (time - times[key]) / (times[key + 1] - times[key])};
}

/* sin(x) / x from x squared, by its series, which reaches float64's precision up to a quarter
 * turn. The terms are grouped so that they need not wait for one another. */
static inline double sinc(double s) {
    double s2 = s * s, s4 = s2 * s2;
    double low = (1 - s * (1.0 / 6)) + s2 * (1.0 / 120 - s * (1.0 / 5040));
    double middle =
        (1.0 / 362880 - s * (1.0 / 39916800)) + s2 * (1.0 / 6227020800 - s * (1.0 / 1307674368000));
    double high = (1.0 / 355687428096000 - s * (1.0 / 121645100408832000.0)) +
                  s2 * (1.0 / 51090942171709440000.0);
    return low + s4 * (middle + s4 * high);
}

sgf_arc sgf_measure_arc(sg_quat from, sg_quat to) {
    double cosine = sg_quat_dot(from, to);
    /* Only the square is used, which acos gets right even where the angle is tiny. */
    double angle = acos(fmin(fabs(cosine), 1));
    return (sgf_arc){angle * angle, (cosine < 0 ? -1 : 1) / sinc(angle * angle)};
}

static inline void mix_linear(const sgf_channel *channel, moment at, size_t width, double *out) {
    const double *a = channel->values + at.key * width, *b = a + width;
    double t = at.fraction, u = 1 - t;
    if (width == 3) {
        for (size_t i = 0; i < 3; i++)
            out[i] = a[i] + (b[i] - a[i]) * t;
        return;
    }
    sgf_arc arc = channel->arcs[at.key];
    double of_a = u * sinc(u * u * arc.squared_angle) * fabs(arc.weight);
    double of_b = t * sinc(t * t * arc.squared_angle) * arc.weight;
    for (size_t i = 0; i < 4; i++)
        out[i] = a[i] * of_a + b[i] * of_b;
}

static void mix_spline(const sgf_channel *channel, moment at, size_t width, double *out) {
    const double *from = channel->values + (at.key * (size_t)3 + 1) * width;
    const double *leaving = from + width, *arriving = leaving + width, *to = arriving + width;
    double span = channel->times[at.key + 1] - channel->times[at.key];
    double t = at.fraction, u = 1 - t, of_to = t * t * (3 - 2 * t);
    for (size_t i = 0; i < width; i++)
        out[i] =
            from[i] + (to[i] - from[i]) * of_to + span * t * u * (leaving[i] * u - arriving[i] * t);
}

static inline void evaluate(const sgf_channel *channel, moment at, size_t width, double *out) {
    bool spline = channel->interpolation == SGF_CUBIC_SPLINE;
    if (at.fraction == 0 || channel->interpolation == SGF_STEP) {
        const double *value = channel->values + (spline ? at.key * (size_t)3 + 1 : at.key) * width;
        for (size_t i = 0; i < width; i++)
            out[i] = value[i];
    } else if (spline) {
        mix_spline(channel, at, width, out);
    } else {
        mix_linear(channel, at, width, out);
    }
}

uint32_t sgf_sample_target(const sgf_clip *clip, uint32_t first, double time, uint32_t *cursors,
                           sg_transform *pose, unsigned *parts) {
    uint32_t i = first;
    do {
        const sgf_channel *channel = &clip->channels[i];
        moment at = locate(channel, time, &cursors[i]);
        double n[4];
        if (channel->part == SG_ROTATION) {
            evaluate(channel, at, 4, n);
            pose->rotation = (sg_quat){n[0], n[1], n[2], n[3]};
            if (channel->interpolation == SGF_CUBIC_SPLINE)
                pose->rotation = sg_quat_normalized(pose->rotation);
        } else {
            evaluate(channel, at, 3, n);
            *(channel->part == SG_SCALE ? &pose->scale : &pose->translation) =
                (sg_vec3){n[0], n[1], n[2]};
        }
        *parts |= channel->part;
    } while (++i < clip->channel_count && clip->channels[i].target == clip->channels[first].target);
    return i;
}
