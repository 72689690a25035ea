#include "gltf/read/clips.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "gltf/read/keys.h"

typedef struct node_use {
    uint32_t target;      /* from 1, or 0 if no channel has named it yet */
    const sgf_clip *clip; /* the last that did */
    unsigned parts;       /* in that clip */
} node_use;

typedef struct reader {
    sgf_document *document;
    sgf_clips *clips;
    sgf_keys keys;
    node_use *nodes;
} reader;

static unsigned part_of(const sgf_value *path) {
    if (sgf_is_text(path, "translation"))
        return SG_TRANSLATION;
    if (sgf_is_text(path, "rotation"))
        return SG_ROTATION;
    return sgf_is_text(path, "scale") ? SG_SCALE : 0;
}

/* A channel that is passed over still counts towards the duration, by the end that it declares. */
static double declared_end(const sgf_document *document, const sgf_value *sampler) {
    sgf_report ignored;
    sgf_value input = sgf_member(sampler, "input"), accessor;
    if (!sgf_follow(&input, &document->accessors, &accessor, &ignored))
        return 0;
    return json_number_value(json_array_get(sgf_member(&accessor, "max").json, 0));
}

static bool claim_target(reader *r, const sgf_value *place, const sgf_clip *clip, uint32_t node,
                         sgf_channel *channel) {
    node_use *use = &r->nodes[node];
    if (use->target == 0) {
        r->clips->targets[r->clips->target_count++] = node;
        use->target = r->clips->target_count;
    }
    if (use->clip != clip)
        *use = (node_use){use->target, clip, 0};
    if (use->parts & channel->part)
        return SGF_FAIL(r->document->report, place, "an earlier channel has the same target");
    use->parts |= channel->part;
    channel->target = use->target - 1;
    return true;
}

static bool read_channel(reader *r, const sgf_value *place, const sgf_value *samplers,
                         sgf_clip *clip) {
    sgf_report *report = r->document->report;
    sgf_value index = sgf_member(place, "sampler"), target = sgf_member(place, "target"), sampler;
    sgf_value node_index = sgf_member(&target, "node"), path = sgf_member(&target, "path");
    uint32_t node = SGF_NONE;
    if (!sgf_follow(&index, samplers, &sampler, report) || !sgf_require(&path, report) ||
        !sgf_read_index(&node_index, &r->document->nodes, &node, report))
        return false;
    unsigned part = part_of(&path);
    if (node == SGF_NONE || part == 0) {
        clip->duration = fmax(clip->duration, declared_end(r->document, &sampler));
        /* An extension can define a path of its own. */
        return node == SGF_NONE || sgf_is_text(&path, "weights") ||
               sgf_member(&target, "extensions").json || sgf_member(place, "extensions").json ||
               sgf_is_text(&path, "pointer") ||
               SGF_FAIL(report, &path, "must be translation, rotation, scale or weights");
    }
    sgf_channel *channel = &clip->channels[clip->channel_count++];
    channel->part = (unsigned char)part;
    if (!sgf_read_sampler(&r->keys, &sampler, channel))
        return false;
    clip->duration = fmax(clip->duration, channel->times[channel->key_count - 1]);
    return claim_target(r, &target, clip, node, channel);
}

static int by_target(const void *first, const void *second) {
    const sgf_channel *a = first, *b = second;
    return a->target != b->target ? (a->target < b->target ? -1 : 1) : a->part - b->part;
}

static bool read_clip(reader *r, const sgf_value *place, sgf_clip *clip) {
    sgf_report *report = r->document->report;
    sgf_value name = sgf_member(place, "name"), channels = sgf_member(place, "channels");
    sgf_value samplers = sgf_member(place, "samplers");
    const char *text = "";
    size_t count = 0;
    if (!sgf_require(place, report) || !sgf_read_object(place, report) ||
        !sgf_read_string(&name, &text, &clip->name_length, report) ||
        !sgf_read_array(&channels, &count, report))
        return false;
    char *kept = sgf_allocate(r->keys.arena, clip->name_length, 1, report);
    clip->channels = sgf_allocate(r->keys.arena, count, sizeof(sgf_channel), report);
    if (!kept || !clip->channels)
        return false;
    clip->name = memcpy(kept, text, clip->name_length);
    for (size_t i = 0; i < count; i++) {
        sgf_value channel = sgf_element(&channels, i);
        if (!read_channel(r, &channel, &samplers, clip))
            return false;
    }
    qsort(clip->channels, clip->channel_count, sizeof(sgf_channel), by_target);
    if (clip->channel_count > r->clips->most_channels)
        r->clips->most_channels = clip->channel_count;
    return true;
}

bool sgf_read_clips(sgf_clips *clips, sgf_buffers *buffers, sgf_arena *arena) {
    sgf_document *document = buffers->document;
    sgf_report *report = document->report;
    sgf_value animations = sgf_member(&document->root, "animations");
    size_t count = 0, node_count = json_array_size(document->nodes.json);
    if (!sgf_read_array(&animations, &count, report))
        return false;
    if (count == 0)
        return true;
    reader r = {.document = document, .clips = clips};
    r.nodes = sgf_allocate(&document->scratch, node_count, sizeof *r.nodes, report);
    clips->list = sgf_allocate(arena, count, sizeof *clips->list, report);
    clips->targets = sgf_allocate(arena, node_count, sizeof *clips->targets, report);
    if (!r.nodes || !clips->list || !clips->targets || !sgf_keys_open(&r.keys, buffers, arena))
        return false;
    for (; clips->count < count; clips->count++) {
        sgf_value place = sgf_element(&animations, clips->count);
        if (!read_clip(&r, &place, &clips->list[clips->count]))
            return false;
    }
    return true;
}
