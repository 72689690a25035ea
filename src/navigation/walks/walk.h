/* Walks: a character on its way to a target.
 *
 * A walk's record holds its path as points, and all else that steering remembers. It looks into the
 * mesh's tiles only to ask for a path, so which tiles exist cannot change a tick. The record
 * goes when the walk ends. */
#ifndef SG_NAVIGATION_WALKS_WALK_H
#define SG_NAVIGATION_WALKS_WALK_H

#include "core/store/world.h"
#include "maths/vec3.h"

/* A walker is blocked once it has hardly advanced for this many seconds. */
#define SG_BLOCKED_AFTER 0.25

typedef struct sg_walk_record {
    uint64_t serial;
    sg_entity navigation, target; /* with no target, it walks to `goal` */
    double speed, within;

    /* The last request for a path, and its result. */
    sg_vec3 goal;
    uint64_t level_hash; /* sg_navmesh_hash */
    double period;       /* the half second of world time in which it last looked for changes */
    sg_block *corners;   /* three doubles each; NULL while it has no ground to start from */
    uint32_t next;       /* the corner ahead */
    bool reaches;        /* the path ends at the goal */
    bool in_doubt;       /* it falls short, but one end is in mid-air, so the walk will ask again */
    bool no_way;         /* it falls short, and the walk will give up */

    double blocked; /* seconds for which it has hardly advanced in any tick */
    double gain;    /* the distance that it has advanced since it last counted as progress */
    double stalled; /* seconds since then */
    /* Seconds until it gives up though it is moving, as when it slides back time and again. */
    double time_left;
    /* After being blocked, it passes others on one side for some seconds: its left if positive. */
    double detour;

    /* Its claim to the right of way: see right_of_way.h. */
    uint64_t turn; /* a serial, for its place in line */
    double claim;  /* the seconds that are left of it */
    uint64_t rank;
    sg_vec3 heading;
} sg_walk_record;

extern const sg_pool_type sg_walk_pool;

static inline sg_walk_record *sg_walk_of(const sg_world *world, sg_slot slot) {
    return sg_record_of(world, SG_POOL_WALK, slot);
}

static inline uint32_t sg_corner_count(const sg_walk_record *walk) {
    return sg_block_count(walk->corners) / 3;
}

static inline const sg_vec3 *sg_corners_of(const sg_walk_record *walk) {
    return SG_ITEMS(const sg_vec3, walk->corners);
}

/* The upright cylinder around a character. Any other target is one of no size. */
typedef struct sg_stance {
    sg_vec3 feet;
    double radius, height;
} sg_stance;

/* SG_ERROR_NOT_FOUND unless it is a character that simulates and has a collider. */
sg_status sg_get_stance(sg_world *world, sg_slot slot, sg_stance *stance);

/* Where the walk's target is now. SG_ERROR_ENTITY if it is gone. */
sg_status sg_get_goal(sg_world *world, const sg_walk_record *walk, sg_stance *goal);

/* Whether a walker that stood there would have arrived. */
bool sg_is_within(const sg_walk_record *walk, const sg_stance *walker, const sg_stance *goal);

/* Asks for a path, and stores it. On failure the walk is as it was. */
sg_status sg_plan_walk(sg_world *world, sg_slot slot, sg_walk_record *walk, const sg_stance *walker,
                       const sg_stance *goal);

/* The number of the present half second. All walks look for changes as it rises, so that a tile
 * under a lift is built once for all of them. */
static inline double sg_walk_period(const sg_world *world) {
    return floor(2 * sg_get_time(world) + 1e-6);
}

/* Counts the navigations that simulate, and gives one of them. */
uint32_t sg_count_navigations(const sg_world *world, sg_entity *one);

/* Sets the velocity and the facing of each character that walks, and lists the walks that end. One
 * that fails does not stop the others, and the first failure is returned. */
sg_status sg_steer_walks(sg_world *world, double dt);

static inline sg_vec3 sg_level_part(sg_vec3 vector) {
    return (sg_vec3){vector.x, 0, vector.z};
}

static inline double sg_level_distance(sg_vec3 a, sg_vec3 b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

#endif
