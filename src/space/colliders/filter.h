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

/* A filter as a member of a record. */
typedef struct sg_stored_filter {
    sg_label tag, class_label;
    sg_block *class_name;
    sg_entity ignore;
    bool triggers;
} sg_stored_filter;

/* Lists the fields of such a member. The first stands for the whole filter in scripts, under
 * `public_key`, which may be NULL. */
#define SG_FILTER_FIELDS(record, member, public_key)                                               \
    {SG_FILTER_PART(record, member, tag, LABEL, sizeof(sg_label)), .key = (public_key),            \
     .form = SG_AS_FILTER, .optional = true},                                                      \
        {SG_FILTER_PART(record, member, class_label, LABEL, sizeof(sg_label))},                    \
        {SG_FILTER_PART(record, member, class_name, BLOCK, sizeof(void *)),                        \
         .items = &sg_byte_items},                                                                 \
        {SG_FILTER_PART(record, member, ignore, ENTITY, sizeof(sg_entity))}, {                     \
        SG_FILTER_PART(record, member, triggers, BOOL, sizeof(bool))                               \
    }
#define SG_FILTER_PART(record, member, part, type, bytes)                                          \
#part, SG_FIELD_##type, offsetof(record, member) + offsetof(sg_stored_filter, part),           \
        .size = (bytes)

/* Fills a zeroed record. A class may be given by its label. If there is no memory it returns
 * false, and the caller still releases the record. */
bool sg_fill_filter(sg_world *world, const sg_filter *filter, sg_label class_label,
                    sg_stored_filter *record);

sg_sieve sg_stored_sieve(const sg_stored_filter *record);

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
