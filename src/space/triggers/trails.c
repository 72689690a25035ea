#include "space/triggers/trails.h"

#include "core/render/render.h"
#include "space/colliders/body_sweep.h"
#include "space/queries/question.h"
#include "space/triggers/service.h"

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)record;
    return sg_collider_of(world, slot) != NULL;
}

static const sg_field fields[] = {SG_FIELD(sg_trail, start, DOUBLE), {.name = NULL}};

const sg_pool_type sg_trail_pool = {
    "trail", SG_POOL_TRAIL, {sizeof(sg_trail), fields}, .uncopied = true, .is_sound = is_sound};

static sg_trail *trail_of(const sg_world *world, sg_slot slot) {
    return sg_record_of(world, SG_POOL_TRAIL, slot);
}

static sg_status add_trail(sg_world *world, sg_slot slot) {
    SG_TRY(sg_refresh(world, slot));
    sg_trail *trail = sg_add_record(world, &sg_trail_pool, slot);
    if (!trail)
        return SG_ERROR_MEMORY;
    sg_restart_trail(world, slot, trail);
    return SG_OK;
}

static sg_status add_or_remove_trail(sg_world *world, sg_slot slot) {
    const sg_collider_record *collider = sg_collider_of(world, slot);
    if (collider && collider->continuous && sg_simulates(world, slot))
        return trail_of(world, slot) ? SG_OK : add_trail(world, slot);
    sg_remove_record(world, SG_POOL_TRAIL, slot);
    return SG_OK;
}

/* Both branches go by rising slot, so that the pool's order does not depend on the feed. */
sg_status sg_start_trails(sg_world *world) {
    if (!sg_has_triggers_or_overlaps(world))
        return SG_OK;
    const sg_triggers *triggers = sg_current_triggers(world);
    for (sg_slot slot = 0; slot < world->slot_count; slot++) {
        if (triggers) {
            sg_slot edited = sg_bitset_next(&triggers->feed.edited, slot);
            sg_slot arrived = sg_bitset_next(&triggers->feed.presence, slot);
            slot = edited < arrived ? edited : arrived;
            if (slot == SG_BITSET_END)
                break;
        }
        SG_TRY(add_or_remove_trail(world, slot));
    }
    return SG_OK;
}

void sg_restart_trails(sg_world *world) {
    const sg_pool *pool = &world->pools[SG_POOL_TRAIL];
    for (uint32_t place = 0; place < pool->count; place++)
        sg_restart_trail(world, pool->owners[place], sg_pool_at(pool, place));
}

sg_status sg_set_continuous(sg_world *world, sg_entity entity, bool continuous) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    sg_collider_record *collider = sg_record_of(world, SG_POOL_COLLIDER, slot);
    if (!collider)
        return SG_ERROR_NOT_FOUND;
    if (!continuous)
        sg_remove_record(world, SG_POOL_TRAIL, slot);
    else if (sg_simulates(world, slot) && !trail_of(world, slot))
        SG_TRY(add_trail(world, slot));
    collider->continuous = continuous;
    sg_journal_edited(&world->journal, slot, SG_POOL_COLLIDER);
    return SG_OK;
}

bool sg_is_continuous(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    const sg_collider_record *collider = slot ? sg_collider_of(world, slot) : NULL;
    return collider && collider->continuous;
}

/* How far the centre of a refreshed collider has come along its trail; zero if it has none. */
static sg_vec3 travel_of(const sg_world *world, sg_slot slot) {
    const sg_trail *trail = trail_of(world, slot);
    if (!trail)
        return SG_VEC3_ZERO;
    sg_vec3 center = sg_collider_center(sg_collider_of(world, slot));
    sg_trail now;
    sg_restart_trail(world, slot, &now);
    sg_vec3 travel =
        sg_vec3_sub(sg_matrix_point(center, &now.start), sg_matrix_point(center, &trail->start));
    return isfinite(sg_vec3_length(travel)) ? travel : SG_VEC3_ZERO;
}

/* A search back along one collider's trail. */
typedef struct crossing_search {
    sg_question asked;
    sg_crossing_fn report;
    void *user;
    sg_slot slot;
    sg_vec3 travel, zero;
    sg_body body;
} crossing_search;

static bool notices(const sg_world *world, sg_slot trigger, sg_slot other) {
    if (!sg_collider_of(world, trigger)->trigger)
        return false;
    sg_resolved_filter resolved = sg_resolve_trigger_filter(world, trigger);
    return sg_passes(world, &resolved, other, sg_collider_of(world, other)->trigger);
}

/* Whether `a` meets `b` as it moves by `way`. Two surfaces never meet. */
static bool meets_on_way(const sg_body *a, const sg_body *b, sg_vec3 way) {
    if (sg_vec3_is_zero(way) || (a->is_surface && b->is_surface))
        return false;
    sg_vec3 direction = sg_vec3_unit(a->is_surface ? sg_vec3_negate(way) : way);
    sg_hit hit;
    return sg_body_shape_cast(a->is_surface ? a : b, &(a->is_surface ? b : a)->convex, direction,
                              sg_vec3_length(way), &hit);
}

/* A trigger that has moved along a trail finds its own pairs. */
static double try_crossing(void *user, uint32_t other) {
    crossing_search *search = user;
    const sg_world *world = search->asked.world;
    sg_vec3 travel = travel_of(world, other);
    bool sees = notices(world, search->slot, other);
    bool is_seen = sg_vec3_is_zero(travel) && notices(world, other, search->slot);
    sg_body body;
    if (other != search->slot && (sees || is_seen) &&
        sg_question_place(&search->asked, other, search->zero, &body) &&
        meets_on_way(&search->body, &body, sg_vec3_sub(travel, search->travel))) {
        if (sees)
            search->report(search->user, search->slot, other);
        if (is_seen)
            search->report(search->user, other, search->slot);
    }
    return sg_vec3_length(search->travel);
}

/* What a trigger notices may have crossed its path and gone on, by up to `longest`. */
static void search_trail(crossing_search *search, double longest) {
    sg_world *world = search->asked.world;
    sg_extent extent = SG_BOUNDLESS;
    search->zero = sg_placed_matrix(world, search->slot).translation;
    if (!sg_question_place(&search->asked, search->slot, search->zero, &search->body))
        return;
    sg_measure_body(world, search->slot, &extent);
    double margin = sg_collider_of(world, search->slot)->trigger ? longest : 0;
    extent.half = sg_vec3_add(extent.half, (sg_vec3){margin, margin, margin});
    sg_visit_along(&search->asked, &extent, sg_vec3_unit(sg_vec3_negate(search->travel)),
                   sg_vec3_length(search->travel), try_crossing, search);
}

sg_status sg_find_crossings(sg_world *world, const sg_index *index, sg_crossing_fn report,
                            void *user) {
    const sg_pool *pool = &world->pools[SG_POOL_TRAIL];
    double longest = 0;
    for (uint32_t place = 0; place < pool->count; place++) {
        if (!index)
            SG_TRY(sg_refresh(world, pool->owners[place]));
        longest = fmax(longest, sg_vec3_length(travel_of(world, pool->owners[place])));
    }
    crossing_search search = {{world, index, SG_OK}, report, .user = user};
    for (uint32_t place = 0; longest > 0 && place < pool->count; place++) {
        search.slot = pool->owners[place];
        search.travel = travel_of(world, search.slot);
        if (!sg_vec3_is_zero(search.travel))
            search_trail(&search, longest);
    }
    return search.asked.status;
}
