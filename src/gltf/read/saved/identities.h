/* The ids by which records refer to nodes.
 *
 * A tool that duplicates a node copies its id. A reference then means the nearest node with that
 * id: the first in the smallest subtree around the referrer that has one. So a copy's references to
 * its own parts stay inside it, as a clone's do, and all others keep their originals. */
#ifndef SGF_IDENTITIES_H
#define SGF_IDENTITIES_H

#include "gltf/read/data/document.h"
#include "gltf/read/scene/scene.h"

typedef struct sgf_identities {
    const sg_asset *asset;
    struct sgf_identity *list; /* sorted by id, and then depth first */
    size_t count;
    struct sgf_extent *extents; /* by node; NULL unless some id is shared */
} sgf_identities;

/* If some are shared, it gives each node an id of its own, in its record and in the values that
 * refer to it. The memory is the document's. */
bool sgf_read_identities(sgf_identities *identities, const sg_asset *asset, sgf_document *document);

/* The node that the record of `referrer` means by an id that the file had, or SG_NO_INDEX. */
uint32_t sgf_identify(const sgf_identities *identities, uint32_t referrer, uint64_t id);

#endif
