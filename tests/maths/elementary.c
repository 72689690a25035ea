/* Our elementary functions, against the C library's in long double. */
#include <float.h>
#include <math.h>

#include "maths/elementary.h"
#include "suite.h"
#include "support/random.h"

enum { ROUNDS = 40000 };

static const struct {
    const char *name;
    double (*ours)(double);
    long double (*exact)(long double);
} unary[] = {{"sin", sg_sin, sinl},
             {"cos", sg_cos, cosl},
             {"tan", sg_tan, tanl},
             {"exp2", sg_exp2, exp2l},
             {"expm1", sg_expm1, expm1l}};

static const double edges[] = {
    0,
    DBL_TRUE_MIN,
    DBL_MIN,
    0x1p-54,
    0x1p-27,
    0.125,
    0.5,
    1,
    2,
    37.5,
    709.78,
    709.79,
    710,
    1023.999,
    1024,
    1074,
    1075,
    1100,
    0x1p20,
    1e22,
    DBL_MAX,
    INFINITY,
    NAN,
    0x1.6ac5b262ca1ffp849, /* of all doubles, the nearest to a multiple of a quarter turn */
};

/* Zeros, infinities and NaN must match, and anything else be within two units in the last place. */
static void expect_close(const char *name, double x, double y, double ours, long double exact) {
    double rounded = (double)exact;
    bool close = isnan(rounded) ? isnan(ours) : ours == rounded;
    if (!close && isfinite(rounded) && exact != 0)
        close = fabsl(ours - exact) <= 2 * fmaxl(ldexpl(DBL_EPSILON, ilogbl(exact)), DBL_TRUE_MIN);
    if (!close || (!isnan(ours) && !signbit(ours) != !signbit(rounded)))
        ck_abort_msg("%s of %a (and %a) is %a, not %La", name, x, y, ours, exact);
}

static void check_unary(double x) {
    for (size_t i = 0; i < sizeof unary / sizeof *unary; i++)
        expect_close(unary[i].name, x, 0, unary[i].ours(x), unary[i].exact(x));
    sg_sine_cosine both = sg_sin_cos(x);
    if (isfinite(x) && (both.sine != sg_sin(x) || both.cosine != sg_cos(x)))
        ck_abort_msg("sg_sin_cos of %a differs from sg_sin or sg_cos", x);
}

static void check_binary(double a, double b) {
    expect_close("atan2", a, b, sg_atan2(a, b), atan2l(a, b));
    expect_close("hypot", a, b, sg_hypot(a, b), hypotl(a, b));
}

static double of_size(generator *random, double least_exponent, double most_exponent) {
    double digits = random_between(random, -2, 2);
    return ldexp(digits, (int)floor(random_between(random, least_exponent, most_exponent)));
}

START_TEST(edge_cases_are_as_in_the_c_library) {
    for (size_t i = 0; i < 2 * sizeof edges / sizeof *edges; i++) {
        double a = i % 2 ? -edges[i / 2] : edges[i / 2];
        check_unary(a);
        check_unary(nextafter(a, 0));
        for (size_t j = 0; j < sizeof edges / sizeof *edges; j++) {
            check_binary(a, edges[j]);
            check_binary(a, -edges[j]);
        }
    }
}
END_TEST

START_TEST(numbers_of_every_size_are_within_two_units) {
    generator random = {1};
    for (int i = 0; i < ROUNDS; i++) {
        double any = of_size(&random, -1074, 1024), usual = of_size(&random, -4, 11);
        check_unary(any);
        check_unary(usual);
        check_unary(of_size(&random, -60, 60));
        check_binary(any, of_size(&random, -1074, 1024));
        check_binary(any, any * of_size(&random, -3, 3));
        check_binary(usual, of_size(&random, -4, 11));
    }
}
END_TEST

START_TEST(angles_near_quarter_turns_keep_their_digits) {
    for (int i = 1; i < ROUNDS; i++) {
        check_unary((double)(i * acosl(0)));
        check_unary((double)(i * -37 * acosl(0)));
    }
}
END_TEST

START_TEST(round_answers_are_exact) {
    double pi = (double)acosl(-1);
    ck_assert(sg_sin(pi / 2) == 1 && sg_cos(pi) == -1 && sg_hypot(3, 4) == 5);
    ck_assert(sg_atan2(1, 1) == pi / 4 && sg_atan2(1, 0) == pi / 2 && sg_atan2(0, -1) == pi);
    for (int n = -1074; n < 1024; n++)
        ck_assert(sg_exp2(n) == ldexp(1, n));
}
END_TEST

SUITE(elementary) {
    tcase_add_test(tests, edge_cases_are_as_in_the_c_library);
    tcase_add_test(tests, numbers_of_every_size_are_within_two_units);
    tcase_add_test(tests, angles_near_quarter_turns_keep_their_digits);
    tcase_add_test(tests, round_answers_are_exact);
}
