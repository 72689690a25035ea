/* Sliding along what a move runs into. */
#ifndef SG_CHARACTER_SLIDE_H
#define SG_CHARACTER_SLIDE_H

#include "character/surroundings.h"

/* The most collisions in one move. What is left of the move after them is dropped. */
enum { SG_MOST_COLLISIONS = 8 };

/* The unit normals of planes that a move may not go into. */
typedef struct sg_planes {
    sg_vec3 normals[SG_MOST_COLLISIONS];
    int count;
} sg_planes;

/* The motion nearest to `wanted` that goes into none of the planes. */
sg_vec3 sg_clip_motion(sg_vec3 wanted, const sg_planes *planes);

/* Adds the plane of a collision. If the capsule moved before it, the earlier planes are dropped,
 * since it may have left them behind. */
static inline void sg_note_collision(sg_planes *planes, const sg_collision *hit) {
    if (hit->fraction > 0)
        planes->count = 0;
    planes->normals[planes->count++] = hit->normal;
}

/* A character that is in the way, and the motion that would make room. */
typedef struct sg_shove {
    sg_entity character;
    sg_vec3 motion;
} sg_shove;

/* Moves the capsule, sliding along what it meets. Unless `shove` is NULL, it stops at the first
 * character, and fills that in. */
void sg_slide(sg_surroundings *around, sg_vec3 motion, sg_shove *shove);

/* The same, but a slide goes on until the capsule has gained `depth` along a unit normal. Returns
 * false if it is blocked. */
bool sg_slide_to_gain(sg_surroundings *around, sg_vec3 normal, double depth, sg_shove *shove);

/* Moves the capsule out of what overlaps it, but never through anything else. `shove` is as above.
 * If the shortest way out of a solid that it is deep in is blocked, `tries_other_ways` allows a
 * longer one. */
void sg_push_out(sg_surroundings *around, bool tries_other_ways, sg_shove *shove);

#endif
