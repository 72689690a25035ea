#include "navigation/walks/steering.h"

#include "character/character.h"
#include "navigation/mesh/navmesh.h"
#include "navigation/walks/right_of_way.h"
#include "space/queries/query.h"

/* A walker is stuck once it has made no progress for this many seconds. In a queue of other walkers
 * it waits several times as long. */
#define STUCK_AFTER 3.0
#define QUEUE_PATIENCE 5

/* In seconds: how long a walker keeps to one side of others, and how long it takes to change its
 * velocity among them. */
#define DETOUR_SECONDS 1.0
#define SMOOTHING 0.08

/* In seconds: how often a walker that the level has stalled steps aside, and for how long. */
#define SIDESTEP_PERIOD 0.5
#define SIDESTEP_SECONDS 0.2

/* No single tick, however long, shows that a walker is blocked. */
#define LONGEST_TICK 0.1

/* In the walker's radii: how near it comes to a corner, how far from its path it trusts the ground,
 * and how far from its path it asks for another. */
#define CORNER_REACH 0.5
#define ON_PATH 0.25
#define STRAYED 3

typedef struct steering {
    sg_world *world;
    sg_slot slot;
    sg_walk_record *walk;
    sg_character_record *character;
    sg_stance walker, goal;
    double dt;
} steering;

/* The point of the present leg that is nearest to the walker, or `ahead` further along it. */
static sg_vec3 point_on_leg(const steering *now, double ahead) {
    const sg_vec3 *end = sg_corners_of(now->walk) + now->walk->next, *start = end - 1;
    double length = sg_level_distance(*start, *end);
    double along = sg_vec3_dot(sg_level_part(sg_vec3_sub(*end, *start)),
                               sg_vec3_sub(now->walker.feet, *start));
    double share = length > 0 ? (along / length + ahead) / length : 1;
    return sg_vec3_lerp(*start, *end, share < 0 ? 0 : share > 1 ? 1 : share);
}

static double distance_from_leg(const steering *now) {
    return sg_level_distance(now->walker.feet, point_on_leg(now, 0));
}

static bool is_on_last_leg(const sg_walk_record *walk) {
    return walk->next + 1 == sg_corner_count(walk);
}

static bool goal_has_moved(const steering *now) {
    return sg_vec3_distance(now->goal.feet, now->walk->goal) > now->walker.radius / 8;
}

static sg_status ask_if_needed(const steering *now) {
    sg_walk_record *walk = now->walk;
    double period = sg_walk_period(now->world);
    if (period == walk->period)
        return SG_OK;
    sg_navmesh *mesh = NULL;
    SG_TRY(sg_get_navmesh(now->world, walk->navigation, &mesh));
    if (!walk->corners || walk->in_doubt || sg_navmesh_hash(mesh) != walk->level_hash ||
        goal_has_moved(now) || walk->blocked >= SG_BLOCKED_AFTER ||
        distance_from_leg(now) > STRAYED * now->walker.radius)
        return sg_plan_walk(now->world, now->slot, walk, &now->walker, &now->goal);
    walk->period = period;
    return SG_OK;
}

/* A corner is behind the walker once it is near, or once the walker is level with it. Alone, it
 * keeps to its path, which has little room to spare. Among others it may have to cut the corner. */
static void pass_corners(const steering *now, bool is_crowded) {
    for (sg_walk_record *walk = now->walk; !is_on_last_leg(walk); walk->next++) {
        const sg_vec3 *corner = sg_corners_of(walk) + walk->next;
        sg_vec3 leg = sg_level_part(sg_vec3_sub(corner[0], corner[-1]));
        double reach = CORNER_REACH * now->walker.radius;
        reach = !is_crowded                     ? fmin(reach, walk->speed * now->dt)
                : walk->blocked >= LONGEST_TICK ? 3 * reach
                                                : reach;
        if (sg_level_distance(now->walker.feet, *corner) > reach &&
            sg_vec3_dot(leg, sg_vec3_sub(now->walker.feet, *corner)) < 0)
            return;
    }
}

/* Towards a point, without passing it in this tick. */
static sg_vec3 velocity_to(const steering *now, sg_vec3 point) {
    double distance = sg_level_distance(point, now->walker.feet);
    double rate = distance > now->walk->speed * now->dt ? now->walk->speed / distance : 1 / now->dt;
    return sg_vec3_scale(sg_level_part(sg_vec3_sub(point, now->walker.feet)), rate);
}

/* Whether the ground goes on in the direction of a velocity. It asks the colliders, since asking
 * the navigation mesh in every tick would rebuild the tiles under whatever moves. */
static sg_status probe_ground(const steering *now, sg_vec3 velocity, double limit, bool *is_there) {
    double speed = sg_vec3_length(velocity), step = now->character->step_height;
    double ahead = fmin(0.6 * now->walker.radius + speed * now->dt, limit);
    sg_vec3 from = sg_vec3_add(now->walker.feet, sg_vec3_scale(sg_vec3_unit(velocity), ahead));
    double lift = now->walker.height / 2;
    from.y += lift;
    sg_resolved_filter resolved = sg_resolve_stored_filter(&now->character->filter);
    sg_hit hit;
    SG_TRY(sg_probe_below(now->world, now->slot, from, lift + step + 2 * ahead, &resolved, &hit));
    double run = sg_level_distance(hit.normal, SG_VEC3_ZERO);
    *is_there = hit.entity && (hit.distance - lift - 1.05 * step) * hit.normal.y <= ahead * run;
    return SG_OK;
}

static bool is_in_contact(const sg_neighbours *neighbours) {
    const sg_neighbour *nearest = neighbours->nearest;
    return neighbours->count > 0 && nearest->distance < 1.5 * nearest->clearance;
}

static bool has_walker(const sg_neighbours *neighbours) {
    for (int i = 0; i < neighbours->count; i++)
        if (neighbours->nearest[i].walk)
            return true;
    return false;
}

/* Judges the last tick's move against the direction that the walker wants. */
static void track_progress(const steering *now, sg_vec3 wanted, const sg_neighbours *neighbours) {
    sg_walk_record *walk = now->walk;
    double rate = sg_vec3_dot(neighbours->velocity, sg_vec3_unit(wanted));
    double seconds = fmin(now->dt, LONGEST_TICK), radius = now->walker.radius;
    walk->blocked = rate < walk->speed / 8 ? walk->blocked + seconds : 0;
    walk->gain = fmax(walk->gain + rate * now->dt, -3 * radius);
    /* Those who crowd round one goal are no queue, since they will never clear. */
    bool queues =
        has_walker(neighbours) &&
        !(is_on_last_leg(walk) && sg_level_distance(now->walker.feet, walk->goal) < 8 * radius);
    double waited = queues ? seconds / QUEUE_PATIENCE : seconds;
    walk->stalled += waited;
    walk->time_left -= waited;
    if (walk->gain >= fmin(radius, walk->speed / 4))
        walk->gain = walk->stalled = 0;
    walk->detour = copysign(fmax(fabs(walk->detour) - now->dt, 0), walk->detour) + 0.0;
}

/* A goal may be nearer to a wall or a ledge than the walker can go. One that can get no further has
 * then arrived, if it is about as near as the path's end is. */
static bool is_as_near_as_the_path(const steering *now, const sg_neighbours *neighbours) {
    const sg_walk_record *walk = now->walk;
    sg_vec3 end = sg_corners_of(walk)[walk->next];
    double slack =
        walk->within + (walk->stalled >= SG_BLOCKED_AFTER ? CORNER_REACH * now->walker.radius : 0);
    return is_on_last_leg(walk) && walk->reaches && !goal_has_moved(now) &&
           !is_in_contact(neighbours) &&
           fabs(now->walker.feet.y - end.y) < now->walker.height / 2 &&
           sg_level_distance(now->walker.feet, walk->goal) <=
               sg_level_distance(end, walk->goal) + slack;
}

/* Avoidance knows neither walls nor the shape of a group. So a walker that is getting nowhere past
 * those who stand keeps to one side for as long as it can move on that side, and then tries the
 * other. */
static void choose_detour(const steering *now, const sg_neighbours *neighbours, sg_vec3 wanted,
                          unsigned side) {
    sg_walk_record *walk = now->walk;
    bool moves = sg_level_distance(neighbours->velocity, SG_VEC3_ZERO) > walk->speed / 4;
    if (neighbours->count == 0 || neighbours->nearest[0].walk)
        return;
    if (walk->detour != 0 && moves && side)
        walk->detour = copysign(fmax(fabs(walk->detour), DETOUR_SECONDS / 2), walk->detour);
    if (walk->detour != 0 || walk->stalled < 2 * SG_BLOCKED_AFTER)
        return;
    sg_vec3 nearest = neighbours->nearest[0].offset;
    bool goes_left = side ? side == SG_LEFT : wanted.z * nearest.x < wanted.x * nearest.z;
    walk->detour = goes_left == moves ? DETOUR_SECONDS : -DETOUR_SECONDS;
}

/* Turns aside for others, but not over a ledge. */
static sg_status step_round(const steering *now, const sg_neighbours *neighbours, sg_vec3 wanted,
                            double seconds, sg_vec3 *velocity) {
    sg_walk_record *walk = now->walk;
    unsigned sides = walk->detour > 0 ? SG_LEFT : walk->detour < 0 ? SG_RIGHT : SG_LEFT | SG_RIGHT;
    for (unsigned side = 0;; sides &= ~side) {
        *velocity = sg_avoid(neighbours, wanted, seconds, sides, &side);
        bool safe = true;
        if (side)
            SG_TRY(probe_ground(now, *velocity, INFINITY, &safe));
        if (safe) {
            choose_detour(now, neighbours, wanted, side);
            return SG_OK;
        }
        walk->detour = side == SG_LEFT ? -DETOUR_SECONDS : DETOUR_SECONDS;
    }
}

/* Where a ledge is in the way, it backs along its path instead. */
static sg_status make_way(const steering *now, sg_vec3 *velocity) {
    bool safe = true;
    double speed = fmin(now->walk->speed, 2 * now->walker.radius / now->dt);
    *velocity = sg_vec3_scale(now->walk->heading, speed);
    SG_TRY(probe_ground(now, *velocity, INFINITY, &safe));
    if (!safe)
        *velocity = velocity_to(now, point_on_leg(now, -2 * now->walker.radius));
    return SG_OK;
}

/* The mesh is coarser than the level, so a path can graze a snag, such as the side of a ramp or a
 * ridge that is only just too high. A walker that is stalled there steps aside and tries again, on
 * each side in turn and further out each time. */
static sg_status sidestep(const steering *now, sg_vec3 wanted, sg_vec3 *velocity) {
    double tries = floor(now->walk->stalled / SIDESTEP_PERIOD);
    if (tries < 1 || now->walk->stalled - tries * SIDESTEP_PERIOD >= SIDESTEP_SECONDS)
        return SG_OK;
    double speed = fmin(tries * now->walker.radius / SIDESTEP_SECONDS, now->walk->speed);
    sg_vec3 ahead = sg_vec3_unit(wanted), left = {ahead.z, 0, -ahead.x};
    sg_vec3 aside = sg_vec3_scale(left, fmod(tries, 2) == 0 ? speed : -speed);
    bool safe = false;
    SG_TRY(probe_ground(now, aside, INFINITY, &safe));
    if (safe)
        *velocity = aside;
    return SG_OK;
}

static sg_status follow_path(const steering *now, sg_walk_outcome *outcome) {
    sg_walk_record *walk = now->walk;
    sg_neighbours neighbours;
    SG_TRY(sg_find_neighbours(now->world, now->slot, &now->walker, &neighbours));
    pass_corners(now, neighbours.count > 0);
    bool last = is_on_last_leg(walk), safe = true;
    sg_vec3 aim = last && walk->reaches ? now->goal.feet : sg_corners_of(walk)[walk->next];
    sg_vec3 wanted = velocity_to(now, aim);
    double distance = sg_level_distance(aim, now->walker.feet);
    track_progress(now, wanted, &neighbours);
    if (distance_from_leg(now) > ON_PATH * now->walker.radius && now->character->ground)
        SG_TRY(probe_ground(now, wanted, distance, &safe));
    if ((!safe || walk->stalled >= SG_BLOCKED_AFTER) && is_as_near_as_the_path(now, &neighbours))
        *outcome = SG_ARRIVED;
    if (!safe)
        wanted = velocity_to(now, point_on_leg(now, now->walker.radius));
    sg_vec3 velocity;
    double seconds = last ? distance / walk->speed : INFINITY;
    SG_TRY(sg_must_make_way(now->world, walk, &neighbours, wanted, now->dt)
               ? make_way(now, &velocity)
               : step_round(now, &neighbours, wanted, seconds, &velocity));
    if (neighbours.count == 0)
        SG_TRY(sidestep(now, wanted, &velocity));
    /* Among others, the choice flickers between ticks as each answers the other's last move. */
    if (neighbours.count > 0 && seconds > 2 * SMOOTHING)
        velocity = sg_vec3_lerp(sg_level_part(now->character->velocity), velocity,
                                fmin(now->dt / SMOOTHING, 1));
    now->character->velocity = sg_vec3_is_finite(velocity) ? sg_vec3_tidy(velocity) : SG_VEC3_ZERO;
    return SG_OK;
}

static sg_status steer(steering *now, sg_walk_outcome *outcome) {
    sg_walk_record *walk = now->walk;
    SG_TRY(sg_get_stance(now->world, now->slot, &now->walker));
    SG_TRY(sg_get_goal(now->world, walk, &now->goal));
    if (sg_is_within(walk, &now->walker, &now->goal)) {
        *outcome = SG_ARRIVED;
        return SG_OK;
    }
    if (!walk->no_way)
        SG_TRY(ask_if_needed(now));
    if (!walk->corners || walk->no_way) {
        now->character->velocity = SG_VEC3_ZERO;
        walk->stalled += fmin(now->dt, LONGEST_TICK);
    } else if (now->dt > 0) {
        SG_TRY(follow_path(now, outcome));
    }
    if (*outcome == SG_WALKING &&
        (walk->no_way || walk->stalled >= STUCK_AFTER || walk->time_left <= 0))
        *outcome = SG_GAVE_UP;
    return SG_OK;
}

sg_status sg_steer(sg_world *world, sg_slot slot, sg_walk_record *walk, double dt,
                   sg_walk_outcome *outcome) {
    steering now = {world, slot, walk, sg_character_of(world, slot), .dt = dt};
    *outcome = SG_WALKING;
    sg_status status = steer(&now, outcome);
    /* These say that its character, its target or its navigation is gone. */
    bool has_lost_entity = status == SG_ERROR_ENTITY || status == SG_ERROR_NOT_FOUND;
    if (has_lost_entity || status == SG_ERROR_TOO_LARGE || status == SG_ERROR_UNSUPPORTED)
        *outcome = SG_GAVE_UP;
    return has_lost_entity ? SG_OK : status;
}
