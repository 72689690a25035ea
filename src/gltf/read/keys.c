#include "gltf/read/keys.h"

#include <inttypes.h>

#include "gltf/format.h"
#include "gltf/read/accessors.h"
#include "gltf/read/affine.h"
#include "maths/quat.h"

typedef enum use { TIMES, VECTORS, ROTATIONS, SPLINE_ROTATIONS, USE_COUNT } use;

typedef struct sgf_decoded {
    double *numbers[USE_COUNT];
    sgf_arc *arcs;
    uint32_t count;
    unsigned unequal_axes;
} sgf_decoded;

bool sgf_keys_open(sgf_keys *keys, sgf_buffers *buffers, sgf_arena *arena) {
    sgf_document *document = buffers->document;
    size_t count = json_array_size(document->accessors.json);
    *keys = (sgf_keys){.buffers = buffers, .arena = arena};
    keys->decoded = sgf_allocate(&document->scratch, count, sizeof(sgf_decoded), document->report);
    return keys->decoded != NULL;
}

static bool spend(sgf_keys *keys, const sgf_value *place, uint64_t numbers) {
    uint64_t allowed =
        SGF_FREE_KEY_NUMBERS + SGF_KEY_NUMBERS_PER_BYTE * keys->buffers->stored_bytes;
    if (allowed > SGF_MAX_KEY_NUMBERS)
        allowed = SGF_MAX_KEY_NUMBERS;
    keys->total_numbers += numbers;
    return keys->total_numbers <= allowed ||
           SGF_FAIL(keys->buffers->document->report, place,
                    "its count brings the clips to %" PRIu64 " numbers, past the limit of %" PRIu64
                    " for a file of this size",
                    keys->total_numbers, allowed);
}

static bool check_times(const sgf_value *place, const sgf_decoded *decoded, sgf_report *report) {
    const double *times = decoded->numbers[TIMES];
    for (uint32_t i = 1; i < decoded->count; i++)
        if (times[i] < times[i - 1])
            return SGF_FAIL(report, place, "times must increase, and element %" PRIu32 " does not",
                            i);
    return true;
}

static bool prepare_rotations(sgf_keys *keys, const sgf_value *place, sgf_decoded *decoded) {
    sgf_report *report = keys->buffers->document->report;
    decoded->arcs = sgf_allocate(keys->arena, decoded->count, sizeof(sgf_arc), report);
    if (!decoded->arcs)
        return false;
    sg_quat previous = SG_QUAT_IDENTITY;
    for (uint32_t i = 0; i < decoded->count; i++) {
        double *n = decoded->numbers[ROTATIONS] + (size_t)i * 4;
        sg_quat key = {n[0], n[1], n[2], n[3]};
        if (sg_quat_is_zero(key))
            return SGF_FAIL(report, place, "element %" PRIu32 " is a rotation of all zeros", i);
        key = sg_quat_rescaled(key);
        n[0] = key.x, n[1] = key.y, n[2] = key.z, n[3] = key.w;
        if (i > 0)
            decoded->arcs[i - 1] = sgf_measure_arc(previous, key);
        previous = key;
    }
    return true;
}

static void measure_stretch(sgf_decoded *decoded) {
    const double *n = decoded->numbers[VECTORS];
    for (uint32_t i = 0; i < decoded->count; i++, n += 3)
        decoded->unequal_axes |= sgf_unequal_axes((sg_vec3){n[0], n[1], n[2]});
}

static bool decode(sgf_keys *keys, const sgf_value *place, use as, sgf_decoded *decoded) {
    static const unsigned widths[USE_COUNT] = {1, 3, 4, 4};
    sgf_report *report = keys->buffers->document->report;
    sgf_accessor accessor;
    if (!sgf_find_accessor(keys->buffers, place, widths[as], &accessor) ||
        !spend(keys, place, accessor.dense.count * widths[as]))
        return false;
    decoded->count = (uint32_t)accessor.dense.count;
    decoded->numbers[as] =
        sgf_allocate(keys->arena, decoded->count, widths[as] * sizeof(double), report);
    if (!decoded->numbers[as] || !sgf_read_accessor(keys->buffers, &accessor, decoded->numbers[as]))
        return false;
    if (as == TIMES)
        return check_times(place, decoded, report);
    if (as == VECTORS)
        measure_stretch(decoded);
    return as != ROTATIONS || prepare_rotations(keys, place, decoded);
}

static const sgf_decoded *find(sgf_keys *keys, const sgf_value *reference, use as) {
    const sgf_document *document = keys->buffers->document;
    sgf_value place;
    if (!sgf_follow(reference, &document->accessors, &place, document->report))
        return NULL;
    sgf_decoded *decoded = &keys->decoded[place.index];
    return decoded->numbers[as] || decode(keys, &place, as, decoded) ? decoded : NULL;
}

static bool read_interpolation(const sgf_value *sampler, sgf_channel *channel, sgf_report *report) {
    sgf_value name = sgf_member(sampler, "interpolation");
    if (!name.json || sgf_is_text(&name, "LINEAR"))
        channel->interpolation = SGF_LINEAR;
    else if (sgf_is_text(&name, "STEP"))
        channel->interpolation = SGF_STEP;
    else if (sgf_is_text(&name, "CUBICSPLINE"))
        channel->interpolation = SGF_CUBIC_SPLINE;
    else
        return SGF_FAIL(report, &name, "must be STEP, LINEAR or CUBICSPLINE");
    return true;
}

bool sgf_read_sampler(sgf_keys *keys, const sgf_value *sampler, sgf_channel *channel) {
    sgf_report *report = keys->buffers->document->report;
    sgf_value input = sgf_member(sampler, "input"), output = sgf_member(sampler, "output");
    if (!read_interpolation(sampler, channel, report))
        return false;
    bool spline = channel->interpolation == SGF_CUBIC_SPLINE;
    use as = channel->part != SG_ROTATION ? VECTORS : spline ? SPLINE_ROTATIONS : ROTATIONS;
    const sgf_decoded *times = find(keys, &input, TIMES);
    const sgf_decoded *values = times ? find(keys, &output, as) : NULL;
    if (!values)
        return false;
    uint32_t needed = times->count * (spline ? 3 : 1);
    if (values->count != needed)
        return SGF_FAIL(report, &output, "has %" PRIu32 " elements, and the input needs %" PRIu32,
                        values->count, needed);
    channel->times = times->numbers[TIMES];
    channel->key_count = times->count;
    channel->values = values->numbers[as];
    channel->arcs = values->arcs;
    channel->unequal_axes = (unsigned char)values->unequal_axes;
    return true;
}
