#include "gltf/read/geometry/draco.h"

#include <inttypes.h>

#include "gltf/format.h"

#if defined(SG_HAVE_DRACO) && defined(SG_WEAK_LIBRARIES)
/* In the static library, whose host may or may not link Draco. */
#pragma weak scenegraph_draco
#endif

/* NULL if this build lacks it. */
static const sgf_draco_shim *shim(void) {
#ifdef SG_HAVE_DRACO
    return &scenegraph_draco;
#else
    return NULL;
#endif
}

/* A file that only offers Draco has plain data too. */
static bool needs_draco(const sgf_document *document, const sgf_value *primitive) {
    sgf_report ignored;
    sgf_value attributes = sgf_member(primitive, "attributes"), accessor;
    sgf_value position = sgf_member(&attributes, "POSITION");
    return sgf_extension(primitive, SGF_DRACO) &&
           sgf_follow(&position, &document->accessors, &accessor, &ignored) &&
           !sgf_member(&accessor, "bufferView").json;
}

bool sgf_check_draco(const sgf_document *document, const sgf_value *primitive) {
    return shim() || !needs_draco(document, primitive) ||
           SGF_FAIL(
               document->report, primitive,
               "is compressed with Draco, and this build has no Draco: install it (libdraco-dev) "
               "and build again, or write the file without it (gltf-transform copy does)");
}

/* Many primitives can name one stream, so the sum is limited. */
static bool charge(sgf_arrays *arrays, const sgf_value *place, sgf_draco_counts counts) {
    uint64_t allowed =
        SGF_FREE_DRACO_ELEMENTS + SGF_DRACO_ELEMENTS_PER_BYTE * arrays->buffers->file_bytes;
    uint64_t total = arrays->draco_elements +
                     (counts.triangles > counts.vertices ? counts.triangles : counts.vertices);
    if (allowed > SGF_MAX_DRACO_ELEMENTS)
        allowed = SGF_MAX_DRACO_ELEMENTS;
    if (total > allowed)
        return SGF_FAIL(arrays->buffers->document->report, place,
                        "brings Draco's triangles or vertices to %" PRIu64
                        ", past the limit of %" PRIu64 " for a file of this size",
                        total, allowed);
    arrays->draco_elements = total;
    return true;
}

static bool decode(sgf_draco *draco, sgf_arrays *arrays, const void *bytes, size_t size) {
    sgf_report *report = arrays->buffers->document->report;
    if (!shim()->peek(bytes, size, &draco->counts))
        return SGF_FAIL(report, &draco->extension, "is no mesh in version 2.2 of Draco's format");
    if (!charge(arrays, &draco->extension, draco->counts))
        return false;
    draco->mesh = shim()->decode(bytes, size, &draco->counts);
    return (draco->mesh && draco->counts.vertices > 0) ||
           SGF_FAIL(report, &draco->extension, "the compressed data is damaged");
}

bool sgf_open_draco(sgf_draco *draco, sgf_arrays *arrays, const sgf_value *primitive) {
    const sgf_document *document = arrays->buffers->document;
    *draco = (sgf_draco){.extensions = sgf_member(primitive, "extensions")};
    if (!needs_draco(document, primitive))
        return true;
    draco->extension = sgf_member(&draco->extensions, SGF_DRACO);
    draco->attributes = sgf_member(&draco->extension, "attributes");
    sgf_value reference = sgf_member(&draco->extension, "bufferView");
    sgf_value position = sgf_member(&draco->attributes, "POSITION");
    sgf_view view;
    if (!sgf_check_draco(document, primitive) || !sgf_require(&position, document->report) ||
        !sgf_find_view(arrays->buffers, &reference, &view) ||
        !sgf_spend(arrays, &reference, view.length))
        return false;
    sg_arena scratch = {.allocator = arrays->arena->allocator};
    size_t size = (size_t)view.length;
    unsigned char *spare = sgf_allocate(&scratch, size, 1, document->report);
    const void *bytes = spare ? sgf_read_view(arrays->buffers, &view, 0, size, spare) : NULL;
    bool done = bytes && decode(draco, arrays, bytes, size);
    sg_arena_clear(&scratch);
    return done;
}

void sgf_close_draco(sgf_draco *draco) {
    if (draco->mesh)
        shim()->release(draco->mesh);
    draco->mesh = NULL;
}

/* The stream's own count and type are used, since some exporters leave the accessor's as they were
 * before compression. For the same reason, primitives that share an accessor share nothing. */
const sgf_packed *sgf_read_draco_attribute(const sgf_draco *draco, sgf_arrays *arrays,
                                           const sgf_value *reference, sgf_array_kind kind) {
    const sgf_document *document = arrays->buffers->document;
    sgf_value id_value = sgf_member(&draco->attributes, reference->key), place;
    sgf_draco_layout layout;
    uint64_t id = 0;
    if (!sgf_follow(reference, &document->accessors, &place, document->report) ||
        !sgf_read_size(&id_value, UINT32_MAX, &id, document->report))
        return NULL;
    if (!shim()->find_attribute(draco->mesh, (uint32_t)id, &layout) ||
        layout.width != sgf_width_of(&place, kind)) {
        sgf_describe(document->report, &id_value,
                     "the compressed data has no such attribute of the right type");
        return NULL;
    }
    sg_arena scratch = {.allocator = arrays->arena->allocator};
    void *values = sgf_allocate(&scratch, draco->counts.vertices, layout.bytes, document->report);
    const sgf_packed *packed = NULL;
    sgf_accessor accessor;
    if (values && sgf_wrap_accessor(&place, values, draco->counts.vertices, layout.width,
                                    layout.component_type, &accessor, document->report)) {
        shim()->copy_attribute(draco->mesh, (uint32_t)id, values);
        packed = sgf_pack_accessor(arrays, &accessor, kind);
    }
    sg_arena_clear(&scratch);
    return packed;
}

const uint32_t *sgf_read_draco_indices(const sgf_draco *draco, sgf_arrays *arrays) {
    uint32_t *indices =
        sgf_buy(arrays, &draco->extension, (size_t)draco->counts.triangles * 3, sizeof *indices);
    if (indices)
        shim()->copy_indices(draco->mesh, indices);
    return indices;
}
