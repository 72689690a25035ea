/* The colliders that meet a ball, or another collider. */
#include "space/queries/question.h"

/* Candidates wait in a batch while their memory is fetched. */
enum { BATCH = 32 };

typedef struct ball_search {
    sg_question asked;
    const sg_resolved_filter *resolved;
    sg_vec3 center;
    sg_convex ball;
    sg_ids *ids;
    uint32_t waiting;
    sg_slot batch[BATCH];
} ball_search;

static void try_batch(ball_search *search) {
    const sg_world *world = search->asked.world;
    for (uint32_t i = 0; i < search->waiting; i++) {
        __builtin_prefetch(&sg_collider_of(world, search->batch[i])->shape);
        __builtin_prefetch(sg_collider_of(world, search->batch[i]));
        sg_prefetch(sg_stored_local(world, search->batch[i]));
    }
    for (uint32_t i = 0; i < search->waiting; i++) {
        sg_slot slot = search->batch[i];
        sg_body body;
        if (sg_question_passes(&search->asked, search->resolved, slot) &&
            sg_question_place(&search->asked, slot, search->center, &body) &&
            sg_body_meets(&body, &search->ball))
            sg_offer_id(search->ids, sg_id_of(world, slot));
    }
    search->waiting = 0;
}

static bool visit_ball(void *user, uint32_t slot) {
    ball_search *search = user;
    __builtin_prefetch(&search->asked.world->nodes[slot]);
    __builtin_prefetch(&search->asked.world->pools[SG_POOL_COLLIDER].places[slot]);
    search->batch[search->waiting++] = slot;
    if (search->waiting == BATCH)
        try_batch(search);
    return true;
}

sg_status sg_list_in_sphere(sg_world *world, sg_vec3 center, double radius,
                            const sg_resolved_filter *resolved, sg_ids *ids) {
    SG_TRY(sg_check_ball(center, radius));
    ball_search search = {.resolved = resolved, .center = center, .ids = ids};
    SG_TRY(sg_begin_question(world, &search.asked));
    sg_make_capsule(&search.ball, SG_VEC3_ZERO, SG_VEC3_ZERO, radius, 0);
    sg_visit_around(&search.asked, &(sg_extent){center, SG_VEC3_ZERO}, radius, visit_ball, &search);
    try_batch(&search);
    sg_sort_ids(ids);
    return search.asked.status;
}

sg_status sg_overlap_sphere(sg_world *world, sg_vec3 center, double radius, const sg_filter *filter,
                            sg_entity *entities, size_t capacity, size_t *count) {
    sg_resolved_filter resolved = sg_resolve_filter(world, filter);
    sg_ids ids = {entities, capacity, 0};
    sg_status status = sg_list_in_sphere(world, center, radius, &resolved, &ids);
    *count = status == SG_OK ? ids.count : 0;
    return status;
}

sg_status sg_overlap_sphere_filtered(sg_world *world, sg_vec3 center, double radius,
                                     const sg_query_filter *filter, sg_entity *entities,
                                     size_t capacity, size_t *count) {
    sg_resolved_filter resolved = sg_resolve_query_filter(world, filter);
    sg_ids ids = {entities, capacity, 0};
    sg_status status = sg_list_in_sphere(world, center, radius, &resolved, &ids);
    *count = status == SG_OK ? ids.count : 0;
    return status;
}

typedef struct meeting_search {
    sg_question asked;
    const sg_meetings *meetings;
    sg_slot slot;
} meeting_search;

/* The pair is always worked out in one order, around the entity with the lower id. */
static bool meet(sg_question *asked, sg_slot a, sg_slot b) {
    sg_world *world = asked->world;
    sg_slot first = sg_id_of(world, a) < sg_id_of(world, b) ? a : b, second = first == a ? b : a;
    if (!asked->index)
        asked->status = sg_refresh(world, first);
    sg_vec3 zero = sg_placed_matrix(world, first).translation;
    sg_body one, other;
    if (!sg_question_place(asked, first, zero, &one) ||
        !sg_question_place(asked, second, zero, &other))
        return false;
    return one.is_surface ? !other.is_surface && sg_body_meets(&one, &other.convex)
                          : sg_body_meets(&other, &one.convex);
}

static bool visit_meeting(void *user, uint32_t other) {
    meeting_search *search = user;
    const sg_meetings *meetings = search->meetings;
    if (other != search->slot &&
        meetings->wants(meetings->user, other,
                        sg_collider_of(search->asked.world, other)->trigger) &&
        meet(&search->asked, search->slot, other))
        meetings->found(meetings->user, other);
    return search->asked.status == SG_OK;
}

sg_status sg_find_meetings(sg_world *world, const sg_index *index, sg_slot slot,
                           const sg_meetings *meetings) {
    meeting_search search = {{world, index, SG_OK}, meetings, slot};
    sg_extent extent;
    if (!sg_simulates(world, slot) || (index && !sg_measure_body(world, slot, &extent)))
        return SG_OK;
    /* The blur of a pair grows with how far their entities are from the shapes. */
    double blur = index ? 0x1p-42 * sg_vec3_largest(sg_placed_matrix(world, slot).translation) : 0;
    sg_visit_around(&search.asked, &extent, blur, visit_meeting, &search);
    return search.asked.status;
}

typedef struct listing {
    const sg_world *world;
    const sg_resolved_filter *resolved;
    sg_ids *ids;
} listing;

static bool listing_wants(void *user, sg_slot other, bool is_trigger) {
    const listing *list = user;
    return sg_passes(list->world, list->resolved, other, is_trigger);
}

static void listing_found(void *user, sg_slot other) {
    const listing *list = user;
    sg_offer_id(list->ids, sg_id_of(list->world, other));
}

sg_status sg_list_overlaps(sg_world *world, sg_entity entity, const sg_resolved_filter *resolved,
                           sg_ids *ids) {
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot)
        return sg_absence(world);
    if (!sg_collider_of(world, slot))
        return SG_ERROR_NOT_FOUND;
    sg_question asked;
    SG_TRY(sg_begin_question(world, &asked));
    listing list = {world, resolved, ids};
    SG_TRY(sg_find_meetings(world, asked.index, slot,
                            &(sg_meetings){listing_wants, listing_found, &list}));
    sg_sort_ids(ids);
    return SG_OK;
}

sg_status sg_get_overlaps(sg_world *world, sg_entity entity, const sg_filter *filter,
                          sg_entity *entities, size_t capacity, size_t *count) {
    sg_resolved_filter resolved = sg_resolve_filter(world, filter);
    sg_ids ids = {entities, capacity, 0};
    sg_status status = sg_list_overlaps(world, entity, &resolved, &ids);
    *count = status == SG_OK ? ids.count : 0;
    return status;
}

sg_status sg_get_overlaps_filtered(sg_world *world, sg_entity entity, const sg_query_filter *filter,
                                   sg_entity *entities, size_t capacity, size_t *count) {
    sg_resolved_filter resolved = sg_resolve_query_filter(world, filter);
    sg_ids ids = {entities, capacity, 0};
    sg_status status = sg_list_overlaps(world, entity, &resolved, &ids);
    *count = status == SG_OK ? ids.count : 0;
    return status;
}
