#include "animation/stage.h"

#include <stdlib.h>

#include "animation/kernel.h"

/* Spare lanes of a kernel read what was never written, so it starts as zeros. */
static bool resize_zeroed(sg_world *world, void *address, size_t count, size_t size) {
    if (!sg_resize_array(&world->allocator, address, count, size))
        return false;
    if (count > 0)
        memset(*(void **)address, 0, count * size);
    return true;
}

static bool resize_targets(sg_world *world, sg_stage *stage, uint32_t count) {
    for (int i = 0; i < SG_STAGE_POSES; i++)
        if (!resize_zeroed(world, (void *)&stage->poses[i], count, sizeof(sg_value)))
            return false;
    for (int i = 0; i < SG_STAGE_SETS; i++)
        if (!resize_zeroed(world, (void *)&stage->sets[i].parts, count, 1) ||
            !SG_RESIZE(&world->allocator, stage->sets[i].items, count))
            return false;
    stage->target_capacity = count;
    return true;
}

static void release_stage(sg_world *world, void *service) {
    sg_stage *stage = service;
    sg_truncate_events(stage, 0);
    sg_close_feed(world, &stage->feed);
    resize_targets(world, stage, 0);
    SG_RESIZE(&world->allocator, stage->moments, 0);
    SG_RESIZE(&world->allocator, stage->turns, 0);
    SG_RESIZE(&world->allocator, stage->events, 0);
}

/* Makes the next step rebuild the list of playing models. */
static void forget_turns(const sg_world *world, sg_stage *stage) {
    const sg_pool *players = &world->pools[SG_POOL_PLAYER];
    for (uint32_t place = 0; place < players->count; place++)
        sg_bitset_add(&stage->feed.edited, players->owners[place]);
    stage->turn_count = 0;
    stage->rewinds = world->journal.rewinds;
}

static sg_stage *open_stage(sg_world *world) {
    sg_stage *stage = sg_open_service(world, SG_SERVICE_ANIMATION, sizeof *stage, release_stage);
    if (!stage ||
        !sg_open_feed(world, &stage->feed, (sg_feed_topics){.pools = 1 << SG_POOL_PLAYER})) {
        sg_close_service(world, SG_SERVICE_ANIMATION);
        return NULL;
    }
    stage->world = world;
    stage->kernel = sg_pose_kernel_for(world->kernel);
    forget_turns(world, stage);
    return stage;
}

sg_stage *sg_prepare_stage(sg_world *world, const sg_clips *clips) {
    sg_stage *stage = sg_stage_of(world) ? sg_stage_of(world) : open_stage(world);
    if (!stage || !clips)
        return stage;
    if (clips->target_count > stage->target_capacity &&
        !resize_targets(world, stage, clips->target_count))
        return NULL;
    if (clips->most_timelines > stage->timeline_capacity) {
        if (!SG_RESIZE(&world->allocator, stage->moments, clips->most_timelines))
            return NULL;
        stage->timeline_capacity = clips->most_timelines;
    }
    return stage;
}

static int by_age(const void *first, const void *second) {
    const sg_turn *a = first, *b = second;
    if (a->began != b->began)
        return a->began < b->began ? -1 : 1;
    return a->home < b->home ? -1 : a->home > b->home;
}

bool sg_list_turns(sg_world *world, sg_stage *stage) {
    sg_bitset *edited = &stage->feed.edited;
    if (stage->rewinds != world->journal.rewinds)
        forget_turns(world, stage);
    if (edited->count == 0)
        return true;
    uint32_t most = world->pools[SG_POOL_PLAYER].count, kept = 0;
    if (most > stage->turn_capacity) {
        if (!SG_RESIZE(&world->allocator, stage->turns, sg_grown(most)))
            return false;
        stage->turn_capacity = sg_grown(most);
    }
    sg_turn *turns = stage->turns;
    for (uint32_t i = 0; i < stage->turn_count; i++)
        if (!sg_bitset_has(edited, turns[i].home))
            turns[kept++] = turns[i];
    uint32_t count = kept;
    SG_BITSET_EACH (slot, edited) {
        const sg_player *player = sg_player_at(world, slot);
        if (player && player->began)
            turns[count++] = (sg_turn){player->began, slot};
    }
    sg_bitset_clear(edited);
    stage->turn_count = count;
    if (count == kept)
        return true;
    /* The newcomers are the youngest, unless a home has moved or the list is made afresh. */
    qsort(turns + kept, count - kept, sizeof *turns, by_age);
    if (kept > 0 && by_age(&turns[kept - 1], &turns[kept]) > 0)
        qsort(turns, count, sizeof *turns, by_age);
    return true;
}

void sg_add_moves(sg_move_set *set, sg_moves moves) {
    for (uint32_t i = 0; i < moves.count; i++)
        sg_add_parts(set, moves.items[i].target, moves.items[i].parts);
}

sg_moves sg_close_set(sg_move_set *set) {
    sg_moves moves = {set->items, set->count, 0};
    for (uint32_t i = 0; i < set->count; i++) {
        sg_move move = {set->items[i].target, set->parts[set->items[i].target]};
        set->parts[move.target] = 0;
        uint32_t place = move.parts & SG_ROTATION ? moves.rotation_count++ : i;
        set->items[i] = set->items[place];
        set->items[place] = move;
    }
    set->count = 0;
    return moves;
}
