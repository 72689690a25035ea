/* Rays and moving balls, against all the colliders of a world. */
#include <stdlib.h>

#include "space/queries/question.h"

typedef struct cast {
    sg_question asked;
    const sg_resolved_filter *resolved;
    sg_vec3 from, direction;
    double radius, limit;
    sg_hit best;
} cast;

static double approach(void *user, uint32_t slot) {
    cast *search = user;
    sg_prefetch(sg_stored_local(search->asked.world, slot));
    sg_body body;
    sg_hit hit = {.entity = sg_id_of(search->asked.world, slot)}, *best = &search->best;
    if (!sg_question_passes(&search->asked, search->resolved, slot) ||
        !sg_question_place(&search->asked, slot, search->from, &body))
        return search->limit;
    if (search->radius < 0
            ? !sg_body_raycast(&body, search->direction, search->limit, &hit)
            : !sg_body_sphere_cast(&body, search->radius, search->direction, search->limit, &hit))
        return search->limit;
    double gain = sg_vec3_is_zero(search->direction) ? hit.depth - best->depth
                                                     : best->distance - hit.distance;
    if (!best->entity || gain > 0 || (gain == 0 && hit.entity < best->entity))
        *best = hit;
    return search->limit = best->distance;
}

static bool visit_cast(void *user, uint32_t slot) {
    approach(user, slot);
    return true;
}

/* Turns each -0 into 0. */
static sg_hit tidy_hit(sg_hit hit) {
    return (sg_hit){hit.entity, fabs(hit.distance), sg_vec3_tidy(hit.normal), hit.depth};
}

sg_status sg_cast(sg_world *world, sg_vec3 from, double radius, sg_vec3 direction,
                  double max_distance, const sg_resolved_filter *resolved, sg_hit *hit) {
    *hit = (sg_hit){0};
    bool still = sg_vec3_is_zero(direction);
    if (!sg_vec3_is_finite(from) || !sg_vec3_is_finite(direction))
        return SG_ERROR_NOT_FINITE;
    SG_TRY(still && radius < 0 ? SG_ERROR_ARGUMENT : sg_check_reach(max_distance));
    cast search = {.resolved = resolved,
                   .from = from,
                   .direction = sg_vec3_unit(direction),
                   .radius = radius,
                   .limit = max_distance};
    SG_TRY(sg_begin_question(world, &search.asked));
    double reach = radius > 0 ? radius * (1 + SG_BALL_BLUR) : 0;
    if (search.asked.index && !still)
        sg_tree_cast(&search.asked.index->tree, &(sg_extent){from, {reach, reach, reach}},
                     search.direction, max_distance, approach, &search);
    else
        sg_visit_around(&search.asked, &(sg_extent){from, SG_VEC3_ZERO}, reach, visit_cast,
                        &search);
    SG_TRY(search.asked.status);
    *hit = tidy_hit(search.best);
    return SG_OK;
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

static int compare_hits(const void *a, const void *b) {
    const sg_hit *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return (first->entity > second->entity) - (first->entity < second->entity);
}

static void sort_hits(sg_hit *hits, size_t count) {
    if (count > 1)
        qsort(hits, count, sizeof *hits, compare_hits);
}

/* A full array is kept sorted. Hits come roughly from near to far, so few go far into it. */
static void offer_hit(sg_hits *hits, sg_hit hit) {
    if (hits->count < hits->capacity) {
        hits->items[hits->count++] = hit;
        return;
    }
    if (hits->count++ == hits->capacity)
        sort_hits(hits->items, hits->capacity);
    for (size_t at = hits->capacity; at > 0 && compare_hits(&hit, &hits->items[at - 1]) < 0; at--) {
        if (at < hits->capacity)
            hits->items[at] = hits->items[at - 1];
        hits->items[at - 1] = hit;
    }
}

typedef struct piercing_ray {
    sg_question asked;
    const sg_resolved_filter *resolved;
    sg_vec3 from, direction;
    double limit;
    sg_hits *hits;
} piercing_ray;

static double pierce(void *user, uint32_t slot) {
    piercing_ray *ray = user;
    sg_body body;
    sg_hit hit = {.entity = sg_id_of(ray->asked.world, slot)};
    if (sg_question_passes(&ray->asked, ray->resolved, slot) &&
        sg_question_place(&ray->asked, slot, ray->from, &body) &&
        sg_body_raycast(&body, ray->direction, ray->limit, &hit))
        offer_hit(ray->hits, tidy_hit(hit));
    return ray->limit;
}

static bool visit_pierced(void *user, uint32_t slot) {
    pierce(user, slot);
    return true;
}

sg_status sg_list_hits(sg_world *world, sg_vec3 from, sg_vec3 direction, double max_distance,
                       const sg_resolved_filter *resolved, sg_hits *hits) {
    if (!sg_vec3_is_finite(from) || !sg_vec3_is_finite(direction))
        return SG_ERROR_NOT_FINITE;
    SG_TRY(sg_vec3_is_zero(direction) ? SG_ERROR_ARGUMENT : sg_check_reach(max_distance));
    piercing_ray ray = {{0}, resolved, from, sg_vec3_unit(direction), max_distance, hits};
    SG_TRY(sg_begin_question(world, &ray.asked));
    sg_extent start = {from, SG_VEC3_ZERO};
    if (ray.asked.index)
        sg_tree_cast(&ray.asked.index->tree, &start, ray.direction, max_distance, pierce, &ray);
    else
        sg_visit_around(&ray.asked, &start, max_distance, visit_pierced, &ray);
    if (hits->count <= hits->capacity)
        sort_hits(hits->items, hits->count);
    return ray.asked.status;
}

sg_status sg_raycast_all(sg_world *world, sg_vec3 from, sg_vec3 direction, double max_distance,
                         const sg_query_filter *filter, sg_hit *hits, size_t capacity,
                         size_t *count) {
    sg_resolved_filter resolved = sg_resolve_query_filter(world, filter);
    sg_hits found = {hits, capacity, 0};
    sg_status status = sg_list_hits(world, from, direction, max_distance, &resolved, &found);
    *count = status == SG_OK ? found.count : 0;
    return status;
}
