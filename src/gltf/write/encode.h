/* A snapshot's JSON, a node at a time, so that the whole document is never held as a tree.
 * These return NULL or false only when memory runs out. */
#ifndef SGF_ENCODE_H
#define SGF_ENCODE_H

#include "gltf/write/outline.h"

typedef struct sgf_outline {
    uint32_t first_child, next_sibling;
    uint32_t id; /* by which others refer to it, or 0 */
} sgf_outline;

/* One a node. Origins get the ids that follow those in the additions. */
sgf_outline *sgf_outline_nodes(sgf_snapshot *snapshot, sgf_report *report);

/* Adds all but the nodes to `root`. */
bool sgf_encode_root(json_t *root, const sgf_asset *asset, const sgf_outline *outline);

/* Adds the node's own fields to `json`. */
bool sgf_encode_node(json_t *json, const sgf_asset *asset, const sgf_outline *outline,
                     uint32_t index);

#endif
