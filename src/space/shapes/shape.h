/* Convex shapes in float64, and the questions that can be asked of one or two.
 *
 * A shape is a core (a segment, a box or a triangle) grown by a radius. A sphere's segment has no
 * length. Any of them may be flat, or shrunk to a line or a point.
 *
 * The caller places a shape relative to the point that the question is about, so these numbers are
 * small however far from zero that is. `blur` is a tolerance: how far rounding may have moved the
 * shape. What is within it counts as touching. */
#ifndef SG_SPACE_SHAPE_H
#define SG_SPACE_SHAPE_H

#include "asset/box.h"
#include "space/tree/tree.h"

/* The rounding error of a point in the world, as a fraction of its largest coordinate. */
#define SG_WORLD_BLUR 0x1p-49
/* The rounding error of a whole calculation on a shape, as a fraction of its size and distance. */
#define SG_SHAPE_BLUR 0x1p-45

typedef enum sg_core { SG_CORE_SEGMENT, SG_CORE_BOX, SG_CORE_TRIANGLE } sg_core;

typedef struct sg_convex_box {
    sg_vec3 center;
    sg_vec3 axes[3];    /* from the centre to the middles of three faces */
    sg_vec3 normals[3]; /* of those faces, at unit length */
    double reach[3];    /* from the centre to their planes */
    bool sheared;       /* the axes need not lie along the normals */
    bool flat;          /* sheared and without volume: it has no normals and no reach */
} sg_convex_box;

typedef struct sg_convex {
    sg_core core;
    double radius, blur;
    union {
        sg_vec3 points[3]; /* a segment's two, or a triangle's three */
        sg_convex_box box;
    };
} sg_convex;

/* `blur` is that of the point that the shape is placed relative to. */
void sg_make_capsule(sg_convex *shape, sg_vec3 a, sg_vec3 b, double radius, double blur);
void sg_make_triangle(sg_convex *shape, sg_vec3 a, sg_vec3 b, sg_vec3 c, double blur);

/* A box under a transform, or under any matrix. */
void sg_make_box(sg_convex *shape, const sg_extent *box, const sg_transform *transform,
                 double blur);
void sg_make_sheared_box(sg_convex *shape, const sg_extent *box, const sg_matrix *matrix,
                         double blur);

/* The unit normal of a triangle's front; zero if it has no area. */
static inline sg_vec3 sg_triangle_normal(const sg_vec3 points[3]) {
    return sg_vec3_unit(
        sg_vec3_cross(sg_vec3_sub(points[1], points[0]), sg_vec3_sub(points[2], points[0])));
}

sg_extent sg_convex_extent(const sg_convex *shape);

/* One of the twelve that cover a box. */
enum { SG_BOX_TRIANGLES = 12 };
void sg_box_triangle(const sg_convex *box, int index, sg_convex *triangle);

/* How far a point is from the surface, negative inside, and the unit direction in which that grows
 * fastest. */
double sg_convex_distance(const sg_convex *shape, sg_vec3 point, sg_vec3 *normal);

typedef struct sg_contact {
    double distance;
    sg_vec3 normal;
} sg_contact;

/* Where a ray from zero along a unit direction meets the shape, if it does by `limit`. It leaves a
 * solid that it starts in without a hit. */
bool sg_convex_raycast(const sg_convex *shape, sg_vec3 direction, double limit, sg_contact *hit);

/* Whether a ball at `from`, moving along a unit direction, touches the shape by `limit`. One that
 * touches it already does so at 0. */
bool sg_convex_sweep(const sg_convex *shape, sg_vec3 from, double radius, sg_vec3 direction,
                     double limit, sg_contact *hit);

/* Whether two shapes have a point in common. They are not both triangles. */
bool sg_convex_overlap(const sg_convex *a, const sg_convex *b);

#endif
