/* Easing curves. Each maps the share of the time that has passed to the share of the way covered,
 * takes 0 to 0 and 1 to 1, and may overshoot in between. */
#ifndef SG_MATHS_EASING_H
#define SG_MATHS_EASING_H

#include <stdint.h>

/* A place in sg_easing_names. Saved games hold these numbers, so a new curve goes last. */
typedef uint32_t sg_easing;
enum { SG_EASING_LINEAR = 0, SG_EASING_COUNT = 25 };

/* It ends with NULL. */
extern const char *const sg_easing_names[SG_EASING_COUNT + 1];

/* A `t` outside 0 to 1 counts as the nearer end. */
double sg_ease(sg_easing easing, double t);

#endif
