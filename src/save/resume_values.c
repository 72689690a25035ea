#include "save/resume_values.h"

#include <inttypes.h>
#include <string.h>

#include "core/parts/mesh.h"
#include "gltf/format.h"
#include "gltf/json.h"
#include "platform/numbers.h"

enum { NUMBER_BYTES = 32, WORD_DIGITS = 16 };

const sg_saved_option sg_saved_options[] = {{"enabled", SG_OPTION_ENABLED},
                                            {"affine", SG_OPTION_AFFINE},
                                            {"faces_negative_z", SG_OPTION_FACE_NEGATIVE_Z},
                                            {.name = NULL}};

static void write_bits(sgf_text *out, uint64_t bits) {
    char text[NUMBER_BYTES];
    sg_format(text, sizeof text, "\"%016" PRIx64 "\"", bits);
    sgf_append(out, text);
}

void sg_write_whole(sgf_text *out, uint64_t value) {
    char text[NUMBER_BYTES], *first = text + sizeof text;
    if (value > INT64_MAX) {
        write_bits(out, value);
        return;
    }
    do
        *--first = (char)('0' + value % 10);
    while ((value /= 10) > 0);
    sgf_append_bytes(out, first, (size_t)(text + sizeof text - first));
}

void sg_write_double(sgf_text *out, double value) {
    char text[NUMBER_BYTES];
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    if (!isfinite(value) || (value == 0 && signbit(value))) {
        write_bits(out, bits);
    } else if (value >= 0 && value <= UINT32_MAX && value == floor(value)) {
        sg_write_whole(out, (uint64_t)value);
    } else {
        sg_format(text, sizeof text, "%.17g", value);
        sgf_append(out, text);
    }
}

void sg_write_bytes(sgf_text *out, const char *bytes, size_t length) {
    static const char digits[] = "0123456789abcdef";
    sgf_append(out, "\"");
    for (size_t i = 0; i < length && !out->failed; i++)
        sgf_append_bytes(out, (char[]){digits[(unsigned char)bytes[i] >> 4], digits[bytes[i] & 15]},
                         2);
    sgf_append(out, "\"");
}

bool sg_check_written(const sgf_text *out, sgf_report *report) {
    if (out->too_long)
        return SGF_FAIL(report, NULL, "the JSON is past the limit of %u bytes", SGF_MAX_JSON_BYTES);
    return out->failed ? sgf_check(report, NULL, SG_ERROR_MEMORY)
                       : sgf_json_fits(out->bytes, out->length, report);
}

static bool read_bits(const sgf_value *value, uint64_t *bits, sgf_report *report) {
    const char *digits = json_string_value(value->json);
    bool valid = json_string_length(value->json) == WORD_DIGITS;
    *bits = 0;
    for (size_t i = 0; valid && i < WORD_DIGITS; i++) {
        valid = sgf_hex_digit(digits[i]) >= 0;
        *bits = *bits << 4 | (uint64_t)sgf_hex_digit(digits[i]);
    }
    return valid || SGF_FAIL(report, value, "must be a number, or 16 hexadecimal digits");
}

bool sg_read_double(const sgf_value *value, double *number, sgf_report *report) {
    uint64_t bits = 0;
    *number = json_number_value(value->json);
    if (json_is_number(value->json))
        return true;
    if (!read_bits(value, &bits, report))
        return false;
    memcpy(number, &bits, sizeof bits);
    return true;
}

bool sg_read_whole(const sgf_value *value, uint64_t most, uint64_t *number, sgf_report *report) {
    json_int_t integer = json_integer_value(value->json);
    *number = (uint64_t)integer;
    if (json_is_string(value->json) && !read_bits(value, number, report))
        return false;
    bool whole = json_is_string(value->json) || (json_is_integer(value->json) && integer >= 0);
    return (whole && *number <= most) ||
           SGF_FAIL(report, value, "must be a whole number from 0 to %" PRIu64, most);
}

bool sg_read_live_slot(const sg_world *world, const sgf_value *list, size_t index, sg_slot *slot,
                       sgf_report *report) {
    sgf_value value = sgf_element(list, index);
    uint64_t number = 0;
    if (!sg_read_whole(&value, world->slot_count - 1, &number, report))
        return false;
    *slot = (sg_slot)number;
    return (json_is_integer(value.json) && sg_node_has(world, *slot, SG_NODE_LIVE)) ||
           SGF_FAIL(report, &value, "is no entity's slot");
}

bool sg_read_bytes(const sgf_value *value, sg_arena *arena, char **bytes, size_t *length,
                   sgf_report *report) {
    const char *digits = "";
    size_t count = 0;
    if (!sgf_read_string(value, &digits, &count, report))
        return false;
    *length = count / 2;
    *bytes = sgf_allocate(arena, *length, 1, report);
    for (size_t i = 0; *bytes && i < count; i += 2) {
        int high = sgf_hex_digit(digits[i]), low = sgf_hex_digit(digits[i + 1]);
        if (high < 0 || low < 0)
            return SGF_FAIL(report, value, "must be pairs of hexadecimal digits");
        (*bytes)[i / 2] = (char)(high * 16 + low);
    }
    return *bytes != NULL;
}
