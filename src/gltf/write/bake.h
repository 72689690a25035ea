/* Node transforms that make glTF's matrix product put each node where our rules do. */
#ifndef SGF_BAKE_H
#define SGF_BAKE_H

#include "gltf/read/read.h"

/* Sets `shown` for each node whose local transform will not do. The nodes are depth first. */
bool sgf_bake(sg_asset *asset, sgf_report *report);

#endif
