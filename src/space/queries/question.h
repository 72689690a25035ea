/* What every query of the colliders does, with or without their index. */
#ifndef SG_SPACE_QUERIES_QUESTION_H
#define SG_SPACE_QUERIES_QUESTION_H

#include "space/colliders/body.h"
#include "space/queries/query.h"

/* A query in progress. The first failure of an origin callback ends a query, and stays in `status`.
 */
typedef struct sg_question {
    sg_world *world;
    const sg_index *index; /* NULL if every collider must be tried */
    sg_status status;
} sg_question;

static inline sg_status sg_begin_question(sg_world *world, sg_question *asked) {
    if (!world)
        return SG_ERROR_CLOSED;
    sg_index *index = NULL;
    SG_TRY(sg_get_index(world, &sg_collider_index, &index));
    *asked = (sg_question){world, index, SG_OK};
    return SG_OK;
}

static inline bool sg_question_passes(const sg_question *asked, const sg_resolved_filter *resolved,
                                      sg_slot slot) {
    return sg_passes(asked->world, resolved, slot, sg_collider_of(asked->world, slot)->trigger);
}

/* Places a collider relative to `zero`, and returns whether it has a shape. */
static inline bool sg_question_place(sg_question *asked, sg_slot slot, sg_vec3 zero,
                                     sg_body *body) {
    if (asked->status != SG_OK)
        return false;
    sg_status status = asked->index ? SG_OK : sg_refresh(asked->world, slot);
    if (status == SG_OK)
        status = sg_place_body(asked->world, slot, zero, body);
    asked->status = status == SG_ERROR_NOT_FOUND ? SG_OK : status;
    return status == SG_OK;
}

/* Visits the colliders within `radius` of a box, and perhaps others. */
void sg_visit_around(const sg_question *asked, const sg_extent *extent, double radius,
                     sg_visit_fn visit, void *user);

/* Visits the colliders that a box may meet as it moves by up to `limit` along a unit direction. If
 * the direction is zero, the box stands still. */
void sg_visit_along(const sg_question *asked, const sg_extent *extent, sg_vec3 direction,
                    double limit, sg_approach_fn approach, void *user);

/* Turns each -0 into 0. */
static inline sg_hit sg_tidy_hit(sg_hit hit) {
    return (sg_hit){hit.entity, fabs(hit.distance), sg_vec3_tidy(hit.normal), hit.depth};
}

/* For a distance, which may be infinite. */
static inline sg_status sg_check_reach(double reach) {
    return isnan(reach) ? SG_ERROR_NOT_FINITE : reach < 0 ? SG_ERROR_ARGUMENT : SG_OK;
}

static inline sg_status sg_check_ball(sg_vec3 center, double radius) {
    return sg_vec3_is_finite(center) && isfinite(radius) ? sg_check_reach(radius)
                                                         : SG_ERROR_NOT_FINITE;
}

#endif
