/* Names, and finding a child by name.
 *
 * A name of up to seven bytes is stored in its node; a longer one is shared with clones. A narrow
 * parent has few children, and is searched linearly. A wide parent's children are indexed: a hash
 * table keyed by parent and name holds the first child of each name. The siblings that share that
 * name (namesakes) form a ring from it, in sibling order. */
#ifndef SG_CORE_GRAPH_NAMES_H
#define SG_CORE_GRAPH_NAMES_H

#include "core/store/world.h"

/* A name as a node holds it. */
typedef struct sg_name {
    uint32_t flags;
    char bytes[8];
} sg_name;

/* A name to look for. */
typedef struct sg_name_key {
    const char *text;
    size_t length; /* without escapes */
    bool escaped;  /* in `text`, a backslash stands for the byte after it */
    uint64_t word; /* a short name's bytes, or a long one's hash */
} sg_name_key;

void sg_names_free(sg_world *world);

bool sg_make_name(sg_world *world, const char *text, size_t length, sg_name *name);
sg_name sg_share_name(const sg_world *world, sg_slot slot);
void sg_drop_name(sg_world *world, const sg_name *name);

/* These two are for a node that is not indexed. */
void sg_give_name(sg_world *world, sg_slot slot, const sg_name *name);
void sg_release_name(sg_world *world, sg_slot slot);

/* Reserves room in the name index, so that linking one more child under `parent` cannot fail. The
 * child need not exist yet. */
bool sg_reserve_child_name(sg_world *world, sg_slot parent);

/* Both do nothing under a narrow parent. */
void sg_index_name(sg_world *world, sg_slot child);
void sg_unindex_name(sg_world *world, sg_slot child);

/* `size` counts the bytes of `text`, escapes included. */
sg_name_key sg_make_key(const sg_world *world, const char *text, size_t size, bool escaped);
sg_name_key sg_key_of(const sg_world *world, sg_slot slot);
bool sg_has_name(const sg_world *world, sg_slot slot, const sg_name_key *key);

sg_slot sg_first_named(const sg_world *world, sg_slot parent, const sg_name_key *key);
sg_slot sg_next_namesake(const sg_world *world, sg_slot slot, const sg_name_key *key);

/* The first child, or the first descendant depth first, of that name. */
sg_entity sg_find_child(const sg_world *world, sg_entity parent, const char *name, size_t length);
sg_entity sg_find_descendant(const sg_world *world, sg_entity top, const char *name, size_t length);

#endif
