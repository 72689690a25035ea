/* Turning a Python literal into JSON, by changing its spelling alone. Text that is not a valid
 * literal comes out as invalid JSON. */
#include "save/migrate/steps.h"

#include <stdio.h>
#include <string.h>

typedef struct spelling {
    const char *python, *json;
} spelling;

static const spelling in_strings[] = {
    {"\\\\", "\\\\"}, {"\\'", "'"}, {"\\x", "\\u00"}, {"\"", "\\\""}, {NULL, NULL}};
static const spelling outside_strings[] = {
    {"True", "true"}, {"False", "false"}, {"None", "null"}, {NULL, NULL}};

enum { WIDE_ESCAPE_BYTES = 10, PAIR_BYTES = 12, FIRST_WIDE = 0x10000, LAST_WIDE = 0x10ffff };

/* The character of an escape such as \U000e0001, or 0. */
static uint32_t wide_escape(const char *text, size_t left) {
    if (left < WIDE_ESCAPE_BYTES || text[0] != '\\' || text[1] != 'U')
        return 0;
    uint32_t code = 0;
    for (size_t i = 2; i < WIDE_ESCAPE_BYTES; i++)
        code = code * 16 + (uint32_t)sgf_hex_digit(text[i]);
    return code >= FIRST_WIDE && code <= LAST_WIDE ? code : 0;
}

static const spelling *find_spelling(const spelling *list, const char *text, size_t left) {
    for (; list->python; list++)
        if (strlen(list->python) <= left && !memcmp(text, list->python, strlen(list->python)))
            return list;
    return NULL;
}

size_t sg_python_to_json(const char *text, size_t length, char *json) {
    char *out = json, quote = 0;
    for (size_t i = 0; i < length;) {
        const spelling *found =
            find_spelling(quote ? in_strings : outside_strings, text + i, length - i);
        uint32_t wide = wide_escape(text + i, length - i);
        if (quote ? text[i] == quote : text[i] == '\'' || text[i] == '"') {
            quote = (char)(quote ? 0 : text[i]);
            *out++ = '"';
            i++;
        } else if (wide) {
            out += snprintf(out, PAIR_BYTES + 1, "\\u%04x\\u%04x",
                            0xd800 + ((wide - FIRST_WIDE) >> 10 & 0x3ff), 0xdc00 + (wide & 0x3ff));
            i += WIDE_ESCAPE_BYTES;
        } else if (found) {
            for (const char *c = found->json; *c; c++)
                *out++ = *c;
            i += strlen(found->python);
        } else {
            *out++ = text[i++];
        }
    }
    return (size_t)(out - json);
}
