/* The kernels' one source. A slerp is a weighted sum of two quaternions. The weights, which are the
 * costly part, are worked out with a joint in each lane; the sum then takes one joint's four
 * numbers as they lie, so nothing is transposed.
 *
 * The including file defines TARGET, WIDTH, SQUARE_ROOT, and EACH_LANE(F) as F(0), F(1)... */

#include "maths/quat.h"
#include "maths/series.h"

#define INLINE TARGET static inline __attribute__((always_inline))

typedef double lanes __attribute__((vector_size(WIDTH * sizeof(double))));
typedef int64_t lane_bits __attribute__((vector_size(sizeof(lanes))));

INLINE lane_bits sign_bits(lanes value) {
    return (lane_bits)value & INT64_MIN;
}

INLINE lanes flip(lanes value, lane_bits signs) {
    return (lanes)((lane_bits)value ^ signs);
}

INLINE lanes sinc(lanes squared) {
    lanes result;
    SG_FORMULA_SINC(lanes, result, squared);
    return result;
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

TARGET static void sample_rotations(const sg_channel *channels, uint32_t count,
                                    const sg_moment *moments, sg_value *pose) {
    for (uint32_t first = 0; first < count; first += WIDTH) {
#define CHANNEL(i) &channels[clamped(first + (i), count)]
#define MOMENT(i) &moments[channel[i]->timeline]
#define ARC(i) &channel[i]->arcs[at[i]->key]
#define FRACTION(i) at[i]->fraction
#define SQUARED_ANGLE(i) arc[i]->squared_angle
#define WEIGHT(i) arc[i]->weight
        const sg_channel *channel[WIDTH] = {EACH_LANE(CHANNEL)};
        const sg_moment *at[WIDTH] = {EACH_LANE(MOMENT)};
        const sg_arc *arc[WIDTH] = {EACH_LANE(ARC)};
        lanes t = {EACH_LANE(FRACTION)}, u = 1 - t;
        lanes squared = {EACH_LANE(SQUARED_ANGLE)}, weight = {EACH_LANE(WEIGHT)};
        lanes of_a = u * sinc(u * u * squared) * flip(weight, sign_bits(weight));
        lanes of_b = t * sinc(t * t * squared) * weight;
        /* On a key the weight is exactly 1, as `u` is. */
        lane_bits on_key = (lane_bits)(t == 0);
        of_a = (lanes)(((lane_bits)of_a & ~on_key) | ((lane_bits)u & on_key));
#pragma GCC unroll 4
        for (int i = 0; i < WIDTH; i++) {
            const double *key = channel[i]->values + (size_t)at[i]->key * 4;
            weigh(&pose[channel[i]->target].local.rotation, key, of_a[i], key + 4, of_b[i]);
        }
    }
}

TARGET static void mix_rotations(sg_value *pose, const sg_value *other, double share,
                                 sg_moves moves) {
    double t = share, u = 1 - share;
    for (uint32_t first = 0; first < moves.rotation_count; first += WIDTH) {
#define TARGET_OF(i) moves.items[clamped(first + (i), moves.rotation_count)].target
#define DOT(i) sg_quat_dot(pose[target[i]].local.rotation, other[target[i]].local.rotation)
        uint32_t target[WIDTH] = {EACH_LANE(TARGET_OF)};
        lanes dot = {EACH_LANE(DOT)}, squared;
        lane_bits long_way = (lane_bits)(dot < 0) & INT64_MIN;
        lanes cosine = flip(dot, long_way);
        /* The series is quick for half the angle, whose cosine is sqrt((1 + cosine) / 2). */
        lanes squared_chord = 2 - SQUARE_ROOT(2 + 2 * cosine);
        SG_FORMULA_SQUARED_ANGLE(lanes, squared, squared_chord);
        lanes of_a = u * sinc(4 * u * u * squared), of_b = t * sinc(4 * t * t * squared);
        lanes scale = 1 / SQUARE_ROOT((of_a * of_a + of_b * of_b) + 2 * cosine * (of_a * of_b));
        of_a = of_a * scale;
        of_b = flip(of_b * scale, long_way);
#pragma GCC unroll 4
        for (int i = 0; i < WIDTH; i++) {
            sg_quat *rotation = &pose[target[i]].local.rotation;
            if (first + i < moves.rotation_count)
                weigh(rotation, rotation, of_a[i], &other[target[i]].local.rotation, of_b[i]);
        }
    }
}
