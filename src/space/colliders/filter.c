/* Resolving filters, and testing entities against them. */
#include "space/colliders/filter.h"

sg_resolved_filter sg_resolve_filter(const sg_world *world, const sg_filter *filter) {
    if (!filter || !world)
        return (sg_resolved_filter){0};
    sg_label tag = filter->tag ? sg_find_tag(world, filter->tag, filter->tag_length) : SG_NO_LABEL;
    return (sg_resolved_filter){.tag = tag,
                                .class_name = filter->class_name,
                                .class_name_length = filter->class_name_length,
                                .ignore = filter->ignore,
                                .triggers = filter->triggers,
                                .blocks_all = filter->tag && !tag};
}

static sg_label label_at(const sg_world *world, const sg_tag_list *list, size_t i) {
    return list->labels ? list->labels[i]
                        : sg_find_tag(world, list->texts[i].text, list->texts[i].length);
}

sg_resolved_filter sg_resolve_query_filter(const sg_world *world, const sg_query_filter *filter) {
    if (!filter || !world)
        return (sg_resolved_filter){0};
    sg_resolved_filter resolved = {.class_name = filter->class_name.text,
                                   .class_name_length = filter->class_name.length,
                                   .triggers = filter->triggers,
                                   .blocks_all = filter->tags != NULL,
                                   .without = {NULL, filter->without, filter->without_count}};
    if (filter->tags && filter->tag_count > 0) {
        resolved.tag = sg_find_tag(world, filter->tags->text, filter->tags->length);
        resolved.more_tags = (sg_tag_list){NULL, filter->tags + 1, filter->tag_count - 1};
        resolved.blocks_all = !resolved.tag && filter->tag_count == 1;
    }
    if (filter->ignore_count > 0) {
        resolved.ignore = filter->ignore[0];
        resolved.more_ignored = filter->ignore + 1;
        resolved.more_ignored_count = filter->ignore_count - 1;
    }
    return resolved;
}

/* Whether the entity or one of its ancestors has the label. */
static bool inherits(const sg_world *world, sg_slot slot, sg_label label) {
    for (; slot && label; slot = world->nodes[slot].parent)
        if (sg_has_label(world, slot, label))
            return true;
    return false;
}

static bool inherits_any(const sg_world *world, sg_slot slot, const sg_tag_list *list) {
    for (size_t i = 0; i < list->count; i++)
        if (inherits(world, slot, label_at(world, list, i)))
            return true;
    return false;
}

static bool inherits_class(const sg_world *world, const sg_resolved_filter *resolved,
                           sg_slot slot) {
    if (resolved->class_label || !resolved->class_name)
        return !resolved->class_label || inherits(world, slot, resolved->class_label);
    for (; slot; slot = world->nodes[slot].parent)
        if (sg_has_class(world, sg_id_of(world, slot), resolved->class_name,
                         resolved->class_name_length))
            return true;
    return false;
}

static bool is_ignored(const sg_world *world, const sg_resolved_filter *resolved, sg_slot slot) {
    for (; slot && (resolved->ignore || resolved->more_ignored_count);
         slot = world->nodes[slot].parent) {
        sg_entity id = sg_id_of(world, slot);
        bool listed = id == resolved->ignore;
        for (size_t i = 0; i < resolved->more_ignored_count; i++)
            listed |= id == resolved->more_ignored[i];
        if (listed)
            return true;
    }
    return false;
}

bool sg_lineage_passes(const sg_world *world, const sg_resolved_filter *resolved, sg_slot slot) {
    bool tagged = (!resolved->tag && !resolved->more_tags.count) ||
                  inherits(world, slot, resolved->tag) ||
                  inherits_any(world, slot, &resolved->more_tags);
    return tagged && !is_ignored(world, resolved, slot) && inherits_class(world, resolved, slot) &&
           !inherits_any(world, slot, &resolved->without);
}
