/* The kernels' one source. A slerp is a weighted sum of two quaternions. The weights, which are the
 * costly part, are worked out with a joint in each lane; the sum then takes one joint's four
 * numbers as they lie, so nothing is transposed.
 *
 * The including file defines TARGET, INLINE, `lanes` of WIDTH doubles, EACH_LANE(F) as F(0), F(1)
 * and so on, square_root, and dots, which gives the bits of sg_quat_dot for the rotations at an
 * offset in each lane.
 */

#include "maths/series.h"

typedef int64_t lane_bits __attribute__((vector_size(sizeof(lanes))));

INLINE lanes absolute(lanes value) {
    return (lanes)((lane_bits)value & INT64_MAX);
}

INLINE lanes flip(lanes value, lane_bits signs) {
    return (lanes)((lane_bits)value ^ signs);
}

/* out = a * of_a + b * of_b, for four numbers. `out` may be `a`. */
INLINE void weigh(void *out, const void *a, double of_a, const void *b, double of_b) {
#pragma GCC unroll 2
    for (size_t byte = 0; byte < sizeof(sg_quat); byte += sizeof(lanes)) {
        lanes first, second;
        memcpy(&first, (const char *)a + byte, sizeof first);
        memcpy(&second, (const char *)b + byte, sizeof second);
        first = first * of_a + second * of_b;
        memcpy((char *)out + byte, &first, sizeof first);
    }
}

/* Lanes past the end of a list repeat its last item. */
INLINE uint32_t clamped(uint32_t place, uint32_t count) {
    return place < count ? place : count - 1;
}

INLINE void sample_lanes(const sg_channel *channels, uint32_t count, bool sharp,
                         const sg_moment *moments, sg_value *pose) {
#define CHANNEL(i) &channels[clamped(i, count)]
#define MOMENT(i) &moments[channel[i]->timeline]
#define ARC(i) &channel[i]->arcs[at[i]->key]
#define ROTATION(i) &pose[channel[i]->target].local.rotation
#define FRACTION(i) at[i]->fraction
#define SQUARED_ANGLE(i) arc[i]->squared_angle
    const sg_channel *channel[WIDTH] = {EACH_LANE(CHANNEL)};
    const sg_moment *at[WIDTH] = {EACH_LANE(MOMENT)};
    const sg_key_arc *arc[WIDTH] = {EACH_LANE(ARC)};
    sg_quat *rotation[WIDTH] = {EACH_LANE(ROTATION)};
    lanes t = {EACH_LANE(FRACTION)}, s = t * t * (lanes){EACH_LANE(SQUARED_ANGLE)};
    lanes s2 = s * s, s4 = s2 * s2;
    lanes of_start = SG_COS_HEAD(s, s2, s4), of_velocity = SG_SINC_HEAD(s, s2, s4);
    if (sharp) {
        of_start += SG_COS_TAIL(s, s2, s4);
        of_velocity += SG_SINC_TAIL(s, s2, s4);
    }
    of_velocity *= t;
#pragma GCC unroll 4
    for (int i = 0; i < WIDTH; i++)
        weigh(rotation[i], &arc[i]->start, of_start[i], &arc[i]->velocity, of_velocity[i]);
}

TARGET static void sample_rotations(const sg_clip *clip, const sg_moment *moments, sg_value *pose) {
    const sg_channel *channels = clip->channels;
    uint32_t left = clip->arc_channel_count;
    bool sharp = clip->sharp;
    for (; left >= WIDTH; left -= WIDTH, channels += WIDTH)
        sample_lanes(channels, WIDTH, sharp, moments, pose);
    if (left > 0)
        sample_lanes(channels, left, sharp, moments, pose);
}

/* Each step of a mix depends on the one before. To hide that latency, each step is done for a batch
 * of joints before the next. */
enum { BATCH = 32, VECTORS = BATCH / WIDTH };

/* Starts from whichever end is nearer. The angle is then small enough for the first terms of the
 * sine's series, and for the cosine to be derived from the sine. */
INLINE void mix_batch(sg_value *pose, const sg_value *other, double share, const sg_move *moves,
                      uint32_t count) {
    uint32_t vectors = (count + WIDTH - 1) / WIDTH;
    double t = share <= 0.5 ? share : 1 - share;
    size_t offsets[BATCH];
    lanes dot[VECTORS], half_cosine[VECTORS], squared_angle[VECTORS], over_sinc[VECTORS];
    lanes of_near[VECTORS], of_far[VECTORS];
    for (uint32_t i = 0; i < vectors * WIDTH; i++)
        offsets[i] = moves[i < count ? i : 0].target * sizeof(sg_value);
    char *ours = (char *)&pose->local.rotation;
    const char *theirs = (const char *)&other->local.rotation;
    for (uint32_t v = 0; v < vectors; v++) {
        dot[v] = dots(ours, theirs, &offsets[v * WIDTH]);
        half_cosine[v] = square_root(0.5 + 0.5 * absolute(dot[v]));
    }
    for (uint32_t v = 0; v < vectors; v++) {
        lanes h = half_cosine[v], c = 2 - 2 * h, c2 = c * c, c4 = c2 * c2;
        lanes ratio = SG_ARC_OVER_CHORD(c, c2, c4);
        squared_angle[v] = 4 * t * t * c * ratio;
        /* angle / sin(angle), with the factor c cancelled, since it can be 0. */
        over_sinc[v] = square_root(ratio * (2 / ((1 + h) * (h * h))));
    }
    lanes *of_ours = share <= 0.5 ? of_near : of_far, *of_theirs = share <= 0.5 ? of_far : of_near;
    for (uint32_t v = 0; v < vectors; v++) {
        lanes s = squared_angle[v], s2 = s * s, s4 = s2 * s2, sinc = SG_SINC_HEAD(s, s2, s4);
        of_far[v] = t * over_sinc[v] * sinc;
        of_near[v] = square_root(1 - s * (sinc * sinc)) - absolute(dot[v]) * of_far[v];
        of_theirs[v] = flip(of_theirs[v], (lane_bits)(dot[v] < 0) & INT64_MIN);
    }
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++)
        weigh(ours + offsets[i], ours + offsets[i], ((const double *)of_ours)[i],
              theirs + offsets[i], ((const double *)of_theirs)[i]);
}

TARGET static void mix_rotations(sg_value *pose, const sg_value *other, double share,
                                 sg_moves moves) {
    for (uint32_t first = 0; first < moves.rotation_count; first += BATCH) {
        uint32_t left = moves.rotation_count - first;
        mix_batch(pose, other, share, moves.items + first, left < BATCH ? left : BATCH);
    }
}
