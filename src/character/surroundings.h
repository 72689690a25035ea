/* The convex shapes near one character, and casts of its capsule against them.
 *
 * The index is searched once for a region around the capsule, and again only if a move leaves that
 * region. All points are relative to `zero`, the character's position when the move began, so they
 * are small however far from the world's zero that is.
 *
 * The capsule goes right up to what it meets. A gap within an obstacle's tolerance counts as
 * touching, and an obstacle stops only a move that would sink deeper than that. So the capsule
 * slides over the seams of a floor or a wall, and needs no safety gap.
 *
 * Obstacles are sorted by entity and piece, and those that the capsule cannot reach affect nothing.
 * So no result depends on the state of the index. */
#ifndef SG_CHARACTER_SURROUNDINGS_H
#define SG_CHARACTER_SURROUNDINGS_H

#include "core/graph/links.h"
#include "space/colliders/filter.h"
#include "space/shapes/gap.h"

typedef struct sg_obstacle {
    sg_convex shape;
    sg_entity entity;
    uint64_t piece;
    bool is_character;
    double tolerance;
    /* The last measurement. Its plane rules out most casts with two dot products. */
    sg_contact gap;
    sg_vec3 measured_at;
} sg_obstacle;

/* A test for colliders that a move leaves out. `applies` may be NULL. */
typedef struct sg_exemption {
    bool (*applies)(const sg_world *world, sg_slot slot, const void *context);
    const void *context;
} sg_exemption;

typedef struct sg_surroundings {
    sg_world *world;
    sg_slot slot;
    sg_vec3 zero;
    sg_convex capsule; /* at offset zero; its first point is the centre of the lower cap */
    sg_vec3 offset;    /* how far it has moved */

    /* What is left out, besides the character's own parts. Set these before the first cast. */
    sg_resolved_filter resolved;
    sg_exemption exemption;
    bool ignores_riders;      /* the characters that stand on this one */
    sg_entity ignored_entity; /* by moves; unlike those above, it may change at any time */

    sg_vec3 margin;    /* how much further than needed a search reaches */
    sg_vec3 low, high; /* the offsets that `obstacles` are complete for */
    sg_obstacle **obstacles;
    uint32_t count;
    /* The first failure of a search. From then on there are no obstacles, and the move is void. */
    sg_status status;
} sg_surroundings;

/* Places the character's capsule. Only one character's surroundings can be in use at a time, and
 * the world must not change meanwhile. */
sg_status sg_open_surroundings(sg_world *world, sg_slot slot, sg_surroundings *around);

/* The centre of the capsule's lower cap. */
static inline sg_vec3 sg_lower_center(const sg_surroundings *around) {
    return sg_vec3_add(around->capsule.points[0], around->offset);
}

/* Makes `obstacles` complete for the offsets from one to another. It may replace them all. */
void sg_cover(sg_surroundings *around, sg_vec3 from, sg_vec3 to);

/* Sets the obstacle's gap, for where the capsule is now. */
void sg_measure_obstacle(const sg_surroundings *around, sg_obstacle *obstacle);

/* The gap at that offset is no less than this. */
static inline double sg_least_gap(const sg_obstacle *obstacle, sg_vec3 offset) {
    return obstacle->gap.distance +
           sg_vec3_dot(obstacle->gap.normal, sg_vec3_sub(offset, obstacle->measured_at));
}

/* Returns whether the obstacle's gap is at most `most`. If so, its `gap` is up to date. */
bool sg_gap_is_within(const sg_surroundings *around, sg_obstacle *obstacle, double most);

typedef struct sg_collision {
    sg_entity entity;
    bool is_character;
    sg_vec3 normal;
    double fraction; /* of the motion that was made before it */
} sg_collision;

/* Moves the capsule in a straight line, and returns whether something stopped it. */
bool sg_move_capsule(sg_surroundings *around, sg_vec3 motion, sg_collision *hit);

/* A short ray at the obstacles, other than characters. The direction is at unit length. */
bool sg_probe(sg_surroundings *around, sg_vec3 from, sg_vec3 direction, double length,
              sg_contact *hit);

#endif
