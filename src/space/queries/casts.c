/* The first collider that a ray, a moving ball or another collider's shape meets. */
#include "core/graph/links.h"
#include "space/colliders/body_sweep.h"
#include "space/queries/question.h"

typedef struct cast {
    sg_question asked;
    const sg_resolved_filter *resolved;
    sg_vec3 from, direction;
    double radius, limit;
    const sg_convex *shape; /* NULL for a ray or a ball */
    sg_slot caster;         /* the entity whose own colliders are left out, or none */
    sg_hit best;
} cast;

static bool cast_at(const cast *search, const sg_body *body, sg_hit *hit) {
    if (search->shape)
        return sg_body_shape_cast(body, search->shape, search->direction, search->limit, hit);
    return search->radius < 0
               ? sg_body_raycast(body, search->direction, search->limit, hit)
               : sg_body_sphere_cast(body, search->radius, search->direction, search->limit, hit);
}

/* A shape cast leaves out its entity's subtree. A probe also leaves out what follows the entity. */
static bool is_own(const cast *search, sg_slot slot) {
    const sg_world *world = search->asked.world;
    return search->shape ? sg_is_in_subtree(world, slot, search->caster)
                         : sg_is_part_of(world, slot, search->caster);
}

static double approach(void *user, uint32_t slot) {
    cast *search = user;
    const sg_world *world = search->asked.world;
    sg_prefetch(sg_stored_local(world, slot));
    sg_body body;
    sg_hit hit = {.entity = sg_id_of(world, slot)}, *best = &search->best;
    if (!sg_question_passes(&search->asked, search->resolved, slot) ||
        (search->caster && is_own(search, slot)) ||
        !sg_question_place(&search->asked, slot, search->from, &body) ||
        !cast_at(search, &body, &hit))
        return search->limit;
    double gain = sg_vec3_is_zero(search->direction) ? hit.depth - best->depth
                                                     : best->distance - hit.distance;
    if (!best->entity || gain > 0 || (gain == 0 && hit.entity < best->entity))
        *best = hit;
    return search->limit = best->distance;
}

/* `extent` is a box around what moves, where it starts. */
static sg_status find_best(cast *search, const sg_extent *extent, sg_hit *hit) {
    sg_visit_along(&search->asked, extent, search->direction, search->limit, approach, search);
    SG_TRY(search->asked.status);
    *hit = sg_tidy_hit(search->best);
    return SG_OK;
}

sg_status sg_cast(sg_world *world, sg_vec3 from, double radius, sg_vec3 direction,
                  double max_distance, const sg_resolved_filter *resolved, sg_hit *hit) {
    *hit = (sg_hit){0};
    if (!sg_vec3_is_finite(from) || !sg_vec3_is_finite(direction))
        return SG_ERROR_NOT_FINITE;
    SG_TRY(radius < 0 && sg_vec3_is_zero(direction) ? SG_ERROR_ARGUMENT
                                                    : sg_check_reach(max_distance));
    cast search = {.resolved = resolved,
                   .from = from,
                   .direction = sg_vec3_unit(direction),
                   .radius = radius,
                   .limit = max_distance};
    SG_TRY(sg_begin_question(world, &search.asked));
    double reach = radius > 0 ? radius * (1 + SG_BALL_BLUR) : 0;
    return find_best(&search, &(sg_extent){from, {reach, reach, reach}}, hit);
}

sg_status sg_probe_below(sg_world *world, sg_slot prober, sg_vec3 from, double depth,
                         const sg_resolved_filter *resolved, sg_hit *hit) {
    SG_TRY(sg_vec3_is_finite(from) ? sg_check_reach(depth) : SG_ERROR_NOT_FINITE);
    cast search = {.resolved = resolved,
                   .from = from,
                   .direction = {0, -1, 0},
                   .radius = SG_RAY,
                   .limit = depth,
                   .caster = prober};
    SG_TRY(sg_begin_question(world, &search.asked));
    return find_best(&search, &(sg_extent){from, SG_VEC3_ZERO}, hit);
}

/* Places the collider relative to its entity's position, which `zero` gets. */
static sg_status place_own_shape(sg_world *world, sg_slot slot, sg_vec3 *zero, sg_body *body) {
    const sg_collider_record *collider = sg_collider_of(world, slot);
    if (!collider || collider->shape == SG_SHAPE_MESH)
        return collider ? SG_ERROR_ARGUMENT : SG_ERROR_NOT_FOUND;
    SG_TRY(sg_refresh(world, slot));
    *zero = sg_placed_matrix(world, slot).translation;
    return sg_place_body(world, slot, *zero, body) == SG_OK ? SG_OK : SG_ERROR_NOT_FINITE;
}

sg_status sg_cast_collider(sg_world *world, sg_entity entity, sg_vec3 direction,
                           double max_distance, const sg_resolved_filter *resolved, sg_hit *hit) {
    *hit = (sg_hit){0};
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot)
        return sg_absence(world);
    SG_TRY(sg_vec3_is_finite(direction) ? sg_check_reach(max_distance) : SG_ERROR_NOT_FINITE);
    sg_body own;
    cast search = {.resolved = resolved,
                   .direction = sg_vec3_unit(direction),
                   .limit = max_distance,
                   .shape = &own.convex,
                   .caster = slot};
    SG_TRY(sg_begin_question(world, &search.asked));
    SG_TRY(place_own_shape(world, slot, &search.from, &own));
    sg_extent extent = sg_touching_extent(search.shape);
    extent.center = sg_vec3_add(extent.center, search.from);
    return find_best(&search, &extent, hit);
}

sg_status sg_raycast(sg_world *world, sg_vec3 from, sg_vec3 direction, double max_distance,
                     const sg_filter *filter, sg_hit *hit) {
    sg_resolved_filter resolved = sg_resolve_filter(world, filter);
    return sg_cast(world, from, SG_RAY, direction, max_distance, &resolved, hit);
}

sg_status sg_sphere_cast(sg_world *world, sg_vec3 from, double radius, sg_vec3 direction,
                         double max_distance, const sg_filter *filter, sg_hit *hit) {
    *hit = (sg_hit){0};
    SG_TRY(sg_check_ball(from, radius));
    sg_resolved_filter resolved = sg_resolve_filter(world, filter);
    return sg_cast(world, from, radius, direction, max_distance, &resolved, hit);
}

sg_status sg_raycast_filtered(sg_world *world, sg_vec3 from, sg_vec3 direction, double max_distance,
                              const sg_query_filter *filter, sg_hit *hit) {
    sg_resolved_filter resolved = sg_resolve_query_filter(world, filter);
    return sg_cast(world, from, SG_RAY, direction, max_distance, &resolved, hit);
}

sg_status sg_sphere_cast_filtered(sg_world *world, sg_vec3 from, double radius, sg_vec3 direction,
                                  double max_distance, const sg_query_filter *filter, sg_hit *hit) {
    *hit = (sg_hit){0};
    SG_TRY(sg_check_ball(from, radius));
    sg_resolved_filter resolved = sg_resolve_query_filter(world, filter);
    return sg_cast(world, from, radius, direction, max_distance, &resolved, hit);
}

sg_status sg_shape_cast(sg_world *world, sg_entity entity, sg_vec3 direction, double max_distance,
                        const sg_query_filter *filter, sg_hit *hit) {
    sg_resolved_filter resolved = sg_resolve_query_filter(world, filter);
    return sg_cast_collider(world, entity, direction, max_distance, &resolved, hit);
}
