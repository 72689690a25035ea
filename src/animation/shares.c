/* The weights of a blend. */
#include "animation/player.h"

/* The clip's index among the shares, or where it would be inserted. The binary search ends with a
 * linear one, which is faster for a few items. */
static inline uint32_t place_of(const sg_clip_weight *shares, uint32_t count, uint32_t clip) {
    uint32_t place = 0;
    for (uint32_t left = count; left > SG_FEW_SHARES; left -= left / 2)
        place += shares[place + left / 2].clip < clip ? left / 2 : 0;
    while (place < count && shares[place].clip < clip)
        place++;
    return place;
}

static inline bool holds(const sg_clip_weight *shares, uint32_t count, uint32_t clip) {
    uint32_t place = place_of(shares, count, clip);
    return place < count && shares[place].clip == clip;
}

/* Unshares the track's weights, and makes sure that there is one for each of the clips. */
static bool make_places(sg_world *world, sg_track *track, const sg_clip_weight *weights,
                        size_t count) {
    uint32_t needed = track->share_count, room = sg_block_count(track->many_shares);
    for (size_t i = 0; i < count; i++)
        needed += !holds(sg_shares_of(track), track->share_count, weights[i].clip);
    if (track->many_shares || needed > SG_FEW_SHARES) {
        bool moves = !track->many_shares;
        if (!sg_own_block(world, &track->many_shares, &sg_share_items,
                          needed > room ? needed : room))
            return false;
        if (moves)
            memcpy(track->many_shares->items, track->few_shares, sizeof track->few_shares);
    }
    sg_clip_weight *shares = sg_shares_of(track);
    for (size_t i = 0; i < count && track->share_count < needed; i++) {
        if (holds(shares, track->share_count, weights[i].clip))
            continue;
        uint32_t place = place_of(shares, track->share_count, weights[i].clip);
        memmove(shares + place + 1, shares + place,
                (track->share_count++ - place) * sizeof *shares);
        shares[place].clip = weights[i].clip;
    }
    return true;
}

bool sg_set_shares(sg_world *world, sg_track *track, const sg_clip_weight *weights, size_t count) {
    if (!make_places(world, track, weights, count))
        return false;
    sg_clip_weight *shares = sg_shares_of(track);
    uint32_t share_count = track->share_count, heaviest = 0;
    double most = 0, sum = 0;
    for (size_t i = 0; i < count; i++)
        most = weights[i].weight > most ? weights[i].weight : most;
    for (uint32_t i = 0; i < share_count; i++)
        shares[i].weight = 0;
    /* The scale keeps the sum from overflowing. Adding in the order of the clips makes the result
     * independent of the caller's order. */
    double scale = most > 0x1p900 ? 0x1p-100 : 1;
    for (size_t i = 0; i < count; i++)
        shares[place_of(shares, share_count, weights[i].clip)].weight += weights[i].weight * scale;
    most = 0;
    for (uint32_t i = 0; i < share_count; i++) {
        sum += shares[i].weight;
        heaviest = shares[i].weight > most ? i : heaviest;
        most = shares[i].weight > most ? shares[i].weight : most;
    }
    for (uint32_t i = 0; i < share_count; i++)
        shares[i].weight /= sum;
    track->clip = shares[heaviest].clip;
    return true;
}
