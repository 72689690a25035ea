/* Finds what we saved in a document, in any version and after any tool, and gives it one shape.
 *
 * Afterwards a node's `extras.scenegraph` is its record as an object, and the document's is the
 * scene's record, with these added:
 *   version  the newest that the file has
 *   tool     the generator, if another tool has written the file since
 * A document that we never saved is left as it is, and `saved` is absent. */
#ifndef SGF_UNPACK_H
#define SGF_UNPACK_H

#include "gltf/read/data/document.h"

/* Sets `extras` and `saved`. It needs only `root`. */
bool sgf_unpack_records(sgf_document *document);

/* A node's record, and the way to it for messages. It points into itself. */
typedef struct sgf_record {
    sgf_value node, extras, saved;
} sgf_record;

void sgf_find_record(const sgf_document *document, uint32_t node, sgf_record *found);

/* Whether the records are as version 1 wrote them, so that anything odd in them is damage. */
bool sgf_is_pristine(const sgf_document *document);

/* Whether another tool has written the file, which may have deleted nodes. */
bool sgf_is_foreign(const sgf_document *document);

/* Towards SGF_MAX_JSON_VALUES. It recurses as deep as the JSON nests. */
size_t sgf_count_values(json_t *json);

/* Blender stores a property that it has no type for as the text of a Python literal. This writes
 * that as JSON, in at most twice its length, and returns the length. */
size_t sgf_python_to_json(const char *text, size_t length, char *json);

#endif
