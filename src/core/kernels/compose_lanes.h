/* Composing, for a kernel that loads and stores whole poses. The including file has lanes.h, and
 * defines load_poses and store_poses. */

INLINE pose composed(pose inner, pose outer) {
    mirror(&inner, &outer.scale);
    pose both;
    SG_FORMULA_COMPOSE(lanes, both, inner, inner.rotation, outer);
    return both;
}

/* The next block's rows are loaded before this block's are stored, so that the shuffles of one
 * overlap the arithmetic of the other. So a block's origins must lie at least two blocks back. */
TARGET static sg_row sweep(const sg_rows *given, sg_row row) {
    const sg_rows rows = *given;
    pose inner = load_poses(&rows.local[row], IN_ORDER);
    pose outer = load_poses(rows.global, &rows.origin[row]);
    for (;; row += WIDTH) {
        sg_row next = row + WIDTH;
        bool more =
            next % SG_BLOCK != 0 ||
            (next < rows.end && sg_claim_block(&rows, next, next - SG_BLOCK) == SG_BLOCK_CLAIMED);
        prefetch_rows(&rows, row);
        pose both = composed(inner, outer);
        if (more) {
            outer = load_poses(rows.global, &rows.origin[next]);
            inner = load_poses(&rows.local[next], IN_ORDER);
        }
        store_poses(&rows.global[row], IN_ORDER, both);
        if (!more)
            return next;
    }
}

TARGET static void compose(sg_transform *globals, const sg_transform *locals, const uint32_t *row,
                           const uint32_t *origin) {
    for (int i = 0; i < SG_BLOCK; i += WIDTH)
        store_poses(globals, &row[i],
                    composed(load_poses(locals, &row[i]), load_poses(globals, &origin[i])));
}
