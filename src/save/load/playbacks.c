/* Fitting what a model was playing to its file as that is now. The record is not checked yet. */
#include "save/load/loading.h"

#include <stdlib.h>

#include "animation/player.h"

typedef struct rebinding {
    sg_loading *loading;
    const sg_model_file *file;
    const sg_clips *clips;
} rebinding;

static bool check_memory(const rebinding *r, bool got) {
    return sgf_check(r->loading->report, NULL, got ? SG_OK : SG_ERROR_MEMORY) && got;
}

static bool lose_clip(const rebinding *r, const sg_track *track, uint32_t clip) {
    sg_cursor names = sg_enter(sg_member(r->file->entry, sg_match_keys[SG_MATCH_CLIPS]));
    sg_text name = sg_text_of("");
    for (uint32_t i = 0; i <= clip && sg_has_more(&names); i++)
        name = sg_string_of(sg_take(&names));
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
    return check_memory(r, made);
}

static bool rebind_track(const rebinding *r, sg_track *track) {
    if (track->mask && !rebind_mask(r, &track->mask))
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

/* A pose has a value for each target, and the entry lists what the targets were. */
static bool rebind_pose(const rebinding *r, sg_block **pose) {
    sg_item targets = sg_member(r->file->entry, "targets");
    if (!*pose || (sg_is_absent(targets) && (*pose)->count <= r->clips->target_count))
        return true;
    sg_block *made = sg_new_block(r->loading->world, &sg_held_items, r->clips->target_count);
    for (uint32_t target = 0; made && target < made->count; target++)
        SG_ITEMS(sg_held, made)[target].value.local = SG_TRANSFORM_IDENTITY;
    sg_cursor cursor = sg_enter(targets);
    for (uint32_t saved = 0; made && saved < (*pose)->count && sg_has_more(&cursor); saved++) {
        uint32_t node = sg_matched(&r->file->nodes, (uint64_t)sg_integer_of(sg_take(&cursor)));
        uint32_t part = (uint32_t)sg_integer_of(sg_take(&cursor));
        uint32_t target = sg_find_target(r->file->asset, (sg_target){node, part});
        if (target != SG_NO_INDEX)
            SG_ITEMS(sg_held, made)[target] = SG_ITEMS(sg_held, *pose)[saved];
    }
    sg_release_block(r->loading->world, *pose);
    *pose = made;
    return check_memory(r, made);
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
    for (uint32_t i = 0; i < player->count; i++)
        if (!rebind_track(&r, &sg_tracks_of(player)[i]))
            return false;
    return rebind_pose(&r, &player->from) && rebind_pose(&r, &player->under);
}
