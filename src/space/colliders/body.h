/* A body is a collider placed in the world: one convex shape, or a surface of many triangles.
 *
 * A body is placed relative to the point that a query is about, which is then zero. Its convex
 * parts are its pieces. Each has a number that does not depend on any index, to break ties. */
#ifndef SG_SPACE_BODY_H
#define SG_SPACE_BODY_H

#include "core/transform/compose.h"
#include "space/colliders/collider.h"
#include "space/shapes/shape.h"
#include "space/shapes/surface.h"

typedef struct sg_body {
    bool is_surface;
    union {
        sg_convex convex;
        sg_surface surface;
    };
} sg_body;

/* The world matrix of a refreshed entity. */
static inline sg_matrix sg_placed_matrix(const sg_world *world, sg_slot slot) {
    sg_transform spare;
    const sg_transform *global = sg_node_has(world, slot, SG_NODE_HAS_ROW | SG_NODE_RAW_ROTATION)
                                     ? sg_global_of(world, slot, &spare)
                                     : sg_stored_local(world, slot);
    sg_matrix own = sg_own_matrix(world, slot, global);
    return sg_node_has(world, slot, SG_NODE_HAS_POST) ? sg_with_post(world, slot, own) : own;
}

/* Places the collider of a refreshed entity. SG_ERROR_NOT_FOUND if it has no shape, as when a mesh
 * is missing, or if its numbers have overflowed. */
sg_status sg_place_body(sg_world *world, sg_slot slot, sg_vec3 zero, sg_body *body);

/* The box around the collider of a refreshed entity, if it is simulating and has a shape. */
bool sg_measure_body(void *world, uint32_t slot, sg_extent *extent);

/* These set the hit's distance, normal and depth if there is one by `limit`. Directions are at unit
 * length, or for a ball zero. */
bool sg_body_raycast(const sg_body *body, sg_vec3 direction, double limit, sg_hit *hit);
bool sg_body_sphere_cast(const sg_body *body, double radius, sg_vec3 direction, double limit,
                         sg_hit *hit);

bool sg_body_meets(const sg_body *body, const sg_convex *shape);

/* A ball is also touching what is within this share of its radius. */
#define SG_BALL_BLUR 1e-9

#endif
