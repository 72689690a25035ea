/* The elementary functions, with the same bits on every machine. Each C library rounds its own
 * differently, which would let two copies of one game drift apart. These use only operations that
 * IEEE 754 rounds exactly. They are within two units in the last place for every double, and treat
 * zeros, infinities and NaN as the C library does. `make lint-maths` keeps its versions out. */
#ifndef SG_MATHS_ELEMENTARY_H
#define SG_MATHS_ELEMENTARY_H

typedef struct sg_sine_cosine {
    double sine, cosine;
} sg_sine_cosine;

double sg_sin(double x);
double sg_cos(double x);

/* The same bits as the two above, for little more than the cost of one. */
sg_sine_cosine sg_sin_cos(double x);

double sg_tan(double x);
double sg_atan2(double y, double x);
double sg_exp2(double x);
double sg_expm1(double x);
double sg_hypot(double x, double y);

#endif
