/* Rays, balls and overlaps against all the pieces of one body. */
#include "space/colliders/body.h"

#include "space/colliders/best_hit.h"
#include "space/shapes/gap.h"

/* A ray, or a moving ball, that starts at zero. */
typedef struct cast {
    sg_vec3 direction;
    double radius;
    double start_depth; /* how deep the ball is in the body as it starts */
    sg_best_hit nearest;
} cast;

static double try_ray(void *user, const sg_convex *shape, uint64_t piece) {
    cast *search = user;
    sg_contact contact;
    if (sg_convex_raycast(shape, search->direction, search->nearest.limit, &contact))
        sg_offer_hit(&search->nearest, piece, contact, 0);
    return search->nearest.limit;
}

static void try_pieces(const sg_body *body, cast *search, sg_piece_fn try_piece) {
    if (!body->is_surface) {
        try_piece(search, &body->convex, 0);
        return;
    }
    double reach = search->radius * (1 + SG_BALL_BLUR);
    sg_sweep sweep = {
        {SG_VEC3_ZERO, {reach, reach, reach}}, search->direction, search->nearest.limit};
    sg_visit_surface(&body->surface, &sweep, try_piece, search);
}

bool sg_body_raycast(const sg_body *body, sg_vec3 direction, double limit, sg_hit *hit) {
    cast search = {.direction = direction, .nearest = {limit, .hit = hit}};
    try_pieces(body, &search, try_ray);
    return search.nearest.found;
}

static double slack_of(const cast *ball, const sg_convex *shape) {
    return shape->blur + SG_BALL_BLUR * ball->radius;
}

static double try_resting(void *user, const sg_convex *shape, uint64_t piece) {
    cast *search = user;
    sg_contact contact = {0};
    double depth = search->radius - sg_convex_distance(shape, SG_VEC3_ZERO, &contact.normal);
    if (depth >= -slack_of(search, shape))
        sg_offer_hit(&search->nearest, piece, contact, depth);
    return 0;
}

/* A piece stops the ball only if the path leads deeper into it than the ball is in the body
 * already. That lets a ball roll over the seams of a floor, whose edges it only grazes. */
static bool leads_deeper(const cast *ball, const sg_convex *shape) {
    double smaller = ball->radius - ball->start_depth - slack_of(ball, shape);
    sg_contact contact;
    if (smaller + shape->radius > shape->blur)
        return sg_convex_sweep(shape, SG_VEC3_ZERO, smaller, ball->direction, INFINITY, &contact);
    if (shape->core != SG_CORE_TRIANGLE)
        return true;
    /* With its centre on a surface it is as deep as can be, and only passing through counts. */
    return fabs(sg_vec3_dot(sg_triangle_normal(shape->points), ball->direction)) > SG_ALONG;
}

static double try_moving(void *user, const sg_convex *shape, uint64_t piece) {
    cast *search = user;
    sg_contact contact = {0};
    double depth = search->radius - sg_convex_distance(shape, SG_VEC3_ZERO, &contact.normal);
    double closing = -sg_vec3_dot(contact.normal, search->direction);
    if (search->radius <= shape->blur && depth <= shape->blur)
        return try_ray(user, shape, piece);
    if (depth >= -slack_of(search, shape)) {
        if (closing > SG_ALONG && leads_deeper(search, shape))
            sg_offer_hit(&search->nearest, piece, contact, depth);
    } else if (-depth <= closing * search->nearest.limit + shape->blur &&
               leads_deeper(search, shape) &&
               sg_convex_sweep(shape, SG_VEC3_ZERO, search->radius, search->direction,
                               search->nearest.limit, &contact)) {
        sg_offer_hit(&search->nearest, piece, contact, 0);
    }
    return search->nearest.limit;
}

bool sg_body_sphere_cast(const sg_body *body, double radius, sg_vec3 direction, double limit,
                         sg_hit *hit) {
    cast search = {.radius = radius, .nearest.hit = hit};
    try_pieces(body, &search, try_resting);
    if (!sg_vec3_is_zero(direction)) {
        double start_depth = search.nearest.found && hit->depth > 0 ? hit->depth : 0;
        search = (cast){direction, radius, start_depth, {limit, .hit = hit}};
        try_pieces(body, &search, try_moving);
    }
    if (search.nearest.found && hit->depth < 0)
        hit->depth = 0;
    return search.nearest.found;
}

typedef struct meeting {
    const sg_convex *shape;
    bool met;
} meeting;

static double try_meeting(void *user, const sg_convex *shape, uint64_t piece) {
    (void)piece;
    meeting *search = user;
    search->met = sg_convex_overlap(search->shape, shape);
    return search->met ? SG_STOP : 0;
}

bool sg_body_meets(const sg_body *body, const sg_convex *shape) {
    if (!body->is_surface)
        return sg_convex_overlap(shape, &body->convex);
    meeting search = {shape, false};
    sg_sweep still = {.extent = sg_convex_extent(shape)};
    sg_visit_surface(&body->surface, &still, try_meeting, &search);
    return search.met;
}
