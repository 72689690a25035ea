/* Filters, which choose the colliders that a query, a trigger or a character considers.
 *
 * A filter has three forms. The public structs name tags by their text. An sg_stored_filter is part
 * of a record, and owns what it refers to. Both resolve to an sg_resolved_filter, which tests
 * entities and only borrows its lists. In the last two, the first tag and the first ignored entity
 * are kept apart from the rest, so the usual filter needs no array. */
#ifndef SG_SPACE_COLLIDERS_FILTER_H
#define SG_SPACE_COLLIDERS_FILTER_H

#include "core/store/world.h"

/* Tags by their labels, or by their texts if `labels` is NULL. */
typedef struct sg_tag_list {
    const sg_label *labels;
    const sg_text *texts;
    size_t count;
} sg_tag_list;

/* All zero lets everything but triggers through. */
typedef struct sg_resolved_filter {
    sg_label tag, class_label;
    const char *class_name; /* for a host, which knows classes by name alone */
    size_t class_name_length;
    sg_entity ignore;
    bool triggers;
    bool blocks_all; /* it asks for a tag or a class that nothing has */
    sg_tag_list more_tags, without;
    const sg_entity *more_ignored;
    size_t more_ignored_count;
} sg_resolved_filter;

/* `filter` may be NULL. An ignored entity that is dead has no subtree, so it leaves nothing out. */
sg_resolved_filter sg_resolve_filter(const sg_world *world, const sg_filter *filter);
sg_resolved_filter sg_resolve_query_filter(const sg_world *world, const sg_query_filter *filter);

/* The part of sg_passes that looks at the entity and its ancestors. */
bool sg_lineage_passes(const sg_world *world, const sg_resolved_filter *resolved, sg_slot slot);

/* Whether the answer depends on the entity's labels and ancestors. */
static inline bool sg_filter_reads_lineage(const sg_resolved_filter *resolved) {
    return resolved->tag || resolved->class_label || resolved->class_name || resolved->ignore ||
           resolved->more_tags.count || resolved->without.count || resolved->more_ignored_count;
}

static inline bool sg_passes(const sg_world *world, const sg_resolved_filter *resolved,
                             sg_slot slot, bool is_trigger) {
    return (resolved->triggers || !is_trigger) && !resolved->blocks_all &&
           (!sg_filter_reads_lineage(resolved) || sg_lineage_passes(world, resolved, slot));
}

/* All zero lets everything but triggers through. */
typedef struct sg_stored_filter {
    sg_label tag, class_label;
    sg_block *class_name;
    sg_entity ignore;
    bool triggers;
    bool blocks_all; /* its list of tags is empty */
    sg_block *more_tags, *without, *more_ignored;
} sg_stored_filter;

extern const sg_record_type sg_label_items;

// clang-format off
/* The entries of a record's field list for its `member`, which is an sg_stored_filter. Scripts see
 * it as one field called `public_key`, unless that is NULL. */
#define SG_FILTER_FIELDS(record, member, public_key)                                               \
    {SG_FILTER_PART(record, member, tag, LABEL, sg_label), .key = (public_key),                    \
     .form = SG_AS_FILTER, .optional = true},                                                      \
    {SG_FILTER_PART(record, member, class_label, LABEL, sg_label)},                                \
    {SG_FILTER_PART(record, member, class_name, BLOCK, void *), .items = &sg_byte_items},          \
    {SG_FILTER_PART(record, member, ignore, ENTITY, sg_entity)},                                   \
    {SG_FILTER_PART(record, member, triggers, BOOL, bool)},                                        \
    {SG_FILTER_PART(record, member, blocks_all, BOOL, bool)},                                      \
    {SG_FILTER_PART(record, member, more_tags, BLOCK, void *), .items = &sg_label_items},          \
    {SG_FILTER_PART(record, member, without, BLOCK, void *), .items = &sg_label_items},            \
    {SG_FILTER_PART(record, member, more_ignored, BLOCK, void *), .items = &sg_entity_items}

#define SG_FILTER_PART(record, member, part, field_type, c_type)                                   \
    #part, SG_FIELD_##field_type, offsetof(record, member) + offsetof(sg_stored_filter, part),     \
    .size = sizeof(c_type)
// clang-format on

/* A stored filter as a record by itself, for sg_retain_records and sg_release_records. */
extern const sg_record_type sg_stored_filter_type;

/* Good until the filter is next replaced. */
sg_resolved_filter sg_resolve_stored_filter(const sg_stored_filter *stored);

/* Replaces `stored`, which is zero or valid, with a copy of `filter`, which may be NULL. A script's
 * class is given as `class_label`. Returns false, with nothing changed, if there is no memory. The
 * caller notes the edit in the journal. */
bool sg_store_filter(sg_world *world, sg_stored_filter *stored, const sg_query_filter *filter,
                     sg_label class_label);

/* Replaces the filter that lies at `offset` in the entity's record, and notes the edit. */
sg_status sg_set_record_filter(sg_world *world, sg_entity entity, sg_pool_kind kind, size_t offset,
                               const sg_query_filter *filter);

/* As sg_store_filter, for an sg_filter, which cannot express lists or a script's class. So that a
 * host can read a filter and write it back, `stored` keeps each list unless its first item changes,
 * and keeps its class unless the name changes. */
bool sg_fill_filter(sg_world *world, const sg_filter *filter, sg_stored_filter *stored);

#endif
