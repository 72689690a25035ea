/* The journal: what happened to which entities, for any number of readers.
 *
 * Each reader owns a feed: a few sets of slots, which the core adds to and the reader empties. A
 * set says only that something happened to the entity in that slot, and the reader compares the
 * entity with what it last saw. So a feed never overflows, and reading it takes time in proportion
 * to the changes. The sets have room for every slot, so adding to one never allocates or fails. */
#ifndef SG_CORE_STORE_JOURNAL_H
#define SG_CORE_STORE_JOURNAL_H

#include "core/store/bitset.h"
#include "core/store/node.h"

typedef struct sg_feed_topics {
    bool moved, presence;
    uint32_t pools; /* a bit for each sg_pool_kind whose records are of interest */
} sg_feed_topics;

/* Among a feed's `pools`, this bit asks for entities whose labels or parent have changed. */
enum { SG_TOPIC_LINEAGE = 31 };

typedef struct sg_feed {
    /* Its global transform or world matrix may have changed. Complete only after sg_update, which
     * is what passes a move on to those below. It may hold slots that have died since. */
    sg_bitset moved;
    /* It was made or destroyed, entered or left the scene, or was enabled or disabled, directly or
     * from above. */
    sg_bitset presence;
    /* The slots of `presence` whose entity a restore has replaced or removed, perhaps with another
     * of the same id. Only a reader that remembers ids needs to drain it. */
    sg_bitset reborn;
    /* One of its records was added, edited or removed. */
    sg_bitset edited;
    sg_feed_topics topics;
    struct sg_feed *next;
} sg_feed;

typedef struct sg_journal {
    sg_feed *feeds;
    sg_feed_topics topics; /* of all feeds together */
    /* Rises when the world is put back in an earlier state. Each slot that differs is noted, but
     * from then on an id that a reader remembers may name another entity. */
    uint32_t rewinds;
} sg_journal;

/* A new feed is empty: its reader looks at the world once, and follows the feed from then on. The
 * feed must not move until it is closed. Closing one that is zeroed or closed does nothing. */
bool sg_open_feed(sg_world *world, sg_feed *feed, sg_feed_topics topics);
void sg_close_feed(sg_world *world, sg_feed *feed);

bool sg_reserve_feeds(sg_world *world, uint32_t slots);

static inline void sg_journal_moved(sg_journal *journal, sg_slot slot) {
    if (journal->topics.moved)
        for (sg_feed *feed = journal->feeds; feed; feed = feed->next)
            if (feed->topics.moved)
                sg_bitset_add(&feed->moved, slot);
}

static inline void sg_journal_presence(sg_journal *journal, sg_slot slot) {
    for (sg_feed *feed = journal->feeds; feed; feed = feed->next)
        if (feed->topics.presence)
            sg_bitset_add(&feed->presence, slot);
}

static inline void sg_journal_edited(sg_journal *journal, sg_slot slot, unsigned pool_kind) {
    if (journal->topics.pools >> pool_kind & 1)
        for (sg_feed *feed = journal->feeds; feed; feed = feed->next)
            if (feed->topics.pools >> pool_kind & 1)
                sg_bitset_add(&feed->edited, slot);
}

#endif
