#include "save/packed/packer.h"

#include <float.h>
#include <math.h>

#include "gltf/format.h"

enum {
    SMALL_INTEGERS = SG_TAG_SMALL_SYMBOL - SG_TAG_SMALL_INTEGER,
    SMALL_SYMBOLS = 256 - SG_TAG_SMALL_SYMBOL,
    SHORT_HEADER_BYTES = 2,
    BUCKETS = 2 * SG_MAX_SYMBOLS,
    /* The limit on hash probes. A text that needs more is written as a plain string, so that
     * colliding keys cannot make packing slow. */
    MOST_PROBES = 16
};

typedef struct sg_symbol_table {
    uint32_t count, offsets[SG_MAX_SYMBOLS];
    uint16_t buckets[BUCKETS]; /* a symbol's number plus 1, or 0 */
} sg_symbol_table;

void sg_free_packer(sg_packer *out) {
    sg_free(&out->values.allocator, out->table, sizeof *out->table);
    out->table = NULL;
    sgf_free_text(&out->values);
    sgf_free_text(&out->symbol_bytes);
}

bool sg_check_packer(const sg_packer *out, sgf_report *report) {
    return sgf_check_text(&out->values, report) &&
           (out->value_count <= SGF_MAX_JSON_VALUES ||
            SGF_FAIL(report, NULL, "the records are past the limit of %u values",
                     SGF_MAX_JSON_VALUES));
}

/* Writes a tag, and returns room for `more` bytes after it; NULL on failure. */
static unsigned char *begin_value(sg_packer *out, unsigned tag, size_t more) {
    unsigned char *at = (unsigned char *)sgf_extend(&out->values, 1 + more);
    out->value_count++;
    if (at)
        *at++ = (unsigned char)tag;
    return at;
}

static void put_bits(unsigned char *at, uint64_t bits, size_t count) {
    for (size_t i = 0; at && i < count; i++)
        at[i] = (unsigned char)(bits >> 8 * i);
}

static void append_varint(sgf_text *text, uint64_t value) {
    size_t count = 1;
    for (uint64_t rest = value >> 7; rest > 0; rest >>= 7)
        count++;
    unsigned char *at = (unsigned char *)sgf_extend(text, count);
    for (; at && count-- > 0; value >>= 7)
        *at++ = (unsigned char)((value & 0x7f) | (count > 0 ? 0x80 : 0));
}

static void pack_varint(sg_packer *out, unsigned tag, uint64_t value) {
    begin_value(out, tag, 0);
    append_varint(&out->values, value);
}

static uint64_t zigzag(int64_t value) {
    return (uint64_t)value << 1 ^ (value < 0 ? UINT64_MAX : 0);
}

void sg_pack_null(sg_packer *out) {
    begin_value(out, SG_TAG_NULL, 0);
}

void sg_pack_boolean(sg_packer *out, bool value) {
    begin_value(out, value ? SG_TAG_TRUE : SG_TAG_FALSE, 0);
}

void sg_pack_integer(sg_packer *out, int64_t value) {
    if (value >= 0 && value < SMALL_INTEGERS)
        begin_value(out, SG_TAG_SMALL_INTEGER + (unsigned)value, 0);
    else
        pack_varint(out, SG_TAG_INTEGER, zigzag(value));
}

void sg_pack_real(sg_packer *out, double value) {
    bool is_negative_zero = value == 0 && signbit(value);
    if (fabs(value) <= INT32_MAX && value == (int32_t)value && !is_negative_zero) {
        pack_varint(out, SG_TAG_WHOLE_REAL, zigzag((int32_t)value));
    } else if (fabs(value) <= FLT_MAX && value == (float)value) {
        uint32_t bits = 0;
        memcpy(&bits, &(float){(float)value}, sizeof bits);
        put_bits(begin_value(out, SG_TAG_FLOAT, sizeof bits), bits, sizeof bits);
    } else {
        uint64_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        put_bits(begin_value(out, SG_TAG_DOUBLE, sizeof bits), bits, sizeof bits);
    }
}

void sg_pack_reals(sg_packer *out, const double *values, size_t count) {
    size_t list = sg_open_list(out);
    for (size_t i = 0; i < count; i++)
        sg_pack_real(out, values[i]);
    sg_close(out, list);
}

void sg_pack_string(sg_packer *out, sg_text text) {
    pack_varint(out, SG_TAG_STRING, text.length);
    sgf_append_bytes(&out->values, text.text, text.length);
}

static bool make_table(sg_packer *out) {
    out->symbol_bytes.allocator = out->values.allocator;
    out->table = sg_allocate(&out->values.allocator, sizeof *out->table);
    if (!out->table)
        return false;
    out->table->count = 0;
    memset(out->table->buckets, 0, sizeof out->table->buckets);
    return true;
}

static uint32_t add_symbol(sg_packer *out, sg_text text) {
    sg_symbol_table *table = out->table;
    if (table->count == SG_MAX_SYMBOLS)
        return 0;
    table->offsets[table->count] = (uint32_t)out->symbol_bytes.length;
    sgf_append_bytes(&out->symbol_bytes, &(char){(char)text.length}, 1);
    out->values.failed |= !sgf_append_bytes(&out->symbol_bytes, text.text, text.length);
    return out->values.failed ? 0 : ++table->count;
}

/* The symbol's number plus 1, or 0 if the text cannot be one. */
static uint32_t intern(sg_packer *out, sg_text text) {
    out->values.failed |= !out->table && !make_table(out);
    if (out->values.failed || text.length > SG_MAX_SYMBOL_BYTES)
        return 0;
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (unsigned char)text.text[i]) * 16777619U;
    for (uint32_t probe = 0; probe < MOST_PROBES; probe++) {
        uint16_t *bucket = &out->table->buckets[(hash + probe) % BUCKETS];
        if (!*bucket)
            return *bucket = (uint16_t)add_symbol(out, text);
        const char *known = out->symbol_bytes.bytes + out->table->offsets[*bucket - 1];
        if (sg_text_equal((sg_text){known + 1, (unsigned char)*known}, text))
            return *bucket;
    }
    return 0;
}

void sg_pack_symbol(sg_packer *out, sg_text text) {
    uint32_t number = intern(out, text);
    if (number == 0)
        sg_pack_string(out, text);
    else if (number <= SMALL_SYMBOLS)
        begin_value(out, SG_TAG_SMALL_SYMBOL + number - 1, 0);
    else
        pack_varint(out, SG_TAG_SYMBOL, number - 1);
}

static size_t open_container(sg_packer *out, sg_item_kind kind) {
    size_t opened = out->values.length;
    begin_value(out, kind == SG_LIST ? SG_TAG_LIST : SG_TAG_MAP, SHORT_HEADER_BYTES - 1);
    return opened;
}

size_t sg_open_list(sg_packer *out) {
    return open_container(out, SG_LIST);
}

size_t sg_open_map(sg_packer *out) {
    return open_container(out, SG_MAP);
}

/* Most containers are short, so each starts with one byte for its length. A long one is moved up
 * to make room for four. */
void sg_close(sg_packer *out, size_t opened) {
    size_t length = out->values.length - opened - SHORT_HEADER_BYTES;
    size_t length_bytes = length > UINT8_MAX ? sizeof(uint32_t) : 1;
    if (!sgf_extend(&out->values, length_bytes - 1))
        return;
    unsigned char *tag = (unsigned char *)out->values.bytes + opened;
    if (length_bytes > 1) {
        *tag += SG_TAG_LONG_LIST - SG_TAG_LIST;
        memmove(tag + 1 + length_bytes, tag + SHORT_HEADER_BYTES, length);
    }
    put_bits(tag + 1, length, length_bytes);
}

sg_section sg_open_section(sg_packer *out, const char *key, sg_item_kind kind) {
    size_t start = out->values.length;
    return (sg_section){start, open_container(sg_pack_key(out, key), kind)};
}

void sg_close_section(sg_packer *out, sg_section section) {
    if (out->values.length != section.opened + SHORT_HEADER_BYTES) {
        sg_close(out, section.opened);
        return;
    }
    out->values.length = section.key;
    out->value_count -= 2;
}

/* It recurses as deep as the value nests, which is limited. */
void sg_pack_item(sg_packer *out, sg_item item) {
    sg_item_kind kind = sg_kind_of(item);
    if (kind >= SG_LIST) {
        size_t opened = open_container(out, kind);
        for (sg_cursor cursor = sg_enter(item); sg_has_more(&cursor);)
            sg_pack_item(out, sg_take(&cursor));
        sg_close(out, opened);
    } else if (kind == SG_STRING && *item.at != SG_TAG_STRING) {
        sg_pack_symbol(out, sg_string_of(item));
    } else if (kind == SG_ABSENT) {
        sg_pack_null(out);
    } else {
        sg_text bytes = sg_bytes_of(item);
        out->value_count++;
        sgf_append_bytes(&out->values, bytes.text, bytes.length);
    }
}

sg_symbols sg_packer_symbols(const sg_packer *out) {
    return (sg_symbols){(const unsigned char *)out->symbol_bytes.bytes,
                        out->table ? out->table->offsets : NULL};
}

void sg_append_document(sgf_text *text, const sg_packer *out) {
    append_varint(text, out->table ? out->table->count : 0);
    sgf_append_bytes(text, out->symbol_bytes.bytes, out->symbol_bytes.length);
    sgf_append_bytes(text, out->values.bytes, out->values.length);
}

static const void *keep(sg_arena *arena, const void *bytes, size_t size, sgf_report *report) {
    void *copy = sgf_allocate(arena, size, 1, report);
    return copy && size > 0 ? memcpy(copy, bytes, size) : copy;
}

const unsigned char *sg_keep_packed(const sg_packer *out, sg_symbols *symbols, sg_arena *arena,
                                    sgf_report *report) {
    if (!sg_check_packer(out, report))
        return NULL;
    sg_symbols own = sg_packer_symbols(out);
    size_t count = out->table ? out->table->count : 0;
    symbols->bytes = keep(arena, own.bytes, out->symbol_bytes.length, report);
    symbols->offsets = keep(arena, own.offsets, count * sizeof *own.offsets, report);
    return symbols->bytes && symbols->offsets
               ? keep(arena, out->values.bytes, out->values.length, report)
               : NULL;
}
