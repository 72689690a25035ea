#include "gltf/read/data/arrays.h"

#include <inttypes.h>
#include <math.h>

#include "gltf/format.h"

bool sgf_arrays_open(sgf_arrays *arrays, sgf_buffers *buffers, sg_arena *arena) {
    const sgf_document *document = buffers->document;
    *arrays = (sgf_arrays){.buffers = buffers, .arena = arena};
    arrays->by_accessor = sgf_allocate(arena, json_array_size(document->accessors.json),
                                       sizeof(sgf_packed *), document->report);
    return arrays->by_accessor != NULL;
}

bool sgf_spend(sgf_arrays *arrays, const sgf_value *place, uint64_t numbers) {
    uint64_t allowed =
        SGF_FREE_SHAPE_NUMBERS +
        SGF_SHAPE_NUMBERS_PER_BYTE * (arrays->buffers->stored_bytes + arrays->draco_elements);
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

static void store_floats(sgf_sink *sink, size_t first, size_t count, const double *numbers) {
    float *out = (float *)sink->items + first * sink->width;
    for (size_t i = 0; i < count * sink->width; i++)
        out[i] = (float)numbers[i];
}

static void store_colors(sgf_sink *sink, size_t first, size_t count, const double *numbers) {
    float *out = (float *)sink->items + first * 4;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < 4; j++)
            *out++ = j < sink->width ? (float)*numbers++ : 1;
}

/* Weights that are rounded to bytes add up to within this of 1. */
#define WEIGHT_ROUNDING 0.02

/* A drawn vertex stays inside its joints' boxes only if it is a true mean of them. */
bool sgf_balance_weights(const double given[4], float balanced[4]) {
    double sum = 0, negative = 0;
    for (size_t j = 0; j < 4; j++)
        *(given[j] > 0 ? &sum : &negative) += given[j];
    double scale = fabs(sum - 1) < 1e-7 || sum == 0 ? 1 : 1 / sum;
    for (size_t j = 0; j < 4; j++)
        balanced[j] = given[j] > 0 ? (float)(given[j] * scale) : 0;
    if (sum == 0)
        balanced[0] = 1;
    return fabs(sum - 1) - negative > WEIGHT_ROUNDING;
}

static void store_weights(sgf_sink *sink, size_t first, size_t count, const double *numbers) {
    float *out = (float *)sink->items + first * 4;
    for (size_t i = 0; i < count; i++)
        sink->unbalanced += sgf_balance_weights(numbers + i * 4, out + i * 4);
}

static void store_joints(sgf_sink *sink, size_t first, size_t count, const double *numbers) {
    uint16_t *out = (uint16_t *)sink->items + first * 4;
    for (size_t i = 0; i < count * 4; i++)
        out[i] = (uint16_t)numbers[i];
}

static void store_indices(sgf_sink *sink, size_t first, size_t count, const double *numbers) {
    uint32_t *out = (uint32_t *)sink->items + first;
    for (size_t i = 0; i < count; i++)
        out[i] = (uint32_t)numbers[i];
}

static const struct form {
    unsigned width, size;
    void (*store)(sgf_sink *sink, size_t first, size_t count, const double *numbers);
} forms[] = {[SGF_VECTORS] = {3, 4, store_floats},      [SGF_UVS] = {2, 4, store_floats},
             [SGF_COLORS] = {4, 4, store_colors},       [SGF_WEIGHTS] = {4, 4, store_weights},
             [SGF_QUATERNIONS] = {4, 4, store_floats},  [SGF_DIRECTIONS] = {3, 4, store_floats},
             [SGF_SOME_WEIGHTS] = {4, 4, store_floats}, [SGF_MATRICES] = {16, 4, store_floats},
             [SGF_JOINTS] = {4, 2, store_joints},       [SGF_INDICES] = {1, 4, store_indices}};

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

unsigned sgf_width_of(const sgf_value *place, sgf_array_kind kind) {
    sgf_value type = sgf_member(place, "type");
    return kind == SGF_COLORS && sgf_is_text(&type, "VEC3") ? 3 : forms[kind].width;
}

static bool note_repairs(const sgf_document *document, const sgf_value *place,
                         const sgf_sink *sink) {
    if (sink->not_finite > 0)
        return sgf_note(
            document, place, "has NaN or infinity in %zu of its numbers (they count as 0%s)",
            sink->not_finite,
            sink->unbalanced > 0 ? ", and a vertex with no weight follows its first joint" : "");
    return sink->unbalanced == 0 ||
           sgf_note(document, place,
                    "the weights of %zu of its vertices do not add up to 1 (they are "
                    "scaled, and a vertex with no weight follows its first joint)",
                    sink->unbalanced);
}

sgf_packed *sgf_pack_accessor(sgf_arrays *arrays, const sgf_accessor *accessor,
                              sgf_array_kind kind) {
    const sgf_document *document = arrays->buffers->document;
    const struct form *form = &forms[kind];
    if (kind >= SGF_JOINTS && !check_whole(accessor, form->size, document->report))
        return NULL;
    uint32_t count = (uint32_t)accessor->dense.count;
    void *items = sgf_buy(arrays, &accessor->place, count, (size_t)form->width * form->size);
    sgf_packed *packed =
        items ? sgf_allocate(arrays->arena, 1, sizeof *packed, document->report) : NULL;
    sgf_sink sink = {form->store, items, accessor->dense.width, .lenient = kind < SGF_VECTORS};
    if (!packed || !sgf_pour_accessor(arrays->buffers, accessor, &sink) ||
        !note_repairs(document, &accessor->place, &sink))
        return NULL;
    *packed = (sgf_packed){items, count, .kind = kind};
    packed->highest = find_highest(packed);
    return packed;
}

static const sgf_packed *decode(sgf_arrays *arrays, const sgf_value *place, sgf_array_kind kind) {
    sgf_accessor accessor;
    sgf_packed *packed =
        sgf_find_accessor(arrays->buffers, place, sgf_width_of(place, kind), &accessor)
            ? sgf_pack_accessor(arrays, &accessor, kind)
            : NULL;
    if (!packed)
        return NULL;
    packed->accessor = (uint32_t)place->index;
    packed->same_accessor = arrays->by_accessor[place->index];
    packed->older = arrays->newest;
    arrays->by_accessor[place->index] = arrays->newest = packed;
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
