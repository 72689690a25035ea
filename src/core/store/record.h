/* Records: plain structs that describe themselves.
 *
 * Whatever lasts from one tick to the next is a record, and its type lists its fields. Cloning,
 * destroying, snapshots and saved games all work from that list, so a feature cannot be in one of
 * them and missing from another. A record points to nothing but blocks and shared things. */
#ifndef SG_CORE_STORE_RECORD_H
#define SG_CORE_STORE_RECORD_H

#include "core/store/memory.h"

typedef enum sg_field_type {
    SG_FIELD_BOOL,
    SG_FIELD_U8,
    SG_FIELD_U32, /* an enum, too */
    SG_FIELD_U64,
    SG_FIELD_FLOAT,
    SG_FIELD_DOUBLE,
    SG_FIELD_ENTITY, /* an sg_entity, perhaps dead; a clone's points into the clone if it can */
    SG_FIELD_SERIAL, /* 0, or from sg_next_serial; a clone gets a new one */
    SG_FIELD_LABEL,  /* 0, or an sg_label that the record has a reference to */
    SG_FIELD_BLOCK,  /* NULL, or an sg_block * that the record has a reference to */
    SG_FIELD_SHARED  /* NULL, or a pointer to what starts with an sg_shared, likewise */
} sg_field_type;

typedef struct sg_record_type sg_record_type;

typedef struct sg_field {
    const char *name; /* saved games know it by this, so it never changes */
    sg_field_type type;
    uint32_t offset, size;       /* a member of several values, as an sg_vec3, is one field */
    const sg_record_type *items; /* of a block */
} sg_field;

#define SG_FIELD(record, member, type)                                                             \
    { #member, SG_FIELD_##type, offsetof(record, member), sizeof(((record *)0)->member), NULL }
#define SG_SHARED_FIELD(record, member)                                                            \
    { #member, SG_FIELD_SHARED, offsetof(record, member), sizeof(void *), NULL }
#define SG_BLOCK_FIELD(record, member, item_type)                                                  \
    { #member, SG_FIELD_BLOCK, offsetof(record, member), sizeof(void *), item_type }

struct sg_record_type {
    uint32_t size;
    const sg_field *fields; /* ends with a NULL name */
};

/* The bytes of one value of that type. */
uint32_t sg_field_width(sg_field_type type);

/* Whether it has a field of one of those types (a bit for each), in its blocks too. */
bool sg_has_fields(const sg_record_type *type, unsigned field_types);
enum { SG_REFERENCE_FIELDS = 1 << SG_FIELD_LABEL | 1 << SG_FIELD_BLOCK | 1 << SG_FIELD_SHARED };

/* Copies the fields and not the padding between them, which stays zero in a pool so that records
 * can be compared as bytes. It takes no reference. */
void sg_copy_fields(const sg_record_type *type, void *to, const void *from);

/* Take and give up the references in `count` records, as after and before a memcpy. */
void sg_retain_records(sg_world *world, const sg_record_type *type, const void *records,
                       uint32_t count);
void sg_release_records(sg_world *world, const sg_record_type *type, const void *records,
                        uint32_t count);

/* The start of something that never changes and frees itself, such as an asset. */
typedef struct sg_shared {
    size_t references;
    void (*destroy)(struct sg_shared *shared);
} sg_shared;

static inline void sg_retain_shared(sg_shared *shared) {
    if (shared)
        shared->references++;
}

static inline void sg_release_shared(sg_shared *shared) {
    if (shared && --shared->references == 0)
        shared->destroy(shared);
}

/* An array of records. Clones and snapshots share it, so a writer calls sg_own_block first. */
typedef struct sg_block {
    const sg_record_type *type;
    uint32_t references, count;
    uint64_t items[]; /* aligned for any field */
} sg_block;

/* Types for blocks of bare values. */
extern const sg_record_type sg_byte_items, sg_u32_items, sg_float_items, sg_double_items,
    sg_entity_items;

static inline uint32_t sg_block_count(const sg_block *block) {
    return block ? block->count : 0;
}

#define SG_ITEMS(item, block) ((item *)(void *)(block)->items)

/* Zeroed, with one reference; NULL if there is no memory. */
sg_block *sg_new_block(sg_world *world, const sg_record_type *type, uint32_t count);

/* Makes `*block`, which may be NULL, the caller's alone and `count` long; new items are zero. It
 * costs nothing if that is so already. On failure nothing has changed. */
bool sg_own_block(sg_world *world, sg_block **block, const sg_record_type *type, uint32_t count);

/* NULL is allowed. */
void sg_release_block(sg_world *world, sg_block *block);

#endif
