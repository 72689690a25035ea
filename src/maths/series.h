/* Taylor series that stand in for sin and acos, written once for a double and for a vector of
 * doubles. Unlike the C library's functions they give the same bits on every system. The terms are
 * grouped so that they need not wait for one another. `T` is the number type. */
#ifndef SG_MATHS_SERIES_H
#define SG_MATHS_SERIES_H

/* NOLINTBEGIN(bugprone-macro-parentheses): T names a type. */

/* 1/a + x/b + x^2/c + x^3/d */
#define SG_FOUR_TERMS(x, x2, a, b, c, d)                                                           \
    ((1.0 / (a) + (x) * (1.0 / (b))) + (x2) * (1.0 / (c) + (x) * (1.0 / (d))))

/* out = sin(x) / x, from s = x^2. It has float64's precision up to a quarter turn. */
#define SG_FORMULA_SINC(T, out, s)                                                                 \
    do {                                                                                           \
        T s2 = (s) * (s), s4 = s2 * s2;                                                            \
        T low = SG_FOUR_TERMS(s, s2, 1, -6, 120, -5040);                                           \
        T middle = SG_FOUR_TERMS(s, s2, 362880, -39916800, 6227020800, -1307674368000);            \
        T high = (1.0 / 355687428096000 - (s) * (1.0 / 121645100408832000.0)) +                    \
                 s2 * (1.0 / 51090942171709440000.0);                                              \
        (out) = low + s4 * (middle + s4 * high);                                                   \
    } while (0)

/* out = x^2, from c = 2 - 2 cos(x), which is the square of the chord. Term n is 2 c^n over
 * n^2 (2n choose n). It has float64's precision up to an eighth of a turn. */
#define SG_FORMULA_SQUARED_ANGLE(T, out, c)                                                        \
    do {                                                                                           \
        T c2 = (c) * (c), c4 = c2 * c2;                                                            \
        T low = SG_FOUR_TERMS(c, c2, 1, 12, 90, 560) +                                             \
                c4 * SG_FOUR_TERMS(c, c2, 3150, 16632, 84084, 411840);                             \
        T high = SG_FOUR_TERMS(c, c2, 1969110, 9237800, 42678636, 194699232) +                     \
                 c4 * SG_FOUR_TERMS(c, c2, 878850700, 3931426800, 17450721000, 76938289920);       \
        (out) = (c) * (low + c4 * c4 * high);                                                      \
    } while (0)

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
