/* The weights of a blend. */
#include "animation/player.h"

/* Where the clip is, or would go. */
static uint32_t place_of(const sg_clip_weight *shares, uint32_t count, uint32_t clip) {
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (shares[middle].clip < clip)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool holds(const sg_block *block, uint32_t clip) {
    const sg_clip_weight *shares = SG_ITEMS(sg_clip_weight, block);
    uint32_t place = place_of(shares, block->count, clip);
    return place < block->count && shares[place].clip == clip;
}

/* Leaves the track a block of its own, with a place for each of the clips. */
static bool make_places(sg_world *world, sg_track *track, const sg_clip_weight *weights,
                        size_t count) {
    uint32_t had = sg_block_count(track->shares), missing = 0;
    for (size_t i = 0; i < count; i++)
        missing += !track->shares || !holds(track->shares, weights[i].clip);
    if (missing == 0)
        return sg_own_block(world, &track->shares, &sg_share_items, had);
    sg_block *draft = sg_new_block(world, &sg_share_items, had + missing);
    if (!draft)
        return false;
    sg_clip_weight *shares = SG_ITEMS(sg_clip_weight, draft);
    if (had > 0)
        memcpy(shares, track->shares->items, had * sizeof *shares);
    for (size_t i = 0; i < count; i++) {
        uint32_t place = place_of(shares, had, weights[i].clip);
        if (place < had && shares[place].clip == weights[i].clip)
            continue;
        memmove(shares + place + 1, shares + place, (had++ - place) * sizeof *shares);
        shares[place].clip = weights[i].clip;
    }
    /* A clip that was named twice has left a place over. */
    bool done = sg_own_block(world, &draft, &sg_share_items, had);
    sg_release_block(world, done ? track->shares : draft);
    if (done)
        track->shares = draft;
    return done;
}

bool sg_set_shares(sg_world *world, sg_track *track, const sg_clip_weight *weights, size_t count) {
    if (!make_places(world, track, weights, count))
        return false;
    sg_clip_weight *shares = SG_ITEMS(sg_clip_weight, track->shares);
    uint32_t share_count = track->shares->count, heaviest = 0;
    double most = 0, sum = 0;
    for (size_t i = 0; i < count; i++)
        most = weights[i].weight > most ? weights[i].weight : most;
    for (uint32_t i = 0; i < share_count; i++)
        shares[i].weight = 0;
    /* Dividing first keeps the sum in range, and adding by clip keeps the caller's order out. */
    for (size_t i = 0; i < count; i++)
        shares[place_of(shares, share_count, weights[i].clip)].weight += weights[i].weight / most;
    for (uint32_t i = 0; i < share_count; i++) {
        sum += shares[i].weight;
        heaviest = shares[i].weight > shares[heaviest].weight ? i : heaviest;
    }
    for (uint32_t i = 0; i < share_count; i++)
        shares[i].weight /= sum;
    track->clip = shares[heaviest].clip;
    return true;
}
