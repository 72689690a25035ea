#include "gltf/read/buffers.h"

#include <inttypes.h>
#include <string.h>

#include "gltf/format.h"

typedef struct sgf_buffer {
    enum { NO_DATA, BINARY_CHUNK, DATA_URI, EXTERNAL_FILE } source;
    uint64_t length;
    const char *base64;
    size_t base64_length;
    unsigned char *decoded;
    bool opened;
    uint64_t device, inode;
} sgf_buffer;

static bool check_length(const sgf_value *place, const sgf_buffer *buffer, uint64_t stored,
                         sgf_report *report) {
    return buffer->length <= stored ||
           SGF_FAIL(report, place,
                    "is truncated: its byteLength is %" PRIu64 ", and it has %" PRIu64 " bytes",
                    buffer->length, stored);
}

static bool find_source(const sgf_document *document, const sgf_value *place, sgf_buffer *buffer) {
    static const char scheme[] = "data:", encoding[] = ";base64,";
    sgf_report *report = document->report;
    sgf_value length = sgf_member(place, "byteLength"), uri = sgf_member(place, "uri");
    const char *text = "";
    size_t text_length = 0;
    if (!sgf_require(&length, report) ||
        !sgf_read_size(&length, SGF_MAX_FILE_BYTES, &buffer->length, report) ||
        !sgf_read_string(&uri, &text, &text_length, report))
        return false;
    if (!uri.json) {
        if (place->index > 0 || document->binary.offset == 0)
            return true;
        buffer->source = BINARY_CHUNK;
        return check_length(place, buffer, document->binary.length, report);
    }
    if (strncmp(text, scheme, strlen(scheme)) != 0) {
        buffer->source = EXTERNAL_FILE;
        return true;
    }
    buffer->source = DATA_URI;
    const char *marker = strstr(text, encoding);
    if (!marker)
        return true;
    buffer->base64 = marker + strlen(encoding);
    buffer->base64_length = text_length - (size_t)(buffer->base64 - text);
    while (buffer->base64_length > 0 && buffer->base64[buffer->base64_length - 1] == '=')
        buffer->base64_length--;
    return check_length(place, buffer, (uint64_t)buffer->base64_length * 3 / 4, report);
}

static const char *const compressions[SGF_COMPRESSION_COUNT] = {"EXT_meshopt_compression",
                                                                "KHR_meshopt_compression"};

bool sgf_buffers_open(sgf_buffers *buffers, sgf_document *document, const char *root) {
    size_t count = json_array_size(document->buffers.json);
    *buffers =
        (sgf_buffers){.document = document, .root = root, .stored_bytes = document->file.size};
    for (size_t i = 0; i < SGF_COMPRESSION_COUNT; i++)
        buffers->requires_compression[i] = sgf_requires_extension(document, compressions[i]);
    buffers->list = sgf_allocate(&document->scratch, count, sizeof(sgf_buffer), document->report);
    for (size_t i = 0; buffers->list && i < count; i++) {
        sgf_value place = sgf_element(&document->buffers, i);
        if (!find_source(document, &place, &buffers->list[i]))
            return false;
    }
    return buffers->list != NULL;
}

void sgf_buffers_close(sgf_buffers *buffers) {
    sgf_file_close(&buffers->file);
}

/* Of the standard alphabet or the one for URLs; -1 for anything else. */
static int base64_digit(char c) {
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

static bool decode(sgf_document *document, const sgf_value *uri, sgf_buffer *buffer) {
    if (!buffer->base64)
        return SGF_FAIL(document->report, uri, "a data URI must be in base64");
    buffer->decoded = sgf_allocate(&document->scratch, buffer->length, 1, document->report);
    if (!buffer->decoded)
        return false;
    uint32_t bits = 0, bit_count = 0;
    size_t used = 0;
    for (size_t i = 0; i < buffer->base64_length && used < buffer->length; i++) {
        char c = buffer->base64[i];
        int digit = base64_digit(c);
        if (c == '\n' || c == '\r' || c == ' ')
            continue;
        if (digit < 0)
            return SGF_FAIL(document->report, uri, "character %zu of the data is not base64",
                            i + 1);
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            buffer->decoded[used++] = (unsigned char)(bits >> bit_count);
        }
    }
    return check_length(uri->parent, buffer, used, document->report);
}

/* A file that many buffers name counts once. */
static void count_stored_bytes(sgf_buffers *buffers, sgf_buffer *buffer) {
    const sgf_file *file = &buffers->file;
    bool known = buffer->opened;
    size_t count = json_array_size(buffers->document->buffers.json);
    for (const sgf_buffer *other = buffers->list; !known && other < buffers->list + count; other++)
        known = other->opened && other->device == file->device && other->inode == file->inode;
    if (!known)
        buffers->stored_bytes += file->size;
    buffer->opened = true;
    buffer->device = file->device;
    buffer->inode = file->inode;
}

static bool make_readable(sgf_buffers *buffers, uint32_t index) {
    sgf_document *document = buffers->document;
    sgf_buffer *buffer = &buffers->list[index];
    sgf_value place = sgf_element(&document->buffers, index), uri = sgf_member(&place, "uri");
    if (buffer->source == NO_DATA)
        return SGF_FAIL(document->report, &place, "has no uri, and is no glb's binary chunk");
    if (buffer->source == DATA_URI)
        return buffer->decoded || decode(document, &uri, buffer);
    if (buffer->source == BINARY_CHUNK || (buffers->file.open && buffers->file_buffer == index))
        return true;
    sgf_file_close(&buffers->file);
    if (!sgf_file_open_uri(&buffers->file, document->path, buffers->root, &uri, document->report))
        return false;
    buffers->file_buffer = index;
    count_stored_bytes(buffers, buffer);
    return check_length(&place, buffer, buffers->file.size, document->report);
}

/* An optional compression comes with plain data to fall back on. */
static bool check_uncompressed(const sgf_buffers *buffers, const sgf_value *view) {
    for (size_t i = 0; i < SGF_COMPRESSION_COUNT; i++)
        if (buffers->requires_compression[i] && sgf_extension(view, compressions[i]))
            return SGF_FAIL(buffers->document->report, view,
                            "holds animation, and the extension %s is not supported",
                            compressions[i]);
    return true;
}

bool sgf_find_view(sgf_buffers *buffers, const sgf_value *reference, sgf_view *view) {
    const sgf_document *document = buffers->document;
    sgf_report *report = document->report;
    sgf_value place, buffer;
    if (!sgf_follow(reference, &document->views, &place, report) ||
        !check_uncompressed(buffers, &place))
        return false;
    sgf_value index = sgf_member(&place, "buffer"), offset = sgf_member(&place, "byteOffset");
    sgf_value length = sgf_member(&place, "byteLength"), stride = sgf_member(&place, "byteStride");
    *view = (sgf_view){0};
    if (!sgf_follow(&index, &document->buffers, &buffer, report) || !sgf_require(&length, report) ||
        !sgf_read_size(&length, SGF_MAX_FILE_BYTES, &view->length, report) ||
        !sgf_read_size(&offset, SGF_MAX_FILE_BYTES, &view->offset, report) ||
        !sgf_read_size(&stride, 252, &view->stride, report))
        return false;
    view->buffer = (uint32_t)buffer.index;
    uint64_t end = view->offset + view->length, stored = buffers->list[view->buffer].length;
    if (end > stored)
        return SGF_FAIL(report, &place,
                        "ends at byte %" PRIu64 ", past the %" PRIu64 " of buffers[%zu]", end,
                        stored, buffer.index);
    return make_readable(buffers, view->buffer);
}

bool sgf_read_view(sgf_buffers *buffers, const sgf_view *view, uint64_t offset, size_t length,
                   unsigned char *bytes) {
    const sgf_document *document = buffers->document;
    const sgf_buffer *buffer = &buffers->list[view->buffer];
    sgf_value place = sgf_element(&document->buffers, view->buffer);
    offset += view->offset;
    if (buffer->source == DATA_URI) {
        memcpy(bytes, buffer->decoded + offset, length);
        return true;
    }
    if (buffer->source == BINARY_CHUNK)
        return sgf_file_read(&document->file, document->binary.offset + offset, length, bytes,
                             &place, document->report);
    return make_readable(buffers, view->buffer) &&
           sgf_file_read(&buffers->file, offset, length, bytes, &place, document->report);
}
