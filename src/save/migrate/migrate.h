/* Turning the records of format versions 1 and 2 into today's. docs/format.md describes those
 * versions.
 *
 * Two repairs need what only a load has, so the migration marks the record, and the load does the
 * rest: `numeric_flags` needs the script's classes, and `guessed` needs the model's file. */
#ifndef SG_SAVE_MIGRATE_MIGRATE_H
#define SG_SAVE_MIGRATE_MIGRATE_H

#include "gltf/read/data/document.h"

/* Rewrites any old records in the document's JSON, and leaves all else alone. Malformed input is
 * left malformed where possible, so that the reader refuses it. */
bool sg_migrate(sgf_document *document);

#endif
