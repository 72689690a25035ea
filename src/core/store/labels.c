/* The labels themselves. holdings.c has who holds them. */
#include <string.h>

#include "core/store/world.h"

/* FNV-1a, seeded with the world's address so that a file cannot choose tags that collide. */
static uint32_t hash_of(const sg_world *world, const char *text, size_t length) {
    uint64_t hash = (uintptr_t)world;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * UINT64_C(0x100000001B3);
    return (uint32_t)((hash * UINT64_C(0x9E3779B97F4A7C15)) >> 32);
}

/* The head of the list that the entry belongs on; NULL for a class with no base. */
static sg_label *list_of(const sg_labels *labels, const sg_label_entry *entry) {
    if (!entry->is_class)
        return &labels->buckets[entry->hash & (labels->capacity - 1)];
    return entry->base ? &labels->entries[entry->base].first_subclass : NULL;
}

static void enlist(sg_labels *labels, sg_label label) {
    sg_label *head = list_of(labels, &labels->entries[label]);
    if (head) {
        labels->entries[label].next = *head;
        *head = label;
    }
}

static bool reserve_entry(sg_world *world) {
    sg_labels *labels = &world->labels;
    if (labels->free_label || labels->count < labels->capacity)
        return true;
    uint32_t capacity = labels->capacity ? 2 * labels->capacity : 8;
    if (!capacity || !SG_RESIZE(&world->allocator, labels->entries, capacity) ||
        !SG_RESIZE(&world->allocator, labels->buckets, capacity))
        return false;
    if (labels->count == 0)
        labels->entries[labels->count++] = (sg_label_entry){0};
    labels->capacity = capacity;
    memset(labels->buckets, 0, capacity * sizeof *labels->buckets);
    for (sg_label label = 1; label < labels->count; label++)
        if (!labels->entries[label].is_class)
            enlist(labels, label);
    return true;
}

static sg_label make(sg_world *world, const char *text, size_t length, sg_label_entry entry) {
    sg_labels *labels = &world->labels;
    if (length >= UINT32_MAX || !reserve_entry(world))
        return SG_NO_LABEL;
    entry.text = sg_new_block(world, &sg_byte_items, (uint32_t)length + 1);
    if (!entry.text)
        return SG_NO_LABEL;
    if (length > 0)
        memcpy(entry.text->items, text, length);
    entry.references = 1;
    sg_label label = labels->free_label;
    if (label)
        labels->free_label = labels->entries[label].next;
    else
        label = labels->count++;
    labels->entries[label] = entry;
    enlist(labels, label);
    sg_retain_label(world, entry.base);
    return label;
}

sg_label sg_find_tag(const sg_world *world, const char *text, size_t length) {
    const sg_labels *labels = &world->labels;
    if (labels->capacity == 0)
        return SG_NO_LABEL;
    uint32_t hash = hash_of(world, text, length);
    sg_label label = labels->buckets[hash & (labels->capacity - 1)];
    for (; label; label = labels->entries[label].next) {
        const sg_label_entry *entry = &labels->entries[label];
        if (entry->hash == hash && entry->text->count - 1 == length &&
            (length == 0 || memcmp(entry->text->items, text, length) == 0))
            break;
    }
    return label;
}

sg_label sg_make_tag(sg_world *world, const char *text, size_t length) {
    sg_label found = sg_find_tag(world, text, length);
    sg_retain_label(world, found);
    return found
               ? found
               : make(world, text, length, (sg_label_entry){.hash = hash_of(world, text, length)});
}

sg_label sg_make_class(sg_world *world, const char *name, size_t length, sg_label base) {
    return make(world, name, length, (sg_label_entry){.base = base, .is_class = true});
}

void sg_retain_label(sg_world *world, sg_label label) {
    if (label)
        world->labels.entries[label].references++;
}

void sg_release_label(sg_world *world, sg_label label) {
    sg_labels *labels = &world->labels;
    while (label && --labels->entries[label].references == 0) {
        sg_label_entry *entry = &labels->entries[label];
        sg_label base = entry->base, *link = list_of(labels, entry);
        while (link && *link != label)
            link = &labels->entries[*link].next;
        if (link)
            *link = entry->next;
        sg_release_block(world, entry->text);
        *entry = (sg_label_entry){.next = labels->free_label};
        labels->free_label = label;
        label = base;
    }
}

const char *sg_label_text(const sg_world *world, sg_label label, size_t *length) {
    const sg_block *text = world->labels.entries[label].text;
    *length = text->count - 1;
    return SG_ITEMS(const char, (sg_block *)text);
}

sg_label sg_next_subclass(const sg_labels *labels, sg_label top, sg_label label) {
    if (labels->entries[label].first_subclass)
        return labels->entries[label].first_subclass;
    while (label != top && !labels->entries[label].next)
        label = labels->entries[label].base;
    return label == top ? SG_NO_LABEL : labels->entries[label].next;
}

void sg_labels_free(sg_world *world) {
    sg_labels *labels = &world->labels;
    for (sg_label label = 1; label < labels->count; label++)
        sg_release_block(world, labels->entries[label].text);
    SG_RESIZE(&world->allocator, labels->entries, 0);
    SG_RESIZE(&world->allocator, labels->buckets, 0);
    SG_RESIZE(&world->allocator, labels->holdings, 0);
    SG_RESIZE(&world->allocator, labels->first_holdings, 0);
}
