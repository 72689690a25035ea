/* The kernels' one source. Rows are turned into columns in registers, so the storage stays one
 * row per entity, which a single read finds in two cache lines.
 *
 * The including file has kernel_lanes.h for `lanes` of WIDTH doubles, and defines load_poses,
 * store_poses, store_matrices, negative_signs and flip over them. */

INLINE pose composed(pose inner, pose outer) {
    lanes x = negative_signs(outer.scale.x), y = negative_signs(outer.scale.y);
    lanes z = negative_signs(outer.scale.z);
    inner.rotation.x = flip(inner.rotation.x, flip(y, z));
    inner.rotation.y = flip(inner.rotation.y, flip(x, z));
    inner.rotation.z = flip(inner.rotation.z, flip(x, y));
    pose both;
    SG_FORMULA_COMPOSE(lanes, both, inner, inner.rotation, outer);
    return both;
}

/* The next rows are loaded before these are stored, so that the shuffles of the one overlap the
 * arithmetic of the other. That is why a block's origins must come before the block before it. */
TARGET static sg_row sweep(const sg_rows *given, sg_row row) {
    const sg_rows rows = *given;
    pose inner = load_poses(&rows.local[row], IN_ORDER);
    pose outer = load_poses(rows.global, &rows.origin[row]);
    for (;; row += WIDTH) {
        sg_row next = row + WIDTH;
        bool more =
            next % SG_BLOCK != 0 ||
            (next < rows.end && sg_claim_block(&rows, next, next - SG_BLOCK) == SG_BLOCK_CLAIMED);
        if (row + SG_ROWS_AHEAD < rows.end) {
            sg_prefetch_run(&rows.local[row + SG_ROWS_AHEAD], WIDTH);
            sg_prefetch_run(&rows.global[row + SG_ROWS_AHEAD], WIDTH);
        }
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

TARGET static void draw(sg_render_matrix *matrices, const uint32_t *slot,
                        const sg_transform *global, const sg_vec3 *center) {
    for (int first = 0; first < SG_BLOCK; first += WIDTH) {
        pose placed = load_poses(&global[first], IN_ORDER);
        matrix drawn;
        SG_FORMULA_AXES(lanes, drawn, placed.rotation, placed.scale);
        drawn.translation.x = placed.translation.x - center->x;
        drawn.translation.y = placed.translation.y - center->y;
        drawn.translation.z = placed.translation.z - center->z;
        store_matrices(matrices, &slot[first], &drawn);
    }
}
