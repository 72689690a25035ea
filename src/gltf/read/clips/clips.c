/* A fault in a channel for a node's translation, rotation or scale refuses the file. Channels for
 * morph weights, and those of KHR_animation_pointer, are optional: one that cannot be used is
 * passed over, as is one for anything else. */
#include "gltf/read/clips/clips.h"

#include <math.h>
#include <string.h>

#include "gltf/read/clips/keys.h"

/* What a channel of one morph weight counts as, in numbers of the allowance. */
enum { MORPH_CHANNEL_COST = 16 };

/* What a channel moves. */
typedef struct aim {
    uint32_t node, mesh; /* one of them */
    uint32_t morph;      /* SG_NO_INDEX for all */
    unsigned part;
} aim;

typedef struct claim {
    const sg_clip *clip; /* the last that moved the target */
    unsigned parts;      /* in that clip */
} claim;

typedef struct reader {
    sg_asset *asset;
    sgf_document *document;
    sgf_keys keys;
    uint32_t *first_user, *next_user; /* of a mesh: its nodes, from 1 */
    sg_allocator allocator;           /* of the two growing arrays */
    claim *claims;                    /* by target */
    sg_channel *channels;             /* of the clip being read */
    uint32_t claim_capacity, channel_capacity;
    sg_timeline *timelines;
} reader;

static unsigned part_named(const char *name, size_t length) {
    static const char *const names[] = {"translation", "rotation", "scale", "weights"};
    for (unsigned bit = 0; bit < sizeof names / sizeof *names; bit++)
        if (strlen(names[bit]) == length && memcmp(names[bit], name, length) == 0)
            return 1U << bit;
    return 0;
}

/* Reads `prefix` and a number below `limit`, and moves past them. */
static bool skip_index(const char **text, const char *prefix, size_t limit, uint32_t *index) {
    if (strncmp(*text, prefix, strlen(prefix)) != 0)
        return false;
    const char *first = *text + strlen(prefix), *end = first;
    uint64_t number = 0;
    for (; *end >= '0' && *end <= '9' && number < limit; end++)
        number = number * 10 + (uint64_t)(*end - '0');
    if (end == first || number >= limit)
        return false;
    *index = (uint32_t)number;
    *text = end;
    return true;
}

/* /nodes/N/<part>, /nodes/N/weights/M, and the weights of /meshes/N. */
static bool read_pointer(const reader *r, const sgf_value *target, aim *found) {
    json_t *pointer = json_object_get(sgf_extension(target, "KHR_animation_pointer"), "pointer");
    const char *text = json_string_value(pointer);
    if (!text || strlen(text) != json_string_length(pointer) ||
        !(skip_index(&text, "/nodes/", r->asset->node_count, &found->node) ||
          skip_index(&text, "/meshes/", json_array_size(r->document->meshes.json), &found->mesh)))
        return false;
    if (skip_index(&text, "/weights/", INT32_MAX, &found->morph))
        found->part = *text ? 0 : SG_MORPH;
    else
        found->part = *text == '/' ? part_named(text + 1, strlen(text + 1)) : 0;
    return found->part == SG_MORPH || (found->part && found->node != SG_NO_INDEX);
}

/* A channel that is passed over still counts towards the duration, by the end that it declares. */
static double declared_end(const sgf_document *document, const sgf_value *sampler) {
    sgf_report ignored;
    sgf_value input = sgf_member(sampler, "input"), accessor;
    if (!sgf_follow(&input, &document->accessors, &accessor, &ignored))
        return 0;
    return json_number_value(json_array_get(sgf_member(&accessor, "max").json, 0));
}

static bool make_room(reader *r, const sg_clip *clip) {
    uint32_t had = r->claim_capacity, targets = r->asset->clips.target_capacity;
    if (had < targets) {
        if (!SG_RESIZE(&r->allocator, r->claims, targets))
            return false;
        memset(r->claims + had, 0, (targets - had) * sizeof *r->claims);
        r->claim_capacity = targets;
    }
    if (clip->channel_count < r->channel_capacity)
        return true;
    r->channel_capacity = sg_grown(clip->channel_count + 1);
    return SG_RESIZE(&r->allocator, r->channels, r->channel_capacity);
}

static bool add_channel(reader *r, const sgf_value *place, sg_clip *clip, sg_target target,
                        sg_channel channel) {
    if (!sg_claim_target(r->asset, target, &channel.target) || !make_room(r, clip))
        return sgf_check(r->document->report, NULL, SG_ERROR_MEMORY);
    claim *held = &r->claims[channel.target];
    if (held->clip != clip)
        *held = (claim){clip, 0};
    if (held->parts & channel.part)
        return r->keys.optional ||
               SGF_FAIL(r->document->report, place, "an earlier channel has the same target");
    held->parts |= channel.part;
    r->channels[clip->channel_count++] = channel;
    const sg_timeline *line = &r->timelines[channel.timeline];
    clip->duration = fmax(clip->duration, line->times[line->count - 1]);
    return true;
}

static bool read_for_node(reader *r, const sgf_value *place, const sgf_value *sampler,
                          sg_clip *clip, aim at) {
    sg_channel channel = {.part = (unsigned char)at.part, .stride = at.part == SG_ROTATION ? 4 : 3};
    if (at.part != SG_MORPH)
        return sgf_read_sampler(&r->keys, sampler, clip, r->timelines, &channel) &&
               add_channel(r, place, clip, (sg_target){at.node, SG_NO_INDEX}, channel);
    uint32_t count = sg_morph_count(&r->asset->nodes[at.node]);
    uint32_t first = at.morph == SG_NO_INDEX ? 0 : at.morph;
    if (first >= count)
        return SGF_FAIL(r->document->report, place, "has no such morph target");
    channel.stride = at.morph == SG_NO_INDEX ? count : 1;
    /* A node's first such channel makes a target of each of its weights. */
    uint64_t made = r->asset->clips.targets_of[at.node][1] ? channel.stride : count;
    if (!sgf_spend_keys(&r->keys, place, made * MORPH_CHANNEL_COST) ||
        !sgf_read_sampler(&r->keys, sampler, clip, r->timelines, &channel))
        return false;
    for (uint32_t i = 0; i < channel.stride; i++, channel.values++)
        if (!add_channel(r, place, clip, (sg_target){at.node, first + i}, channel))
            return false;
    return true;
}

static bool read_optional(reader *r, const sgf_value *place, const sgf_value *sampler,
                          sg_clip *clip, aim at) {
    sgf_report *report = r->document->report, kept = *report;
    bool done = at.mesh != SG_NO_INDEX || read_for_node(r, place, sampler, clip, at);
    for (uint32_t user = at.mesh == SG_NO_INDEX ? 0 : r->first_user[at.mesh]; user && done;
         user = r->next_user[user - 1]) {
        at.node = user - 1;
        done = read_for_node(r, place, sampler, clip, at);
    }
    if (!done && report->status == SG_ERROR_MEMORY)
        return false;
    *report = kept;
    return true;
}

/* Reads the channel if it is optional or not as `keys.optional` is. */
static bool read_channel(reader *r, const sgf_value *place, const sgf_value *samplers,
                         sg_clip *clip) {
    sgf_report *report = r->document->report;
    sgf_value index = sgf_member(place, "sampler"), target = sgf_member(place, "target"), sampler;
    sgf_value node = sgf_member(&target, "node"), path = sgf_member(&target, "path");
    aim at = {SG_NO_INDEX, SG_NO_INDEX, SG_NO_INDEX, 0};
    if (!sgf_follow(&index, samplers, &sampler, report) || !sgf_require(&path, report) ||
        !sgf_read_index(&node, &r->document->nodes, &at.node, report))
        return false;
    if (at.node != SG_NO_INDEX && json_is_string(path.json))
        at.part = part_named(json_string_value(path.json), json_string_length(path.json));
    if (at.part & SG_ALL_PARTS)
        return r->keys.optional || read_for_node(r, &target, &sampler, clip, at);
    clip->duration = fmax(clip->duration, declared_end(r->document, &sampler));
    bool points = sgf_is_text(&path, "pointer");
    if (r->keys.optional && (at.part || (points && read_pointer(r, &target, &at))))
        return read_optional(r, &target, &sampler, clip, at);
    /* An extension can define a path of its own. */
    return at.node == SG_NO_INDEX || at.part || points || sgf_member(&target, "extensions").json ||
           sgf_member(place, "extensions").json ||
           SGF_FAIL(report, &path, "must be translation, rotation, scale or weights");
}

static bool read_channels(reader *r, const sgf_value *channels, const sgf_value *samplers,
                          sg_clip *clip, bool optional) {
    r->keys.optional = optional;
    for (size_t i = 0; i < json_array_size(channels->json); i++) {
        sgf_value channel = sgf_element(channels, i);
        if (!read_channel(r, &channel, samplers, clip))
            return false;
    }
    return true;
}

static bool read_clip(reader *r, const sgf_value *place, sg_clip *clip) {
    sgf_report *report = r->document->report;
    sg_arena *arena = &r->asset->arena;
    sgf_value name = sgf_member(place, "name"), channels = sgf_member(place, "channels");
    sgf_value samplers = sgf_member(place, "samplers");
    const char *text = "";
    size_t count = 0;
    if (!sgf_require(place, report) || !sgf_read_object(place, report) ||
        !sgf_read_string(&name, &text, &clip->name_length, report) ||
        !sgf_read_array(&channels, &count, report))
        return false;
    char *kept = sgf_allocate(arena, clip->name_length + 1, 1, report);
    clip->timelines = r->timelines = sgf_allocate(arena, count, sizeof(sg_timeline), report);
    if (!kept || !r->timelines)
        return false;
    clip->name = memcpy(kept, text, clip->name_length);
    if (!read_channels(r, &channels, &samplers, clip, false) ||
        !read_channels(r, &channels, &samplers, clip, true))
        return false;
    clip->channels = sgf_allocate(arena, clip->channel_count, sizeof(sg_channel), report);
    if (clip->channels && clip->channel_count > 0)
        memcpy(clip->channels, r->channels, clip->channel_count * sizeof(sg_channel));
    return clip->channels &&
           sgf_check(report, NULL, sg_finish_clip(r->asset, clip) ? SG_OK : SG_ERROR_MEMORY);
}

/* A mesh's weights are those of each node that shows it and has none of its own. */
static bool list_users(reader *r) {
    sgf_document *document = r->document;
    r->first_user = sgf_allocate(&document->scratch, json_array_size(document->meshes.json),
                                 sizeof(uint32_t), document->report);
    r->next_user =
        sgf_allocate(&document->scratch, r->asset->node_count, sizeof(uint32_t), document->report);
    if (!r->first_user || !r->next_user)
        return false;
    for (uint32_t node = r->asset->node_count; node-- > 0;) {
        uint32_t mesh = r->asset->nodes[node].mesh;
        if (mesh != SG_NO_INDEX &&
            !json_object_get(json_array_get(document->nodes.json, node), "weights")) {
            r->next_user[node] = r->first_user[mesh];
            r->first_user[mesh] = node + 1;
        }
    }
    return true;
}

bool sgf_read_clips(sg_asset *asset, sgf_buffers *buffers) {
    sgf_document *document = buffers->document;
    sgf_value animations = sgf_member(&document->root, "animations");
    size_t count = 0;
    if (!sgf_read_array(&animations, &count, document->report))
        return false;
    if (count == 0)
        return true;
    reader r = {.asset = asset, .document = document, .allocator = asset->arena.allocator};
    sg_status reserved = sg_reserve_clips(asset, (uint32_t)count) ? SG_OK : SG_ERROR_MEMORY;
    bool done = sgf_check(document->report, NULL, reserved) && list_users(&r) &&
                sgf_keys_open(&r.keys, buffers, &asset->arena);
    for (sg_clips *clips = &asset->clips; done && clips->count < count; clips->count++) {
        sgf_value place = sgf_element(&animations, clips->count);
        clips->list[clips->count].index = clips->count;
        done = read_clip(&r, &place, &clips->list[clips->count]);
    }
    SG_RESIZE(&r.allocator, r.claims, 0);
    SG_RESIZE(&r.allocator, r.channels, 0);
    return done;
}
