#include "core/layout.h"

#include "core/compose.h"

/* Each row moves once at most, since what it depends on is settled before it. */
static bool settle_path(sg_world *world, sg_row misplaced, uint32_t settled) {
    sg_rows *rows = &world->rows;
    sg_row row = SG_PATH_END;
    for (sg_row at = misplaced; at >= SG_FIRST_ROW && rows->stamp[at] != settled;)
        at = sg_path_climb(rows, at, &row);
    while (row != SG_PATH_END) {
        sg_row below = rows->stamp[row];
        rows->stamp[row] = settled;
        if (rows->origin[row] > row) {
            if (!sg_reserve_rows(world, 1))
                return false;
            sg_move_row(world, row, sg_place_after(rows, rows->origin[row]));
        }
        row = below;
    }
    return true;
}

bool sg_settle_rows(sg_world *world) {
    sg_rows *rows = &world->rows;
    if (rows->misplaced.count == 0)
        return true;
    /* It borrows the stamps, under a clock value that no read will see. */
    sg_advance_clock(world);
    bool fits = true;
    while (fits && rows->misplaced.count > 0)
        fits = settle_path(world, sg_bitset_next(&rows->misplaced, 0), world->clock);
    sg_advance_clock(world);
    return fits;
}

/* The first hole that the row could move back to, keeping `gap` from its origin. */
static sg_row earlier_place(const sg_rows *rows, sg_row row, uint32_t gap) {
    sg_row origin = rows->origin[row];
    sg_row hole = sg_bitset_next(&rows->holes, origin < SG_FIRST_ROW ? 0 : origin + gap);
    return hole < row ? hole : row;
}

/* Moves the nearest of `last` and its origins that can move back, and draws the rest after it.
 * Returns how many rows that took, or 0 if none could move. */
static uint32_t draw_back(sg_world *world, sg_row last) {
    sg_rows *rows = &world->rows;
    sg_row row = SG_PATH_END, at = last;
    do {
        if (at < SG_FIRST_ROW)
            return 0;
        at = sg_path_climb(rows, at, &row);
    } while (earlier_place(rows, row, SG_ROW_GAP) == row);

    uint32_t work = 0;
    for (uint32_t gap = SG_ROW_GAP; row != SG_PATH_END; work++) {
        sg_row below = rows->stamp[row], to = earlier_place(rows, row, gap);
        if (to != row)
            sg_move_row(world, row, to);
        /* A chain that was tight stays tight. */
        gap = below - row < SG_ROW_GAP ? below - row : SG_ROW_GAP;
        row = below;
    }
    return work;
}

void sg_compact_rows(sg_world *world) {
    enum { WORK_PER_HOLE = 4 };
    sg_rows *rows = &world->rows;
    sg_trim_storage(world);
    if (world->stubborn_holes > rows->holes.count)
        world->stubborn_holes = rows->holes.count;
    uint32_t allowed = world->stubborn_holes + 2 * sg_tolerated_holes(rows);
    if (rows->holes.count <= allowed)
        return;

    /* The holes past the last row go when the storage is trimmed. */
    uint64_t budget = (uint64_t)WORK_PER_HOLE * (rows->holes.count - allowed), work = 0;
    for (sg_row end = rows->end; work < budget;) {
        while (end > SG_FIRST_ROW && !rows->slot[end - 1])
            end--;
        if (rows->holes.count - (rows->end - end) <= allowed / 8 * 7)
            break;
        uint32_t done = draw_back(world, end - 1);
        work += done ? done : budget;
    }
    uint32_t before = rows->holes.count;
    sg_trim_storage(world);
    /* Much work for no gain is not worth repeating until there are many more holes. */
    if (rows->holes.count == before && work > rows->end / 64)
        world->stubborn_holes = before;
}
