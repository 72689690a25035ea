/* Which nodes must be Affine to be placed as glTF places them.
 *
 * glTF's matrix product and our rule agree, unless a node scales two axes differently and a node
 * under it turns one of those two towards the other. That shears. Both facts are sets of pairs of
 * axes, as bits. */
#ifndef SG_ASSET_SHEAR_H
#define SG_ASSET_SHEAR_H

#include "asset/asset.h"

enum { SG_AXES_XY = 1, SG_AXES_XZ = 2, SG_AXES_YZ = 4, SG_ALL_AXIS_PAIRS = 7 };

/* The pairs whose scales differ. Signs count: between two keys, a sign passes through zero. */
unsigned sg_unequal_axes(sg_vec3 scale);

/* By node, whether it shears something under it, at rest or, if `in_clips`, in any of the asset's
 * clips. NULL if there is no memory. */
bool *sg_find_shearing(const sg_asset *asset, bool in_clips, sg_arena *scratch);

#endif
