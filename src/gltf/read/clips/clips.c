/* A fault in a channel for a node's translation, rotation or scale costs the whole clip. The other
 * channels are optional: a fault in one costs only that channel. */
#include "gltf/read/clips/clips.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "gltf/read/clips/aims.h"

/* What a channel of one number is charged to the budget, for its own memory. */
enum { NUMBER_CHANNEL_COST = 16 };

/* The last clip to move a target, so that a second channel for the same part is noticed. */
typedef struct claim {
    uint32_t clip;       /* its index plus 1 */
    uint32_t channel[3]; /* that moves each part in that clip, plus 1; or 0 */
} claim;

/* The nodes that use each mesh, camera or light, as linked lists of node indices plus 1. */
typedef struct users {
    uint32_t *first, *next;
} users;

typedef struct reader {
    sg_asset *asset;
    sgf_document *document;
    sgf_keys keys;
    users users[SGF_OF_NODE];
    sg_allocator allocator; /* of the two growing arrays */
    claim *claims;          /* by target */
    sg_channel *channels;   /* of the clip being read */
    uint32_t claim_capacity, channel_capacity;
    sg_timeline *timelines;
} reader;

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

static bool are_same_keys(const sg_channel *a, const sg_channel *b) {
    return a->values == b->values && a->arcs == b->arcs && a->timeline == b->timeline &&
           a->spline == b->spline;
}

static bool add_channel(reader *r, const sgf_value *place, sg_clip *clip, sg_target target,
                        sg_channel channel) {
    if (!sg_claim_target(r->asset, target, &channel.target) || !make_room(r, clip))
        return sgf_check(r->document->report, NULL, SG_ERROR_MEMORY);
    claim *held = &r->claims[channel.target];
    if (held->clip != clip->index + 1)
        *held = (claim){.clip = clip->index + 1};
    uint32_t *earlier = &held->channel[channel.part == SG_ROTATION ? 1
                                       : channel.part == SG_SCALE  ? 2
                                                                   : 0];
    if (*earlier && (r->keys.optional || are_same_keys(&channel, &r->channels[*earlier - 1])))
        return sgf_note(r->document, place,
                        "an earlier channel has the same target (this one is left out)");
    if (*earlier)
        return SGF_FAIL(r->document->report, place, "an earlier channel has the same target");
    r->channels[clip->channel_count++] = channel;
    *earlier = clip->channel_count;
    const sg_timeline *line = &r->timelines[channel.timeline];
    clip->duration = fmax(clip->duration, line->times[line->count - 1]);
    return true;
}

/* Morph weights and colours become a channel for each of their numbers. */
static bool read_numbers(reader *r, const sgf_value *place, const sgf_value *sampler, sg_clip *clip,
                         sg_target target) {
    const sg_asset_node *node = &r->asset->nodes[target.node];
    sg_channel channel = {.part = SG_MORPH, .stride = 1};
    sgf_key_type type = target.morph == SG_PROPERTY_VISIBLE ? SGF_KEY_FLAGS : SGF_KEY_NUMBERS;
    if (target.morph == SG_NO_INDEX) {
        target.morph = 0;
        channel.stride = sg_morph_count(node);
    } else if (target.morph == SG_PROPERTY_RED) {
        type = SGF_KEY_VECTORS;
        channel.stride = 3;
    }
    if (!sg_can_target(r->asset, target))
        return !node->in_scene ||
               sgf_note(r->document, place,
                        "its node has no such morph target (the channel is left out)");
    /* A node's first channel of morph weights makes a target of each of them. */
    bool makes_all = sg_group_of(target) == SG_GROUP_MORPHS &&
                     !r->asset->clips.targets_of[target.node][SG_GROUP_MORPHS];
    uint64_t made = makes_all ? sg_morph_count(node) : channel.stride;
    if (!sgf_spend_keys(&r->keys, place, made * NUMBER_CHANNEL_COST) ||
        !sgf_read_sampler(&r->keys, sampler, type, clip, r->timelines, &channel))
        return false;
    for (uint32_t i = 0; i < channel.stride; i++, channel.values++, target.morph++)
        if (!add_channel(r, place, clip, target, channel))
            return false;
    return true;
}

static bool read_aimed(reader *r, const sgf_value *place, const sgf_value *sampler, sg_clip *clip,
                       sgf_aim aim) {
    if (aim.part != SG_MORPH) {
        sg_channel channel = {.part = (unsigned char)aim.part,
                              .stride = aim.part == SG_ROTATION ? 4 : 3};
        return sgf_read_sampler(&r->keys, sampler, SGF_KEY_VECTORS, clip, r->timelines, &channel) &&
               add_channel(r, place, clip, (sg_target){aim.index, SG_NO_INDEX}, channel);
    }
    if (aim.owner == SGF_OF_NODE)
        return read_numbers(r, place, sampler, clip, (sg_target){aim.index, aim.morph});
    const users *nodes = &r->users[aim.owner];
    for (uint32_t user = nodes->first[aim.index]; user; user = nodes->next[user - 1])
        if (!sgf_spend_keys(&r->keys, place, 1) ||
            !read_numbers(r, place, sampler, clip, (sg_target){user - 1, aim.morph}))
            return false;
    return true;
}

/* A faulty channel for a morph, a camera or a light changes only looks, so it gets a note. Keys
 * that cannot be reached, or that would move a node, count as a loss. */
static bool leave_channel_out(const reader *r, sgf_aim aim) {
    const sgf_buffers *buffers = r->keys.buffers;
    bool is_loss = aim.part != SG_MORPH || buffers->lacks_decoder || buffers->lacks_file;
    return sgf_tolerate(r->document, is_loss ? SG_PROBLEM_LOSS : SG_PROBLEM_NOTE,
                        "the channel is left out");
}

/* A clip is read in two passes, and `keys.optional` says which this is. A channel that belongs to
 * the other pass is skipped. */
static bool read_channel(reader *r, const sgf_value *place, const sgf_value *samplers,
                         sg_clip *clip) {
    sgf_report *report = r->document->report;
    sgf_value index = sgf_member(place, "sampler"), target = sgf_member(place, "target"), sampler;
    sgf_value node_value = sgf_member(&target, "node"), path = sgf_member(&target, "path");
    uint32_t node = SG_NO_INDEX;
    if (!sgf_follow(&index, samplers, &sampler, report) || !sgf_require(&path, report) ||
        !sgf_read_index(&node_value, &r->document->nodes, &node, report))
        return false;
    sgf_aim aim = sgf_aim_of_path(node, &path);
    bool is_optional = !(aim.part & SG_ALL_PARTS), points = sgf_is_text(&path, "pointer");
    if (is_optional != r->keys.optional)
        return true;
    if (!is_optional)
        return read_aimed(r, &target, &sampler, clip, aim);
    clip->duration = fmax(clip->duration, declared_end(r->document, &sampler));
    if (points)
        aim = sgf_aim_of_pointer(r->document, &target);
    if (aim.part)
        return read_aimed(r, &target, &sampler, clip, aim) || leave_channel_out(r, aim);
    /* An extension can define a path of its own. */
    if (node == SG_NO_INDEX || points || sgf_member(&target, "extensions").json ||
        sgf_member(place, "extensions").json)
        return sgf_note(
            r->document, &target,
            "is no node, morph, camera or light that can be animated (the channel is left out)");
    return SGF_FAIL(report, &path, "must be translation, rotation, scale or weights");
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
    return clip->channels && sgf_check_memory(report, sg_finish_clip(r->asset, clip));
}

/* A mesh's weights are those of each node that shows it and has none of its own. */
static uint32_t used_by(const reader *r, sgf_owner owner, uint32_t index) {
    const sg_asset_node *node = &r->asset->nodes[index];
    if (owner != SGF_OF_MESH)
        return owner == SGF_OF_CAMERA ? node->camera : node->light;
    return json_object_get(json_array_get(r->document->nodes.json, index), "weights") ? SG_NO_INDEX
                                                                                      : node->mesh;
}

static bool list_users(reader *r, sgf_owner owner, const sgf_value *owners) {
    sgf_document *document = r->document;
    users *list = &r->users[owner];
    list->first = sgf_allocate(&document->scratch, json_array_size(owners->json), sizeof(uint32_t),
                               document->report);
    list->next =
        sgf_allocate(&document->scratch, r->asset->node_count, sizeof(uint32_t), document->report);
    if (!list->first || !list->next)
        return false;
    for (uint32_t node = r->asset->node_count; node-- > 0;) {
        uint32_t used = used_by(r, owner, node);
        if (used != SG_NO_INDEX) {
            list->next[node] = list->first[used];
            list->first[used] = node + 1;
        }
    }
    return true;
}

static bool read_all(reader *r, const sgf_value *animations) {
    sg_clips *clips = &r->asset->clips;
    for (uint32_t i = 0; i < json_array_size(animations->json); i++) {
        sgf_value place = sgf_element(animations, i);
        sg_clip *clip = &clips->list[clips->count];
        *clip = (sg_clip){.index = i};
        r->keys.buffers->lacks_decoder = false;
        if (read_clip(r, &place, clip)) {
            clips->count++;
            continue;
        }
        /* That is this build's fault and not the file's, so even a strict reading goes on. */
        if (r->keys.buffers->lacks_decoder)
            return sgf_tolerate(r->document, SG_PROBLEM_LOSS,
                                "the clips from there on are left out");
        char outcome[64];
        snprintf(outcome, sizeof outcome, "animations[%u] is left out", (unsigned)i);
        if (!sgf_survive(r->document, outcome))
            return false;
    }
    return true;
}

bool sgf_read_clips(sg_asset *asset, sgf_buffers *buffers) {
    sgf_document *document = buffers->document;
    sgf_value animations = sgf_member(&document->root, "animations");
    size_t count = 0;
    if (!sgf_read_array(&animations, &count, document->report))
        return sgf_survive(document, "the clips are left out");
    if (count == 0)
        return true;
    reader r = {.asset = asset, .document = document, .allocator = asset->arena.allocator};
    bool done = sgf_check_memory(document->report, sg_reserve_clips(asset, (uint32_t)count)) &&
                list_users(&r, SGF_OF_MESH, &document->meshes) &&
                list_users(&r, SGF_OF_CAMERA, &document->cameras) &&
                list_users(&r, SGF_OF_LIGHT, &document->lights) &&
                sgf_keys_open(&r.keys, buffers, &asset->arena) && read_all(&r, &animations);
    if (asset->clips.count == 0)
        sg_truncate_clips(asset, 0, 0);
    SG_RESIZE(&r.allocator, r.claims, 0);
    SG_RESIZE(&r.allocator, r.channels, 0);
    return done;
}
