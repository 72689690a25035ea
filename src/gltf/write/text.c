#include "gltf/write/text.h"

#include <string.h>

#include "gltf/format.h"
#include "gltf/json.h"

static bool make_room(sgf_text *text, size_t more) {
    text->too_long = more > SGF_MAX_JSON_BYTES - text->length;
    if (text->too_long || more <= text->capacity - text->length)
        return !text->too_long;
    size_t capacity = 2 * (text->length + more) + 1024;
    char *grown =
        text->allocator.allocate(text->allocator.user, text->bytes, text->capacity, capacity);
    if (grown) {
        text->bytes = grown;
        text->capacity = capacity;
    }
    return grown != NULL;
}

bool sgf_append_bytes(sgf_text *text, const char *bytes, size_t length) {
    text->failed = text->failed || !make_room(text, length);
    if (!text->failed && length > 0) {
        memcpy(text->bytes + text->length, bytes, length);
        text->length += length;
    }
    return !text->failed;
}

bool sgf_append(sgf_text *text, const char *piece) {
    return sgf_append_bytes(text, piece, strlen(piece));
}

static int append_piece(const char *bytes, size_t length, void *text) {
    return sgf_append_bytes(text, bytes, length) ? 0 : -1;
}

bool sgf_append_json(sgf_text *text, const json_t *json, size_t flags) {
    /* jansson does not pass every refusal on. */
    return sgf_json_dump(json, append_piece, text, JSON_COMPACT | JSON_SORT_KEYS | flags) &&
           !text->failed;
}

void sgf_free_text(sgf_text *text) {
    if (text->bytes)
        text->allocator.allocate(text->allocator.user, text->bytes, text->capacity, 0);
    text->bytes = NULL;
    text->length = text->capacity = 0;
}
