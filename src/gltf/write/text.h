/* Text that grows, up to the limit on a file's JSON. Once an append fails, all later ones do. */
#ifndef SGF_TEXT_H
#define SGF_TEXT_H

#include "gltf/arena.h"

typedef struct sgf_text {
    sg_allocator allocator;
    char *bytes;
    size_t length, capacity;
    bool failed;
    bool too_long; /* that is why it failed, and not for lack of memory */
} sgf_text;

bool sgf_append_bytes(sgf_text *text, const char *bytes, size_t length);
bool sgf_append(sgf_text *text, const char *piece);

/* Compact, and with sorted keys, so that the bytes do not depend on the order of a Lua table. */
bool sgf_append_json(sgf_text *text, const json_t *json, size_t flags);

void sgf_free_text(sgf_text *text);

#endif
