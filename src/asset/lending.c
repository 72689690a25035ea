/* Giving an asset the clips of another. The keys stay the lender's; only the channels are copied,
 * and pointed at the nodes of the same names. */
#include <stdlib.h>
#include <string.h>

#include "asset/shear.h"

typedef struct named {
    const sg_asset_node *node;
    uint32_t place; /* in the scene, depth first */
} named;

static int compare_names(const sg_asset_node *a, const sg_asset_node *b) {
    if (a->name_length != b->name_length)
        return a->name_length < b->name_length ? -1 : 1;
    return memcmp(a->name, b->name, a->name_length);
}

static int by_name(const void *first, const void *second) {
    const named *a = first, *b = second;
    int order = compare_names(a->node, b->node);
    return order ? order : a->place < b->place ? -1 : 1;
}

/* Its named nodes: those of the scene, and then, since a file of clips needs no scene, the rest. */
static named *sort_names(sg_arena *scratch, const sg_asset *asset, bool beyond_scene,
                         uint32_t *count) {
    named *list = sg_arena_allocate(scratch, asset->node_count, sizeof *list);
    *count = 0;
    for (uint32_t i = 0; list && i < asset->scene_size; i++)
        if (asset->nodes[asset->order[i]].name_length > 0)
            list[(*count)++] = (named){&asset->nodes[asset->order[i]], i};
    for (uint32_t i = 0; list && beyond_scene && i < asset->node_count; i++)
        if (!asset->nodes[i].in_scene && asset->nodes[i].name_length > 0)
            list[(*count)++] = (named){&asset->nodes[i], asset->scene_size + i};
    if (list)
        qsort(list, *count, sizeof *list, by_name);
    return list;
}

/* For each of the lender's nodes, the asset's of that name, from 1. Nodes that share a name pair
 * off in order. */
static const uint32_t *match_nodes(sg_arena *scratch, const sg_asset *asset,
                                   const sg_asset *lender) {
    uint32_t our_count = 0, their_count = 0;
    const named *ours = sort_names(scratch, asset, false, &our_count);
    const named *theirs = sort_names(scratch, lender, true, &their_count);
    uint32_t *matches = sg_arena_allocate(scratch, lender->node_count, sizeof *matches);
    if (!ours || !theirs || !matches)
        return NULL;
    for (uint32_t our = 0, their = 0; our < our_count && their < their_count;) {
        int order = compare_names(ours[our].node, theirs[their].node);
        if (order == 0)
            matches[theirs[their].node - lender->nodes] = ours[our].node - asset->nodes + 1;
        our += order <= 0;
        their += order >= 0;
    }
    return matches;
}

static bool borrow_clip(sg_asset *asset, sg_asset *lender, const sg_clip *lent,
                        const uint32_t *matches) {
    sg_clip clip = {.name = lent->name,
                    .name_length = lent->name_length,
                    .duration = lent->duration,
                    .timelines = lent->timelines,
                    .timeline_count = lent->timeline_count,
                    .lender = lender,
                    .index = lent->index};
    clip.channels = sg_arena_allocate(&asset->arena, lent->channel_count, sizeof(sg_channel));
    if (!clip.channels)
        return false;
    for (uint32_t i = 0; i < lent->channel_count; i++) {
        sg_channel channel = lent->channels[i];
        sg_target target = lender->clips.targets[channel.target];
        target.node = matches[target.node] - 1;
        if (target.node == SG_NO_INDEX || !sg_can_target(asset, target))
            continue;
        if (!sg_claim_target(asset, target, &channel.target))
            return false;
        clip.channels[clip.channel_count++] = channel;
    }
    if (!sg_finish_clip(asset, &clip))
        return false;
    sg_asset_retain(lender);
    asset->clips.list[asset->clips.count++] = clip;
    return true;
}

/* The nodes may be shared with other loads, so they are not marked themselves. */
static bool list_shearing(sg_asset *asset, sg_arena *scratch) {
    const bool *at_rest = sg_find_shearing(asset, false, scratch);
    bool *shears = sg_find_shearing(asset, true, scratch);
    if (!at_rest || !shears)
        return false;
    uint32_t count = 0;
    for (uint32_t node = 0; node < asset->node_count; node++) {
        shears[node] &= !at_rest[node] && !asset->nodes[node].affine;
        count += shears[node];
    }
    uint32_t *list = sg_arena_allocate(&asset->arena, count, sizeof *list);
    if (!list)
        return false;
    asset->clips.shearing = list;
    asset->clips.shearing_count = count;
    for (uint32_t node = 0; node < asset->node_count; node++)
        if (shears[node])
            *list++ = node;
    return true;
}

static sg_status borrow_clips(sg_asset *asset, sg_asset *lender, sg_arena *scratch) {
    const uint32_t *matches = match_nodes(scratch, asset, lender);
    if (!matches || !sg_reserve_clips(asset, lender->clips.count))
        return SG_ERROR_MEMORY;
    bool fits = lender->clips.target_count == 0;
    for (uint32_t i = 0; i < lender->clips.count; i++) {
        if (!borrow_clip(asset, lender, &lender->clips.list[i], matches))
            return SG_ERROR_MEMORY;
        fits |= asset->clips.list[asset->clips.count - 1].channel_count > 0;
    }
    if (!fits)
        return SG_ERROR_NOT_FOUND;
    return list_shearing(asset, scratch) ? SG_OK : SG_ERROR_MEMORY;
}

static bool is_same_file(const sg_asset *a, const sg_asset *b) {
    return a == b || (a->hash == b->hash && a->clips.count == b->clips.count &&
                      strcmp(a->path, b->path) == 0);
}

sg_status sg_add_clips(sg_asset *asset, sg_asset *lender, uint32_t *first) {
    sg_clips *clips = &asset->clips;
    for (*first = 0; *first < clips->count; ++*first)
        if (clips->list[*first].lender && is_same_file(clips->list[*first].lender, lender))
            return SG_OK;
    if (lender->clips.count == 0)
        return SG_OK;
    /* A cycle of references could never be freed. Only a lender that has itself been given clips
     * could close one, so it is refused. */
    if (lender == asset || lender->clips.list[lender->clips.count - 1].lender)
        return SG_ERROR_CYCLE;
    uint32_t target_count = clips->target_count;
    size_t bytes = asset->arena.bytes;
    sg_arena scratch = {.allocator = asset->arena.allocator};
    sg_status status = borrow_clips(asset, lender, &scratch);
    sg_arena_clear(&scratch);
    if (status != SG_OK) {
        sg_truncate_clips(asset, *first, target_count);
        sg_arena_rewind(&asset->arena, bytes);
    }
    return status;
}
