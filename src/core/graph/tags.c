#include "core/graph/tags.h"

#include <string.h>

#include "core/graph/links.h"
#include "core/graph/select.h"

static size_t count_holders(const sg_world *world, sg_label label) {
    size_t count = 0;
    for (sg_label at = label; at; at = sg_next_subclass(&world->labels, label, at))
        count += world->labels.entries[at].holding_count;
    return count;
}

sg_status sg_find_holders(sg_world *world, sg_slot top, sg_label label, sg_entity *found,
                          size_t room, size_t *count) {
    const sg_labels *labels = &world->labels;
    size_t holders = count_holders(world, label), steps = holders * SG_STEPS_PER_HOLDER, listed = 0;
    sg_slot slot = top;
    /* Out of room, it counts on until room for all holders is not too much to ask for. */
    for (; slot && steps > 0 && listed < holders && (listed <= room || listed < holders / 8);
         steps--) {
        if (sg_has_label(world, slot, label) && listed++ < room)
            found[listed - 1] = sg_id_of(world, slot);
        slot = sg_next_in_subtree(world, top, slot);
    }
    *count = !slot || listed == holders ? listed : holders;
    if (!slot || listed == holders || holders > room)
        return SG_OK;

    *count = 0;
    for (sg_label at = label; at; at = sg_next_subclass(labels, label, at))
        for (uint32_t holding = labels->entries[at].first_holding; holding;
             holding = labels->holdings[holding].next_of_label)
            found[(*count)++] = sg_id_of(world, labels->holdings[holding].slot);
    return sg_select(world, sg_id_of(world, top), found, count);
}

sg_status sg_add_tag(sg_world *world, sg_entity entity, const char *tag, size_t length) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    sg_label label = sg_make_tag(world, tag, length);
    bool held = label && sg_hold_label(world, slot, label);
    sg_release_label(world, label);
    return held ? SG_OK : SG_ERROR_MEMORY;
}

sg_status sg_remove_tag(sg_world *world, sg_entity entity, const char *tag, size_t length) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    sg_drop_label(world, slot, sg_find_tag(world, tag, length));
    return SG_OK;
}

bool sg_has_tag(const sg_world *world, sg_entity entity, const char *tag, size_t length) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot && sg_has_label(world, slot, sg_find_tag(world, tag, length));
}

const char *sg_get_tag(const sg_world *world, sg_entity entity, size_t index, size_t *length) {
    sg_slot slot = sg_slot_of(world, entity);
    size_t ignored = 0;
    if (slot)
        SG_EACH_HOLDING (holding, &world->labels, slot) {
            sg_label label = world->labels.holdings[holding].label;
            if (!world->labels.entries[label].is_class && index-- == 0)
                return sg_label_text(world, label, length ? length : &ignored);
        }
    return NULL;
}

sg_status sg_find_tagged(sg_world *world, sg_entity top, const char *tag, size_t length,
                         sg_entity *entities, size_t capacity, size_t *count) {
    sg_slot slot = sg_slot_of(world, top);
    *count = 0;
    if (!slot)
        return sg_absence(world);
    sg_label label = sg_find_tag(world, tag, length);
    size_t total = 0;
    SG_TRY(sg_find_holders(world, slot, label, entities, capacity, &total));
    if (total <= capacity) {
        *count = total;
        return SG_OK;
    }
    sg_entity *all = NULL;
    size_t room = count_holders(world, label);
    if (!SG_RESIZE(&world->allocator, all, room))
        return SG_ERROR_MEMORY;
    sg_status status = sg_find_holders(world, slot, label, all, room, &total);
    for (size_t i = 0; status == SG_OK && i < total && i < capacity; i++)
        entities[i] = all[i];
    *count = status == SG_OK ? total : 0;
    SG_RESIZE(&world->allocator, all, 0);
    return status;
}

bool sg_holds_class_named(const sg_world *world, sg_slot slot, const char *name, size_t length,
                          bool hidden) {
    const sg_labels *labels = &world->labels;
    SG_EACH_HOLDING (holding, labels, slot)
        for (sg_label label = labels->holdings[holding].label; labels->entries[label].is_class;
             label = labels->entries[label].base) {
            size_t own_length = 0;
            const char *own = sg_label_text(world, label, &own_length);
            if (labels->entries[label].name_hidden == hidden && own_length == length &&
                memcmp(own, name, length) == 0)
                return true;
        }
    return false;
}

bool sg_has_class(const sg_world *world, sg_entity entity, const char *name, size_t length) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot && sg_holds_class_named(world, slot, name, length, false);
}
