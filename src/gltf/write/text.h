/* Bytes that grow, up to the limit on a file's JSON, and the pieces of JSON that are appended to
 * them. Once an append fails, all later ones do, so only the end is checked.
 *
 * Files are written without jansson, whose tree of a large scene costs more than all the rest. */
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

bool sgf_grow_text(sgf_text *text, size_t more);
void sgf_free_text(sgf_text *text);

/* Whether every append has succeeded. */
bool sgf_check_text(const sgf_text *text, sgf_report *report);

/* Adds `more` bytes that are not set, and returns the first; NULL on failure. */
static inline char *sgf_extend(sgf_text *text, size_t more) {
    if (text->failed || (more >= text->capacity - text->length && !sgf_grow_text(text, more)))
        return NULL;
    text->length += more;
    return text->bytes + text->length - more;
}

static inline bool sgf_append_bytes(sgf_text *text, const char *bytes, size_t length) {
    char *room = sgf_extend(text, length);
    if (room && length > 0)
        memcpy(room, bytes, length);
    return room != NULL;
}

static inline bool sgf_append(sgf_text *text, const char *piece) {
    return sgf_append_bytes(text, piece, strlen(piece));
}

void sgf_append_integer(sgf_text *text, int64_t value);

/* A finite number, exactly, and with a point or an exponent. Call it between
 * sg_begin_plain_numbers and sg_end_plain_numbers. */
void sgf_append_real(sgf_text *text, double value);
void sgf_append_reals(sgf_text *text, const double *values, size_t count); /* as an array */

/* UTF-8 in quotes, with escapes. */
void sgf_append_string(sgf_text *text, const char *string, size_t length);
bool sgf_is_utf8(const char *string, size_t length);

void sgf_append_base64(sgf_text *text, const char *bytes, size_t length);

#endif
