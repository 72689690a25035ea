/* The binary container: a header, a chunk of JSON, and perhaps a chunk that is buffer 0. */
#ifndef SGF_GLB_H
#define SGF_GLB_H

#include "gltf/input.h"

/* The file's header and that of its first chunk. */
#define SGF_GLB_PREFIX_BYTES 20
#define SGF_GLB_CHUNK_HEADER_BYTES 8

typedef struct sgf_span {
    uint64_t offset, length;
} sgf_span;

/* Goes by the content, not the name. A file that is no .glb is all JSON. `binary` gets an offset
 * of 0 if there is no such chunk. */
bool sgf_find_chunks(const sgf_input *file, sgf_span *json, sgf_span *binary, sgf_report *report);

/* Fills in the headers of a file of `size` bytes that has room for them. Whatever follows the JSON
 * is the binary chunk. Both lengths are multiples of four. */
void sgf_write_glb_headers(unsigned char *file, uint32_t size, uint32_t json_length);

/* What the first SGF_GLB_PREFIX_BYTES of a file claim. */
uint32_t sgf_glb_json_length(const void *prefix);

#endif
