#include "gltf/json.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "gltf/format.h"

bool sgf_json_fits(const char *text, size_t length, sgf_report *report) {
    if (length > SGF_MAX_JSON_BYTES)
        return SGF_FAIL(report, NULL, "the JSON is past the limit of %u bytes", SGF_MAX_JSON_BYTES);
    size_t depth = 0, values = 0, line = 1;
    size_t key = 0, key_length = 0, entries = 0; /* of the top-level member that is being read */
    for (size_t i = 0; i < length; i++) {
        switch (text[i]) {
        case '"': {
            size_t start = ++i;
            for (; i < length && text[i] != '"'; i++)
                i += text[i] == '\\';
            if (depth == 1) {
                key = start;
                key_length = i - start < 40 ? i - start : 40;
                entries = 1;
            }
            break;
        }
        case ',':
            values++;
            if (depth == 2 && ++entries > SGF_MAX_NODES)
                return SGF_FAIL(report, NULL, "%.*s: its length is past the limit of %u",
                                (int)key_length, text + key, SGF_MAX_NODES);
            break;
        case '[':
        case '{':
            values++;
            if (++depth > SGF_MAX_JSON_DEPTH)
                return SGF_FAIL(report, NULL, "line %zu: nesting is past the limit of %u deep",
                                line, SGF_MAX_JSON_DEPTH);
            break;
        case ']':
        case '}':
            depth -= depth > 0;
            break;
        default:
            line += text[i] == '\n';
        }
    }
    if (values > SGF_MAX_JSON_VALUES)
        return SGF_FAIL(report, NULL, "the JSON is past the limit of %u values",
                        SGF_MAX_JSON_VALUES);
    return true;
}

/* Turns an integer past 64 bits into a real, by an exponent in place of its last two digits. */
static bool mend_number(char *number, size_t length) {
    bool negative = number[0] == '-';
    const char *most = negative ? "-9223372036854775808" : "9223372036854775807";
    for (size_t i = negative; i < length; i++)
        if (number[i] < '0' || number[i] > '9')
            return false;
    if (length < strlen(most) || (length == strlen(most) && memcmp(number, most, length) <= 0))
        return false;
    number[length - 2] = 'e';
    number[length - 1] = '2';
    return true;
}

enum { ESCAPE_BYTES = 6, HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATES = 0x400 };

static bool is_surrogate(const char *escape, const char *end, int half) {
    if (end - escape < ESCAPE_BYTES || escape[0] != '\\' || escape[1] != 'u')
        return false;
    int code = 0;
    for (size_t i = 2; i < ESCAPE_BYTES; i++) {
        int digit = sgf_hex_digit(escape[i]);
        if (digit < 0)
            return false;
        code = code * 16 + digit;
    }
    return code >= half && code < half + SURROGATES;
}

/* Gives half a surrogate pair the code of the replacement character, and finds the string's end. */
static char *mend_string(char *c, const char *end, bool *mended) {
    while (c < end && *c != '"') {
        bool high = is_surrogate(c, end, HIGH_SURROGATE);
        if (high && is_surrogate(c + ESCAPE_BYTES, end, LOW_SURROGATE)) {
            c += ESCAPE_BYTES;
        } else if (high || is_surrogate(c, end, LOW_SURROGATE)) {
            c[2] = c[3] = c[4] = 'f';
            c[5] = 'd';
            *mended = true;
        }
        c += *c == '\\' && c + 1 < end ? 2 : 1;
    }
    return c < end ? c + 1 : c;
}

/* Rewrites what JSON allows and jansson refuses, keeping every column. JavaScript writes both: 1e20
 * as an integer, and half a surrogate pair where a name was cut short. */
static bool mend(char *text, size_t length) {
    bool mended = false;
    for (char *c = text, *end = text + length; c < end;) {
        char *start = c;
        while (c < end && *c && strchr("0123456789+-.eE", *c))
            c++;
        if (c > start)
            mended |= mend_number(start, (size_t)(c - start));
        else
            c = *c == '"' ? mend_string(c + 1, end, &mended) : c + 1;
    }
    return mended;
}

static void describe_syntax(const json_error_t *error, sgf_report *report) {
    /* When jansson runs out of memory, it usually fails with no message. */
    if (!error->text[0] || json_error_code(error) == json_error_out_of_memory)
        sgf_describe_status(report, NULL, SG_ERROR_MEMORY);
    else
        sgf_describe(
            report, NULL, "line %d, column %d: not valid %s: %s", error->line, error->column,
            json_error_code(error) == json_error_invalid_utf8 ? "UTF-8" : "JSON", error->text);
}

static json_t *load(const char *text, size_t length, json_error_t *error) {
    sg_host_locale host;
    sg_begin_plain_numbers(&host);
    json_t *json = json_loadb(text, length, JSON_ALLOW_NUL, error);
    sg_end_plain_numbers(&host);
    return json;
}

bool sgf_json_dump(const json_t *json, json_dump_callback_t write, void *user, size_t flags) {
    sg_host_locale host;
    sg_begin_plain_numbers(&host);
    int result = json_dump_callback(json, write, user, flags);
    sg_end_plain_numbers(&host);
    return result == 0;
}

json_t *sgf_json_parse(char *text, size_t length, sgf_report *report) {
    bool mended = false;
    return sgf_json_parse_mended(text, length, &mended, report);
}

json_t *sgf_json_parse_mended(char *text, size_t length, bool *mended, sgf_report *report) {
    if (length >= 2 && (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2))) {
        sgf_describe(report, NULL, "the text is UTF-16, and glTF must be UTF-8");
        return NULL;
    }
    if (length >= 3 && !memcmp(text, "\xef\xbb\xbf", 3)) {
        text += 3;
        length -= 3;
    }
    /* Some exporters pad with zeros in place of spaces. */
    while (length > 0 && text[length - 1] == '\0')
        length--;
    if (!sgf_json_fits(text, length, report))
        return NULL;

    json_error_t error;
    json_t *json = load(text, length, &error);
    *mended = !json && mend(text, length);
    if (*mended)
        json = load(text, length, &error);
    if (json_is_object(json))
        return json;
    if (json)
        sgf_describe(report, NULL, "not glTF: the JSON must be an object");
    else
        describe_syntax(&error, report);
    json_decref(json);
    return NULL;
}

static json_t *unless_null(json_t *json) {
    return json_is_null(json) ? NULL : json;
}

sgf_value sgf_member(const sgf_value *object, const char *key) {
    return (sgf_value){unless_null(json_object_get(object->json, key)), object, key, 0};
}

sgf_value sgf_element(const sgf_value *array, size_t index) {
    return (sgf_value){unless_null(json_array_get(array->json, index)), array, NULL, index};
}

bool sgf_is_text(const sgf_value *value, const char *text) {
    return json_is_string(value->json) && json_string_length(value->json) == strlen(text) &&
           !strcmp(json_string_value(value->json), text);
}

bool sgf_require(const sgf_value *value, sgf_report *report) {
    return value->json || SGF_FAIL(report, value, "is missing");
}

bool sgf_read_object(const sgf_value *value, sgf_report *report) {
    return !value->json || json_is_object(value->json) ||
           SGF_FAIL(report, value, "must be an object");
}

bool sgf_read_array(const sgf_value *value, size_t *count, sgf_report *report) {
    if (!value->json)
        return true;
    *count = json_array_size(value->json);
    return json_is_array(value->json) || SGF_FAIL(report, value, "must be an array");
}

bool sgf_read_string(const sgf_value *value, const char **text, size_t *length,
                     sgf_report *report) {
    if (!value->json)
        return true;
    if (!json_is_string(value->json))
        return SGF_FAIL(report, value, "must be a string");
    *text = json_string_value(value->json);
    *length = json_string_length(value->json);
    return true;
}

bool sgf_read_flag(const sgf_value *value, bool *flag, sgf_report *report) {
    if (!value->json)
        return true;
    *flag = json_is_true(value->json);
    return json_is_boolean(value->json) || SGF_FAIL(report, value, "must be true or false");
}

bool sgf_read_numbers(const sgf_value *value, size_t count, double *numbers, sgf_report *report) {
    if (!value->json)
        return true;
    if (json_array_size(value->json) != count)
        return SGF_FAIL(report, value, "must be an array of %zu numbers", count);
    for (size_t i = 0; i < count; i++) {
        sgf_value number = sgf_element(value, i);
        if (!json_is_number(number.json))
            return SGF_FAIL(report, &number, "must be a number");
        numbers[i] = json_number_value(number.json);
    }
    return true;
}

bool sgf_read_vec3(const sgf_value *value, sg_vec3 *vector, sgf_report *report) {
    double n[3] = {vector->x, vector->y, vector->z};
    if (!sgf_read_numbers(value, 3, n, report))
        return false;
    *vector = (sg_vec3){n[0], n[1], n[2]};
    return true;
}

/* 1.0 will do for 1. */
static bool read_whole(const sgf_value *value, double *number, sgf_report *report) {
    *number = json_number_value(value->json);
    return (json_is_number(value->json) && *number == floor(*number)) ||
           SGF_FAIL(report, value, "must be a whole number");
}

bool sgf_read_size(const sgf_value *value, uint64_t most, uint64_t *size, sgf_report *report) {
    double number;
    if (!value->json)
        return true;
    if (!read_whole(value, &number, report))
        return false;
    if (number < 0)
        return SGF_FAIL(report, value, "must not be negative");
    if (number > (double)most)
        return SGF_FAIL(report, value, "%.17g is past the limit of %" PRIu64, number, most);
    *size = (uint64_t)number;
    return true;
}

bool sgf_read_index(const sgf_value *value, const sgf_value *list, uint32_t *index,
                    sgf_report *report) {
    double number;
    if (!value->json)
        return true;
    if (!read_whole(value, &number, report))
        return false;
    size_t count = json_array_size(list->json);
    if (number < 0 || number >= (double)count)
        return SGF_FAIL(report, value, "index %.17g is out of range: \"%s\" holds %zu", number,
                        list->key, count);
    *index = (uint32_t)number;
    return true;
}

bool sgf_follow(const sgf_value *value, const sgf_value *list, sgf_value *object,
                sgf_report *report) {
    uint32_t index = 0;
    if (!sgf_require(value, report) || !sgf_read_index(value, list, &index, report))
        return false;
    *object = sgf_element(list, index);
    return sgf_require(object, report) && sgf_read_object(object, report);
}

int sgf_hex_digit(char digit) {
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    if (digit >= 'a' && digit <= 'f')
        return digit - 'a' + 10;
    return digit >= 'A' && digit <= 'F' ? digit - 'A' + 10 : -1;
}
