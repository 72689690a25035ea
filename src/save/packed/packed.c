#include "save/packed/packed.h"

#include "gltf/format.h"
#include "gltf/input.h"

enum { MOST_VARINT_BYTES = 10 };

int sg_compare_texts(sg_text a, sg_text b) {
    size_t common = a.length < b.length ? a.length : b.length;
    int order = common > 0 ? memcmp(a.text, b.text, common) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static uint64_t take_varint(const unsigned char **at) {
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        unsigned char byte = *(*at)++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
}

static int64_t signed_at(const unsigned char *at) {
    uint64_t zigzag = take_varint(&at);
    return (int64_t)(zigzag >> 1) ^ -(int64_t)(zigzag & 1);
}

sg_item_kind sg_kind_of(sg_item item) {
    static const unsigned char kinds[SG_TAG_SMALL_INTEGER] = {
        SG_ABSENT, SG_BOOLEAN, SG_BOOLEAN, SG_INTEGER, SG_REAL, SG_REAL, SG_REAL,
        SG_STRING, SG_STRING,  SG_LIST,    SG_MAP,     SG_LIST, SG_MAP};
    if (!item.at)
        return SG_ABSENT;
    return *item.at >= SG_TAG_SMALL_SYMBOL    ? SG_STRING
           : *item.at >= SG_TAG_SMALL_INTEGER ? SG_INTEGER
                                              : (sg_item_kind)kinds[*item.at];
}

int64_t sg_integer_of(sg_item item) {
    if (sg_kind_of(item) != SG_INTEGER)
        return 0;
    return *item.at == SG_TAG_INTEGER ? signed_at(item.at + 1) : *item.at - SG_TAG_SMALL_INTEGER;
}

double sg_number_of(sg_item item) {
    if (sg_kind_of(item) != SG_REAL)
        return (double)sg_integer_of(item);
    if (*item.at == SG_TAG_WHOLE_REAL)
        return (double)signed_at(item.at + 1);
    uint32_t low = sgf_word_at(item.at + 1);
    if (*item.at == SG_TAG_FLOAT) {
        float single = 0;
        memcpy(&single, &low, sizeof single);
        return single;
    }
    uint64_t bits = low | (uint64_t)sgf_word_at(item.at + 1 + sizeof low) << 32;
    double real = 0;
    memcpy(&real, &bits, sizeof real);
    return real;
}

static sg_text symbol_text(const sg_symbols *symbols, size_t number) {
    const unsigned char *symbol = symbols->bytes + symbols->offsets[number];
    return (sg_text){(const char *)symbol + 1, *symbol};
}

sg_text sg_string_of(sg_item item) {
    if (item.at && *item.at >= SG_TAG_SMALL_SYMBOL)
        return symbol_text(item.symbols, *item.at - (size_t)SG_TAG_SMALL_SYMBOL);
    if (sg_kind_of(item) != SG_STRING)
        return (sg_text){"", 0};
    const unsigned char *at = item.at + 1;
    size_t number = (size_t)take_varint(&at);
    return *item.at == SG_TAG_SYMBOL ? symbol_text(item.symbols, number)
                                     : (sg_text){(const char *)at, number};
}

static const unsigned char *skip(const unsigned char *at) {
    switch (*at++) {
    case SG_TAG_INTEGER:
    case SG_TAG_WHOLE_REAL:
    case SG_TAG_SYMBOL:
        take_varint(&at);
        return at;
    case SG_TAG_FLOAT:
        return at + sizeof(float);
    case SG_TAG_DOUBLE:
        return at + sizeof(double);
    case SG_TAG_STRING: {
        size_t length = (size_t)take_varint(&at);
        return at + length;
    }
    case SG_TAG_LIST:
    case SG_TAG_MAP:
        return at + 1 + *at;
    case SG_TAG_LONG_LIST:
    case SG_TAG_LONG_MAP:
        return at + sizeof(uint32_t) + sgf_word_at(at);
    default:
        return at;
    }
}

sg_text sg_bytes_of(sg_item item) {
    return item.at ? (sg_text){(const char *)item.at, (size_t)(skip(item.at) - item.at)}
                   : (sg_text){"", 0};
}

sg_cursor sg_enter(sg_item item) {
    if (sg_kind_of(item) < SG_LIST)
        return (sg_cursor){0};
    size_t header = *item.at >= SG_TAG_LONG_LIST ? 1 + sizeof(uint32_t) : 2;
    return (sg_cursor){{item.symbols, item.at + header}, skip(item.at)};
}

sg_item sg_take(sg_cursor *cursor) {
    if (!sg_has_more(cursor))
        return (sg_item){0};
    sg_item item = cursor->next;
    cursor->next.at = skip(item.at);
    return item;
}

uint32_t sg_count_of(sg_item item) {
    uint32_t count = 0;
    for (sg_cursor cursor = sg_enter(item); sg_has_more(&cursor); sg_take(&cursor))
        count++;
    return sg_kind_of(item) == SG_MAP ? count / 2 : count;
}

sg_item sg_find_member(sg_item map, sg_text key) {
    if (sg_kind_of(map) != SG_MAP)
        return (sg_item){0};
    for (sg_cursor cursor = sg_enter(map); sg_has_more(&cursor);) {
        sg_item name = sg_take(&cursor), value = sg_take(&cursor);
        if (sg_text_equal(sg_string_of(name), key))
            return value;
    }
    return (sg_item){0};
}

bool sg_get_numbers(sg_item item, double *numbers, size_t count) {
    sg_cursor cursor = sg_enter(item);
    for (size_t i = 0; i < count; i++) {
        sg_item number = sg_take(&cursor);
        if (sg_kind_of(number) != SG_INTEGER && sg_kind_of(number) != SG_REAL)
            return false;
        numbers[i] = sg_number_of(number);
    }
    return sg_kind_of(item) == SG_LIST && !sg_has_more(&cursor);
}

/* Checking. Each function moves `at` past what it has checked, and never past `end`. */

typedef struct checker {
    const unsigned char *at;
    uint64_t symbol_count;
    size_t values;
} checker;

static bool check_bytes(checker *c, const unsigned char *end, uint64_t count) {
    if (count > (uint64_t)(end - c->at))
        return false;
    c->at += count;
    return true;
}

static bool check_varint(checker *c, const unsigned char *end, uint64_t *value) {
    for (ptrdiff_t i = 0; i < MOST_VARINT_BYTES && i < end - c->at; i++) {
        if (c->at[i] < 0x80) {
            *value = take_varint(&c->at);
            return true;
        }
    }
    return false;
}

static bool check_value(checker *c, const unsigned char *end, unsigned depth);

static bool check_container(checker *c, const unsigned char *end, unsigned depth) {
    const unsigned char *tag = c->at - 1;
    bool is_long = *tag >= SG_TAG_LONG_LIST, is_map = sg_kind_of((sg_item){.at = tag}) == SG_MAP;
    if (depth == SGF_MAX_JSON_DEPTH || !check_bytes(c, end, is_long ? sizeof(uint32_t) : 1))
        return false;
    size_t length = is_long ? sgf_word_at(tag + 1) : tag[1];
    if (length > (size_t)(end - c->at))
        return false;
    for (end = c->at + length; c->at < end;) {
        bool has_key = !is_map || (sg_kind_of((sg_item){.at = c->at}) == SG_STRING &&
                                   check_value(c, end, depth));
        if (!has_key || !check_value(c, end, depth + 1))
            return false;
    }
    return true;
}

/* It recurses as deep as the values nest, which is limited. */
static bool check_value(checker *c, const unsigned char *end, unsigned depth) {
    if (c->at == end || ++c->values > SGF_MAX_JSON_VALUES)
        return false;
    unsigned tag = *c->at++;
    uint64_t number = 0;
    if (tag >= SG_TAG_SMALL_SYMBOL)
        return tag - SG_TAG_SMALL_SYMBOL < c->symbol_count;
    switch (tag) {
    case SG_TAG_INTEGER:
    case SG_TAG_WHOLE_REAL:
        return check_varint(c, end, &number);
    case SG_TAG_FLOAT:
        return check_bytes(c, end, sizeof(float));
    case SG_TAG_DOUBLE:
        return check_bytes(c, end, sizeof(double));
    case SG_TAG_STRING:
        return check_varint(c, end, &number) && check_bytes(c, end, number);
    case SG_TAG_SYMBOL:
        return check_varint(c, end, &number) && number < c->symbol_count;
    case SG_TAG_LIST:
    case SG_TAG_MAP:
    case SG_TAG_LONG_LIST:
    case SG_TAG_LONG_MAP:
        return check_container(c, end, depth);
    default:
        return tag <= SG_TAG_TRUE || tag >= SG_TAG_SMALL_INTEGER;
    }
}

sg_item sg_unpack(sg_bytes bytes, sg_symbols *symbols, sg_arena *arena, sgf_report *report) {
    const unsigned char *start = bytes.data, *end = start + bytes.size;
    checker c = {.at = start};
    bool valid = check_varint(&c, end, &c.symbol_count) && c.symbol_count <= SG_MAX_SYMBOLS;
    uint32_t *offsets = sgf_allocate(arena, valid ? c.symbol_count : 0, sizeof *offsets, report);
    if (!offsets)
        return (sg_item){0};
    *symbols = (sg_symbols){start, offsets};
    for (uint32_t i = 0; valid && i < c.symbol_count; i++) {
        offsets[i] = (uint32_t)(c.at - start);
        valid = c.at < end && check_bytes(&c, end, 1U + *c.at);
    }
    sg_item value = {symbols, c.at};
    if (valid && check_value(&c, end, 0) && c.at == end && sg_kind_of(value) == SG_MAP)
        return value;
    if (c.values > SGF_MAX_JSON_VALUES)
        sgf_describe(report, NULL, "the game is past the limit of %u values", SGF_MAX_JSON_VALUES);
    else
        sgf_describe(report, NULL, "the saved game is damaged at byte %zu of its buffer",
                     (size_t)(c.at - start));
    return (sg_item){0};
}
