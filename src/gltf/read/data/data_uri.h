/* Bytes that are written into a URI, in base64. */
#ifndef SGF_DATA_URI_H
#define SGF_DATA_URI_H

#include "gltf/arena.h"

/* `uri` is a string. */
bool sgf_is_data_uri(const sgf_value *uri);

/* The most bytes that it can hold. False if it is not in base64. */
bool sgf_measure_data_uri(const sgf_value *uri, uint64_t *size);

/* Its first `most` bytes, or all that it has. */
bool sgf_decode_data_uri(const sgf_value *uri, uint64_t most, sg_arena *arena, sg_bytes *bytes,
                         sgf_report *report);

#endif
