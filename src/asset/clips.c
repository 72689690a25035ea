#include "asset/clips.h"

#include <stdlib.h>
#include <string.h>

#include "asset/asset.h"
#include "maths/quat.h"
#include "maths/series.h"

bool sg_reserve_clips(sg_asset *asset, uint32_t count) {
    sg_clips *clips = &asset->clips;
    sg_allocator *allocator = &asset->arena.allocator;
    if (!clips->targets_of && asset->node_count > 0) {
        if (!SG_RESIZE(allocator, clips->targets_of, asset->node_count))
            return false;
        memset(clips->targets_of, 0, asset->node_count * sizeof *clips->targets_of);
    }
    if (count > INT32_MAX - clips->count ||
        !SG_RESIZE(allocator, clips->list, clips->count + count))
        return false;
    memset(clips->list + clips->count, 0, count * sizeof *clips->list);
    return true;
}

static bool reserve_targets(sg_asset *asset, uint32_t more) {
    sg_clips *clips = &asset->clips;
    if (more <= clips->target_capacity - clips->target_count)
        return true;
    if (more > INT32_MAX - clips->target_count)
        return false;
    uint32_t capacity = sg_grown(clips->target_count + more);
    if (!SG_RESIZE(&asset->arena.allocator, clips->targets, capacity) ||
        !SG_RESIZE(&asset->arena.allocator, clips->rest, capacity))
        return false;
    clips->target_capacity = capacity;
    return true;
}

double *sg_camera_property(sg_camera *camera, sg_property property) {
    double *const all[] = {&camera->y_fov, &camera->aspect_ratio, &camera->x_mag,
                           &camera->y_mag, &camera->z_near,       &camera->z_far};
    return all[property - SG_PROPERTY_Y_FOV];
}

double *sg_light_property(sg_light *light, sg_property property) {
    double *const all[] = {&light->color[0],        &light->color[1], &light->color[2],
                           &light->intensity,       &light->range,    &light->inner_cone_angle,
                           &light->outer_cone_angle};
    return all[property - SG_PROPERTY_RED];
}

/* The `morph` of a group's first target, and how many the node has. */
static uint32_t size_of_group(const sg_asset_node *node, sg_target_group group, uint32_t *first) {
    static const uint32_t firsts[] = {SG_NO_INDEX, 0, SG_PROPERTY_VISIBLE, SG_PROPERTY_Y_FOV,
                                      SG_PROPERTY_RED};
    *first = firsts[group];
    if (group == SG_GROUP_CAMERA)
        return node->camera == SG_NO_INDEX ? 0 : SG_PROPERTY_RED - SG_PROPERTY_Y_FOV;
    if (group == SG_GROUP_LIGHT)
        return node->light == SG_NO_INDEX ? 0 : SG_PROPERTIES_END - SG_PROPERTY_RED;
    return group == SG_GROUP_MORPHS ? sg_morph_count(node) : 1;
}

bool sg_can_target(const sg_asset *asset, sg_target wanted) {
    uint32_t first = 0,
             count = size_of_group(&asset->nodes[wanted.node], sg_group_of(wanted), &first);
    return wanted.morph - first < count;
}

static sg_value rest_value(const sg_asset *asset, sg_target target) {
    const sg_asset_node *node = &asset->nodes[target.node];
    sg_value rest = {.local = node->local};
    sg_target_group group = sg_group_of(target);
    if (group == SG_GROUP_MORPHS)
        rest.weight = sg_rest_weight(node, target.morph);
    else if (group == SG_GROUP_VISIBILITY)
        rest.weight = !node->hides_subtree;
    else if (group == SG_GROUP_CAMERA)
        rest.weight = *sg_camera_property(&asset->cameras[node->camera], target.morph);
    else if (group == SG_GROUP_LIGHT)
        rest.weight = *sg_light_property(&asset->lights[node->light], target.morph);
    return rest;
}

uint32_t sg_find_target(const sg_asset *asset, sg_target wanted) {
    const sg_clips *clips = &asset->clips;
    if (clips->target_count == 0 || wanted.node >= asset->node_count ||
        !sg_can_target(asset, wanted))
        return SG_NO_INDEX;
    uint32_t first = 0, start = clips->targets_of[wanted.node][sg_group_of(wanted)];
    size_of_group(&asset->nodes[wanted.node], sg_group_of(wanted), &first);
    return start == 0 ? SG_NO_INDEX : start - 1 + (wanted.morph - first);
}

bool sg_claim_target(sg_asset *asset, sg_target wanted, uint32_t *target) {
    sg_clips *clips = &asset->clips;
    uint32_t first = 0,
             count = size_of_group(&asset->nodes[wanted.node], sg_group_of(wanted), &first);
    uint32_t *start = &clips->targets_of[wanted.node][sg_group_of(wanted)];
    if (*start == 0) {
        if (!reserve_targets(asset, count))
            return false;
        *start = clips->target_count + 1;
        for (uint32_t i = 0; i < count; i++) {
            sg_target added = {wanted.node, first + i};
            clips->rest[clips->target_count] = rest_value(asset, added);
            clips->targets[clips->target_count++] = added;
        }
    }
    *target = *start - 1 + (wanted.morph - first);
    return true;
}

static int by_target(const void *first, const void *second) {
    const sg_channel *a = first, *b = second;
    return a->target != b->target ? (a->target < b->target ? -1 : 1) : a->part - b->part;
}

static int arcs_first(const void *first, const void *second) {
    const sg_channel *a = first, *b = second;
    return !a->arcs != !b->arcs ? (a->arcs ? -1 : 1) : by_target(a, b);
}

/* Adds the targets that the clip turns, or those that it does not. Its channels are by target. */
static void list_moves(sg_clip *clip, sg_move *items, bool turned) {
    for (uint32_t i = 0; i < clip->channel_count;) {
        sg_move move = {clip->channels[i].target, 0};
        for (; i < clip->channel_count && clip->channels[i].target == move.target; i++)
            move.parts |= clip->channels[i].part;
        if (turned == ((move.parts & SG_ROTATION) != 0))
            items[clip->moves.count++] = move;
    }
}

bool sg_finish_clip(sg_asset *asset, sg_clip *clip) {
    sg_move *items = sg_arena_allocate(&asset->arena, clip->channel_count, sizeof *items);
    if (!items)
        return false;
    qsort(clip->channels, clip->channel_count, sizeof(sg_channel), by_target);
    clip->moves = (sg_moves){.items = items};
    list_moves(clip, items, true);
    clip->moves.rotation_count = clip->moves.count;
    list_moves(clip, items, false);
    /* A character's clips mostly move the same targets. Sharing the list lets a blend see that
     * cheaply. */
    if (asset->clips.count > 0 && sg_are_same_moves(clip->moves, asset->clips.list[0].moves))
        clip->moves = asset->clips.list[0].moves;

    qsort(clip->channels, clip->channel_count, sizeof(sg_channel), arcs_first);
    clip->arc_channel_count = 0;
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        clip->arc_channel_count += clip->channels[i].arcs != NULL;
        clip->sharp |= clip->channels[i].sharp;
    }
    if (clip->timeline_count > asset->clips.most_timelines)
        asset->clips.most_timelines = clip->timeline_count;
    return true;
}

void sg_index_timeline(sg_timeline *line, uint32_t *before) {
    double span = line->times[line->count - 1] - line->times[0];
    line->density = span > 0 ? (line->count - 1) / span : 0;
    line->before = before;
    for (uint32_t key = 0; key < line->count; key++)
        before[sg_stretch_of(line, line->times[key]) + 1]++;
    for (uint32_t stretch = 0; stretch < line->count; stretch++)
        before[stretch + 1] += before[stretch];
}

sg_key_arc sg_measure_key_arc(sg_quat from, sg_quat to) {
    double dot = sg_quat_dot(from, to), c = 2 - sqrt(2 + 2 * fabs(dot)), c2 = c * c, c4 = c2 * c2;
    double s = 4 * c * SG_ARC_OVER_CHORD(c, c2, c4), s2 = s * s, s4 = s2 * s2;
    double sinc = SG_SINC_HEAD(s, s2, s4) + SG_SINC_TAIL(s, s2, s4);
    /* What is left of `to`, or of its negative if that is nearer, has the sine for its length. */
    double scale = (dot < 0 ? -1 : 1) / sinc;
    sg_quat velocity = {(to.x - from.x * dot) * scale, (to.y - from.y * dot) * scale,
                        (to.z - from.z * dot) * scale, (to.w - from.w * dot) * scale};
    return (sg_key_arc){from, velocity, s};
}

void sg_truncate_clips(sg_asset *asset, uint32_t count, uint32_t target_count) {
    sg_clips *clips = &asset->clips;
    while (clips->count > count) {
        sg_clip *clip = &clips->list[--clips->count];
        SG_RESIZE(&asset->arena.allocator, clip->cues, 0);
        if (clip->lender)
            sg_asset_release(clip->lender);
    }
    while (clips->target_count > target_count) {
        sg_target target = clips->targets[--clips->target_count];
        clips->targets_of[target.node][sg_group_of(target)] = 0;
    }
}

bool sg_copy_clips(sg_asset *asset, const sg_asset *file) {
    sg_clips *clips = &asset->clips;
    const sg_clips *given = &file->clips;
    if (given->count == 0)
        return true;
    if (!sg_reserve_clips(asset, given->count) || !reserve_targets(asset, given->target_count))
        return false;
    memcpy(clips->list, given->list, given->count * sizeof *clips->list);
    if (given->target_count > 0) {
        memcpy(clips->targets, given->targets, given->target_count * sizeof *clips->targets);
        memcpy(clips->rest, given->rest, given->target_count * sizeof *clips->rest);
        memcpy(clips->targets_of, given->targets_of, file->node_count * sizeof *clips->targets_of);
    }
    clips->count = given->count;
    clips->target_count = given->target_count;
    clips->most_timelines = given->most_timelines;
    return true;
}

void sg_free_clips(sg_asset *asset) {
    sg_truncate_clips(asset, 0, 0);
    for (uint32_t i = 0; i < asset->clips.absent_lender_count; i++)
        sg_asset_release(asset->clips.absent_lenders[i].stand_in);
    SG_RESIZE(&asset->arena.allocator, asset->clips.absent_lenders, 0);
    SG_RESIZE(&asset->arena.allocator, asset->clips.list, 0);
    SG_RESIZE(&asset->arena.allocator, asset->clips.targets, 0);
    SG_RESIZE(&asset->arena.allocator, asset->clips.rest, 0);
    SG_RESIZE(&asset->arena.allocator, asset->clips.targets_of, 0);
}

uint32_t sg_clip_count(const sg_asset *asset) {
    return asset->clips.count;
}

sg_status sg_find_clip(const sg_asset *asset, const char *name, size_t length, uint32_t *clip) {
    for (uint32_t number = 0; number < asset->clips.count; number++) {
        const sg_clip *candidate = &asset->clips.list[number];
        if (candidate->name_length == length && memcmp(candidate->name, name, length) == 0) {
            *clip = number;
            return SG_OK;
        }
    }
    return SG_ERROR_NOT_FOUND;
}

const char *sg_clip_name(const sg_asset *asset, uint32_t clip, size_t *length) {
    bool exists = clip < asset->clips.count;
    if (length)
        *length = exists ? asset->clips.list[clip].name_length : 0;
    return exists ? asset->clips.list[clip].name : NULL;
}

double sg_clip_duration(const sg_asset *asset, uint32_t clip) {
    return clip < asset->clips.count ? asset->clips.list[clip].duration : 0;
}

/* A duration comes from float32, so a clip of 0.7 seconds ends a little before 0.7. */
#define DURATION_ROUNDING 1e-6

static bool has_name(const sg_cue *cue, const sg_cue *other) {
    return cue->name_length == other->name_length &&
           memcmp(cue->name, other->name, cue->name_length) == 0;
}

static bool add_cue(sg_asset *asset, sg_clip *clip, sg_cue cue) {
    uint32_t place = clip->cue_count, kept = 0;
    while (place > 0 && clip->cues[place - 1].time > cue.time)
        place--;
    for (uint32_t i = place; i > 0 && clip->cues[i - 1].time == cue.time; i--) {
        if (has_name(&clip->cues[i - 1], &cue)) {
            clip->cues[i - 1].is_from_save = cue.is_from_save;
            return true;
        }
    }
    char *name = SG_RESIZE(&asset->arena.allocator, clip->cues, clip->cue_count + (size_t)1)
                     ? sg_arena_allocate(&asset->arena, cue.name_length + 1, 1)
                     : NULL;
    if (!name)
        return false;
    cue.name = memcpy(name, cue.name, cue.name_length);
    memmove(clip->cues + place + 1, clip->cues + place,
            (clip->cue_count++ - place) * sizeof *clip->cues);
    clip->cues[place] = cue;
    for (uint32_t i = 0; i < clip->cue_count; i++)
        if (cue.is_from_save || !clip->cues[i].is_from_save || !has_name(&clip->cues[i], &cue))
            clip->cues[kept++] = clip->cues[i];
    clip->cue_count = kept;
    return true;
}

sg_status sg_add_clip_event(sg_asset *asset, uint32_t number, double time, const char *name,
                            size_t length) {
    if (!isfinite(time))
        return SG_ERROR_NOT_FINITE;
    sg_clip *clip = number < asset->clips.count ? &asset->clips.list[number] : NULL;
    if (!clip || time < 0 || time > clip->duration * (1 + DURATION_ROUNDING))
        return SG_ERROR_ARGUMENT;
    return add_cue(asset, clip, (sg_cue){fmin(time, clip->duration), name, .name_length = length})
               ? SG_OK
               : SG_ERROR_MEMORY;
}

bool sg_add_saved_event(sg_asset *asset, uint32_t number, double time, const char *name,
                        size_t length) {
    sg_clip *clip = &asset->clips.list[number];
    return add_cue(asset, clip, (sg_cue){fmin(time, clip->duration), name, length, true});
}
