/* Where glTF's matrix product and our rule part ways.
 *
 * They agree unless a node scales two axes differently and a node under it turns one of those two
 * towards the other. Both facts are sets of axis pairs, as bits. */
#ifndef SGF_AFFINE_H
#define SGF_AFFINE_H

#include "scenegraph.h"

enum { SGF_XY = 1, SGF_XZ = 2, SGF_YZ = 4, SGF_ALL_PAIRS = 7 };

/* The pairs whose scales differ. Signs count: between two keys, a sign passes through zero. */
unsigned sgf_unequal_axes(sg_vec3 scale);

#endif
