/* Packed values: JSON's kinds of value in a compact binary form, which is read in place.
 *
 * Everything that a file stores passes through this form. A saved game holds it as it is, and a
 * level holds it as JSON. Unlike JSON's, a string is any bytes and a real is any double.
 *
 * Each value starts with a tag byte. A list or a map then gives its length in bytes, so skipping
 * one costs nothing. A map holds a string and a value by turns. A string that recurs, such as a
 * key, can be a symbol: a number in the document's table of strings. docs/format.md has the bytes.
 *
 * Reading checks no bounds. Bytes from a file must pass sg_unpack first. */
#ifndef SG_SAVE_PACKED_PACKED_H
#define SG_SAVE_PACKED_PACKED_H

#include "gltf/arena.h"

enum {
    SG_TAG_NULL,
    SG_TAG_FALSE,
    SG_TAG_TRUE,
    SG_TAG_INTEGER,
    SG_TAG_WHOLE_REAL,
    SG_TAG_FLOAT,
    SG_TAG_DOUBLE,
    SG_TAG_STRING,
    SG_TAG_SYMBOL,
    SG_TAG_LIST,
    SG_TAG_MAP,
    SG_TAG_LONG_LIST,
    SG_TAG_LONG_MAP,
    SG_TAG_SMALL_INTEGER = 0x10, /* plus the integer */
    SG_TAG_SMALL_SYMBOL = 0x40   /* plus the symbol's number */
};

enum { SG_MAX_SYMBOLS = 4096, SG_MAX_SYMBOL_BYTES = 127 };

typedef enum sg_item_kind {
    SG_ABSENT, /* or null */
    SG_BOOLEAN,
    SG_INTEGER,
    SG_REAL,
    SG_STRING,
    SG_LIST,
    SG_MAP
} sg_item_kind;

static inline sg_text sg_text_of(const char *string) {
    return (sg_text){string, strlen(string)};
}

static inline bool sg_text_equal(sg_text a, sg_text b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.text, b.text, a.length) == 0);
}

/* Orders texts by their bytes, as strcmp does. */
int sg_compare_texts(sg_text a, sg_text b);

/* The arguments of "%.*s", cut to a length that suits a message. */
#define SG_SHOWN(shown) (int)((shown).length < 100 ? (shown).length : 100), (shown).text

typedef struct sg_symbols {
    const unsigned char *bytes; /* each symbol's length in one byte, and then its text */
    const uint32_t *offsets;
} sg_symbols;

/* One value. All zero is an absent one. */
typedef struct sg_item {
    const sg_symbols *symbols;
    const unsigned char *at;
} sg_item;

sg_item_kind sg_kind_of(sg_item item);

/* Each of these gives zero, or an empty text, for a value of another kind. */
static inline bool sg_is_true(sg_item item) {
    return item.at && *item.at == SG_TAG_TRUE;
}
int64_t sg_integer_of(sg_item item);
double sg_number_of(sg_item item); /* of an integer or a real */
sg_text sg_string_of(sg_item item);

static inline bool sg_is_absent(sg_item item) {
    return !item.at || *item.at == SG_TAG_NULL;
}

static inline bool sg_is_string(sg_item item, const char *text) {
    return sg_kind_of(item) == SG_STRING && sg_text_equal(sg_string_of(item), sg_text_of(text));
}

/* The value's encoded bytes. Within one document, values with the same bytes are equal. */
sg_text sg_bytes_of(sg_item item);

/* An iterator over a list or a map. A map gives keys and values alternately. */
typedef struct sg_cursor {
    sg_item next;
    const unsigned char *end;
} sg_cursor;

/* Starts iterating over a list or a map. Any other value counts as empty. */
sg_cursor sg_enter(sg_item item);

static inline bool sg_has_more(const sg_cursor *cursor) {
    return cursor->next.at != cursor->end;
}

/* The next value, or an absent one after the last. */
sg_item sg_take(sg_cursor *cursor);

/* The number of values in a list, or of keys in a map. */
uint32_t sg_count_of(sg_item item);

/* The value of a key. It is absent if `map` lacks the key, or is not a map. */
sg_item sg_find_member(sg_item map, sg_text key);

static inline sg_item sg_member(sg_item map, const char *key) {
    return sg_find_member(map, sg_text_of(key));
}

/* False unless it is a list of that many numbers. */
bool sg_get_numbers(sg_item item, double *numbers, size_t count);

/* Checks a document that came from a file: its symbols, and then one value. `bytes` and `symbols`
 * must last as long as the result is used. It is absent on failure. */
sg_item sg_unpack(sg_bytes bytes, sg_symbols *symbols, sg_arena *arena, sgf_report *report);

#endif
