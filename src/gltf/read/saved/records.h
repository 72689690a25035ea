/* The part of a saved scene's `extras` that the core holds. */
#ifndef SGF_RECORDS_H
#define SGF_RECORDS_H

#include "gltf/read/scene/scene.h"

/* The last step in reading a document that we saved. */
bool sgf_read_saved_nodes(sg_asset *asset, sgf_document *document);

#endif
