#include "core/store/world.h"

static bool reserve_feed(sg_allocator *allocator, sg_feed *feed, uint32_t slots) {
    return (!feed->topics.moved || sg_bitset_reserve(allocator, &feed->moved, slots)) &&
           (!feed->topics.presence || (sg_bitset_reserve(allocator, &feed->presence, slots) &&
                                       sg_bitset_reserve(allocator, &feed->reborn, slots))) &&
           (!feed->topics.pools || sg_bitset_reserve(allocator, &feed->edited, slots));
}

static void gather_topics(sg_journal *journal) {
    journal->topics = (sg_feed_topics){0};
    for (const sg_feed *feed = journal->feeds; feed; feed = feed->next) {
        journal->topics.moved |= feed->topics.moved;
        journal->topics.presence |= feed->topics.presence;
        journal->topics.pools |= feed->topics.pools;
    }
}

bool sg_open_feed(sg_world *world, sg_feed *feed, sg_feed_topics topics) {
    *feed = (sg_feed){.topics = topics, .next = world->journal.feeds};
    if (!reserve_feed(&world->allocator, feed, world->slot_capacity)) {
        sg_close_feed(world, feed);
        return false;
    }
    world->journal.feeds = feed;
    gather_topics(&world->journal);
    return true;
}

void sg_close_feed(sg_world *world, sg_feed *feed) {
    sg_feed **link = &world->journal.feeds;
    while (*link && *link != feed)
        link = &(*link)->next;
    if (*link)
        *link = feed->next;
    sg_bitset_free(&world->allocator, &feed->moved);
    sg_bitset_free(&world->allocator, &feed->presence);
    sg_bitset_free(&world->allocator, &feed->reborn);
    sg_bitset_free(&world->allocator, &feed->edited);
    *feed = (sg_feed){0};
    gather_topics(&world->journal);
}

bool sg_reserve_feeds(sg_world *world, uint32_t slots) {
    for (sg_feed *feed = world->journal.feeds; feed; feed = feed->next)
        if (!reserve_feed(&world->allocator, feed, slots))
            return false;
    return true;
}
