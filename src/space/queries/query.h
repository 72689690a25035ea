/* Queries against all the colliders of a world. */
#ifndef SG_SPACE_QUERY_H
#define SG_SPACE_QUERY_H

#include "space/colliders/filter.h"
#include "space/queries/ids.h"
#include "space/tree/index.h"

/* The public calls, for a filter that has been looked up. A ray has a negative `radius`. */
sg_status sg_cast(sg_world *world, sg_vec3 from, double radius, sg_vec3 direction,
                  double max_distance, const sg_resolved_filter *resolved, sg_hit *hit);
sg_status sg_cast_collider(sg_world *world, sg_entity entity, sg_vec3 direction,
                           double max_distance, const sg_resolved_filter *resolved, sg_hit *hit);
sg_status sg_list_in_sphere(sg_world *world, sg_vec3 center, double radius,
                            const sg_resolved_filter *resolved, sg_ids *ids);
sg_status sg_list_overlaps(sg_world *world, sg_entity entity, const sg_resolved_filter *resolved,
                           sg_ids *ids);

/* A ray straight down, which passes through the parts of `prober`: see sg_is_part_of. */
sg_status sg_probe_below(sg_world *world, sg_slot prober, sg_vec3 from, double depth,
                         const sg_resolved_filter *resolved, sg_hit *hit);

/* The nearest hits of a ray, in the caller's own array. */
typedef struct sg_hits {
    sg_hit *items;
    size_t capacity;
    size_t count; /* of all that there are */
} sg_hits;

sg_status sg_list_hits(sg_world *world, sg_vec3 from, sg_vec3 direction, double max_distance,
                       const sg_resolved_filter *resolved, sg_hits *hits);

#define SG_RAY (-1.0)

extern const sg_index_type sg_collider_index;

/* A search for the colliders that overlap a given one. `wants` filters the candidates before their
 * shapes are tested. */
typedef struct sg_meetings {
    bool (*wants)(void *user, sg_slot other, bool is_trigger);
    void (*found)(void *user, sg_slot other);
    void *user;
} sg_meetings;

/* `index` is what sg_get_index gave. Both of a pair always agree on whether they meet. */
sg_status sg_find_meetings(sg_world *world, const sg_index *index, sg_slot slot,
                           const sg_meetings *meetings);

#endif
