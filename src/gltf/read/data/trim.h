/* The part of a document's JSON that geometry needs.
 *
 * Geometry is read on first use, when the document has been closed. Most of a character's JSON
 * describes its clips, so keeping the small rest saves parsing it all again. */
#ifndef SGF_TRIM_H
#define SGF_TRIM_H

#include "gltf/read/data/document.h"

/* A root for sgf_document_open, in which unneeded accessors and views are null. It is NULL if
 * geometry needs much of the document, which is then too large to keep, or if memory runs out. */
json_t *sgf_trim_to_geometry(const sgf_document *document);

#endif
