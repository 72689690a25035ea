/* Numbers with more digits than a double, each held as the sum of two ("double-double"). All of
 * this relies on the compiler neither fusing nor reordering operations. */
#ifndef SG_MATHS_WIDE_H
#define SG_MATHS_WIDE_H

typedef struct sg_wide {
    double high, low;
} sg_wide;

/* a + b, and its rounding error (Knuth's two-sum). */
static inline sg_wide sg_exact_sum(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (sg_wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

/* Two parts of 26 bits, whose products are exact (Veltkamp's split). */
static inline sg_wide sg_split_digits(double x) {
    double spread = x * (0x1p27 + 1), high = spread - (spread - x);
    return (sg_wide){high, x - high};
}

/* a * b, and its rounding error (Dekker's product). Neither may be near overflow. */
static inline sg_wide sg_exact_product(double a, double b) {
    sg_wide p = sg_split_digits(a), q = sg_split_digits(b);
    double product = a * b;
    return (sg_wide){product, ((p.high * q.high - product) + p.high * q.low + p.low * q.high) +
                                  p.low * q.low};
}

static inline double sg_wide_rounded(sg_wide x) {
    return x.high + x.low;
}

/* The nearest whole number to an x below 2^51, without a call: the sum has no bits for a fraction.
 */
static inline double sg_nearest_whole(double x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

#endif
