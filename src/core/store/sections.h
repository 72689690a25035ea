/* The sections of a world that the folders above the store look after. Each one's invariants stand
 * in the header that it names. */
#ifndef SG_CORE_STORE_SECTIONS_H
#define SG_CORE_STORE_SECTIONS_H

#include "core/store/rows.h"

typedef struct sg_name_links {
    sg_slot next_namesake, previous_namesake;
    sg_slot next_in_bucket;
} sg_name_links;

/* See graph/names.h. */
typedef struct sg_name_index {
    sg_name_links *links; /* by slot, as far as it has been needed */
    sg_slot *buckets;
    uint32_t link_capacity, bucket_count, ring_count;
} sg_name_index;

/* The two queues of graph/links.c's search for a cycle. They are empty between calls. */
typedef struct sg_cycle_search {
    sg_list climbed, descended;
} sg_cycle_search;

/* See transform/layout.h. */
typedef struct sg_layout {
    uint64_t disorder; /* edits since the last sort, and the work that they have cost */
    sg_row sorted_end; /* 0 unless a sort is under way */
    sg_row queue;
    sg_slot next_tree;
} sg_layout;

/* The global transform at the end of the tick before last, and of the last. */
typedef struct sg_history {
    sg_transform previous, latest;
} sg_history;

/* See render/render.h. */
typedef struct sg_render {
    sg_render_matrix *matrices;
    uint32_t matrix_count;
    sg_vec3 center; /* and the alpha, that the matrices were last drawn with */
    double alpha;
    sg_bitset undrawn_props, taken_over;
    struct sg_drawn *stack; /* the origins above an entity that is drawn on top of them */
    uint32_t stack_capacity;

    bool interpolate;
    sg_history *history;
    sg_bitset unrecorded; /* changed since the last tick */
    sg_bitset blending;   /* changed between the last two */
} sg_render;

/* See motion/time.h. */
typedef struct sg_time {
    double now;
    double rounding; /* how far `now` is ahead of the true sum of the ticks */
    double fixed_step;
    double unspent; /* given to sg_advance, and less than a step */
} sg_time;

#endif
