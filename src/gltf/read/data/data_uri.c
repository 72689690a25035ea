#include "gltf/read/data/data_uri.h"

bool sgf_is_data_uri(const sgf_value *uri) {
    return strncmp(json_string_value(uri->json), "data:", strlen("data:")) == 0;
}

/* Without their padding; NULL if the encoding is another. */
static const char *find_digits(const sgf_value *uri, size_t *count) {
    static const char encoding[] = ";base64,";
    const char *text = json_string_value(uri->json), *marker = strstr(text, encoding);
    if (!marker)
        return NULL;
    const char *digits = marker + strlen(encoding);
    *count = json_string_length(uri->json) - (size_t)(digits - text);
    while (*count > 0 && digits[*count - 1] == '=')
        --*count;
    return digits;
}

bool sgf_measure_data_uri(const sgf_value *uri, uint64_t *size) {
    size_t count = 0;
    bool found = find_digits(uri, &count) != NULL;
    *size = (uint64_t)count * 3 / 4;
    return found;
}

/* Of the standard alphabet or the one for URLs; -1 for anything else. */
static int digit_value(char c) {
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (c >= '0' && c <= '9')
        return c - '0' + 52;
    if (c == '+' || c == '-')
        return 62;
    return c == '/' || c == '_' ? 63 : -1;
}

bool sgf_decode_data_uri(const sgf_value *uri, uint64_t most, sg_arena *arena, sg_bytes *bytes,
                         sgf_report *report) {
    size_t count = 0, used = 0;
    const char *digits = find_digits(uri, &count);
    if (!digits)
        return SGF_FAIL(report, uri, "a data URI must be in base64");
    size_t room = count * 3 / 4 < most ? count * 3 / 4 : (size_t)most;
    unsigned char *decoded = sgf_allocate(arena, room, 1, report);
    if (!decoded)
        return false;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < count && used < room; i++) {
        char c = digits[i];
        int digit = digit_value(c);
        if (c == '\n' || c == '\r' || c == ' ')
            continue;
        if (digit < 0)
            return SGF_FAIL(report, uri, "character %zu of the data is not base64", i + 1);
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            decoded[used++] = (unsigned char)(bits >> bit_count);
        }
    }
    *bytes = (sg_bytes){decoded, used};
    return true;
}
