/* Who holds which label. */
#include <string.h>

#include "core/store/world.h"

/* Walks the entity's list and the label's in step, so it costs the shorter of the two. */
static uint32_t find_holding(const sg_labels *labels, sg_slot slot, sg_label label) {
    uint32_t own = sg_first_holding(labels, slot), theirs = labels->entries[label].first_holding;
    while (own && theirs) {
        if (labels->holdings[own].label == label)
            return own;
        own = labels->holdings[own].next_on_entity;
        if (own && labels->holdings[theirs].slot == slot)
            return theirs;
        theirs = own ? labels->holdings[theirs].next_of_label : 0;
    }
    return 0;
}

static bool reserve_holding(sg_world *world, sg_slot slot) {
    sg_labels *labels = &world->labels;
    if (slot >= labels->slot_capacity) {
        uint32_t had = labels->slot_capacity;
        if (!SG_RESIZE(&world->allocator, labels->first_holdings, world->slot_capacity))
            return false;
        labels->slot_capacity = world->slot_capacity;
        memset(labels->first_holdings + had, 0, (labels->slot_capacity - had) * sizeof(uint32_t));
    }
    if (labels->free_holding || labels->holding_count < labels->holding_capacity)
        return true;
    uint32_t capacity = labels->holding_count + labels->holding_count / 4 + 8;
    if (capacity > INT32_MAX || !SG_RESIZE(&world->allocator, labels->holdings, capacity))
        return false;
    labels->holding_capacity = capacity;
    if (labels->holding_count == 0)
        labels->holdings[labels->holding_count++] = (sg_holding){0};
    return true;
}

bool sg_hold_label(sg_world *world, sg_slot slot, sg_label label) {
    sg_labels *labels = &world->labels;
    if (find_holding(labels, slot, label))
        return true;
    if (!reserve_holding(world, slot))
        return false;
    sg_holding *holdings = labels->holdings;
    sg_label_entry *entry = &labels->entries[label];
    uint32_t made = labels->free_holding, *first = &labels->first_holdings[slot];
    if (made)
        labels->free_holding = holdings[made].next_on_entity;
    else
        made = labels->holding_count++;
    holdings[made] =
        (sg_holding){slot, label, .next_on_entity = *first, .next_of_label = entry->first_holding};
    /* At the end of a list these write to holding 0, whose links nothing reads. */
    holdings[*first].previous_on_entity = holdings[entry->first_holding].previous_of_label = made;
    *first = entry->first_holding = made;
    entry->holding_count++;
    entry->references++;
    sg_journal_edited(&world->journal, slot, SG_TOPIC_LINEAGE);
    return true;
}

static void drop_holding(sg_world *world, uint32_t index) {
    sg_labels *labels = &world->labels;
    sg_holding *holdings = labels->holdings, gone = holdings[index];
    sg_label_entry *entry = &labels->entries[gone.label];
    *(gone.previous_on_entity ? &holdings[gone.previous_on_entity].next_on_entity
                              : &labels->first_holdings[gone.slot]) = gone.next_on_entity;
    *(gone.previous_of_label ? &holdings[gone.previous_of_label].next_of_label
                             : &entry->first_holding) = gone.next_of_label;
    holdings[gone.next_on_entity].previous_on_entity = gone.previous_on_entity;
    holdings[gone.next_of_label].previous_of_label = gone.previous_of_label;
    holdings[index] = (sg_holding){.next_on_entity = labels->free_holding};
    labels->free_holding = index;
    entry->holding_count--;
    sg_journal_edited(&world->journal, gone.slot, SG_TOPIC_LINEAGE);
    sg_release_label(world, gone.label);
}

void sg_drop_label(sg_world *world, sg_slot slot, sg_label label) {
    uint32_t holding = label ? find_holding(&world->labels, slot, label) : 0;
    if (holding)
        drop_holding(world, holding);
}

void sg_drop_labels(sg_world *world, sg_slot slot) {
    while (sg_first_holding(&world->labels, slot))
        drop_holding(world, world->labels.first_holdings[slot]);
}

bool sg_has_label(const sg_world *world, sg_slot slot, sg_label label) {
    const sg_labels *labels = &world->labels;
    if (!label)
        return false;
    if (!labels->entries[label].first_subclass)
        return find_holding(labels, slot, label) != 0;
    SG_EACH_HOLDING (holding, labels, slot)
        for (sg_label held = labels->holdings[holding].label; held;
             held = labels->entries[held].base)
            if (held == label)
                return true;
    return false;
}

void sg_hide_class_name(sg_world *world, sg_label label) {
    const sg_labels *labels = &world->labels;
    labels->entries[label].name_hidden = true;
    for (sg_label held = label; held; held = sg_next_subclass(labels, label, held))
        for (uint32_t holding = labels->entries[held].first_holding; holding;
             holding = labels->holdings[holding].next_of_label)
            sg_journal_edited(&world->journal, labels->holdings[holding].slot, SG_TOPIC_LINEAGE);
}
