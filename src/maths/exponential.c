/* Powers and roots. Each function takes out a power of two, which is exact, and works on the rest.
 */
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "maths/elementary.h"
#include "maths/series.h"
#include "maths/wide.h"

static const sg_wide LN_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

/* For n from -1022 to 1023. */
static double power_of_two(int n) {
    uint64_t bits = (uint64_t)(n + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* x * 2^n, in two steps, since 2^n itself may be out of range. */
static double scaled(double x, int n) {
    return x * power_of_two(n / 2) * power_of_two(n - n / 2);
}

/* exp(x) - 1 - x.high by its Taylor series, for x up to half of ln 2 either way. */
static inline double exponential_tail(sg_wide x) {
    double r = x.high, r2 = r * r, r4 = r2 * r2;
    double terms = SG_FOUR_TERMS(r, r2, 6, 24, 120, 720) +
                   r4 * (SG_FOUR_TERMS(r, r2, 5040, 40320, 362880, 3628800) +
                         r4 * SG_FOUR_TERMS(r, r2, 39916800, 479001600, 6227020800, 87178291200));
    return r2 / 2 + (r2 * r * terms + x.low * (1 + r));
}

/* start + exp(x) - 1, for the same x. */
static inline double plus_exponential(double start, sg_wide x) {
    sg_wide sum = sg_exact_sum(start, x.high);
    return sum.high + (sum.low + exponential_tail(x));
}

double sg_exp2(double x) {
    if (!(fabs(x) < 1100))
        return x < 0 ? 0 : x * INFINITY;
    double n = sg_nearest_whole(x), fraction = x - n;
    sg_wide rest = {fraction * LN_2.high, fraction * LN_2.low};
    return scaled(plus_exponential(1, rest), (int)n);
}

double sg_expm1(double x) {
    /* ln 2 again. The first piece has 40 bits, so that its multiples are exact. */
    static const double pieces[] = {0x1.62e42fefa2p-1, 0x1.9ef35793c7673p-41};
    if (fabs(x) < 0x1p-54)
        return x;
    if (fabs(x) < LN_2.high / 2)
        return x + exponential_tail((sg_wide){x, 0});
    if (!(x > -37.5 && x < 710))
        return x < 0 ? -1 : x * INFINITY;
    double n = sg_nearest_whole(x * (1 / LN_2.high));
    sg_wide rest = sg_exact_sum(x - n * pieces[0], -n * pieces[1]);
    /* 2^n exp(rest) - 1 = 2^n (1 - 2^-n + exp(rest) - 1) */
    return scaled(plus_exponential(1 - scaled(1, -(int)n), rest), (int)n);
}

double sg_hypot(double x, double y) {
    double squared = x * x + y * y;
    if (squared > 0x1p-900 && squared < INFINITY)
        return sqrt(squared);
    if (isinf(x) || isinf(y))
        return INFINITY;
    double scale = squared > 1 ? 0x1p-600 : 0x1p600;
    x *= scale;
    y *= scale;
    return sqrt(x * x + y * y) / scale;
}
