/* Both directions recurse as deep as the value nests, which is limited. */
#include "save/packed/as_json.h"

#include <math.h>

#include "gltf/json.h"

static void append_hex(sgf_text *text, const char *form, sg_text bytes) {
    static const char digits[] = "0123456789abcdef";
    sgf_append(text, form);
    char *at = sgf_extend(text, 2 * bytes.length);
    for (size_t i = 0; at && i < bytes.length; i++) {
        *at++ = digits[(unsigned char)bytes.text[i] >> 4];
        *at++ = digits[bytes.text[i] & 15];
    }
    sgf_append(text, "\"}");
}

static void append_real(sgf_text *text, double value) {
    if (isfinite(value)) {
        sgf_append_real(text, value);
        return;
    }
    uint64_t bits = 0;
    char bytes[sizeof bits];
    memcpy(&bits, &value, sizeof bits);
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)(bits >> (56 - 8 * i));
    append_hex(text, "{\"$float\":\"", (sg_text){bytes, sizeof bytes});
}

static void append_string(sgf_text *text, sg_text string) {
    if (sgf_is_utf8(string.text, string.length))
        sgf_append_string(text, string.text, string.length);
    else
        append_hex(text, "{\"$bytes\":\"", string);
}

/* `separator` goes before the first part, and a comma before the others. */
static void append_parts(sgf_text *text, sg_item container, const char *separator) {
    bool is_map = sg_kind_of(container) == SG_MAP;
    for (sg_cursor cursor = sg_enter(container); sg_has_more(&cursor); separator = ",") {
        sgf_append(text, separator);
        if (is_map) {
            append_string(text, sg_string_of(sg_take(&cursor)));
            sgf_append(text, ":");
        }
        sg_append_as_json(text, sg_take(&cursor));
    }
}

void sg_append_members(sgf_text *text, sg_item map) {
    append_parts(text, map, ",");
}

void sg_append_as_json(sgf_text *text, sg_item item) {
    sg_item_kind kind = sg_kind_of(item);
    if (kind == SG_INTEGER) {
        sgf_append_integer(text, sg_integer_of(item));
    } else if (kind == SG_REAL) {
        append_real(text, sg_number_of(item));
    } else if (kind == SG_STRING) {
        append_string(text, sg_string_of(item));
    } else if (kind >= SG_LIST) {
        sgf_append(text, kind == SG_LIST ? "[" : "{");
        append_parts(text, item, "");
        sgf_append(text, kind == SG_LIST ? "]" : "}");
    } else {
        sgf_append(text, kind == SG_ABSENT ? "null" : sg_is_true(item) ? "true" : "false");
    }
}

/* Decodes the digits of a JSON string into half as many bytes. */
static bool decode_hex(const json_t *digits, char *bytes) {
    const char *text = json_string_value(digits);
    for (size_t i = 0; text && i < json_string_length(digits); i += 2) {
        int high = sgf_hex_digit(text[i]), low = sgf_hex_digit(text[i + 1]);
        if (high < 0 || low < 0)
            return false;
        bytes[i / 2] = (char)(high * 16 + low);
    }
    return text != NULL;
}

bool sg_decode_bits(const json_t *digits, uint64_t *bits) {
    char bytes[sizeof *bits] = {0};
    if (json_string_length(digits) != 2 * sizeof bytes || !decode_hex(digits, bytes))
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        *bits = (i > 0 ? *bits << 8 : 0) | (unsigned char)bytes[i];
    return true;
}

/* False unless the object is a well-formed "$bytes" or "$float". */
static bool pack_form(sg_packer *out, const json_t *object) {
    if (json_object_size(object) != 1)
        return false;
    uint64_t bits = 0;
    if (sg_decode_bits(json_object_get(object, "$float"), &bits)) {
        double value = 0;
        memcpy(&value, &bits, sizeof value);
        sg_pack_real(out, value);
        return true;
    }
    const json_t *digits = json_object_get(object, "$bytes");
    sgf_text bytes = {.allocator = out->values.allocator};
    char *room = digits ? sgf_extend(&bytes, json_string_length(digits) / 2) : NULL;
    bool decoded = room && decode_hex(digits, room);
    if (decoded)
        sg_pack_string(out, (sg_text){bytes.bytes, bytes.length});
    out->values.failed |= bytes.failed;
    sgf_free_text(&bytes);
    return decoded;
}

void sg_pack_json(sg_packer *out, json_t *json) {
    if (json_is_object(json)) {
        if (pack_form(out, json))
            return;
        size_t map = sg_open_map(out);
        for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
            sg_pack_json(sg_pack_key(out, json_object_iter_key(at)), json_object_iter_value(at));
        sg_close(out, map);
    } else if (json_is_array(json)) {
        size_t list = sg_open_list(out);
        for (size_t i = 0; i < json_array_size(json); i++)
            sg_pack_json(out, json_array_get(json, i));
        sg_close(out, list);
    } else if (json_is_string(json)) {
        sg_pack_string(out, (sg_text){json_string_value(json), json_string_length(json)});
    } else if (json_is_integer(json)) {
        sg_pack_integer(out, json_integer_value(json));
    } else if (json_is_real(json)) {
        sg_pack_real(out, json_real_value(json));
    } else if (json_is_boolean(json)) {
        sg_pack_boolean(out, json_is_true(json));
    } else {
        sg_pack_null(out);
    }
}
