/* Buffer views, which EXT_meshopt_compression may have packed. Each is unpacked once. */
#include "gltf/read/data/buffers.h"

#include <inttypes.h>

#include "gltf/format.h"

#ifdef SG_HAVE_MESHOPT
#include <meshoptimizer.h>
#endif

#define UNPACK_ADVICE "write the file without it (gltf-transform copy does)"

typedef enum mode { ATTRIBUTES, TRIANGLES, INDICES, MODES } mode;
typedef enum filter { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL, FILTERS } filter;

typedef struct packing {
    sgf_view source;
    uint64_t count, stride;
    unsigned mode, filter;
} packing;

static bool lack_decoder(sgf_buffers *buffers, const sgf_value *place, const char *advice) {
    buffers->lacks_decoder = true;
    return SGF_FAIL(buffers->document->report, place, "%s", advice);
}

#ifdef SG_HAVE_MESHOPT
#ifdef SG_WEAK_LIBRARIES
/* In the static library, whose host may or may not link meshoptimizer. */
#pragma weak meshopt_decodeIndexBuffer
#pragma weak meshopt_decodeIndexSequence
#pragma weak meshopt_decodeVertexBuffer
#pragma weak meshopt_decodeFilterOct
#pragma weak meshopt_decodeFilterQuat
#pragma weak meshopt_decodeFilterExp
#define HAS_DECODER                                                                                \
    (meshopt_decodeIndexBuffer && meshopt_decodeVertexBuffer && meshopt_decodeFilterOct)
#else
enum { HAS_DECODER = true };
#endif

static bool decode(const packing *p, const unsigned char *packed, unsigned char *bytes) {
    size_t count = (size_t)p->count, stride = (size_t)p->stride, size = (size_t)p->source.length;
    if (p->mode == TRIANGLES)
        return meshopt_decodeIndexBuffer(bytes, count, stride, packed, size) == 0;
    if (p->mode == INDICES)
        return meshopt_decodeIndexSequence(bytes, count, stride, packed, size) == 0;
    if (meshopt_decodeVertexBuffer(bytes, count, stride, packed, size) != 0)
        return false;
    if (p->filter == OCTAHEDRAL)
        meshopt_decodeFilterOct(bytes, count, stride);
    else if (p->filter == QUATERNION)
        meshopt_decodeFilterQuat(bytes, count, stride);
    else if (p->filter == EXPONENTIAL)
        meshopt_decodeFilterExp(bytes, count, stride);
    return true;
}
#else
enum { HAS_DECODER = false };

static bool decode(const packing *p, const unsigned char *packed, const unsigned char *bytes) {
    (void)p, (void)packed, (void)bytes;
    return false;
}
#endif

static unsigned find_word(const sgf_value *value, const char *const words[], unsigned count) {
    unsigned found = 0;
    while (found < count && !sgf_is_text(value, words[found]))
        found++;
    return found;
}

/* meshoptimizer asserts all this. */
static bool suits_stride(const packing *p) {
    if (p->mode != ATTRIBUTES)
        return (p->stride == 2 || p->stride == 4) && p->filter == NO_FILTER;
    if (p->filter == OCTAHEDRAL)
        return p->stride == 4 || p->stride == 8;
    return p->filter == QUATERNION ? p->stride == 8 : p->stride > 0 && p->stride % 4 == 0;
}

static bool read_packing(sgf_buffers *buffers, const sgf_value *place, uint64_t length,
                         packing *p) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"};
    sgf_report *report = buffers->document->report;
    sgf_value count = sgf_member(place, "count"), stride = sgf_member(place, "byteStride");
    sgf_value mode_name = sgf_member(place, "mode"), filter_name = sgf_member(place, "filter");
    if (!sgf_find_range(buffers, place, &p->source) || !sgf_require(&count, report) ||
        !sgf_read_size(&count, SGF_MAX_FILE_BYTES, &p->count, report) ||
        !sgf_read_size(&stride, SGF_MAX_STRIDE, &p->stride, report))
        return false;
    p->mode = find_word(&mode_name, modes, MODES);
    p->filter = filter_name.json ? find_word(&filter_name, filters, FILTERS) : NO_FILTER;
    if (p->mode == MODES)
        return SGF_FAIL(report, &mode_name, "must be ATTRIBUTES, TRIANGLES or INDICES");
    if (sgf_is_text(&filter_name, "COLOR"))
        return lack_decoder(buffers, &filter_name, "COLOR cannot be read: " UNPACK_ADVICE);
    if (p->filter == FILTERS)
        return SGF_FAIL(report, &filter_name,
                        "must be NONE, OCTAHEDRAL, QUATERNION or EXPONENTIAL");
    if (!suits_stride(p))
        return SGF_FAIL(report, &stride, "does not suit the mode and the filter");
    if (p->mode == TRIANGLES && p->count % 3 != 0)
        return SGF_FAIL(report, &count, "must be a multiple of 3");
    return (p->count > 0 && p->count * p->stride >= length) ||
           SGF_FAIL(report, &count, "is too low for the view's byteLength");
}

static bool unpack(sgf_buffers *buffers, const sgf_value *place, uint64_t length,
                   const unsigned char **unpacked) {
    sgf_document *document = buffers->document;
    sgf_report *report = document->report;
    packing p = {0};
    if (!HAS_DECODER)
        return lack_decoder(buffers, place,
                            "this build has no meshoptimizer: install it (libmeshoptimizer-dev) "
                            "and build again, or " UNPACK_ADVICE);
    if (!read_packing(buffers, place, length, &p) || !sgf_open_buffer(buffers, p.source.buffer))
        return false;
    /* Views can overlap, so the sum is limited too. A failed attempt counts towards it. */
    uint64_t size = p.count * p.stride, cost = size + p.source.length;
    if (size > SGF_MAX_FILE_BYTES ||
        buffers->unpacked_bytes + cost > (SGF_MAX_COMPRESSION + 1) * buffers->file_bytes)
        return SGF_FAIL(report, place,
                        "a count of %" PRIu64 " is past the limit for a file of this size",
                        p.count);
    size_t held = document->scratch.bytes;
    unsigned char *bytes = sgf_allocate(&document->scratch, (size_t)size, 1, report);
    size_t kept = document->scratch.bytes;
    unsigned char *spare = sgf_allocate(&document->scratch, (size_t)p.source.length, 1, report);
    const unsigned char *packed =
        bytes && spare ? sgf_read_view(buffers, &p.source, 0, (size_t)p.source.length, spare)
                       : NULL;
    bool done = packed && decode(&p, packed, bytes);
    bool is_newer = packed && p.mode == ATTRIBUTES && p.source.length > 0 && packed[0] == 0xa1;
    sg_arena_rewind(&document->scratch, done ? kept : held);
    buffers->unpacked_bytes += packed ? cost : 0;
    if (done) {
        buffers->stored_bytes += size / SGF_KEY_NUMBERS_PER_BYTE;
        *unpacked = bytes;
    } else if (is_newer) {
        lack_decoder(buffers, place,
                     "is in a newer form than this build's meshoptimizer reads: "
                     "build with a newer one, or " UNPACK_ADVICE);
    } else if (packed) {
        sgf_describe(report, place, "the compressed data is damaged");
    }
    return done;
}

/* An optional compression comes with plain data, though a tool may keep that in a file of its own,
 * marked as a fallback, which is not shipped. */
static bool needs_unpacking(const sgf_buffers *buffers, const sgf_view *plain, bool decodable) {
    return buffers->requires_meshopt || !sgf_has_data(buffers, plain->buffer) ||
           (decodable && sgf_is_fallback(buffers, plain->buffer));
}

/* A form that this build cannot unpack is no obstacle if the plain data was shipped after all. */
static bool fall_back(sgf_buffers *buffers, const sgf_view *plain) {
    sgf_report *report = buffers->document->report, cause = *report;
    if (!buffers->lacks_decoder || cause.status == SG_ERROR_MEMORY ||
        !sgf_has_data(buffers, plain->buffer))
        return false;
    bool lacked_file = buffers->lacks_file;
    if (sgf_open_buffer(buffers, plain->buffer)) {
        buffers->lacks_decoder = false;
        return true;
    }
    buffers->lacks_file = lacked_file;
    if (report->status != SG_ERROR_MEMORY)
        *report = cause;
    return false;
}

bool sgf_find_view(sgf_buffers *buffers, const sgf_value *reference, sgf_view *view) {
    sgf_document *document = buffers->document;
    sgf_report *report = document->report;
    sgf_value place;
    if (!sgf_follow(reference, &document->views, &place, report))
        return false;
    sgf_value stride = sgf_member(&place, "byteStride"), all = sgf_member(&place, "extensions");
    sgf_value packed = sgf_member(&all, "EXT_meshopt_compression");
    if (!packed.json)
        packed = sgf_member(&all, "KHR_meshopt_compression");
    if (!sgf_find_range(buffers, &place, view) ||
        !sgf_read_size(&stride, 252, &view->stride, report))
        return false;
    if (!packed.json || !needs_unpacking(buffers, view, HAS_DECODER))
        return sgf_open_buffer(buffers, view->buffer);
    if (!buffers->unpacked)
        buffers->unpacked = sgf_allocate(&document->scratch, json_array_size(document->views.json),
                                         sizeof *buffers->unpacked, report);
    if (!buffers->unpacked)
        return false;
    const unsigned char **unpacked = &buffers->unpacked[place.index];
    buffers->lacks_decoder = false;
    if (!*unpacked && !unpack(buffers, &packed, view->length, unpacked))
        return fall_back(buffers, view);
    view->unpacked = *unpacked;
    return true;
}
