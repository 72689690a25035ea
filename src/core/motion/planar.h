/* A transform as a 2D game sees it: X, Y, and an angle that turns +X towards +Y. */
#ifndef SG_CORE_MOTION_PLANAR_H
#define SG_CORE_MOTION_PLANAR_H

#include "scenegraph.h"

typedef struct sg_planar {
    double x, y, angle, scale_x, scale_y;
} sg_planar;

sg_status sg_get_planar(sg_world *world, sg_entity entity, bool global, sg_planar *planar);

/* An angle or scale of NaN stands for one that is left out. That is kept, and so is Z. */
sg_status sg_set_planar(sg_world *world, sg_entity entity, bool global, const sg_planar *planar);

#endif
