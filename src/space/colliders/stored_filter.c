/* The filter that a record keeps. */
#include "space/colliders/filter.h"

const sg_record_type sg_label_items = {
    sizeof(sg_label),
    (const sg_field[]){{.name = "value", .type = SG_FIELD_LABEL, .size = sizeof(sg_label)},
                       {.name = NULL}}};

typedef struct lone_filter {
    sg_stored_filter filter;
} lone_filter;

const sg_record_type sg_stored_filter_type = {
    sizeof(lone_filter),
    (const sg_field[]){SG_FILTER_FIELDS(lone_filter, filter, NULL), {.name = NULL}}};

static sg_tag_list list_of(sg_block *labels) {
    return (sg_tag_list){labels ? SG_ITEMS(sg_label, labels) : NULL, NULL, sg_block_count(labels)};
}

sg_resolved_filter sg_resolve_stored_filter(const sg_stored_filter *stored) {
    sg_block *name = stored->class_name, *ignored = stored->more_ignored;
    return (sg_resolved_filter){.tag = stored->tag,
                                .class_label = stored->class_label,
                                .class_name = name ? SG_ITEMS(char, name) : NULL,
                                .class_name_length = sg_block_count(name),
                                .ignore = stored->ignore,
                                .triggers = stored->triggers,
                                .blocks_all = stored->blocks_all,
                                .more_tags = list_of(stored->more_tags),
                                .without = list_of(stored->without),
                                .more_ignored = ignored ? SG_ITEMS(sg_entity, ignored) : NULL,
                                .more_ignored_count = sg_block_count(ignored)};
}

static bool copy_items(sg_world *world, sg_block **block, const sg_record_type *type,
                       const void *items, size_t count) {
    *block = sg_copy_to_block(world, type, items, count);
    return *block != NULL;
}

static bool make_tags(sg_world *world, sg_block **block, const sg_text *tags, size_t count) {
    if (count == 0)
        return true;
    *block = count <= UINT32_MAX ? sg_new_block(world, &sg_label_items, (uint32_t)count) : NULL;
    if (!*block)
        return false;
    for (size_t i = 0; i < count; i++) {
        sg_label label = sg_make_tag(world, tags[i].text, tags[i].length);
        if (!label)
            return false;
        SG_ITEMS(sg_label, *block)[i] = label;
    }
    return true;
}

/* On failure the caller releases what `made` has so far. */
static bool copy_filter(sg_world *world, const sg_query_filter *filter, sg_stored_filter *made) {
    made->triggers = filter->triggers;
    made->blocks_all = filter->tags && filter->tag_count == 0;
    made->ignore = filter->ignore_count > 0 ? filter->ignore[0] : SG_NO_ENTITY;
    if (filter->tags && filter->tag_count > 0) {
        made->tag = sg_make_tag(world, filter->tags->text, filter->tags->length);
        if (!made->tag ||
            !make_tags(world, &made->more_tags, filter->tags + 1, filter->tag_count - 1))
            return false;
    }
    const sg_text *name = &filter->class_name;
    return make_tags(world, &made->without, filter->without, filter->without_count) &&
           (filter->ignore_count <= 1 ||
            copy_items(world, &made->more_ignored, &sg_entity_items, filter->ignore + 1,
                       filter->ignore_count - 1)) &&
           (!name->text ||
            copy_items(world, &made->class_name, &sg_byte_items, name->text, name->length));
}

bool sg_store_filter(sg_world *world, sg_stored_filter *stored, const sg_query_filter *filter,
                     sg_label class_label) {
    sg_stored_filter made = {.class_label = class_label};
    sg_retain_label(world, class_label);
    bool copied = !filter || copy_filter(world, filter, &made);
    sg_release_records(world, &sg_stored_filter_type, copied ? stored : &made, 1);
    if (copied)
        sg_copy_fields(&sg_stored_filter_type, stored, &made);
    return copied;
}

sg_status sg_set_record_filter(sg_world *world, sg_entity entity, sg_pool_kind kind, size_t offset,
                               const sg_query_filter *filter) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    char *record = sg_record_of(world, kind, slot);
    if (!record)
        return SG_ERROR_NOT_FOUND;
    if (!sg_store_filter(world, (void *)(record + offset), filter, SG_NO_LABEL))
        return SG_ERROR_MEMORY;
    sg_journal_edited(&world->journal, slot, kind);
    return SG_OK;
}

static sg_block *take(sg_block **block) {
    sg_block *taken = *block;
    *block = NULL;
    return taken;
}

static bool names_class(const sg_world *world, const sg_filter *filter, sg_label class_label) {
    size_t length = 0;
    const char *name = class_label ? sg_label_text(world, class_label, &length) : NULL;
    return name && filter->class_name && length == filter->class_name_length &&
           memcmp(name, filter->class_name, length) == 0;
}

bool sg_fill_filter(sg_world *world, const sg_filter *filter, sg_stored_filter *stored) {
    sg_label class_label =
        names_class(world, filter, stored->class_label) ? stored->class_label : SG_NO_LABEL;
    sg_query_filter lists = {
        .tags = filter->tag ? &(sg_text){filter->tag, filter->tag_length} : NULL,
        .tag_count = filter->tag != NULL,
        .ignore = &filter->ignore,
        .ignore_count = 1,
        .class_name = {class_label ? NULL : filter->class_name, filter->class_name_length},
        .triggers = filter->triggers};
    sg_stored_filter made = {0};
    if (!sg_store_filter(world, &made, &lists, class_label))
        return false;
    made.without = take(&stored->without);
    if (made.tag == stored->tag) {
        made.blocks_all = stored->blocks_all;
        made.more_tags = take(&stored->more_tags);
    }
    if (made.ignore == stored->ignore)
        made.more_ignored = take(&stored->more_ignored);
    sg_release_records(world, &sg_stored_filter_type, stored, 1);
    sg_copy_fields(&sg_stored_filter_type, stored, &made);
    return true;
}
