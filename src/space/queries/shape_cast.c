#include "space/queries/shape_cast.h"

#include "space/colliders/body_sweep.h"
#include "space/queries/question.h"

typedef struct cast {
    sg_question asked;
    const sg_resolved_filter *resolved;
    sg_resolved_filter not_own; /* leaves out the entity's subtree */
    sg_vec3 zero;
    sg_convex shape;
    sg_vec3 direction;
    double limit;
    sg_hit best;
} cast;

static double approach(void *user, uint32_t slot) {
    cast *search = user;
    sg_world *world = search->asked.world;
    sg_body body;
    sg_hit hit = {.entity = sg_id_of(world, slot)}, *best = &search->best;
    if (!sg_question_passes(&search->asked, search->resolved, slot) ||
        !sg_lineage_passes(world, &search->not_own, slot) ||
        !sg_question_place(&search->asked, slot, search->zero, &body) ||
        !sg_body_shape_cast(&body, &search->shape, search->direction, search->limit, &hit))
        return search->limit;
    double gain = sg_vec3_is_zero(search->direction) ? hit.depth - best->depth
                                                     : best->distance - hit.distance;
    if (!best->entity || gain > 0 || (gain == 0 && hit.entity < best->entity))
        *best = hit;
    return search->limit = best->distance;
}

static bool visit(void *user, uint32_t slot) {
    approach(user, slot);
    return true;
}

static sg_status place_own_shape(sg_world *world, sg_slot slot, cast *search) {
    const sg_collider_record *collider = sg_collider_of(world, slot);
    if (!collider || collider->shape == SG_SHAPE_MESH)
        return collider ? SG_ERROR_ARGUMENT : SG_ERROR_NOT_FOUND;
    SG_TRY(sg_refresh(world, slot));
    search->zero = sg_placed_matrix(world, slot).translation;
    sg_body body;
    if (sg_place_body(world, slot, search->zero, &body) != SG_OK)
        return SG_ERROR_NOT_FINITE;
    search->shape = body.convex;
    return SG_OK;
}

sg_status sg_cast_collider(sg_world *world, sg_entity entity, sg_vec3 direction,
                           double max_distance, const sg_resolved_filter *resolved, sg_hit *hit) {
    *hit = (sg_hit){0};
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot)
        return sg_absence(world);
    SG_TRY(sg_vec3_is_finite(direction) ? sg_check_reach(max_distance) : SG_ERROR_NOT_FINITE);
    cast search = {.resolved = resolved,
                   .not_own = {.ignore = entity},
                   .direction = sg_vec3_unit(direction),
                   .limit = max_distance};
    SG_TRY(sg_begin_question(world, &search.asked));
    SG_TRY(place_own_shape(world, slot, &search));
    sg_extent extent = sg_touching_extent(&search.shape);
    extent.center = sg_vec3_add(extent.center, search.zero);
    if (search.asked.index && !sg_vec3_is_zero(direction))
        sg_tree_cast(&search.asked.index->tree, &extent, search.direction, max_distance, approach,
                     &search);
    else
        sg_visit_around(&search.asked, &extent, 0, visit, &search);
    SG_TRY(search.asked.status);
    const sg_hit *best = &search.best;
    *hit = (sg_hit){best->entity, fabs(best->distance), sg_vec3_tidy(best->normal), best->depth};
    return SG_OK;
}

sg_status sg_shape_cast(sg_world *world, sg_entity entity, sg_vec3 direction, double max_distance,
                        const sg_query_filter *filter, sg_hit *hit) {
    sg_resolved_filter resolved = sg_resolve_query_filter(world, filter);
    return sg_cast_collider(world, entity, direction, max_distance, &resolved, hit);
}
