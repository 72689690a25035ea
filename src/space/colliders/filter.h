/* Filters, with their names looked up. */
#ifndef SG_SPACE_FILTER_H
#define SG_SPACE_FILTER_H

#include "core/store/world.h"

/* All zero lets everything but triggers through. */
typedef struct sg_sieve {
    sg_label tag, class_label;
    const char *class_name; /* for a host, which knows classes by name alone */
    size_t class_name_length;
    sg_entity ignore;
    bool triggers;
    bool blocks_all; /* it asks for a tag or a class that nothing has */
} sg_sieve;

/* `filter` may be NULL. An `ignore` that is dead has no subtree, and so leaves nothing out. */
sg_sieve sg_sieve_of(const sg_world *world, const sg_filter *filter);

bool sg_lineage_passes(const sg_world *world, const sg_sieve *sieve, sg_slot slot);

/* Whether the answer depends on the entity's labels and ancestors. */
static inline bool sg_sieve_reads_lineage(const sg_sieve *sieve) {
    return sieve->tag || sieve->class_label || sieve->class_name || sieve->ignore;
}

static inline bool sg_passes(const sg_world *world, const sg_sieve *sieve, sg_slot slot,
                             bool is_trigger) {
    return (sieve->triggers || !is_trigger) && !sieve->blocks_all &&
           (!sg_sieve_reads_lineage(sieve) || sg_lineage_passes(world, sieve, slot));
}

#endif
