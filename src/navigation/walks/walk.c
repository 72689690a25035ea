/* A walk's record: starting one, asking for its path, and cancelling it. */
#include "navigation/walks/walk.h"

#include <float.h>

#include "character/character.h"
#include "navigation/paths/path.h"
#include "space/colliders/body.h"

#define DEFAULT_SPEED 3.5
#define DEFAULT_WITHIN 0.1

/* The seconds that a walk is given beyond twice what its path should take. */
#define SPARE_TIME 10

static const sg_field fields[] = {
    SG_FIELD(sg_walk_record, serial, SERIAL),
    SG_FIELD(sg_walk_record, navigation, ENTITY),
    SG_FIELD(sg_walk_record, target, ENTITY),
    {SG_MEMBER(sg_walk_record, speed, DOUBLE), .range = &sg_positive},
    {SG_MEMBER(sg_walk_record, within, DOUBLE), .range = &sg_positive},
    {SG_MEMBER(sg_walk_record, goal, DOUBLE), .range = &sg_finite},
    SG_FIELD(sg_walk_record, level_hash, U64),
    {SG_MEMBER(sg_walk_record, period, DOUBLE)},
    SG_BLOCK_FIELD(sg_walk_record, corners, &sg_double_items),
    SG_FIELD(sg_walk_record, next, U32),
    SG_FIELD(sg_walk_record, reaches, BOOL),
    SG_FIELD(sg_walk_record, in_doubt, BOOL),
    SG_FIELD(sg_walk_record, no_way, BOOL),
    {SG_MEMBER(sg_walk_record, blocked, DOUBLE), .range = &sg_not_negative},
    {SG_MEMBER(sg_walk_record, gain, DOUBLE), .range = &sg_finite},
    {SG_MEMBER(sg_walk_record, stalled, DOUBLE), .range = &sg_not_negative},
    {SG_MEMBER(sg_walk_record, time_left, DOUBLE), .range = &sg_finite},
    {SG_MEMBER(sg_walk_record, detour, DOUBLE), .range = &sg_finite},
    {SG_MEMBER(sg_walk_record, claim, DOUBLE), .range = &sg_not_negative},
    SG_FIELD(sg_walk_record, turn, SERIAL),
    SG_FIELD(sg_walk_record, rank, U64),
    {SG_MEMBER(sg_walk_record, heading, DOUBLE), .range = &sg_finite},
    {.name = NULL}};

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)world, (void)slot;
    const sg_walk_record *walk = record;
    for (uint32_t i = 0; i < sg_corner_count(walk); i++)
        if (!sg_vec3_is_finite(sg_corners_of(walk)[i]))
            return false;
    return !walk->corners || (walk->next > 0 && walk->next < sg_corner_count(walk));
}

static void stand_still(sg_world *world, sg_slot slot) {
    sg_character_record *character = sg_character_of(world, slot);
    if (character)
        character->velocity = SG_VEC3_ZERO;
}

/* The copy has a turn of its own, and so another rank. */
static sg_status drop_claim(sg_world *world, const sg_cloning *cloning, sg_slot original,
                            sg_slot copy) {
    (void)cloning, (void)original;
    sg_walk_of(world, copy)->claim = 0;
    return SG_OK;
}

const sg_pool_type sg_walk_pool = {"walk",
                                   SG_POOL_WALK,
                                   {sizeof(sg_walk_record), fields},
                                   .cloned = drop_claim,
                                   .removing = stand_still,
                                   .is_sound = is_sound};

sg_status sg_get_stance(sg_world *world, sg_slot slot, sg_stance *stance) {
    sg_extent extent;
    if (!sg_character_of(world, slot))
        return SG_ERROR_NOT_FOUND;
    SG_TRY(sg_refresh(world, slot));
    if (!sg_measure_body(world, slot, &extent) || !sg_vec3_is_finite(extent.half))
        return SG_ERROR_NOT_FOUND;
    *stance = (sg_stance){extent.center, fmax(extent.half.x, extent.half.z), 2 * extent.half.y};
    stance->feet.y -= extent.half.y;
    return SG_OK;
}

sg_status sg_get_goal(sg_world *world, const sg_walk_record *walk, sg_stance *goal) {
    *goal = (sg_stance){.feet = walk->goal};
    if (!walk->target)
        return SG_OK;
    sg_slot slot = sg_slot_of(world, walk->target);
    sg_status status = slot ? sg_get_stance(world, slot, goal) : SG_ERROR_ENTITY;
    if (status != SG_ERROR_NOT_FOUND)
        return status;
    sg_transform global;
    SG_TRY(sg_get_global(world, walk->target, &global));
    goal->feet = global.translation;
    return SG_OK;
}

/* A point at the walker's side is as near as one at its feet, and so is one a little under them. A
 * character cannot be walked into, so touching it is near enough. */
bool sg_is_within(const sg_walk_record *walk, const sg_stance *walker, const sg_stance *goal) {
    double above = goal->feet.y - walker->feet.y - walker->height;
    double below = walker->feet.y - walker->radius - goal->feet.y - goal->height;
    sg_vec3 gap = sg_vec3_sub(goal->feet, walker->feet);
    if (above <= 0 && below <= 0)
        gap.y = 0;
    double touching = goal->radius > 0 ? 1.05 * (walker->radius + goal->radius) : 0;
    double reach = fmax(walk->within, fmax(touching, walker->radius / 1000));
    return sg_vec3_dot(gap, gap) <= reach * reach;
}

static bool is_airborne(const sg_world *world, sg_slot slot) {
    const sg_character_record *character = slot ? sg_character_of(world, slot) : NULL;
    return character && character->vertical_speed != 0 && sg_simulates(world, slot);
}

static double length_ahead(const sg_walk_record *walk, sg_vec3 from) {
    double length = 0;
    for (uint32_t i = walk->next; i < sg_corner_count(walk); from = sg_corners_of(walk)[i++])
        length += sg_level_distance(from, sg_corners_of(walk)[i]);
    return length;
}

sg_status sg_plan_walk(sg_world *world, sg_slot slot, sg_walk_record *walk, const sg_stance *walker,
                       const sg_stance *goal) {
    sg_navmesh *mesh = NULL;
    sg_path path;
    SG_TRY(sg_get_navmesh(world, walk->navigation, &mesh));
    SG_TRY(sg_find_path_on(mesh, walker->feet, goal->feet, &path));
    /* A longer path to the same goal adds a little less time than it takes to walk, so a walker
     * that keeps being set back gives up in the end. */
    double old_length = length_ahead(walk, walker->feet);
    double share = walk->corners && sg_vec3_equal(walk->goal, goal->feet) ? 0.9 : 2;
    sg_stance at_end = *walker;
    if (path.count > 0) {
        if (!sg_own_block(world, &walk->corners, &sg_double_items, (uint32_t)(3 * path.count)))
            return SG_ERROR_MEMORY;
        memcpy(walk->corners->items, path.corners, path.count * sizeof *path.corners);
        at_end.feet = path.corners[path.count - 1];
    } else {
        sg_release_block(world, walk->corners);
        walk->corners = NULL;
    }
    walk->goal = goal->feet;
    walk->level_hash = sg_navmesh_hash(mesh);
    walk->period = sg_walk_period(world);
    walk->next = 1;
    walk->reaches = path.reaches;
    double added = fmax(length_ahead(walk, walker->feet) - old_length, 0);
    walk->time_left = fmin(walk->time_left + share * added / walk->speed, DBL_MAX);
    /* Whether there is a way from or to a character in the air is known once it has landed. */
    bool falls_short = !path.reaches && !sg_is_within(walk, &at_end, goal);
    walk->in_doubt = falls_short && (is_airborne(world, sg_slot_of(world, walk->target)) ||
                                     is_airborne(world, slot) ||
                                     (!path.count && !sg_character_of(world, slot)->placed));
    walk->no_way = falls_short && !walk->in_doubt;
    return SG_OK;
}

uint32_t sg_count_navigations(const sg_world *world, sg_entity *one) {
    const sg_pool *pool = &world->pools[SG_POOL_NAVIGATION];
    uint32_t count = 0;
    for (uint32_t i = 0; i < pool->count; i++)
        if (sg_simulates(world, pool->owners[i])) {
            *one = sg_id_of(world, pool->owners[i]);
            count++;
        }
    return count;
}

static sg_status read_options(const sg_world *world, const sg_walk_options *options,
                              sg_walk_record *walk) {
    if (!isfinite(options->speed) || !isfinite(options->within) ||
        (!options->target && !sg_vec3_is_finite(options->point)))
        return SG_ERROR_NOT_FINITE;
    if (options->speed < 0 || options->within < 0)
        return SG_ERROR_ARGUMENT;
    *walk = (sg_walk_record){.navigation = options->navigation,
                             .target = options->target,
                             .speed = options->speed > 0 ? options->speed : DEFAULT_SPEED,
                             .within = options->within > 0 ? options->within : DEFAULT_WITHIN,
                             .goal = options->target ? SG_VEC3_ZERO : options->point,
                             .period = -1,
                             .time_left = SPARE_TIME};
    uint32_t count = walk->navigation ? 1 : sg_count_navigations(world, &walk->navigation);
    return count == 1 ? SG_OK : count == 0 ? SG_ERROR_NOT_FOUND : SG_ERROR_ARGUMENT;
}

sg_status sg_go_to(sg_world *world, sg_entity character, const sg_walk_options *options,
                   uint64_t *id) {
    sg_slot slot = sg_slot_of(world, character);
    SG_TRY(sg_check_editable(world, slot));
    if (!sg_character_of(world, slot))
        return SG_ERROR_NOT_FOUND;
    sg_walk_record walk;
    sg_stance walker, goal;
    sg_navmesh *mesh = NULL;
    SG_TRY(read_options(world, options, &walk));
    SG_TRY(sg_get_navmesh(world, walk.navigation, &mesh));
    SG_TRY(sg_get_goal(world, &walk, &goal));
    if (!sg_reserve_records(world, &sg_walk_pool, 1))
        return SG_ERROR_MEMORY;
    /* A character that is not simulating asks for its path once it is. */
    sg_status status = sg_get_stance(world, slot, &walker);
    if (status != SG_ERROR_NOT_FOUND)
        SG_TRY(status == SG_OK ? sg_plan_walk(world, slot, &walk, &walker, &goal) : status);
    walk.serial = walk.turn = sg_next_serial(world);
    sg_walk_record *stored = sg_add_record(world, &sg_walk_pool, slot);
    sg_release_block(world, stored->corners);
    sg_copy_fields(&sg_walk_pool.record, stored, &walk);
    if (id)
        *id = walk.serial;
    return SG_OK;
}

bool sg_get_walk(const sg_world *world, sg_entity character, sg_walk *walk) {
    sg_slot slot = sg_slot_of(world, character);
    const sg_walk_record *record = slot ? sg_walk_of(world, slot) : NULL;
    if (!record)
        return false;
    *walk = (sg_walk){.id = record->serial};
    if (record->corners) {
        walk->corners = sg_corners_of(record) + record->next;
        walk->count = sg_corner_count(record) - record->next;
    }
    return true;
}

sg_status sg_cancel_walk(sg_world *world, sg_entity character) {
    sg_slot slot = sg_slot_of(world, character);
    SG_TRY(sg_check_editable(world, slot));
    sg_remove_record(world, SG_POOL_WALK, slot);
    return SG_OK;
}
