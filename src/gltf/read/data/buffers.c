#include "gltf/read/data/buffers.h"

#include <inttypes.h>

#include "gltf/format.h"
#include "gltf/read/data/data_uri.h"
#include "gltf/read/data/extensions.h"

typedef struct sgf_buffer {
    enum { NO_DATA, BINARY_CHUNK, DATA_URI, EXTERNAL_FILE } source;
    uint64_t length;
    sgf_input input;
    bool counted;
    bool failed; /* with `problem`, so that many readers do not each try it again */
    char *problem;
} sgf_buffer;

static bool check_length(const sgf_value *place, const sgf_buffer *buffer, uint64_t stored,
                         sgf_report *report) {
    return buffer->length <= stored ||
           SGF_FAIL(report, place,
                    "is truncated: its byteLength is %" PRIu64 ", and it has %" PRIu64 " bytes",
                    buffer->length, stored);
}

static bool find_source(const sgf_document *document, const sgf_value *place, sgf_buffer *buffer) {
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
    uint64_t stored;
    buffer->source = sgf_is_data_uri(&uri) ? DATA_URI : EXTERNAL_FILE;
    return buffer->source == EXTERNAL_FILE || !sgf_measure_data_uri(&uri, &stored) ||
           check_length(place, buffer, stored, report);
}

/* False if that was a lack of memory, which says nothing about the buffer. */
static bool remember_failure(sgf_document *document, sgf_buffer *buffer) {
    sgf_report *report = document->report;
    if (report->status != SG_ERROR_MEMORY && !buffer->problem)
        buffer->problem = sgf_allocate(&document->scratch, sizeof report->message, 1, report);
    buffer->failed = report->status != SG_ERROR_MEMORY;
    if (buffer->failed)
        memcpy(buffer->problem, report->message, sizeof report->message);
    return buffer->failed;
}

static size_t count_buffers(const sgf_buffers *buffers) {
    return buffers->list ? json_array_size(buffers->document->buffers.json) : 0;
}

bool sgf_buffers_open(sgf_buffers *buffers, sgf_document *document, uint64_t *stamps) {
    *buffers = (sgf_buffers){.document = document, .stamps = stamps};
    buffers->file_bytes = buffers->stored_bytes = document->file.size;
    buffers->requires_meshopt = sgf_requires_extension(document, "EXT_meshopt_compression") ||
                                sgf_requires_extension(document, "KHR_meshopt_compression");
    buffers->list = sgf_allocate(&document->scratch, json_array_size(document->buffers.json),
                                 sizeof(sgf_buffer), document->report);
    for (size_t i = 0; i < count_buffers(buffers); i++) {
        sgf_value place = sgf_element(&document->buffers, i);
        sgf_buffer *buffer = &buffers->list[i];
        if (find_source(document, &place, buffer))
            continue;
        buffer->source = NO_DATA;
        if (!remember_failure(document, buffer) || !sgf_survive(document, "the buffer is left out"))
            return false;
    }
    return buffers->list != NULL;
}

static void close_on_disk(sgf_buffers *buffers) {
    if (buffers->on_disk)
        sgf_file_close(&buffers->on_disk->input.file);
    buffers->on_disk = NULL;
}

/* A file that was missing may be there the next time. */
void sgf_buffers_close(sgf_buffers *buffers) {
    close_on_disk(buffers);
    for (size_t i = 0; i < count_buffers(buffers); i++)
        buffers->list[i].failed &= buffers->list[i].source != EXTERNAL_FILE;
}

/* A file that many buffers name counts once. */
static void count_file(sgf_buffers *buffers, sgf_buffer *buffer) {
    bool known = buffer->counted;
    for (size_t i = 0; !known && i < count_buffers(buffers); i++)
        known = buffers->list[i].counted && buffers->list[i].input.stamp == buffer->input.stamp;
    buffer->counted = true;
    if (!known) {
        buffers->file_bytes += buffer->input.size;
        buffers->stored_bytes += buffer->input.size;
    }
}

static bool open_input(sgf_buffers *buffers, const sgf_value *place, sgf_input *input) {
    sgf_document *document = buffers->document;
    sgf_value uri = sgf_member(place, "uri");
    return sgf_open_named(document, &uri, SGF_SMALL_FILE_BYTES / count_buffers(buffers),
                          &document->scratch, input);
}

static bool open_external(sgf_buffers *buffers, const sgf_value *place, sgf_buffer *buffer) {
    sgf_report *report = buffers->document->report;
    uint64_t *stamp = &buffers->stamps[place->index];
    close_on_disk(buffers);
    if (!open_input(buffers, place, &buffer->input))
        return false;
    buffers->on_disk = buffer;
    if (*stamp && *stamp != buffer->input.stamp)
        return SGF_FAIL(report, place, "its file has changed since it was loaded; load it again");
    if (!check_length(place, buffer, buffer->input.size, report))
        return false;
    *stamp = buffer->input.stamp;
    count_file(buffers, buffer);
    return true;
}

static bool open_data(sgf_document *document, const sgf_value *place, sgf_buffer *buffer) {
    sgf_value uri = sgf_member(place, "uri");
    sg_bytes bytes = {0};
    if (!sgf_decode_data_uri(&uri, buffer->length, &document->scratch, &bytes, document->report))
        return false;
    buffer->input = (sgf_input){.bytes = bytes.data, .size = bytes.size};
    return check_length(place, buffer, bytes.size, document->report);
}

bool sgf_has_data(const sgf_buffers *buffers, uint32_t buffer) {
    return buffers->list[buffer].source != NO_DATA;
}

bool sgf_is_fallback(const sgf_buffers *buffers, uint32_t buffer) {
    sgf_value place = sgf_element(&buffers->document->buffers, buffer);
    return sgf_extension(&place, "EXT_meshopt_compression") ||
           sgf_extension(&place, "KHR_meshopt_compression");
}

bool sgf_open_buffer(sgf_buffers *buffers, uint32_t index) {
    sgf_document *document = buffers->document;
    sgf_buffer *buffer = &buffers->list[index];
    if (buffer->source == BINARY_CHUNK || sgf_input_is_open(&buffer->input))
        return true;
    sgf_value place = sgf_element(&document->buffers, index);
    buffers->lacks_file |= buffer->failed && buffer->source == EXTERNAL_FILE;
    if (buffer->failed)
        return SGF_FAIL(document->report, NULL, "%s", buffer->problem);
    if (buffer->source == NO_DATA)
        return SGF_FAIL(document->report, &place, "has no uri, and is no glb's binary chunk");
    size_t held = document->scratch.bytes;
    if (buffer->source == DATA_URI ? open_data(document, &place, buffer)
                                   : open_external(buffers, &place, buffer))
        return true;
    close_on_disk(buffers);
    buffers->lacks_file |= buffer->source == EXTERNAL_FILE;
    buffer->input.bytes = NULL;
    sg_arena_rewind(&document->scratch, held);
    remember_failure(document, buffer);
    return false;
}

bool sgf_stamp_buffers(sgf_buffers *buffers) {
    sgf_document *document = buffers->document;
    for (size_t i = 0; i < count_buffers(buffers) && !document->access.read; i++) {
        if (buffers->list[i].source != EXTERNAL_FILE || buffers->stamps[i])
            continue;
        sgf_value place = sgf_element(&document->buffers, i);
        sgf_input input;
        if (open_input(buffers, &place, &input))
            buffers->stamps[i] = input.stamp;
        else if (sgf_is_fallback(buffers, (uint32_t)i)
                     ? document->report->status == SG_ERROR_MEMORY
                     : !sgf_tolerate(document, SG_PROBLEM_NOTE, "what it holds cannot be read"))
            return false;
        sgf_file_close(&input.file);
    }
    return true;
}

bool sgf_find_range(sgf_buffers *buffers, const sgf_value *owner, sgf_view *view) {
    sgf_report *report = buffers->document->report;
    sgf_value index = sgf_member(owner, "buffer"), offset = sgf_member(owner, "byteOffset");
    sgf_value length = sgf_member(owner, "byteLength"), buffer;
    *view = (sgf_view){0};
    if (!sgf_follow(&index, &buffers->document->buffers, &buffer, report) ||
        !sgf_require(&length, report) ||
        !sgf_read_size(&length, SGF_MAX_FILE_BYTES, &view->length, report) ||
        !sgf_read_size(&offset, SGF_MAX_FILE_BYTES, &view->offset, report))
        return false;
    view->buffer = (uint32_t)buffer.index;
    uint64_t end = view->offset + view->length, stored = buffers->list[view->buffer].length;
    return end <= stored ||
           SGF_FAIL(report, owner, "ends at byte %" PRIu64 ", past the %" PRIu64 " of buffers[%zu]",
                    end, stored, buffer.index);
}

const unsigned char *sgf_read_view(sgf_buffers *buffers, const sgf_view *view, uint64_t offset,
                                   size_t length, unsigned char *spare) {
    if (view->unpacked)
        return view->unpacked + offset;
    if (!sgf_open_buffer(buffers, view->buffer))
        return NULL;
    const sgf_document *document = buffers->document;
    const sgf_buffer *buffer = &buffers->list[view->buffer];
    bool in_document = buffer->source == BINARY_CHUNK;
    const sgf_input *input = in_document ? &document->file : &buffer->input;
    uint64_t start = view->offset + offset,
             at = start + (in_document ? document->binary.offset : 0);
    sgf_value place = sgf_element(&document->buffers, view->buffer);
    if (!input->bytes && !sgf_input_read(input, at, length, spare, &place, document->report)) {
        buffers->lacks_file = true;
        return NULL;
    }
    return input->bytes ? input->bytes + at : spare;
}
