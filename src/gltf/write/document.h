/* Writing a glTF document: an asset's nodes with their cameras and lights, and perhaps one buffer.
 */
#ifndef SGF_WRITE_DOCUMENT_H
#define SGF_WRITE_DOCUMENT_H

#include "asset/asset.h"
#include "gltf/write/text.h"

/* How every document that we write begins. */
#define SGF_DOCUMENT_START "{\"asset\":{\"generator\":\"scenegraph\",\"version\":\"2.0\"}"

typedef struct sgf_contents {
    /* NULL for no nodes. They are depth first, with names in UTF-8. Their cameras and lights are
     * numbered in that order, and are valid in glTF. */
    const sg_asset *asset;
    /* The `extras` of the document and of its scene, as JSON. */
    const char *extras;
    const sgf_text *scene_extras;
    /* Appends a node's `extras`, or nothing if it has none. */
    void (*append_extras)(void *user, uint32_t node, sgf_text *text);
    void *user;
    const sgf_text *buffer; /* or NULL */
} sgf_contents;

/* Gives `out` the bytes of the file at `path`: the binary form if that ends in .glb. What could not
 * be read again is refused. Call it between sg_begin_plain_numbers and sg_end_plain_numbers. */
bool sgf_write_document(sgf_text *out, const sgf_contents *contents, const char *path,
                        sgf_report *report);

#endif
