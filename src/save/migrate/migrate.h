/* Turning the records of format versions 1 and 2 into today's. Nothing outside this folder knows of
 * those versions. docs/format.md describes them. */
#ifndef SG_SAVE_MIGRATE_MIGRATE_H
#define SG_SAVE_MIGRATE_MIGRATE_H

#include "gltf/read/data/document.h"

/* Rewrites any old records in the document's JSON, and leaves all else alone. Malformed input is
 * left malformed where possible, so that the reader refuses it. */
bool sg_migrate(sgf_document *document);

#endif
