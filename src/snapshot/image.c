#include "snapshot/image.h"

#include "core/graph/names.h"

const size_t sg_state_bitsets[SG_STATE_BITSETS] = {
    offsetof(sg_world, rows.holes),        offsetof(sg_world, rows.misplaced),
    offsetof(sg_world, callbacks),         offsetof(sg_world, render.taken_over),
    offsetof(sg_world, render.unrecorded), offsetof(sg_world, render.blending)};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

#define STATE_ARRAY(array, count, item_size, zeroed)                                               \
    (sg_state_array) {                                                                             \
        (size_t)((const char *)&(array) - (const char *)world),                                    \
            (array) ? (count) * (item_size) : 0, zeroed                                            \
    }
#define ARRAY(array, count) STATE_ARRAY(array, (size_t)(count), sizeof *(array), 0)
#define BY_SLOT(array, capacity)                                                                   \
    STATE_ARRAY(array, least(capacity, world->slot_count), sizeof *(array), sizeof *(array))

size_t sg_list_state_arrays(const sg_world *world, size_t history_count, sg_state_array *parts) {
    const sg_rows *rows = &world->rows;
    const sg_state_array fixed[] = {
        ARRAY(world->nodes, world->slot_count),
        ARRAY(world->extras, world->extra_count),
        ARRAY(rows->local, rows->end),
        ARRAY(rows->global, rows->end),
        ARRAY(rows->axes, rows->end),
        ARRAY(rows->origin, rows->end),
        ARRAY(rows->flags, rows->end),
        ARRAY(rows->slot, rows->end),
        ARRAY(world->props.local, world->props.count),
        ARRAY(world->props.slot, world->props.count),
        ARRAY(world->names.links, least(world->names.link_capacity, world->slot_count)),
        ARRAY(world->names.buckets, world->names.bucket_count),
        ARRAY(world->render.history, history_count),
        ARRAY(world->labels.holdings, world->labels.holding_count),
        BY_SLOT(world->labels.first_holdings, world->labels.slot_capacity),
    };
    memcpy(parts, fixed, sizeof fixed);
    sg_state_array *next = parts + sizeof fixed / sizeof *fixed;
    for (int i = 0; i < SG_STATE_BITSETS; i++) {
        const sg_bitset *set = (const void *)((const char *)world + sg_state_bitsets[i]);
        for (int level = 0; level < SG_BITSET_LEVELS; level++)
            *next++ = ARRAY(set->levels[level], set->words[level]);
    }
    for (const sg_pool *pool = world->pools; pool < world->pools + SG_POOL_KINDS; pool++) {
        *next++ = STATE_ARRAY(pool->records, (size_t)pool->count, pool->type->record.size, 0);
        *next++ = ARRAY(pool->owners, pool->count);
        *next++ = BY_SLOT(pool->places, pool->place_capacity);
    }
    return (size_t)(next - parts);
}

void sg_retain_references(sg_world *world, const sg_world *holder) {
    for (sg_slot slot = SG_ROOT_SLOT; slot < holder->slot_count; slot++)
        if (sg_node_has(holder, slot, SG_NODE_LONG_NAME))
            sg_share_name(holder, slot);
    for (const sg_pool *pool = holder->pools; pool < holder->pools + SG_POOL_KINDS; pool++)
        if (pool->count > 0)
            sg_retain_records(world, &pool->type->record, pool->records, pool->count);
}

void sg_release_references(sg_world *world, const sg_world *holder) {
    for (sg_slot slot = SG_ROOT_SLOT; slot < holder->slot_count; slot++)
        if (sg_node_has(holder, slot, SG_NODE_LONG_NAME)) {
            sg_name name = {.flags = SG_NODE_LONG_NAME};
            memcpy(name.bytes, holder->nodes[slot].name, sizeof name.bytes);
            sg_drop_name(world, &name);
        }
    for (const sg_pool *pool = holder->pools; pool < holder->pools + SG_POOL_KINDS; pool++)
        if (pool->count > 0)
            sg_release_records(world, &pool->type->record, pool->records, pool->count);
}
