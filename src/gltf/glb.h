/* The binary container: a header, a chunk of JSON, and perhaps a chunk that is buffer 0. */
#ifndef SGF_GLB_H
#define SGF_GLB_H

#include "gltf/input.h"

/* The file's header and that of its first chunk. */
#define SGF_GLB_PREFIX_BYTES 20

typedef struct sgf_span {
    uint64_t offset, length;
} sgf_span;

/* Goes by the content, not the name. A file that is no .glb is all JSON. `binary` gets an offset
 * of 0 if there is no such chunk. */
bool sgf_find_chunks(const sgf_input *file, sgf_span *json, sgf_span *binary, sgf_report *report);

/* What precedes `json_length` bytes of JSON, a multiple of four, in a file with no other chunk. */
void sgf_write_glb_prefix(unsigned char prefix[SGF_GLB_PREFIX_BYTES], uint32_t json_length);

#endif
