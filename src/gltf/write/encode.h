/* A snapshot's JSON, a node at a time, so that the whole document is never held as a tree.
 * These return NULL or false only when memory runs out, or a text is too long. */
#ifndef SGF_ENCODE_H
#define SGF_ENCODE_H

#include "gltf/write/outline.h"
#include "gltf/write/text.h"

typedef struct sgf_outline {
    uint32_t first_child, next_sibling;
    uint32_t id; /* by which others refer to it, or 0 */
} sgf_outline;

/* One a node. Origins get the ids that follow those in the additions, or in a game their
 * slots. */
sgf_outline *sgf_outline_nodes(sgf_snapshot *snapshot, sgf_report *report);

typedef struct sgf_encoding {
    const sg_asset *asset;
    const sgf_outline *outline;
    sgf_text sealed; /* room for one record; the caller frees it */
    size_t values;   /* in the records so far */
} sgf_encoding;

/* Adds all but the nodes to `root`, whose `extras.scenegraph` is the scene's record. */
bool sgf_encode_root(sgf_encoding *e, json_t *root);

/* Adds the node's own fields to `json`, whose `extras.scenegraph` is the start of its record. */
bool sgf_encode_node(sgf_encoding *e, json_t *json, uint32_t index);

#endif
