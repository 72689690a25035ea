#include "maths/easing.h"

#include "maths/elementary.h"
#include "maths/euler.h"

enum { STEP = 1, SMOOTHSTEP, CSS_EASE, CSS_IN, CSS_OUT, CSS_IN_OUT, FIRST_SHAPED };

/* From FIRST_SHAPED on, each shape comes in each form. */
enum { QUAD, CUBIC, SINE, BACK, ELASTIC, BOUNCE, SHAPE_COUNT };
enum { FORM_IN, FORM_OUT, FORM_IN_OUT, FORM_COUNT };
_Static_assert(FIRST_SHAPED + SHAPE_COUNT * FORM_COUNT == SG_EASING_COUNT, "each has a name");

#define FORMS(shape) "ease_in_" shape, "ease_out_" shape, "ease_in_out_" shape

const char *const sg_easing_names[] = {
    "linear",        "step",        "smoothstep",   "ease",        "ease_in",     "ease_out",
    "ease_in_out",   FORMS("quad"), FORMS("cubic"), FORMS("sine"), FORMS("back"), FORMS("elastic"),
    FORMS("bounce"), NULL};

/* CSS's cubic-bezier(x1, y1, x2, y2), read as y over x. Newton's method finds where the curve's x
 * is `t`. As x only rises, each try narrows a bracket, and a step that leaves it bisects instead.
 */
static double bezier(double x1, double y1, double x2, double y2, double t) {
    enum { MOST_STEPS = 64 };
    double c = 3 * x1, b = 3 * (x2 - x1) - c, a = 1 - c - b;
    double s = t, low = 0, high = 1;
    for (int i = 0; i < MOST_STEPS; i++) {
        double excess = ((a * s + b) * s + c) * s - t;
        if (fabs(excess) < 1e-14)
            break;
        *(excess < 0 ? &low : &high) = s;
        s -= excess / ((3 * a * s + 2 * b) * s + c);
        if (!(s > low && s < high))
            s = (low + high) / 2;
    }
    return 3 * s * (1 - s) * (y1 + s * (y2 - y1)) + s * s * s;
}

/* Four parabolas, each a quarter as high as the one before. */
static double bounce(double t) {
    double x = (1 - t) * 2.75;
    if (x < 1)
        return 1 - x * x;
    if (x < 2)
        return 1.0 / 4 - (x - 1.5) * (x - 1.5);
    if (x < 2.5)
        return 1.0 / 16 - (x - 2.25) * (x - 2.25);
    return 1.0 / 64 - (x - 2.625) * (x - 2.625);
}

/* The shape in its "in" form. */
static double shaped(unsigned shape, double t) {
    const double back_overshoot = 1.70158; /* goes a tenth of the way backwards */
    const double elastic_period = 0.3;
    switch (shape) {
    case QUAD:
        return t * t;
    case CUBIC:
        return t * t * t;
    case SINE:
        return 1 - sg_cos(t * SG_PI / 2);
    case BACK:
        return t * t * (t + back_overshoot * (t - 1));
    case ELASTIC:
        return sg_exp2(10 * (t - 1)) * sg_cos((t - 1) * 2 * SG_PI / elastic_period);
    default:
        return bounce(t);
    }
}

double sg_ease(sg_easing easing, double t) {
    if (!(t > 0 && t < 1))
        return t >= 1;
    switch (easing) {
    case SG_EASING_LINEAR:
        return t;
    case STEP:
        return 0;
    case SMOOTHSTEP:
        return t * t * (3 - 2 * t);
    case CSS_EASE:
        return bezier(0.25, 0.1, 0.25, 1, t);
    case CSS_IN:
        return bezier(0.42, 0, 1, 1, t);
    case CSS_OUT:
        return bezier(0, 0, 0.58, 1, t);
    case CSS_IN_OUT:
        return bezier(0.42, 0, 0.58, 1, t);
    default:
        break;
    }
    unsigned shape = (easing - FIRST_SHAPED) / FORM_COUNT;
    switch ((easing - FIRST_SHAPED) % FORM_COUNT) {
    case FORM_IN:
        return shaped(shape, t);
    case FORM_OUT:
        return 1 - shaped(shape, 1 - t);
    default:
        return t < 0.5 ? shaped(shape, 2 * t) / 2 : 1 - shaped(shape, 2 - 2 * t) / 2;
    }
}
