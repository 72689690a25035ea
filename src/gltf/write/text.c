#include "gltf/write/text.h"

#include <math.h>

#include "gltf/format.h"

enum { NUMBER_BYTES = 32 };

bool sgf_grow_text(sgf_text *text, size_t more) {
    text->too_long = more > SGF_MAX_JSON_BYTES - text->length;
    size_t needed = text->length + more, capacity = needed + needed / 2 + 1024;
    char *grown = text->too_long ? NULL
                                 : text->allocator.allocate(text->allocator.user, text->bytes,
                                                            text->capacity, capacity);
    text->failed = !grown;
    if (grown) {
        text->bytes = grown;
        text->capacity = capacity;
    }
    return grown != NULL;
}

void sgf_free_text(sgf_text *text) {
    if (text->bytes)
        text->allocator.allocate(text->allocator.user, text->bytes, text->capacity, 0);
    text->bytes = NULL;
    text->length = text->capacity = 0;
}

bool sgf_check_text(const sgf_text *text, sgf_report *report) {
    if (text->too_long)
        return SGF_FAIL(report, NULL, "what is stored is past the limit of %u bytes",
                        SGF_MAX_JSON_BYTES);
    return sgf_check_memory(report, !text->failed);
}

void sgf_append_integer(sgf_text *text, int64_t value) {
    char digits[NUMBER_BYTES], *end = digits + sizeof digits, *first = end;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + rest % 10);
    while ((rest /= 10) > 0);
    if (value < 0)
        *--first = '-';
    sgf_append_bytes(text, first, (size_t)(end - first));
}

void sgf_append_real(sgf_text *text, double value) {
    char digits[NUMBER_BYTES] = "";
    if (fabs(value) <= INT32_MAX && value == (int32_t)value && !(value == 0 && signbit(value))) {
        sgf_append_integer(text, (int32_t)value);
    } else {
        (void)snprintf(digits, sizeof digits, "%.17g", value);
        sgf_append(text, digits);
    }
    if (!strpbrk(digits, ".e"))
        sgf_append(text, ".0");
}

void sgf_append_reals(sgf_text *text, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sgf_append(text, i == 0 ? "[" : ",");
        sgf_append_real(text, values[i]);
    }
    sgf_append(text, "]");
}

void sgf_append_string(sgf_text *text, const char *string, size_t length) {
    size_t plain = 0; /* where the bytes that need no escape start */
    sgf_append(text, "\"");
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)string[i];
        if (byte >= ' ' && byte != '"' && byte != '\\')
            continue;
        char escape[] = {'\\', (char)byte, '\0', '\0', '\0', '\0', '\0'};
        if (byte < ' ')
            (void)snprintf(escape, sizeof escape, "\\u%04x", byte);
        sgf_append_bytes(text, string + plain, i - plain);
        sgf_append(text, escape);
        plain = i + 1;
    }
    sgf_append_bytes(text, string + plain, length - plain);
    sgf_append(text, "\"");
}

bool sgf_is_utf8(const char *string, size_t length) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    for (size_t i = 0; i < length;) {
        uint32_t code = (unsigned char)string[i++];
        if (code < 0x80)
            continue;
        size_t more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : 1;
        if (code < 0xc0 || code >= 0xf8 || more > length - i)
            return false;
        code &= 0x3fU >> more;
        for (size_t end = i + more; i < end; i++) {
            if ((string[i] & 0xc0) != 0x80)
                return false;
            code = code << 6 | (string[i] & 0x3f);
        }
        if (code < least[more] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
            return false;
    }
    return true;
}

void sgf_append_base64(sgf_text *text, const char *bytes, size_t length) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *at = sgf_extend(text, (length + 2) / 3 * 4);
    for (size_t i = 0; at && i < length; i += 3) {
        uint32_t bits = 0;
        for (size_t k = 0; k < 3; k++)
            bits = bits << 8 | (i + k < length ? (unsigned char)bytes[i + k] : 0U);
        for (size_t k = 0; k < 4; k++)
            *at++ = (char)(i + k <= length ? digits[bits >> (18 - 6 * k) & 63] : '=');
    }
}
