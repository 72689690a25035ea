/* Labels: tags and component classes, and who holds them.
 *
 * A label is a small number. A tag is found by its text. A class is known only to whoever made it,
 * since two may have one name, and holding a class counts as holding those that it extends. A label
 * lasts while anything has a reference to it: its maker, a holding, a subclass, a record or a
 * snapshot. A snapshot refers only to those that an entity holds. Which number a label gets is no
 * part of the world's state.
 *
 * A holding joins one entity to one label, and is on two lists: the entity's and the label's.
 * Label 0 and holding 0 stand for "none". */
#ifndef SG_CORE_STORE_LABELS_H
#define SG_CORE_STORE_LABELS_H

#include "core/store/node.h"
#include "core/store/record.h"

typedef uint32_t sg_label;
enum { SG_NO_LABEL = 0 };

typedef struct sg_label_entry {
    sg_block *text; /* its bytes and a zero; NULL in a free entry */
    uint32_t references, hash;
    sg_label base, first_subclass;
    sg_label next; /* a tag's in its bucket, a class's among its base's, a free entry's */
    uint32_t first_holding, holding_count;
    bool is_class;
    bool name_hidden; /* see sg_hide_class_name */
} sg_label_entry;

typedef struct sg_holding {
    sg_slot slot;
    sg_label label;                              /* none in a free holding */
    uint32_t next_on_entity, previous_on_entity; /* the first also links free holdings */
    uint32_t next_of_label, previous_of_label;
} sg_holding;

typedef struct sg_labels {
    sg_label_entry *entries;
    sg_label *buckets; /* as many as there is room for entries: a power of two */
    uint32_t count, capacity;
    sg_label free_label;

    sg_holding *holdings;
    uint32_t *first_holdings; /* by slot, as far as has been needed */
    uint32_t holding_count, holding_capacity, free_holding, slot_capacity;
} sg_labels;

void sg_labels_free(sg_world *world);

/* None, if nothing refers to that tag. */
sg_label sg_find_tag(const sg_world *world, const char *text, size_t length);

/* Both return a reference, or none if there is no memory. */
sg_label sg_make_tag(sg_world *world, const char *text, size_t length);
sg_label sg_make_class(sg_world *world, const char *name, size_t length, sg_label base);

/* Both allow none. */
void sg_retain_label(sg_world *world, sg_label label);
void sg_release_label(sg_world *world, sg_label label);

/* From now on, a host that asks for this class by its name does not find it. */
void sg_hide_class_name(sg_world *world, sg_label label);

/* Zero-terminated. */
const char *sg_label_text(const sg_world *world, sg_label label, size_t *length);

/* The label after `label` in a walk over `top` and all its subclasses. */
sg_label sg_next_subclass(const sg_labels *labels, sg_label top, sg_label label);

static inline uint32_t sg_first_holding(const sg_labels *labels, sg_slot slot) {
    return slot < labels->slot_capacity ? labels->first_holdings[slot] : 0;
}

/* The newest first. */
#define SG_EACH_HOLDING(holding, labels, slot)                                                     \
    for (uint32_t holding = sg_first_holding(labels, slot); holding;                               \
         (holding) = (labels)->holdings[holding].next_on_entity)

/* Holding a label twice is holding it once. Only sg_hold_label can fail, for want of memory. */
bool sg_hold_label(sg_world *world, sg_slot slot, sg_label label);
void sg_drop_label(sg_world *world, sg_slot slot, sg_label label);
void sg_drop_labels(sg_world *world, sg_slot slot);

/* Whether the entity holds that tag, or that class or a subclass. It is false for label 0. */
bool sg_has_label(const sg_world *world, sg_slot slot, sg_label label);

#endif
