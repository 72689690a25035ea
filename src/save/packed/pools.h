/* How the core's records are stored: by the names in their types' lists of fields, and with nothing
 * of their layout in memory. So a new kind of record needs no code here.
 *
 * A field at its default is left out, which means that a default can never change. */
#ifndef SG_SAVE_PACKED_POOLS_H
#define SG_SAVE_PACKED_POOLS_H

#include <string.h>

#include "core/store/world.h"

/* One value of any sg_field_type. */
typedef union sg_field_value {
    uint64_t u64;
    uint32_t u32;
    uint8_t u8;
    float single;
    double real;
    sg_block *block;
    sg_shared *shared;
} sg_field_value;

/* Whether its items are single values, which are stored without a name. */
static inline bool sg_is_bare(const sg_record_type *type) {
    const sg_field *first = type->fields;
    return first->name && !first[1].name && !strcmp(first->name, "value");
}

/* Whether the pool's records are among a node's `records`. The others follow from its
 * `interpolate` and its `model`. */
static inline bool sg_is_listed(const sg_pool_type *type, bool in_game) {
    return type->kind != SG_POOL_IMMEDIATE && type->kind != SG_POOL_MODEL &&
           type->kind != SG_POOL_MODEL_NODE && (in_game || type->classes || type->in_levels);
}

#endif
