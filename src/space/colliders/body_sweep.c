#include "space/colliders/body_sweep.h"

#include "space/colliders/best_hit.h"
#include "space/shapes/gap.h"

/* It works as the cast of a ball in body_cast.c does, which has faster tests of its own. */
typedef struct cast {
    const sg_convex *moving;
    double slack; /* a gap this small counts as touching */
    sg_vec3 direction;
    double start_depth; /* how deep the shape is in the body as it starts */
    sg_best_hit nearest;
} cast;

static double try_resting(void *user, const sg_convex *still, uint64_t piece) {
    cast *search = user;
    sg_contact gap = sg_convex_gap(search->moving, SG_VEC3_ZERO, still);
    if (gap.distance <= search->slack + still->blur)
        sg_offer_hit(&search->nearest, piece, (sg_contact){0, gap.normal}, -gap.distance);
    return 0;
}

/* A piece stops the shape only if the path leads deeper into it than the shape is in the body
 * already. That lets the shape slide over the seams of a floor, whose edges it only grazes. */
static bool leads_deeper(const cast *search, const sg_convex *still, sg_contact gap,
                         sg_contact hit) {
    if (-sg_vec3_dot(hit.normal, search->direction) <= SG_ALONG)
        return false;
    /* Two thin shapes cannot overlap by more than half their widths, so that much always counts. */
    double slack = search->slack + still->blur;
    double widths =
        -sg_convex_gap_along(search->moving, SG_VEC3_ZERO, still, hit.normal) -
        sg_convex_gap_along(search->moving, SG_VEC3_ZERO, still, sg_vec3_negate(hit.normal));
    double depth = fmin(search->start_depth + slack, widths / 2 - slack);
    return depth <= 0 || sg_convex_cast(search->moving, SG_VEC3_ZERO, still, gap, -depth,
                                        search->direction, INFINITY, &hit);
}

static double try_moving(void *user, const sg_convex *still, uint64_t piece) {
    cast *search = user;
    sg_contact gap = sg_convex_gap(search->moving, SG_VEC3_ZERO, still), hit = {0, gap.normal};
    bool touches = gap.distance <= search->slack + still->blur;
    if ((touches || sg_convex_cast(search->moving, SG_VEC3_ZERO, still, gap, 0, search->direction,
                                   search->nearest.limit, &hit)) &&
        leads_deeper(search, still, gap, hit))
        sg_offer_hit(&search->nearest, piece, hit, touches ? -gap.distance : 0);
    return search->nearest.limit;
}

static double slack_of(const sg_convex *shape) {
    return shape->blur + SG_BALL_BLUR * sg_vec3_largest(sg_convex_extent(shape).half);
}

sg_extent sg_touching_extent(const sg_convex *shape) {
    sg_extent extent = sg_convex_extent(shape);
    extent.half = sg_vec3_add(extent.half, sg_vec3_scale(SG_VEC3_ONE, slack_of(shape)));
    return extent;
}

static void try_pieces(const sg_body *body, cast *search, sg_piece_fn try_piece) {
    if (!body->is_surface) {
        try_piece(search, &body->convex, 0);
        return;
    }
    sg_sweep sweep = {sg_touching_extent(search->moving), search->direction, search->nearest.limit};
    sg_visit_surface(&body->surface, &sweep, try_piece, search);
}

bool sg_body_shape_cast(const sg_body *body, const sg_convex *shape, sg_vec3 direction,
                        double limit, sg_hit *hit) {
    cast search = {shape, slack_of(shape), .nearest.hit = hit};
    try_pieces(body, &search, try_resting);
    if (!sg_vec3_is_zero(direction)) {
        double start_depth = search.nearest.found && hit->depth > 0 ? hit->depth : 0;
        search = (cast){shape, search.slack, direction, start_depth, {limit, .hit = hit}};
        try_pieces(body, &search, try_moving);
    }
    if (search.nearest.found && hit->depth <= 0)
        hit->depth = 0;
    return search.nearest.found;
}
