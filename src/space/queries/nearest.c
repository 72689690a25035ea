/* The members of a group that are near a point. */
#include <float.h>

#include "core/transform/compose.h"
#include "space/queries/group_index.h"
#include "space/queries/ids.h"

typedef struct search {
    const sg_group *group;
    sg_vec3 point;
    double limit;
    bool indexed; /* so every member is refreshed */
    sg_status status;
    uint32_t nearest; /* 1 + its place */
    sg_ids places;
} search;

/* The member's distance, or infinity if it does not count or is surely beyond the limit. */
static inline double distance_to(search *at, uint32_t place) {
    sg_world *world = at->group->tether.world;
    sg_slot slot = sg_member_slot(at->group, place);
    if (!slot || at->status != SG_OK ||
        (!at->indexed && (at->status = sg_refresh(world, slot)) != SG_OK))
        return INFINITY;
    sg_vec3 position = sg_position_of(world, slot), offset = sg_vec3_sub(position, at->point);
    double square = sg_vec3_dot(offset, offset);
    if (square < DBL_MAX && square > 1.001 * at->limit * at->limit + DBL_MIN)
        return INFINITY;
    if (!sg_vec3_is_finite(position))
        at->status = SG_ERROR_NOT_FINITE;
    return sg_vec3_length(offset);
}

static inline double approach(void *user, uint32_t place) {
    search *at = user;
    double distance = distance_to(at, place);
    if (distance < at->limit || (distance == at->limit && (!at->nearest || place < at->nearest))) {
        at->limit = distance;
        at->nearest = place + 1;
    }
    return at->limit;
}

static inline bool visit(void *user, uint32_t place) {
    search *at = user;
    if (distance_to(at, place) <= at->limit)
        sg_offer_id(&at->places, place);
    return true;
}

static sg_status begin(sg_group *group, sg_vec3 point, double limit, search *at,
                       const sg_tree **tree) {
    if (!group->tether.world)
        return SG_ERROR_CLOSED;
    if (!sg_vec3_is_finite(point) || isnan(limit))
        return SG_ERROR_NOT_FINITE;
    if (limit < 0)
        return SG_ERROR_ARGUMENT;
    *tree = sg_get_group_tree(group);
    *at = (search){group, point, limit < DBL_MAX ? limit : DBL_MAX, .indexed = *tree != NULL};
    return SG_OK;
}

sg_status sg_group_nearest(sg_group *group, sg_vec3 point, double max_distance, sg_entity *nearest,
                           double *distance) {
    *nearest = SG_NO_ENTITY;
    *distance = INFINITY;
    search at;
    const sg_tree *tree = NULL;
    SG_TRY(begin(group, point, max_distance, &at, &tree));
    if (tree)
        sg_tree_nearest(tree, point, max_distance, approach, &at);
    for (uint32_t place = 0; !tree && place < group->count; place++)
        approach(&at, place);
    if (at.status == SG_OK && at.nearest) {
        *nearest = group->members[at.nearest - 1];
        *distance = at.limit;
    }
    return at.status;
}

sg_status sg_group_within(sg_group *group, sg_vec3 point, double radius, sg_entity *entities,
                          size_t capacity, size_t *count) {
    *count = 0;
    search at;
    const sg_tree *tree = NULL;
    SG_TRY(begin(group, point, radius, &at, &tree));
    at.places = (sg_ids){entities, capacity, 0};
    if (tree)
        sg_tree_around(tree, &(sg_extent){point, SG_VEC3_ZERO}, radius, visit, &at);
    for (uint32_t place = 0; !tree && place < group->count; place++)
        visit(&at, place);
    SG_TRY(at.status);
    if (tree || at.places.count > capacity)
        sg_sort_ids(&at.places);
    for (size_t i = 0; i < at.places.count && i < capacity; i++)
        entities[i] = group->members[entities[i]];
    *count = at.places.count;
    return SG_OK;
}
