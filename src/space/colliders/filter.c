#include "space/colliders/filter.h"

sg_sieve sg_sieve_of(const sg_world *world, const sg_filter *filter) {
    if (!filter || !world)
        return (sg_sieve){0};
    sg_label tag = filter->tag ? sg_find_tag(world, filter->tag, filter->tag_length) : SG_NO_LABEL;
    return (sg_sieve){.tag = tag,
                      .class_name = filter->class_name,
                      .class_name_length = filter->class_name_length,
                      .ignore = filter->ignore,
                      .triggers = filter->triggers,
                      .blocks_all = filter->tag && !tag};
}

bool sg_fill_filter(sg_world *world, const sg_filter *filter, sg_label class_label,
                    sg_stored_filter *record) {
    sg_retain_label(world, class_label);
    record->class_label = class_label;
    record->ignore = filter->ignore;
    record->triggers = filter->triggers;
    if (filter->tag)
        record->tag = sg_make_tag(world, filter->tag, filter->tag_length);
    if (filter->class_name)
        record->class_name =
            sg_copy_to_block(world, &sg_byte_items, filter->class_name, filter->class_name_length);
    return (record->tag || !filter->tag) && (record->class_name || !filter->class_name);
}

sg_sieve sg_stored_sieve(const sg_stored_filter *record) {
    return (sg_sieve){.tag = record->tag,
                      .class_label = record->class_label,
                      .class_name = record->class_name ? SG_ITEMS(char, record->class_name) : NULL,
                      .class_name_length = sg_block_count(record->class_name),
                      .ignore = record->ignore,
                      .triggers = record->triggers};
}

bool sg_lineage_passes(const sg_world *world, const sg_sieve *sieve, sg_slot slot) {
    sg_slot ignored = sg_slot_of(world, sieve->ignore);
    bool tagged = !sieve->tag, classed = !sieve->class_label && !sieve->class_name;
    for (; slot && (ignored || !tagged || !classed); slot = world->nodes[slot].parent) {
        if (slot == ignored)
            return false;
        tagged = tagged || sg_has_label(world, slot, sieve->tag);
        classed = classed ||
                  (sieve->class_label ? sg_has_label(world, slot, sieve->class_label)
                                      : sg_has_class(world, sg_id_of(world, slot),
                                                     sieve->class_name, sieve->class_name_length));
    }
    return tagged && classed;
}
