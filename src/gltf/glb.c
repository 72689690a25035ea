#include "gltf/glb.h"

#include <inttypes.h>

enum {
    MAGIC = 0x46546C67,        /* "glTF" */
    JSON_CHUNK = 0x4E4F534A,   /* "JSON" */
    BINARY_CHUNK = 0x004E4942, /* "BIN" */
    HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = SGF_GLB_CHUNK_HEADER_BYTES
};

static bool read_chunk(const sgf_input *file, uint64_t offset, uint64_t end, uint32_t *type,
                       sgf_span *chunk, sgf_report *report) {
    unsigned char header[CHUNK_HEADER_BYTES];
    if (offset + sizeof header > end)
        return SGF_FAIL(report, NULL, "glb chunk at byte %" PRIu64 ": is truncated", offset);
    if (!sgf_input_read(file, offset, sizeof header, header, NULL, report))
        return false;
    *chunk = (sgf_span){offset + sizeof header, sgf_word_at(header)};
    *type = sgf_word_at(header + 4);
    if (chunk->offset + chunk->length > end)
        return SGF_FAIL(report, NULL,
                        "glb chunk at byte %" PRIu64 ": is truncated: it claims %" PRIu64
                        " bytes, and %" PRIu64 " remain",
                        offset, chunk->length, end - chunk->offset);
    return true;
}

bool sgf_find_chunks(const sgf_input *file, sgf_span *json, sgf_span *binary, sgf_report *report) {
    unsigned char header[HEADER_BYTES] = {0};
    size_t available = file->size < sizeof header ? (size_t)file->size : sizeof header;
    *json = (sgf_span){0, file->size};
    *binary = (sgf_span){0, 0};
    if (!sgf_input_read(file, 0, available, header, NULL, report))
        return false;
    if (sgf_word_at(header) != MAGIC)
        return true;
    if (available < sizeof header)
        return SGF_FAIL(report, NULL, "glb header: is truncated");

    uint32_t version = sgf_word_at(header + 4), end = sgf_word_at(header + 8);
    if (version != 2)
        return SGF_FAIL(report, NULL,
                        "glb header: version is %" PRIu32 ".0, and only glTF 2.0 can be read",
                        version);
    if (end > file->size)
        return SGF_FAIL(report, NULL,
                        "glb header: the file is truncated: it claims a length of %" PRIu32
                        " bytes, and has %" PRIu64,
                        end, file->size);
    uint32_t type;
    if (!read_chunk(file, sizeof header, end, &type, json, report))
        return false;
    if (type != JSON_CHUNK)
        return SGF_FAIL(report, NULL, "glb chunk at byte %zu: must be JSON", sizeof header);

    /* Only the second chunk can be the buffer. Less than a chunk's header is padding. */
    sgf_span second;
    uint64_t next = json->offset + json->length;
    if (next + CHUNK_HEADER_BYTES > end)
        return true;
    if (!read_chunk(file, next, end, &type, &second, report))
        return false;
    if (type == BINARY_CHUNK)
        *binary = second;
    return true;
}

static void put_words(unsigned char *at, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count * sizeof *words; i++)
        at[i] = (unsigned char)(words[i / 4] >> (8 * (i % 4)));
}

void sgf_write_glb_headers(unsigned char *file, uint32_t size, uint32_t json_length) {
    uint32_t json_end = SGF_GLB_PREFIX_BYTES + json_length;
    put_words(file, (uint32_t[]){MAGIC, 2, size, json_length, JSON_CHUNK}, 5);
    if (size > json_end)
        put_words(file + json_end, (uint32_t[]){size - json_end - CHUNK_HEADER_BYTES, BINARY_CHUNK},
                  2);
}

uint32_t sgf_glb_json_length(const void *prefix) {
    return sgf_word_at((const unsigned char *)prefix + HEADER_BYTES);
}
