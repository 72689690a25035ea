/* All the colliders that a ray passes through. */
#include <stdlib.h>

#include "space/queries/question.h"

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
        offer_hit(ray->hits, sg_tidy_hit(hit));
    return ray->limit;
}

sg_status sg_list_hits(sg_world *world, sg_vec3 from, sg_vec3 direction, double max_distance,
                       const sg_resolved_filter *resolved, sg_hits *hits) {
    if (!sg_vec3_is_finite(from) || !sg_vec3_is_finite(direction))
        return SG_ERROR_NOT_FINITE;
    SG_TRY(sg_vec3_is_zero(direction) ? SG_ERROR_ARGUMENT : sg_check_reach(max_distance));
    piercing_ray ray = {{0}, resolved, from, sg_vec3_unit(direction), max_distance, hits};
    SG_TRY(sg_begin_question(world, &ray.asked));
    sg_visit_along(&ray.asked, &(sg_extent){from, SG_VEC3_ZERO}, ray.direction, max_distance,
                   pierce, &ray);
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
