/* The clips of a blend that run on their own clocks. */
#include "animation/player.h"

static const sg_field clock_fields[] = {
    SG_FIELD(sg_free_clock, clip, U32), SG_FIELD(sg_free_clock, time, DOUBLE), {.name = NULL}};
const sg_record_type sg_free_clock_items = {sizeof(sg_free_clock), clock_fields};

static bool lists(const uint32_t *clips, size_t count, uint32_t clip) {
    for (size_t i = 0; i < count; i++)
        if (clips[i] == clip)
            return true;
    return false;
}

bool sg_make_free_clocks(sg_world *world, const sg_clips *clips, const sg_track *track,
                         const uint32_t *free_clips, size_t count, sg_block **made) {
    uint32_t distinct = 0, kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!lists(free_clips, i, free_clips[i])) {
            distinct++;
            kept += sg_free_clock_of(track, free_clips[i]) != NULL;
        }
    *made = NULL;
    if (distinct == 0)
        return true;
    if (track->free_clocks && kept == distinct && kept == track->free_clocks->count) {
        *made = track->free_clocks;
        (*made)->references++;
        return true;
    }
    if (!(*made = sg_new_block(world, &sg_free_clock_items, distinct)))
        return false;
    /* By clip, so that the caller's order plays no part. */
    sg_free_clock *clock = SG_ITEMS(sg_free_clock, *made);
    for (uint32_t clip = 0; clip < clips->count; clip++)
        if (lists(free_clips, count, clip)) {
            clock->clip = clip;
            clock++->time = sg_clip_time(clips, track, clip);
        }
    return true;
}

void sg_wind_free_clocks(const sg_clips *clips, sg_track *track, double seconds) {
    for (uint32_t i = 0; i < sg_block_count(track->free_clocks); i++) {
        sg_free_clock *clock = &SG_ITEMS(sg_free_clock, track->free_clocks)[i];
        double time = clock->time + seconds * track->speed;
        double duration = clips->list[clock->clip].duration;
        clock->time = track->loop ? sg_wrap_time(time, duration) : fmin(fmax(time, 0), duration);
    }
}

bool sg_are_sound_free_clocks(const sg_clips *clips, const sg_track *track) {
    for (uint32_t i = 0; i < sg_block_count(track->free_clocks); i++) {
        const sg_free_clock *clock = &SG_ITEMS(sg_free_clock, track->free_clocks)[i];
        if (clock->clip >= clips->count ||
            !(clock->time >= 0 && clock->time <= clips->list[clock->clip].duration))
            return false;
    }
    return true;
}
