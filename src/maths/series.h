/* Taylor series that stand in for sin, cos and acos, written once for a double and for a vector of
 * doubles. Unlike the C library's functions they give the same bits on every system. The terms are
 * grouped so that they need not wait for one another. */
#ifndef SG_MATHS_SERIES_H
#define SG_MATHS_SERIES_H

/* 1/a + x/b + x^2/c + x^3/d */
#define SG_FOUR_TERMS(x, x2, a, b, c, d)                                                           \
    ((1.0 / (a) + (x) * (1.0 / (b))) + (x2) * (1.0 / (c) + (x) * (1.0 / (d))))

/* sin(x) / x and cos(x), from s = x^2 and its square and fourth power. The first eight terms have
 * float64's precision up to s = 0.4 (the sine's up to 0.62), and with the tail up to a quarter
 * turn. */
#define SG_SINC_HEAD(s, s2, s4)                                                                    \
    (SG_FOUR_TERMS(s, s2, 1, -6, 120, -5040) +                                                     \
     (s4)*SG_FOUR_TERMS(s, s2, 362880, -39916800, 6227020800, -1307674368000))
#define SG_SINC_TAIL(s, s2, s4)                                                                    \
    ((s4) * (s4) *                                                                                 \
     ((1.0 / 355687428096000 - (s) * (1.0 / 121645100408832000.0)) +                               \
      (s2) * (1.0 / 51090942171709440000.0)))
#define SG_COS_HEAD(s, s2, s4)                                                                     \
    (SG_FOUR_TERMS(s, s2, 1, -2, 24, -720) +                                                       \
     (s4)*SG_FOUR_TERMS(s, s2, 40320, -3628800, 479001600, -87178291200))
#define SG_COS_TAIL(s, s2, s4)                                                                     \
    ((s4) * (s4) *                                                                                 \
     ((1.0 / 20922789888000 - (s) * (1.0 / 6402373705728000)) +                                    \
      (s2) * (1.0 / 2432902008176640000.0)))

/* x^2 / c, from c = 2 - 2 cos(x), which is the square of the chord, and its square and fourth
 * power. Term n is 2 c^(n - 1) over n^2 (2n choose n). It has float64's precision up to an eighth
 * of a turn, so it is given half of a slerp's angle. */
#define SG_ARC_OVER_CHORD(c, c2, c4)                                                               \
    ((SG_FOUR_TERMS(c, c2, 1, 12, 90, 560) +                                                       \
      (c4)*SG_FOUR_TERMS(c, c2, 3150, 16632, 84084, 411840)) +                                     \
     (c4) * (c4) *                                                                                 \
         (SG_FOUR_TERMS(c, c2, 1969110, 9237800, 42678636, 194699232) +                            \
          (c4) * (SG_FOUR_TERMS(c, c2, 878850700, 3931426800, 17450721000, 76938289920) +          \
                  (c4) * (1.0 / 337206098790 + (c) * (1.0 / 1470171918600)))))

#endif
