#include "space/queries/query.h"

#include "space/colliders/body.h"

static bool follows_skin(const sg_world *world, sg_slot slot) {
    const sg_collider_record *collider = sg_collider_of(world, slot);
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    return collider && collider->shape == SG_SHAPE_MESH && mesh && sg_mesh_is_skinned(mesh);
}

const sg_index_type sg_collider_index = {
    SG_SERVICE_COLLIDERS, SG_POOL_COLLIDER, 1U << SG_POOL_COLLIDER | 1U << SG_POOL_MESH,
    sg_measure_body,      follows_skin,     .skins_in_tree = true};

/* What every question has. The first failure of an origin callback ends it. */
typedef struct question {
    sg_world *world;
    const sg_index *index;
    sg_status status;
} question;

static bool place(question *asked, sg_slot slot, sg_vec3 zero, sg_body *body) {
    if (asked->status != SG_OK)
        return false;
    sg_status status = asked->index ? SG_OK : sg_refresh(asked->world, slot);
    if (status == SG_OK)
        status = sg_place_body(asked->world, slot, zero, body);
    asked->status = status == SG_ERROR_NOT_FOUND ? SG_OK : status;
    return status == SG_OK;
}

static void visit_all(const sg_world *world, sg_visit_fn visit, void *user) {
    const sg_pool *pool = &world->pools[SG_POOL_COLLIDER];
    for (uint32_t i = 0; i < pool->count; i++)
        if (sg_simulates(world, pool->owners[i]) && !visit(user, pool->owners[i]))
            return;
}

static void visit_around(const question *asked, const sg_extent *extent, double radius,
                         sg_visit_fn visit, void *user) {
    if (asked->index)
        sg_tree_around(&asked->index->tree, extent, radius, visit, user);
    else
        visit_all(asked->world, visit, user);
}

static sg_status begin(sg_world *world, question *asked) {
    if (!world)
        return SG_ERROR_CLOSED;
    sg_index *index = NULL;
    SG_TRY(sg_get_index(world, &sg_collider_index, &index));
    *asked = (question){world, index, SG_OK};
    return SG_OK;
}

static bool passes(const question *asked, const sg_sieve *sieve, sg_slot slot) {
    return sg_passes(asked->world, sieve, slot, sg_collider_of(asked->world, slot)->trigger);
}

typedef struct cast {
    question asked;
    const sg_sieve *sieve;
    sg_vec3 from, direction;
    double radius, limit;
    sg_hit best;
} cast;

static double approach(void *user, uint32_t slot) {
    cast *search = user;
    sg_prefetch(sg_stored_local(search->asked.world, slot));
    sg_body body;
    sg_hit hit = {.entity = sg_id_of(search->asked.world, slot)}, *best = &search->best;
    if (!passes(&search->asked, search->sieve, slot) ||
        !place(&search->asked, slot, search->from, &body))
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

static sg_status check_amount(double amount) {
    return isnan(amount) ? SG_ERROR_NOT_FINITE : amount < 0 ? SG_ERROR_ARGUMENT : SG_OK;
}

static sg_status check_ball(sg_vec3 center, double radius) {
    return sg_vec3_is_finite(center) && isfinite(radius) ? check_amount(radius)
                                                         : SG_ERROR_NOT_FINITE;
}

sg_status sg_cast(sg_world *world, sg_vec3 from, double radius, sg_vec3 direction,
                  double max_distance, const sg_sieve *sieve, sg_hit *hit) {
    *hit = (sg_hit){0};
    bool still = sg_vec3_is_zero(direction);
    if (!sg_vec3_is_finite(from) || !sg_vec3_is_finite(direction))
        return SG_ERROR_NOT_FINITE;
    SG_TRY(still && radius < 0 ? SG_ERROR_ARGUMENT : check_amount(max_distance));
    cast search = {.sieve = sieve,
                   .from = from,
                   .direction = sg_vec3_unit(direction),
                   .radius = radius,
                   .limit = max_distance};
    SG_TRY(begin(world, &search.asked));
    double reach = radius > 0 ? radius * (1 + SG_BALL_BLUR) : 0;
    if (search.asked.index && !still)
        sg_tree_cast(&search.asked.index->tree, &(sg_extent){from, {reach, reach, reach}},
                     search.direction, max_distance, approach, &search);
    else
        visit_around(&search.asked, &(sg_extent){from, SG_VEC3_ZERO}, reach, visit_cast, &search);
    SG_TRY(search.asked.status);
    *hit = search.best;
    hit->normal = sg_vec3_tidy(hit->normal);
    hit->distance = fabs(hit->distance); /* never -0 */
    return SG_OK;
}

sg_status sg_raycast(sg_world *world, sg_vec3 from, sg_vec3 direction, double max_distance,
                     const sg_filter *filter, sg_hit *hit) {
    sg_sieve sieve = sg_sieve_of(world, filter);
    return sg_cast(world, from, SG_RAY, direction, max_distance, &sieve, hit);
}

sg_status sg_sphere_cast(sg_world *world, sg_vec3 from, double radius, sg_vec3 direction,
                         double max_distance, const sg_filter *filter, sg_hit *hit) {
    *hit = (sg_hit){0};
    SG_TRY(check_ball(from, radius));
    sg_sieve sieve = sg_sieve_of(world, filter);
    return sg_cast(world, from, radius, direction, max_distance, &sieve, hit);
}

/* Candidates wait in a batch while their memory is fetched. */
enum { BATCH = 32 };

typedef struct ball_search {
    question asked;
    const sg_sieve *sieve;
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
        if (passes(&search->asked, search->sieve, slot) &&
            place(&search->asked, slot, search->center, &body) &&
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

sg_status sg_list_in_sphere(sg_world *world, sg_vec3 center, double radius, const sg_sieve *sieve,
                            sg_ids *ids) {
    SG_TRY(check_ball(center, radius));
    ball_search search = {.sieve = sieve, .center = center, .ids = ids};
    SG_TRY(begin(world, &search.asked));
    sg_make_capsule(&search.ball, SG_VEC3_ZERO, SG_VEC3_ZERO, radius, 0);
    visit_around(&search.asked, &(sg_extent){center, SG_VEC3_ZERO}, radius, visit_ball, &search);
    try_batch(&search);
    sg_sort_ids(ids);
    return search.asked.status;
}

sg_status sg_overlap_sphere(sg_world *world, sg_vec3 center, double radius, const sg_filter *filter,
                            sg_entity *entities, size_t capacity, size_t *count) {
    sg_sieve sieve = sg_sieve_of(world, filter);
    sg_ids ids = {entities, capacity, 0};
    sg_status status = sg_list_in_sphere(world, center, radius, &sieve, &ids);
    *count = status == SG_OK ? ids.count : 0;
    return status;
}

typedef struct meeting_search {
    question asked;
    const sg_meetings *meetings;
    sg_slot slot;
} meeting_search;

/* The pair is always worked out in one order, around the entity with the lower id. */
static bool meet(question *asked, sg_slot a, sg_slot b) {
    sg_world *world = asked->world;
    sg_slot first = sg_id_of(world, a) < sg_id_of(world, b) ? a : b, second = first == a ? b : a;
    if (!asked->index)
        asked->status = sg_refresh(world, first);
    sg_vec3 zero = sg_placed_matrix(world, first).translation;
    sg_body one, other;
    if (!place(asked, first, zero, &one) || !place(asked, second, zero, &other))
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
    visit_around(&search.asked, &extent, blur, visit_meeting, &search);
    return search.asked.status;
}

typedef struct listing {
    const sg_world *world;
    const sg_sieve *sieve;
    sg_ids *ids;
} listing;

static bool listing_wants(void *user, sg_slot other, bool is_trigger) {
    const listing *list = user;
    return sg_passes(list->world, list->sieve, other, is_trigger);
}

static void listing_found(void *user, sg_slot other) {
    const listing *list = user;
    sg_offer_id(list->ids, sg_id_of(list->world, other));
}

sg_status sg_list_overlaps(sg_world *world, sg_entity entity, const sg_sieve *sieve, sg_ids *ids) {
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot)
        return sg_absence(world);
    if (!sg_collider_of(world, slot))
        return SG_ERROR_NOT_FOUND;
    question asked;
    SG_TRY(begin(world, &asked));
    listing list = {world, sieve, ids};
    SG_TRY(sg_find_meetings(world, asked.index, slot,
                            &(sg_meetings){listing_wants, listing_found, &list}));
    sg_sort_ids(ids);
    return SG_OK;
}

sg_status sg_get_overlaps(sg_world *world, sg_entity entity, const sg_filter *filter,
                          sg_entity *entities, size_t capacity, size_t *count) {
    sg_sieve sieve = sg_sieve_of(world, filter);
    sg_ids ids = {entities, capacity, 0};
    sg_status status = sg_list_overlaps(world, entity, &sieve, &ids);
    *count = status == SG_OK ? ids.count : 0;
    return status;
}
