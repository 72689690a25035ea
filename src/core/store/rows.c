#include "core/store/rows.h"

#include "core/store/changes.h"

/* The most that placing one row can add to the end. */
enum { ROOM_PER_ROW = SG_ROW_GAP + SG_BLOCK };

/* A failure leaves some arrays at the new size, so `capacity` is the smaller of the two. */
static bool resize_rows(sg_world *world, uint32_t capacity) {
    sg_rows *rows = &world->rows;
    sg_allocator *allocator = &world->allocator;
    if (capacity < rows->capacity)
        rows->capacity = capacity;
    if (!SG_RESIZE(allocator, rows->local, capacity) ||
        !SG_RESIZE(allocator, rows->global, capacity) ||
        !SG_RESIZE(allocator, rows->origin, capacity) ||
        !SG_RESIZE(allocator, rows->flags, capacity) ||
        !SG_RESIZE(allocator, rows->stamp, capacity) ||
        !SG_RESIZE(allocator, rows->slot, capacity) ||
        !SG_RESIZE(allocator, rows->scratch, capacity) ||
        (rows->axes && !SG_RESIZE(allocator, rows->axes, capacity)) ||
        !sg_bitset_reserve(allocator, &rows->holes, capacity) ||
        !sg_bitset_reserve(allocator, &rows->moved, capacity) ||
        !sg_bitset_reserve(allocator, &rows->misplaced, capacity) ||
        !sg_bitset_reserve(allocator, &rows->undrawn, capacity / SG_BLOCK))
        return false;
    rows->capacity = capacity;
    return true;
}

static bool resize_props(sg_world *world, uint32_t capacity) {
    sg_props *props = &world->props;
    if (capacity < props->capacity)
        props->capacity = capacity;
    if (!SG_RESIZE(&world->allocator, props->local, capacity) ||
        !SG_RESIZE(&world->allocator, props->slot, capacity))
        return false;
    props->capacity = capacity;
    return true;
}

bool sg_reserve_rows(sg_world *world, uint32_t count) {
    uint32_t needed = world->rows.end + count * ROOM_PER_ROW;
    return needed <= world->rows.capacity ||
           (needed < SG_ROW_LIMIT && resize_rows(world, sg_grown_for(world, needed)));
}

bool sg_reserve_prop(sg_world *world) {
    return world->props.count < world->props.capacity ||
           resize_props(world, sg_grown_for(world, world->props.count + 1));
}

bool sg_reserve_axes(sg_world *world) {
    return world->rows.axes || SG_RESIZE(&world->allocator, world->rows.axes, world->rows.capacity);
}

static void blank_row(sg_rows *rows, sg_row row) {
    rows->origin[row] = SG_VOID_ROW;
    rows->flags[row] = 0;
    rows->stamp[row] = 0;
    rows->slot[row] = SG_NO_SLOT;
}

static void append_block(sg_rows *rows) {
    for (sg_row row = rows->end; row < rows->end + SG_BLOCK; row++) {
        blank_row(rows, row);
        rows->local[row] = SG_TRANSFORM_IDENTITY;
        if (row >= SG_FIRST_ROW)
            sg_bitset_add(&rows->holes, row);
    }
    rows->end += SG_BLOCK;
}

bool sg_rows_init(sg_world *world) {
    sg_rows *rows = &world->rows;
    if (!resize_rows(world, SG_FIRST_ROW))
        return false;
    append_block(rows);
    rows->global[SG_ROOT_ROW] = rows->global[SG_VOID_ROW] = SG_TRANSFORM_IDENTITY;
    rows->slot[SG_ROOT_ROW] = SG_ROOT_SLOT;
    return true;
}

void sg_rows_free(sg_world *world) {
    sg_bitset *sets[] = {&world->rows.holes, &world->rows.moved, &world->rows.misplaced,
                         &world->rows.undrawn};
    resize_rows(world, 0);
    resize_props(world, 0);
    for (size_t i = 0; i < sizeof sets / sizeof(sg_bitset *); i++)
        sg_bitset_free(&world->allocator, sets[i]);
}

void sg_trim_rows(sg_world *world, uint32_t share) {
    sg_rows *rows = &world->rows;
    while (rows->end > SG_FIRST_ROW) {
        sg_row first = rows->end - SG_BLOCK;
        if ((uint8_t)(rows->holes.levels[0][first / 64] >> (first % 64)) != UINT8_MAX)
            break;
        while (rows->end > first)
            sg_bitset_remove(&rows->holes, --rows->end);
        sg_bitset_remove(&rows->undrawn, first / SG_BLOCK);
    }
    uint32_t capacity = sg_trimmed(rows->end, rows->capacity, share);
    if (capacity < rows->capacity)
        resize_rows(world, capacity);
    capacity = sg_trimmed(world->props.count, world->props.capacity, share);
    if (capacity < world->props.capacity)
        resize_props(world, capacity);
}

/* A hole, or a place at or past the end. */
static sg_row place_after(const sg_rows *rows, sg_row origin) {
    sg_row wanted = origin < SG_FIRST_ROW ? SG_FIRST_ROW : origin + SG_ROW_GAP;
    sg_row hole = sg_bitset_next(&rows->holes, wanted);
    if (hole != SG_BITSET_END)
        return hole;
    uint32_t few_holes = 8 * SG_ROW_GAP + rows->end / 32;
    if (rows->holes.count <= few_holes)
        return wanted > rows->end ? wanted : rows->end;
    /* Gaps must not eat the memory, as they would along a chain. */
    hole = sg_bitset_next(&rows->holes, origin + 1);
    if (hole != SG_BITSET_END)
        return hole;
    return rows->holes.count <= 2 * few_holes ? rows->end : sg_bitset_next(&rows->holes, 0);
}

static void occupy(sg_world *world, sg_row row, sg_slot slot) {
    sg_rows *rows = &world->rows;
    while (row >= rows->end)
        append_block(rows);
    sg_bitset_remove(&rows->holes, row);
    rows->slot[row] = slot;
    world->nodes[slot].place = row;
}

static void vacate(sg_rows *rows, sg_row row) {
    rows->edits++;
    blank_row(rows, row);
    sg_bitset_add(&rows->holes, row);
    sg_bitset_remove(&rows->moved, row);
    sg_bitset_remove(&rows->misplaced, row);
}

#define SWAP(type, array)                                                                          \
    do {                                                                                           \
        type held = (array)[a];                                                                    \
        (array)[a] = (array)[b];                                                                   \
        (array)[b] = held;                                                                         \
    } while (0)

static void claim_swapped(sg_world *world, sg_row row) {
    sg_rows *rows = &world->rows;
    if (!rows->slot[row]) {
        sg_bitset_add(&rows->holes, row);
        return;
    }
    occupy(world, row, rows->slot[row]);
    if (rows->flags[row] & SG_ROW_UNDRAWN)
        sg_mark_undrawn(rows, row);
}

void sg_swap_rows(sg_world *world, sg_row a, sg_row b) {
    sg_rows *rows = &world->rows;
    SWAP(sg_transform, rows->local);
    SWAP(sg_transform, rows->global);
    SWAP(sg_row, rows->origin);
    SWAP(uint8_t, rows->flags);
    SWAP(uint32_t, rows->stamp);
    SWAP(sg_slot, rows->slot);
    if ((rows->flags[a] | rows->flags[b]) & SG_ROW_EXACT)
        SWAP(sg_axes, rows->axes);
    claim_swapped(world, a);
    claim_swapped(world, b);
}

void sg_mirror_flags(sg_world *world, sg_slot slot) {
    const sg_node *node = &world->nodes[slot];
    if (!(node->flags & SG_NODE_HAS_ROW))
        return;
    uint8_t flags = world->rows.flags[node->place] & ~(SG_ROW_IRREGULAR | SG_ROW_SHEARS);
    const sg_extra *extra = &world->extras[node->extra];
    if ((node->flags & SG_NODE_RAW_ROTATION) || extra->ignored_parts || extra->callback)
        flags |= SG_ROW_IRREGULAR;
    if (node->flags & (SG_NODE_AFFINE | SG_NODE_HAS_POST))
        flags |= SG_ROW_SHEARS;
    world->rows.flags[node->place] = flags;
}

static sg_row origin_row(const sg_world *world, sg_slot slot) {
    return world->nodes[sg_origin_slot(world, slot)].place;
}

static void store_as_row(sg_world *world, sg_slot slot, const sg_transform *local) {
    sg_rows *rows = &world->rows;
    sg_row origin = origin_row(world, slot), row = place_after(rows, origin);
    occupy(world, row, slot);
    sg_node_set(world, slot, SG_NODE_HAS_ROW, true);
    rows->local[row] = *local;
    rows->edits++;
    sg_set_origin_row(rows, row, origin);
    sg_mirror_flags(world, slot);
    sg_mark_moved(rows, row);
}

static void store_as_prop(sg_world *world, sg_slot slot, const sg_transform *local) {
    sg_props *props = &world->props;
    sg_node_set(world, slot, SG_NODE_HAS_ROW, false);
    world->nodes[slot].place = props->count;
    props->local[props->count] = *local;
    props->slot[props->count++] = slot;
}

static bool can_be_prop(const sg_world *world, sg_slot slot) {
    return slot > SG_ROOT_SLOT && world->nodes[slot].parent <= SG_ROOT_SLOT &&
           !sg_node_has(world, slot, SG_NODE_HAS_ORIGIN) && !sg_is_held(world, slot);
}

void sg_store(sg_world *world, sg_slot slot, const sg_transform *local) {
    if (can_be_prop(world, slot)) {
        store_as_prop(world, slot, local);
        sg_note_change(world, slot);
    } else
        store_as_row(world, slot, local);
}

void sg_unstore(sg_world *world, sg_slot slot) {
    uint32_t place = world->nodes[slot].place;
    if (sg_node_has(world, slot, SG_NODE_HAS_ROW)) {
        vacate(&world->rows, place);
        return;
    }
    sg_props *props = &world->props;
    uint32_t last = --props->count;
    props->local[place] = props->local[last];
    props->slot[place] = props->slot[last];
    world->nodes[props->slot[place]].place = place;
}

void sg_ensure_row(sg_world *world, sg_slot slot) {
    if (sg_node_has(world, slot, SG_NODE_HAS_ROW))
        return;
    sg_transform local = *sg_stored_local(world, slot);
    sg_unstore(world, slot);
    store_as_row(world, slot, &local);
}

void sg_relax_row(sg_world *world, sg_slot slot) {
    if (!sg_node_has(world, slot, SG_NODE_HAS_ROW) || !can_be_prop(world, slot) ||
        !sg_reserve_prop(world))
        return;
    sg_row row = world->nodes[slot].place;
    store_as_prop(world, slot, &world->rows.local[row]);
    if (world->rows.flags[row] & (SG_ROW_DIRTY | SG_ROW_UNDRAWN))
        sg_note_change(world, slot);
    vacate(&world->rows, row);
}

void sg_relink_row(sg_world *world, sg_slot slot) {
    sg_rows *rows = &world->rows;
    sg_row row = world->nodes[slot].place;
    rows->edits++;
    sg_set_origin_row(rows, row, origin_row(world, slot));
    sg_mirror_flags(world, slot);
    sg_mark_moved(rows, row);
}

void sg_relink(sg_world *world, sg_slot slot) {
    if (!sg_node_has(world, slot, SG_NODE_HAS_ROW)) {
        if (!can_be_prop(world, slot))
            sg_ensure_row(world, slot);
        return;
    }
    /* The row is marked as moved first, so that sg_touch does not take the new origin for fresh
     * just because the row was. */
    sg_relink_row(world, slot);
    sg_touch(world, slot);
    sg_relax_row(world, slot);
}
