/* What a character can stand on.
 *
 * A contact's normal is not enough to tell. The capsule's round end meets the edge of a level stair
 * at a steep angle, and a character that is wedged between two steep slopes cannot fall. So there
 * are four kinds of ground:
 *
 *     a contact whose normal is within the greatest slope;
 *     an edge with such a surface right behind it, as a stair has;
 *     a steep contact on something that is no higher than a step, such as a kerb or a log;
 *     contacts that together hold the character up as a gentle slope would. */
#ifndef SG_CHARACTER_FOOTING_H
#define SG_CHARACTER_FOOTING_H

#include "character/surroundings.h"

typedef struct sg_footing {
    sg_entity entity; /* none in the air */
    /* The plane that the next step is measured from. On a low, steep obstacle it is still that of
     * the ground before, so that a character cannot creep up a cliff. */
    sg_vec3 normal, point;
} sg_footing;

/* A character in the course of one move. */
typedef struct sg_walker {
    sg_surroundings around;
    double step_height;  /* with a little to spare for rounding */
    double least_up;     /* the Y of the steepest normal that it can stand on */
    double most_incline; /* the rise over the run of that slope */
    double gravity, vertical_speed;
    sg_footing footing;
} sg_walker;

static inline bool sg_is_walkable(const sg_walker *walker, sg_vec3 normal) {
    return normal.y >= walker->least_up;
}

/* Whether the walker, going in the horizontal direction `heading`, can stand on a contact that it
 * has now. If so, it fills `footing`. */
bool sg_can_stand_on(sg_walker *walker, const sg_collision *contact, sg_vec3 heading,
                     sg_footing *footing);

/* The same for all that it touches. */
bool sg_find_footing(sg_walker *walker, sg_vec3 heading, sg_footing *footing);

/* Whether a point is no more than a step above the walker's footing. */
bool sg_is_step_up(const sg_walker *walker, sg_vec3 point);

/* Whether other ground is no more than a step below the walker's footing. */
bool sg_is_step_down(const sg_walker *walker, const sg_footing *lower);

#endif
