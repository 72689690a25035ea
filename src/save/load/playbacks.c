/* Adapting a model's saved playbacks to its file, which may have changed since. The record has not
 * been validated yet. */
#include "save/load/loading.h"

#include <stdlib.h>

#include "animation/player.h"

typedef struct rebinding {
    sg_loading *loading;
    const sg_model_file *file;
    const sg_clips *clips;
} rebinding;

static bool lose_clip(const rebinding *r, const sg_track *track, uint32_t clip) {
    sg_text name = sg_saved_clip_name(r->file, clip);
    return track->ended || sg_note(r->loading->asset, r->loading->report, SG_PROBLEM_LOSS,
                                   "%.150s: the clip '%.*s' was playing, and is gone",
                                   r->file->name, SG_SHOWN(name));
}

static int by_clip(const void *first, const void *second) {
    const sg_clip_weight *a = first, *b = second;
    return (a->clip > b->clip) - (a->clip < b->clip);
}

/* The clips that are left share the weight of those that are gone. */
static bool rebind_shares(const rebinding *r, sg_track *track) {
    sg_clip_weight *shares = sg_shares_of(track);
    uint32_t kept = 0, heaviest = 0;
    double total = 0;
    for (uint32_t i = 0; i < track->share_count; i++) {
        sg_clip_weight share = {sg_matched(&r->file->clips, shares[i].clip), shares[i].weight};
        if (share.clip == SG_NO_INDEX && share.weight > 0 && !lose_clip(r, track, shares[i].clip))
            return false;
        if (share.clip == SG_NO_INDEX)
            continue;
        shares[kept].clip = share.clip;
        shares[kept++].weight = share.weight;
        total += share.weight;
    }
    qsort(shares, kept, sizeof *shares, by_clip);
    for (uint32_t i = 0; total > 0 && kept < track->share_count && i < kept; i++)
        shares[i].weight /= total;
    for (uint32_t i = 0; i < kept; i++)
        heaviest = shares[i].weight > shares[heaviest].weight ? i : heaviest;
    track->share_count = total > 0 ? kept : 0;
    track->clip = total > 0 ? sg_matched(&r->file->clips, track->clip) : SG_NO_INDEX;
    if (total > 0 && track->clip == SG_NO_INDEX)
        track->clip = shares[heaviest].clip;
    return true;
}

static bool rebind_mask(const rebinding *r, sg_block **mask) {
    sg_block *made = sg_new_block(r->loading->world, &sg_byte_items, r->file->asset->node_count);
    for (uint32_t saved = 0; made && saved < (*mask)->count; saved++) {
        uint32_t node = sg_matched(&r->file->nodes, saved);
        if (node != SG_NO_INDEX)
            SG_ITEMS(uint8_t, made)[node] = SG_ITEMS(uint8_t, *mask)[saved];
    }
    sg_release_block(r->loading->world, *mask);
    *mask = made;
    return sgf_check_memory(r->loading->report, made);
}

/* For a block with `each` items for every target. The entry lists what the targets were. */
static bool rebind_targets(const rebinding *r, sg_block **block, uint32_t each) {
    sg_item targets = sg_member(r->file->entry, "targets");
    uint32_t count = each * r->clips->target_count;
    if (!*block || (sg_is_absent(targets) && (*block)->count <= count))
        return true;
    const sg_record_type *type = (*block)->type;
    size_t size = (size_t)each * type->size;
    sg_block *made = sg_new_block(r->loading->world, type, count);
    for (uint32_t target = 0; made && type == &sg_held_items && target < count; target++)
        SG_ITEMS(sg_held, made)[target].value.local = SG_TRANSFORM_IDENTITY;
    sg_cursor cursor = sg_enter(targets);
    for (uint32_t saved = 0; made && saved < (*block)->count / each && sg_has_more(&cursor);
         saved++) {
        uint32_t node = sg_matched(&r->file->nodes, (uint64_t)sg_integer_of(sg_take(&cursor)));
        uint32_t part = (uint32_t)sg_integer_of(sg_take(&cursor));
        uint32_t target = sg_find_target(r->file->asset, (sg_target){node, part});
        if (target != SG_NO_INDEX)
            memcpy(SG_ITEMS(char, made) + target * size, SG_ITEMS(char, *block) + saved * size,
                   size);
    }
    sg_release_block(r->loading->world, *block);
    *block = made;
    return sgf_check_memory(r->loading->report, made);
}

/* A free clip that is gone loses its clock. If it had weight, rebind_shares reports the loss. */
static bool rebind_free_clocks(const rebinding *r, sg_block **block) {
    sg_free_clock *clocks = SG_ITEMS(sg_free_clock, *block);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < (*block)->count; i++) {
        uint32_t clip = sg_matched(&r->file->clips, clocks[i].clip);
        if (clip == SG_NO_INDEX)
            continue;
        clocks[kept].time = fmin(clocks[i].time, r->clips->list[clip].duration);
        clocks[kept++].clip = clip;
    }
    if (kept == 0)
        sg_drop_block(r->loading->world, block);
    return kept == 0 ||
           sgf_check_memory(r->loading->report,
                            sg_own_block(r->loading->world, block, &sg_free_clock_items, kept));
}

static bool rebind_track(const rebinding *r, sg_track *track) {
    if ((track->mask && !rebind_mask(r, &track->mask)) ||
        (track->free_clocks && !rebind_free_clocks(r, &track->free_clocks)) ||
        !rebind_targets(r, &track->fade_turns, SG_FADE_WAYS))
        return false;
    if (track->share_count > 0)
        return track->share_count >
                   (track->many_shares ? track->many_shares->count : SG_FEW_SHARES) ||
               rebind_shares(r, track);
    uint32_t saved = track->clip;
    if (saved == SG_NO_INDEX)
        return true;
    track->clip = sg_matched(&r->file->clips, saved);
    if (track->clip == SG_NO_INDEX)
        return lose_clip(r, track, saved);
    if (track->time > r->clips->list[track->clip].duration)
        track->time = r->clips->list[track->clip].duration;
    return true;
}

bool sg_rebind_player(sg_loading *loading, uint32_t node, sg_player *player, sg_slot *home) {
    sg_item model = sg_member(sg_record_of_node(loading->asset->stored, node), "model");
    rebinding r = {loading, .file = sg_find_model_file(loading->asset,
                                                       sg_string_of(sg_member(model, "file")))};
    if (!r.file || node == SG_SIMULATION ||
        player->count > (player->tracks ? player->tracks->count : 1))
        return true;
    r.clips = &r.file->asset->clips;
    *home = (sg_slot)loading->homes[node];
    for (uint32_t i = 0; i < player->count; i++) {
        sg_track *track = &sg_tracks_of(player)[i];
        if (!rebind_track(&r, track))
            return false;
        if (!*home && !track->ended && track->clip != SG_NO_INDEX &&
            !sg_note(loading->asset, loading->report, SG_PROBLEM_LOSS,
                     "%.150s: a clip was playing, and the file has none of the nodes that it had",
                     r.file->name))
            return false;
    }
    return rebind_targets(&r, &player->from, 1) && rebind_targets(&r, &player->under, 1);
}
