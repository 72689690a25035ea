/* Reading a file's animations into its asset. */
#ifndef SGF_CLIPS_H
#define SGF_CLIPS_H

#include "asset/asset.h"
#include "gltf/read/data/buffers.h"

/* The asset's nodes have been read, with their morph weights. */
bool sgf_read_clips(sg_asset *asset, sgf_buffers *buffers);

#endif
