/* Which entities a watcher reports. */
#ifndef SG_CORE_WATCH_FILTER_H
#define SG_CORE_WATCH_FILTER_H

#include "core/store/labels.h"

/* What an entity must itself have. All zero lets every entity through. */
typedef struct sg_watch_filter {
    sg_label *tags; /* any one of them */
    size_t tag_count;
    sg_label class_label;
    sg_label class_name; /* a tag whose text is the name of a class, which is all a host knows */
    bool needs_transform;
} sg_watch_filter;

bool sg_watch_filter_passes(const sg_world *world, const sg_watch_filter *filter, sg_slot slot);

/* The edits that can change that answer, as the `pools` of a feed's topics. */
uint32_t sg_watch_filter_topics(const sg_watch_filter *filter);

/* Take and give up a reference to each of its labels. */
void sg_retain_watch_filter(sg_world *world, const sg_watch_filter *filter);
void sg_release_watch_filter(sg_world *world, const sg_watch_filter *filter);

#endif
