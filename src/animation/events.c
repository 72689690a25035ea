/* Sending the clip events that a playback passes.
 *
 * A step sends the events after its start time, up to and including its end time. SG_TIME_TOLERANCE
 * is added to both, so that rounding never makes an event a tick late or sends it twice. Time runs
 * on past the ends of a loop, and the clip's events recur in each lap.
 *
 * A blend sends the events of its heaviest clip. When that changes, an event may lie behind the
 * playhead in one clip and ahead of it in the other. The track's `event_lead` then moves the point
 * from which events are sent, so that the event is neither repeated nor missed. */
#include "animation/stage.h"

typedef struct sender {
    sg_world *world;
    sg_stage *stage;
    sg_slot home;
    sg_clip_event event;
    uint32_t sent;
} sender;

static bool send(sender *s, const sg_cue *cue) {
    sg_stage *stage = s->stage;
    if (stage->event_count == stage->event_capacity) {
        uint32_t capacity = stage->event_count * 2 + 16;
        if (capacity < stage->event_count ||
            !SG_RESIZE(&s->world->allocator, stage->events, capacity))
            return false;
        stage->event_capacity = capacity;
    }
    if (s->sent++ == 0)
        s->event.model = sg_first_top(s->world, s->home);
    s->event.name = cue->name;
    s->event.name_length = cue->name_length;
    sg_asset_retain(s->event.asset);
    stage->events[stage->event_count++] = s->event;
    return true;
}

/* Playing backwards is treated as playing the reversed clip forwards. `scale` turns seconds into
 * track time. */
static double place_of(const sg_cue *cue, double scale, double length, bool backwards) {
    double place = fmin(cue->time * scale, length);
    return backwards ? length - place : place;
}

bool sg_send_events(sg_world *world, sg_stage *stage, sg_slot home, const sg_track *track,
                    double step) {
    sg_asset *asset = sg_model_at(world, home)->asset;
    const sg_clip *clip = &asset->clips.list[track->clip];
    double length = sg_track_length(&asset->clips, track);
    double scale = track->share_count && clip->duration > 0 ? 1 / clip->duration : 1;
    bool backwards = step < 0 || (step == 0 && track->speed < 0);
    bool laps = track->loop && length > 0;
    double start = backwards ? length - track->time : track->time;
    double after =
        start + track->event_lead + (track->unstarted ? -SG_TIME_TOLERANCE : SG_TIME_TOLERANCE);
    double until = start + fabs(step) + SG_TIME_TOLERANCE;
    sender s = {world, stage, home,
                .event = {.playback = track->serial, track->layer, track->clip, asset}};
    for (int lap = laps && track->event_lead < 0 ? -1 : 0;
         lap <= 0 || (laps && lap <= SG_MOST_EVENTS); lap++)
        for (uint32_t i = 0; i < clip->cue_count; i++) {
            const sg_cue *cue = &clip->cues[backwards ? clip->cue_count - 1 - i : i];
            double place = place_of(cue, scale, length, backwards) + lap * length;
            if (place > until || s.sent == SG_MOST_EVENTS)
                return true;
            if (place > after && !send(&s, cue))
                return false;
        }
    return true;
}

/* Where an event of a blend's clip is, in cycles from the playhead in the direction of play. */
static double offset_of(const sg_track *track, const sg_clip *clip, const sg_cue *cue) {
    double offset =
        place_of(cue, clip->duration > 0 ? 1 / clip->duration : 1, 1, false) - track->time;
    offset = track->speed < 0 ? -offset : offset;
    return track->loop ? offset - round(offset) : offset;
}

/* The offset of the clip's event of the same name that is nearest to `offset`, or NaN. */
static double find_counterpart(const sg_track *track, const sg_clip *clip, const sg_cue *cue,
                               double offset) {
    double found = NAN;
    for (uint32_t i = 0; i < clip->cue_count; i++) {
        const sg_cue *other = &clip->cues[i];
        if (other->name_length != cue->name_length ||
            memcmp(other->name, cue->name, cue->name_length) != 0)
            continue;
        double gap = offset_of(track, clip, other) - offset;
        gap -= track->loop ? round(gap) : 0;
        found = fabs(found - offset) <= fabs(gap) ? found : offset + gap;
    }
    return found;
}

void sg_hand_over_events(const sg_clips *clips, sg_track *track, uint32_t earlier) {
    const sg_clip *from = &clips->list[earlier], *to = &clips->list[track->clip];
    double sent = track->event_lead + SG_TIME_TOLERANCE, lead = 0;
    bool in_step = !sg_free_clock_of(track, earlier) && !sg_free_clock_of(track, track->clip);
    for (uint32_t i = 0; in_step && !track->unstarted && from->cue_count && i < to->cue_count;
         i++) {
        double offset = offset_of(track, to, &to->cues[i]);
        double counterpart = find_counterpart(track, from, &to->cues[i], offset);
        if (counterpart <= sent && offset > lead)
            lead = offset;
        else if (counterpart > sent && offset <= lead + SG_TIME_TOLERANCE)
            lead = offset - 2 * SG_TIME_TOLERANCE;
    }
    track->event_lead = fmax(lead, -1);
}

void sg_truncate_events(sg_stage *stage, uint32_t count) {
    while (stage->event_count > count)
        sg_asset_release(stage->events[--stage->event_count].asset);
}

const sg_clip_event *sg_clip_events(const sg_world *world, size_t *count) {
    const sg_stage *stage = world ? sg_stage_of(world) : NULL;
    *count = stage ? stage->event_count : 0;
    return stage ? stage->events : NULL;
}
