/* An open glTF file whose JSON is parsed, and is of a version that we read. */
#ifndef SGF_DOCUMENT_H
#define SGF_DOCUMENT_H

#include "asset/problems.h"
#include "gltf/arena.h"
#include "gltf/glb.h"
#include "gltf/json.h"

/* The values point at one another, so a document cannot be moved. */
typedef struct sgf_document {
    sgf_report *report;
    sg_problems *problems; /* of the asset that is being read, or NULL */
    json_t *opened;   /* the asset's too: by URI, the fingerprint of each file that was opened */
    bool strict;      /* see sgf_survive */
    bool is_mended;   /* see sgf_json_parse_mended */
    sg_arena scratch; /* freed on closing */
    sgf_access access;
    sgf_input file;
    sgf_span text, binary;
    sgf_value root, nodes, meshes, cameras, lights, accessors, views, buffers;
    sgf_value scenes, scene; /* `scene` is the one that was chosen, if any */
    sgf_value extensions, lights_extension;
} sgf_document;

/* Close it even if this fails. The paths and `report` must last until then. `kept` is NULL, or JSON
 * from an earlier opening, which spares the parsing; the caller then checks that the file is the
 * same. */
bool sgf_document_open(sgf_document *document, const sgf_access *access, json_t *kept,
                       sg_allocator allocator, sgf_report *report);

/* Closing one that is closed, or all zero, does nothing. */
void sgf_document_close(sgf_document *document);

/* What `object` holds for an extension, or NULL. */
static inline json_t *sgf_extension(const sgf_value *object, const char *name) {
    return json_object_get(json_object_get(object->json, "extensions"), name);
}

/* sgf_input_open for a file that the document names. It is noted in `opened`, even if it fails. */
bool sgf_open_named(const sgf_document *document, const sgf_value *uri, size_t small,
                    sg_arena *arena, sgf_input *input);

/* Lists a repair among the asset's problems. False only if there is no memory. */
bool sgf_note(const sgf_document *document, const sgf_value *place, const char *format, ...)
    SG_PRINTF(3, 4);

/* Carries on after the failure that is in the report: lists it among the asset's problems, with
 * the outcome, such as "the light is left out". False if memory has run out. */
bool sgf_tolerate(const sgf_document *document, sg_problem_kind kind, const char *outcome);

/* For damage that costs gameplay something: tolerates it as a loss, unless the document is strict,
 * as it is for a C host, which has no list of problems to consult. */
static inline bool sgf_survive(const sgf_document *document, const char *outcome) {
    return !document->strict && sgf_tolerate(document, SG_PROBLEM_LOSS, outcome);
}

#endif
