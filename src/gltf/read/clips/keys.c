#include "gltf/read/clips/keys.h"

#include <inttypes.h>

#include "asset/shear.h"
#include "gltf/format.h"
#include "gltf/read/data/accessors.h"
#include "maths/quat.h"

typedef enum use { TIMES, VECTORS, ROTATIONS, SPLINE_ROTATIONS, WEIGHTS, FLAGS, USE_COUNT } use;

typedef struct sgf_decoded {
    double *numbers[USE_COUNT];
    sg_key_arc *arcs;
    sg_timeline line;
    /* The last clip to use these times (its index plus 1), and as which timeline: without steps,
     * and with. */
    uint32_t clip[2];
    uint32_t timeline[2];
    uint32_t count;
    unsigned unequal_axes;
    bool sharp;
    unsigned refused; /* a bit for each use that has failed, so that it is tried only once */
} sgf_decoded;

bool sgf_keys_open(sgf_keys *keys, sgf_buffers *buffers, sg_arena *arena) {
    sgf_document *document = buffers->document;
    size_t count = json_array_size(document->accessors.json);
    *keys = (sgf_keys){.buffers = buffers, .arena = arena};
    keys->decoded = sgf_allocate(&document->scratch, count, sizeof(sgf_decoded), document->report);
    return keys->decoded != NULL;
}

bool sgf_spend_keys(sgf_keys *keys, const sgf_value *place, uint64_t numbers) {
    uint64_t allowed =
        SGF_FREE_KEY_NUMBERS + SGF_KEY_NUMBERS_PER_BYTE * keys->buffers->stored_bytes;
    if (allowed > SGF_MAX_KEY_NUMBERS)
        allowed = SGF_MAX_KEY_NUMBERS;
    uint64_t *total = &keys->total_numbers[keys->optional];
    *total += numbers;
    return *total <= allowed ||
           SGF_FAIL(keys->buffers->document->report, place,
                    "its count brings the clips to %" PRIu64 " numbers, past the limit of %" PRIu64
                    " for a file of this size",
                    *total, allowed);
}

static bool prepare_times(sgf_keys *keys, const sgf_value *place, sgf_decoded *decoded) {
    sgf_report *report = keys->buffers->document->report;
    const double *times = decoded->numbers[TIMES];
    for (uint32_t i = 1; i < decoded->count; i++)
        if (times[i] < times[i - 1])
            return SGF_FAIL(report, place, "times must increase, and element %" PRIu32 " does not",
                            i);
    uint32_t *before = sgf_allocate(keys->arena, decoded->count + 1, sizeof *before, report);
    decoded->line = (sg_timeline){.times = times, .count = decoded->count};
    if (before)
        sg_index_timeline(&decoded->line, before);
    return before != NULL;
}

static bool prepare_rotations(sgf_keys *keys, const sgf_value *place, sgf_decoded *decoded) {
    sgf_report *report = keys->buffers->document->report;
    decoded->arcs = sgf_allocate(keys->arena, decoded->count, sizeof(sg_key_arc), report);
    if (!decoded->arcs)
        return false;
    for (uint32_t i = 0; i < decoded->count; i++) {
        const double *n = decoded->numbers[ROTATIONS] + (size_t)i * 4;
        sg_quat key = {n[0], n[1], n[2], n[3]};
        if (sg_quat_is_zero(key))
            return SGF_FAIL(report, place, "element %" PRIu32 " is a rotation of all zeros", i);
        sg_key_arc *arc = &decoded->arcs[i];
        arc->start = sg_quat_rescaled(key);
        if (i > 0) {
            arc[-1] = sg_measure_key_arc(arc[-1].start, arc->start);
            decoded->sharp |= arc[-1].squared_angle > SG_GENTLE_ARC;
        }
    }
    return true;
}

static void measure_stretch(sgf_decoded *decoded) {
    const double *n = decoded->numbers[VECTORS];
    for (uint32_t i = 0; i < decoded->count; i++, n += 3)
        decoded->unequal_axes |= sg_unequal_axes((sg_vec3){n[0], n[1], n[2]});
}

static bool decode(sgf_keys *keys, const sgf_value *place, use as, sgf_decoded *decoded) {
    static const unsigned widths[USE_COUNT] = {1, 3, 4, 4, 1, 1};
    sgf_report *report = keys->buffers->document->report;
    sgf_accessor accessor;
    if (!sgf_find_accessor(keys->buffers, place, widths[as], &accessor) ||
        !sgf_spend_keys(keys, place, accessor.dense.count * widths[as]))
        return false;
    decoded->count = (uint32_t)accessor.dense.count;
    /* Sampling reads an element after the last, which spares it a test. */
    sg_arena *arena = as == ROTATIONS ? &keys->buffers->document->scratch : keys->arena;
    decoded->numbers[as] =
        sgf_allocate(arena, decoded->count + 1, widths[as] * sizeof(double), report);
    if (!decoded->numbers[as] || !sgf_read_accessor(keys->buffers, &accessor, decoded->numbers[as]))
        return false;
    if (as == TIMES)
        return prepare_times(keys, place, decoded);
    for (uint32_t i = 0; as == FLAGS && i < decoded->count; i++)
        decoded->numbers[as][i] = decoded->numbers[as][i] != 0;
    if (as == VECTORS)
        measure_stretch(decoded);
    return as != ROTATIONS || prepare_rotations(keys, place, decoded);
}

static sgf_decoded *find(sgf_keys *keys, const sgf_value *reference, use as) {
    const sgf_document *document = keys->buffers->document;
    sgf_value place;
    if (!sgf_follow(reference, &document->accessors, &place, document->report))
        return NULL;
    sgf_decoded *decoded = &keys->decoded[place.index];
    if (decoded->refused >> as & 1) {
        sgf_describe(document->report, &place, "cannot be used as keys");
        return NULL;
    }
    if (decoded->numbers[as] || decode(keys, &place, as, decoded))
        return decoded;
    decoded->numbers[as] = NULL;
    decoded->refused |= 1U << as;
    return NULL;
}

static uint32_t share_timeline(sgf_decoded *times, bool steps, sg_clip *clip,
                               sg_timeline *timelines) {
    if (times->clip[steps] != clip->index + 1) {
        times->clip[steps] = clip->index + 1;
        times->timeline[steps] = clip->timeline_count;
        timelines[clip->timeline_count] = times->line;
        timelines[clip->timeline_count++].steps = steps;
    }
    return times->timeline[steps];
}

static use use_of(const sg_channel *channel, sgf_key_type type) {
    if (channel->part == SG_ROTATION)
        return channel->spline ? SPLINE_ROTATIONS : ROTATIONS;
    return type == SGF_KEY_NUMBERS ? WEIGHTS : type == SGF_KEY_FLAGS ? FLAGS : VECTORS;
}

bool sgf_read_sampler(sgf_keys *keys, const sgf_value *sampler, sgf_key_type type, sg_clip *clip,
                      sg_timeline *timelines, sg_channel *channel) {
    sgf_report *report = keys->buffers->document->report;
    sgf_value input = sgf_member(sampler, "input"), output = sgf_member(sampler, "output");
    sgf_value curve = sgf_member(sampler, "interpolation");
    bool steps = sgf_is_text(&curve, "STEP");
    channel->spline = sgf_is_text(&curve, "CUBICSPLINE");
    if (curve.json && !steps && !channel->spline && !sgf_is_text(&curve, "LINEAR"))
        return SGF_FAIL(report, &curve, "must be STEP, LINEAR or CUBICSPLINE");
    use as = use_of(channel, type);
    /* A flag has nothing in between. */
    steps |= as == FLAGS && !channel->spline;
    sgf_decoded *times = find(keys, &input, TIMES);
    const sgf_decoded *values = times ? find(keys, &output, as) : NULL;
    if (!values)
        return false;
    uint64_t needed =
        (uint64_t)times->count * (channel->spline ? 3 : 1) * (as == WEIGHTS ? channel->stride : 1);
    if (values->count != needed)
        return SGF_FAIL(report, &output, "has %" PRIu32 " elements, and the input needs %" PRIu64,
                        values->count, needed);
    channel->timeline = share_timeline(times, steps, clip, timelines);
    channel->values = as == ROTATIONS ? NULL : values->numbers[as];
    channel->arcs = as == ROTATIONS ? values->arcs : NULL;
    channel->sharp = as == ROTATIONS && values->sharp;
    channel->unequal_axes = (unsigned char)values->unequal_axes;
    return true;
}
