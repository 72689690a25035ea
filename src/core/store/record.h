/* Records: plain structs that describe themselves.
 *
 * Whatever lasts from one tick to the next is a record, and its type lists its fields. Cloning,
 * destroying, snapshots and saved games all work from that list, so a feature cannot be in one of
 * them and missing from another. A record points to nothing but blocks and shared things.
 *
 * The record of a built-in component also says how scripts see each field. The component's
 * accessors, its checks and the inspector all come from that. */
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

/* How scripts see a field. */
typedef enum sg_field_form {
    SG_PRIVATE,
    SG_AS_NUMBER,  /* a DOUBLE */
    SG_AS_BOOLEAN, /* a BOOL */
    SG_AS_CHOICE,  /* a BOOL, U8 or U32 that is a place among `choices` */
    SG_AS_VECTOR,  /* three DOUBLEs, or a BLOCK of three that is NULL for zero */
    SG_AS_SIZE,    /* three DOUBLEs, which may be given as one number */
    SG_AS_COLOR,   /* three DOUBLEs, as a list */
    SG_AS_ENTITY,  /* a read-only ENTITY, which is nil once it is dead */
    SG_AS_FILTER,  /* the first field of an sg_stored_filter */
    SG_AS_HANDLE,  /* the renderer's name for an asset: any Lua value, which Lua holds */
    SG_AS_CUSTOM   /* the component's binding converts it */
} sg_field_form;

/* The finite numbers that a field accepts. */
typedef struct sg_range {
    const char *text; /* for a message, after "must be" */
    double min, max;
    bool excludes_min, excludes_max, excludes_zero;
} sg_range;

extern const sg_range sg_finite, sg_not_negative, sg_positive;

bool sg_is_in_range(const sg_range *range, double number);

/* Its members are in the order in which a description reads best, which costs a little padding. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding)
typedef struct sg_field {
    const char *name; /* files know it by this, so it never changes */
    sg_field_type type;
    uint32_t offset, size;       /* a member of several values, as an sg_vec3, is one field */
    const sg_record_type *items; /* of a block */

    const char *key; /* its name in scripts; NULL if it is private */
    sg_field_form form;
    const sg_range *range;      /* of each of its doubles; NULL for no check */
    const char *const *choices; /* ends with NULL */

    /* What an optional number reads as while it is 0, if not nil. */
    double (*derive)(const void *record);
    bool optional; /* it takes nil, which a number stores as 0 */
    bool read_only;
    bool running; /* state of a game in progress, which a level does not store */

    /* One field of a record may select its variant, such as a collider's shape. `variants` has a
     * bit for each variant that uses this field, or is 0 if all do. */
    bool selects_variant;
    unsigned variants;
} sg_field;

/* These begin an sg_field. A public one goes on with its key, its form and its range:
 * {SG_MEMBER(sg_light, intensity, DOUBLE), "Intensity", SG_AS_NUMBER, &sg_not_negative} */
#define SG_MEMBER(record, member, type)                                                            \
#member, SG_FIELD_##type, offsetof(record, member), sizeof(((record *)0)->member), .items = NULL
#define SG_POINTER_MEMBER(record, member, type, item_type)                                         \
#member, SG_FIELD_##type, offsetof(record, member), sizeof(void *), .items = (item_type)

/* Private fields. */
#define SG_FIELD(record, member, type)                                                             \
    { SG_MEMBER(record, member, type) }
#define SG_SHARED_FIELD(record, member)                                                            \
    { SG_POINTER_MEMBER(record, member, SHARED, NULL) }
#define SG_BLOCK_FIELD(record, member, item_type)                                                  \
    { SG_POINTER_MEMBER(record, member, BLOCK, item_type) }

struct sg_record_type {
    uint32_t size;
    const sg_field *fields; /* ends with a NULL name */
};

/* The bytes of one value of that type. */
uint32_t sg_field_width(sg_field_type type);

/* A field of one BOOL, U8 or U32, as a number. */
uint32_t sg_get_choice(const sg_field *field, const void *record);
void sg_set_choice(const sg_field *field, void *record, uint32_t choice);

/* The field that selects the variant, or NULL. */
const sg_field *sg_variant_field(const sg_record_type *type);

static inline bool sg_variant_uses(uint32_t variant, const sg_field *field) {
    return !field->variants || field->variants >> variant & 1;
}

/* Whether each field is within its range or its choices, and each vector has three numbers. */
bool sg_fields_are_valid(const sg_record_type *type, const void *record);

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

/* The header of an immutable, reference-counted object, such as an asset. */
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

/* A new block of items that refer to nothing; NULL if there is no memory. */
sg_block *sg_copy_to_block(sg_world *world, const sg_record_type *type, const void *items,
                           size_t count);

/* Copy on write: makes `*block`, which may be NULL, unshared and `count` items long. New items are
 * zero. It costs nothing if that is so already. On failure nothing has changed. */
bool sg_own_block(sg_world *world, sg_block **block, const sg_record_type *type, uint32_t count);

/* Drops a reference to the block. NULL is allowed. */
void sg_release_block(sg_world *world, sg_block *block);

#endif
