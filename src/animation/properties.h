/* Committing the targets that are properties: a node's visibility, its camera and its light.
 *
 * A node that is not visible hides the meshes of its whole subtree, and turns its lights off by an
 * intensity of 0. Meshes and lights do not store why they are off, or the intensity to go back to.
 * So a node that a clip has shown or hidden gets a record of that. A node without one is as in its
 * file. */
#ifndef SG_ANIMATION_PROPERTIES_H
#define SG_ANIMATION_PROPERTIES_H

#include "asset/clips.h"
#include "core/store/world.h"

typedef struct sg_visibility_record {
    double intensity;   /* that its light would have, while it is `dark` */
    bool hides_subtree; /* the node's own flag */
    bool dark;          /* its light is out, since this node or one above it is hidden */
} sg_visibility_record;

extern const sg_pool_type sg_visibility_pool;

/* For a node of a model. A value is brought into the property's range, and a camera or a light that
 * has been removed is passed over. False if there is no memory. */
bool sg_commit_property(sg_world *world, sg_slot slot, sg_property property, double value);

/* `fallback` is for a camera or a light that has been removed. */
double sg_present_property(const sg_world *world, sg_slot slot, sg_property property,
                           double fallback);

#endif
