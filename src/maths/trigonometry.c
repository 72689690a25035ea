/* Each function reduces its argument to a short interval, and sums a Taylor series there. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "maths/elementary.h"
#include "maths/series.h"
#include "maths/wide.h"

static const sg_wide QUARTER_TURN = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

/* Below this, sin x and tan x round to x, and cos x to 1. */
#define TINY_ANGLE 0x1p-27

/* An angle as whole quarter turns, of which only the last two bits count, and a rest of at most an
 * eighth of a turn either way. */
typedef struct reduced_angle {
    unsigned quarters;
    sg_wide rest;
} reduced_angle;

/* The 32 bits of 2 / pi that start at the one worth 2^-place. */
static uint32_t bits_of_two_over_pi(int place) {
    enum { LEADING_ZEROS = 64 };
    static const uint32_t words[] = {
        0x00000000, 0x00000000, 0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599,
        0x3C439041, 0xFE5163AB, 0xDEBBC561, 0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C,
        0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484, 0xE99C7026, 0xB45F7E41, 0x3991D639,
        0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F, 0xEF2F118B, 0x5A0A6D1F,
        0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B, 0x3D0739F7,
        0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB};
    int first = place - 1 + LEADING_ZEROS;
    uint64_t both = (uint64_t)words[first / 32] << 32 | words[first / 32 + 1];
    return (uint32_t)(both >> (32 - first % 32));
}

/* Payne and Hanek's method: multiplies by 2 / pi in integers. It skips the leading bits, which add
 * only whole turns, and keeps enough others for the double that is nearest to a quarter turn. */
static reduced_angle reduce_huge(double x) {
    enum { WORDS = 6 };
    if (!isfinite(x))
        return (reduced_angle){0, {NAN, NAN}};
    int exponent;
    uint64_t digits = (uint64_t)(frexp(fabs(x), &exponent) * 0x1p53);
    uint32_t turns[WORDS] = {0}; /* the fraction of a whole turn, highest word first */
    for (int half = 0; half < 2; half++) {
        uint64_t factor = (uint32_t)(digits >> (32 * half)), carry = 0;
        for (int i = WORDS - 1; i >= 0; i--) {
            carry += factor * bits_of_two_over_pi(exponent - 54 + 32 * (i + half)) + turns[i];
            turns[i] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    unsigned quarters = (turns[0] >> 30) + (turns[0] >> 29 & 1);
    sg_wide part = {turns[0] * 0x1p-30 - quarters, 0};
    double unit = 0x1p-62;
    for (int i = 1; i < WORDS; i++) {
        sg_wide sum = sg_exact_sum(part.high, turns[i] * unit);
        part = (sg_wide){sum.high, part.low + sum.low};
        unit *= 0x1p-32;
    }
    sg_wide rest = sg_exact_product(part.high, QUARTER_TURN.high);
    rest.low += part.high * QUARTER_TURN.low + part.low * QUARTER_TURN.high;
    return x > 0 ? (reduced_angle){quarters, rest}
                 : (reduced_angle){0 - quarters, {-rest.high, -rest.low}};
}

/* Cody and Waite's method: subtracts pi / 2 in pieces of 33 bits, whose multiples are exact. */
static inline reduced_angle reduce(double x) {
    static const double pieces[] = {0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69,
                                    0x1.b839a252049c1p-104};
    if (fabs(x) <= QUARTER_TURN.high / 2)
        return (reduced_angle){0, {x, 0}};
    if (!(fabs(x) < 0x1p20))
        return reduce_huge(x);
    double n = sg_nearest_whole(x * (1 / QUARTER_TURN.high));
    double first = x - n * pieces[0], second = first - n * pieces[1];
    double third = second - n * pieces[2];
    /* What the last two subtractions rounded away. */
    double lost = ((first - second) - n * pieces[1]) + ((second - third) - n * pieces[2]);
    return (reduced_angle){(unsigned)(int)n, {third, lost - n * pieces[3]}};
}

static inline sg_wide sine_series(sg_wide x) {
    double s = x.high * x.high, s2 = s * s;
    double terms =
        SG_FOUR_TERMS(s, s2, -6, 120, -5040, 362880) +
        s2 * s2 * SG_FOUR_TERMS(s, s2, -39916800, 6227020800, -1307674368000, 355687428096000);
    return (sg_wide){x.high, x.high * s * terms + x.low * (1 - s / 2)};
}

static inline sg_wide cosine_series(sg_wide x) {
    double s = x.high * x.high, s2 = s * s, head = 1 - s / 2;
    double terms =
        SG_FOUR_TERMS(s, s2, 24, -720, 40320, -3628800) +
        s2 * s2 * SG_FOUR_TERMS(s, s2, 479001600, -87178291200, 20922789888000, -6402373705728000);
    return (sg_wide){head, s2 * terms + (((1 - head) - s / 2) - x.high * x.low)};
}

static inline double sine_of(unsigned quarters, sg_wide rest) {
    double size = sg_wide_rounded(quarters & 1 ? cosine_series(rest) : sine_series(rest));
    return quarters & 2 ? -size : size;
}

double sg_sin(double x) {
    if (fabs(x) < TINY_ANGLE)
        return x;
    reduced_angle angle = reduce(x);
    return sine_of(angle.quarters, angle.rest);
}

double sg_cos(double x) {
    if (fabs(x) < TINY_ANGLE)
        return 1;
    reduced_angle angle = reduce(x);
    return sine_of(angle.quarters + 1, angle.rest);
}

sg_sine_cosine sg_sin_cos(double x) {
    if (fabs(x) < TINY_ANGLE)
        return (sg_sine_cosine){x, 1};
    reduced_angle angle = reduce(x);
    double sine = sg_wide_rounded(sine_series(angle.rest));
    double cosine = sg_wide_rounded(cosine_series(angle.rest));
    sg_sine_cosine both =
        angle.quarters & 1 ? (sg_sine_cosine){cosine, -sine} : (sg_sine_cosine){sine, cosine};
    return angle.quarters & 2 ? (sg_sine_cosine){-both.sine, -both.cosine} : both;
}

/* Divides, and then corrects the quotient by what remains. */
static double quotient(sg_wide a, sg_wide b) {
    a = sg_exact_sum(a.high, a.low);
    b = sg_exact_sum(b.high, b.low);
    double rough = a.high / b.high;
    sg_wide back = sg_exact_product(rough, b.high);
    return rough + (((a.high - back.high) - back.low) + (a.low - rough * b.low)) / b.high;
}

double sg_tan(double x) {
    if (fabs(x) < TINY_ANGLE)
        return x;
    reduced_angle angle = reduce(x);
    sg_wide sine = sine_series(angle.rest), cosine = cosine_series(angle.rest);
    return angle.quarters & 1 ? -quotient(cosine, sine) : quotient(sine, cosine);
}

/* atan(t) - t, for t up to an eighth. */
static inline double arc_tangent_tail(double t) {
    double s = t * t, s2 = s * s;
    return t * s *
           (SG_FOUR_TERMS(s, s2, -3, 5, -7, 9) + s2 * s2 * SG_FOUR_TERMS(s, s2, -11, 13, -15, 17));
}

/* For t from 0 to 1. With c the nearest sixteenth, atan t = atan c + atan((t - c) / (1 + t c)). */
static inline sg_wide arc_tangent(double t) {
    static const sg_wide from_two_sixteenths[] = {{0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
                                                  {0x1.7b97b4bce5b02p-3, 0x1.347b0b4f881cap-58},
                                                  {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                                  {0x1.362773707ebccp-2, -0x1.963a544b672d8p-57},
                                                  {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
                                                  {0x1.a64eec3cc23fdp-2, -0x1.24dec1b50b7ffp-56},
                                                  {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                                  {0x1.0657e94db30dp-1, -0x1.d5b495f6349e6p-56},
                                                  {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
                                                  {0x1.345f01cce37bbp-1, 0x1.1021137c71102p-55},
                                                  {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                                  {0x1.5d58987169b18p-1, 0x1.0028e4bc5e7cap-57},
                                                  {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
                                                  {0x1.819d0b7158a4dp-1, -0x1.bf76229d3b917p-56},
                                                  {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}};
    if (t < 0.125)
        return (sg_wide){t, t < TINY_ANGLE ? 0 : arc_tangent_tail(t)};
    double sixteenths = sg_nearest_whole(t * 16), c = sixteenths / 16;
    double rest = (t - c) / (1 + t * c);
    sg_wide known = from_two_sixteenths[(int)sixteenths - 2];
    return (sg_wide){known.high, rest + (known.low + arc_tangent_tail(rest))};
}

double sg_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    bool steep = fabs(y) > fabs(x), backwards = signbit(x);
    double small = fabs(steep ? x : y), large = fabs(steep ? y : x);
    /* Two zeros and two infinities have no ratio. */
    sg_wide angle = arc_tangent(small < large ? small / large : large > 0);
    if (!steep && !backwards)
        return copysign(sg_wide_rounded(angle), y);
    /* The angle is from the nearest axis, which is one or two quarter turns round. */
    double quarters = steep ? 1 : 2, sign = steep && backwards ? 1 : -1;
    sg_wide sum = sg_exact_sum(quarters * QUARTER_TURN.high, sign * angle.high);
    return copysign(sum.high + (sign * angle.low + (sum.low + quarters * QUARTER_TURN.low)), y);
}
