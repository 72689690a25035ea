#include "core/watch/filter.h"

#include "core/graph/tags.h"
#include "core/parts/built_in.h"

static bool has_any_tag(const sg_world *world, const sg_watch_filter *filter, sg_slot slot) {
    for (size_t i = 0; i < filter->tag_count; i++)
        if (sg_has_label(world, slot, filter->tags[i]))
            return true;
    return filter->tag_count == 0;
}

static bool has_class_named(const sg_world *world, sg_label text, sg_slot slot) {
    size_t length = 0;
    const char *name = sg_label_text(world, text, &length);
    return sg_has_class(world, sg_id_of(world, slot), name, length) ||
           (sg_find_built_in(world, slot, name) &&
            !sg_holds_class_named(world, slot, name, length, true));
}

bool sg_watch_filter_passes(const sg_world *world, const sg_watch_filter *filter, sg_slot slot) {
    return has_any_tag(world, filter, slot) &&
           (!filter->class_label || sg_has_label(world, slot, filter->class_label)) &&
           (!filter->class_name || has_class_named(world, filter->class_name, slot)) &&
           (!filter->needs_transform || sg_node_has(world, slot, SG_NODE_HAS_TRANSFORM));
}

uint32_t sg_watch_filter_topics(const sg_watch_filter *filter) {
    if (filter->class_name)
        return UINT32_MAX;
    return filter->tag_count > 0 || filter->class_label ? 1U << SG_TOPIC_LINEAGE : 0;
}

static void each_label(sg_world *world, const sg_watch_filter *filter,
                       void (*visit)(sg_world *, sg_label)) {
    for (size_t i = 0; i < filter->tag_count; i++)
        visit(world, filter->tags[i]);
    visit(world, filter->class_label);
    visit(world, filter->class_name);
}

void sg_retain_watch_filter(sg_world *world, const sg_watch_filter *filter) {
    each_label(world, filter, sg_retain_label);
}

void sg_release_watch_filter(sg_world *world, const sg_watch_filter *filter) {
    each_label(world, filter, sg_release_label);
}
