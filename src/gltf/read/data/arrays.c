#include "gltf/read/data/arrays.h"

#include <inttypes.h>
#include <math.h>

#include "gltf/format.h"
#include "gltf/read/data/accessors.h"

bool sgf_arrays_open(sgf_arrays *arrays, sgf_buffers *buffers, sg_arena *arena) {
    const sgf_document *document = buffers->document;
    *arrays = (sgf_arrays){.buffers = buffers, .arena = arena};
    arrays->by_accessor = sgf_allocate(arena, json_array_size(document->accessors.json),
                                       sizeof(sgf_packed *), document->report);
    return arrays->by_accessor != NULL;
}

bool sgf_spend(sgf_arrays *arrays, const sgf_value *place, uint64_t numbers) {
    uint64_t allowed =
        SGF_FREE_SHAPE_NUMBERS + SGF_SHAPE_NUMBERS_PER_BYTE * arrays->buffers->stored_bytes;
    if (allowed > SGF_MAX_SHAPE_NUMBERS)
        allowed = SGF_MAX_SHAPE_NUMBERS;
    if (arrays->spent + numbers > allowed)
        return SGF_FAIL(arrays->buffers->document->report, place,
                        "its count brings the geometry to %" PRIu64
                        " numbers, past the limit of %" PRIu64 " for a file of this size",
                        arrays->spent + numbers, allowed);
    arrays->spent += numbers;
    return true;
}

void *sgf_buy(sgf_arrays *arrays, const sgf_value *place, size_t count, size_t size) {
    return sgf_spend(arrays, place, (uint64_t)count * size / sizeof(float))
               ? sgf_allocate(arrays->arena, count, size, arrays->buffers->document->report)
               : NULL;
}

static void store_floats(const sgf_sink *sink, size_t first, size_t count, const double *numbers) {
    float *out = (float *)sink->items + first * sink->width;
    for (size_t i = 0; i < count * sink->width; i++)
        out[i] = (float)numbers[i];
}

static void store_colors(const sgf_sink *sink, size_t first, size_t count, const double *numbers) {
    float *out = (float *)sink->items + first * 4;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < 4; j++)
            *out++ = j < sink->width ? (float)*numbers++ : 1;
}

/* A drawn vertex stays inside its joints' boxes only if it is a true mean of them. */
static void store_weights(const sgf_sink *sink, size_t first, size_t count, const double *numbers) {
    float *out = (float *)sink->items + first * 4;
    for (size_t i = 0; i < count; i++, numbers += 4, out += 4) {
        double sum = 0;
        for (size_t j = 0; j < 4; j++)
            sum += numbers[j] > 0 ? numbers[j] : 0;
        double scale = fabs(sum - 1) < 1e-7 || sum == 0 ? 1 : 1 / sum;
        for (size_t j = 0; j < 4; j++)
            out[j] = numbers[j] > 0 ? (float)(numbers[j] * scale) : 0;
        if (sum == 0)
            out[0] = 1;
    }
}

static void store_joints(const sgf_sink *sink, size_t first, size_t count, const double *numbers) {
    uint16_t *out = (uint16_t *)sink->items + first * 4;
    for (size_t i = 0; i < count * 4; i++)
        out[i] = (uint16_t)numbers[i];
}

static void store_indices(const sgf_sink *sink, size_t first, size_t count, const double *numbers) {
    uint32_t *out = (uint32_t *)sink->items + first;
    for (size_t i = 0; i < count; i++)
        out[i] = (uint32_t)numbers[i];
}

static const struct form {
    unsigned width, size;
    void (*store)(const sgf_sink *sink, size_t first, size_t count, const double *numbers);
} forms[] = {[SGF_VECTORS] = {3, 4, store_floats}, [SGF_UVS] = {2, 4, store_floats},
             [SGF_COLORS] = {4, 4, store_colors},  [SGF_WEIGHTS] = {4, 4, store_weights},
             [SGF_TURNS] = {4, 4, store_floats},   [SGF_MATRICES] = {16, 4, store_floats},
             [SGF_JOINTS] = {4, 2, store_joints},  [SGF_INDICES] = {1, 4, store_indices}};

static bool check_whole(const sgf_accessor *accessor, unsigned size, sgf_report *report) {
    const sgf_component *component = accessor->dense.component;
    return (!component->is_signed && component->size <= size && !accessor->dense.normalized) ||
           SGF_FAIL(report, &accessor->place,
                    "must be unsigned integers of at most %u bits, and not normalized", size * 8);
}

static uint32_t find_highest(const sgf_packed *packed) {
    uint32_t highest = 0;
    const uint16_t *joints = packed->items;
    const uint32_t *indices = packed->items;
    for (size_t i = 0; packed->kind == SGF_JOINTS && i < (size_t)packed->count * 4; i++)
        highest = joints[i] > highest ? joints[i] : highest;
    for (size_t i = 0; packed->kind == SGF_INDICES && i < packed->count; i++)
        highest = indices[i] > highest ? indices[i] : highest;
    return highest;
}

static const sgf_packed *decode(sgf_arrays *arrays, const sgf_value *place, sgf_array_kind kind) {
    sgf_report *report = arrays->buffers->document->report;
    const struct form *form = &forms[kind];
    sgf_value type = sgf_member(place, "type");
    unsigned width = kind == SGF_COLORS && sgf_is_text(&type, "VEC3") ? 3 : form->width;
    sgf_accessor accessor;
    if (!sgf_find_accessor(arrays->buffers, place, width, &accessor) ||
        (kind >= SGF_JOINTS && !check_whole(&accessor, form->size, report)))
        return NULL;
    uint32_t count = (uint32_t)accessor.dense.count, index = (uint32_t)place->index;
    void *items = sgf_buy(arrays, place, count, (size_t)form->width * form->size);
    sgf_packed *packed = items ? sgf_allocate(arrays->arena, 1, sizeof *packed, report) : NULL;
    if (!packed ||
        !sgf_pour_accessor(arrays->buffers, &accessor, &(sgf_sink){form->store, items, width}))
        return NULL;
    *packed =
        (sgf_packed){items, count, 0, kind, index, arrays->by_accessor[index], arrays->newest};
    packed->highest = find_highest(packed);
    arrays->by_accessor[index] = arrays->newest = packed;
    return packed;
}

const sgf_packed *sgf_read_packed(sgf_arrays *arrays, const sgf_value *reference,
                                  sgf_array_kind kind) {
    const sgf_document *document = arrays->buffers->document;
    sgf_value place;
    if (!sgf_follow(reference, &document->accessors, &place, document->report))
        return NULL;
    const sgf_packed *packed = arrays->by_accessor[place.index];
    while (packed && packed->kind != kind)
        packed = packed->same_accessor;
    return packed ? packed : decode(arrays, &place, kind);
}

void sgf_rewind_arrays(sgf_arrays *arrays, sgf_arrays_mark mark) {
    for (; arrays->newest != mark.newest; arrays->newest = arrays->newest->older)
        arrays->by_accessor[arrays->newest->accessor] = arrays->newest->same_accessor;
    sg_arena_rewind(arrays->arena, mark.bytes);
}
