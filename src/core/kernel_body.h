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

TARGET static void compose(sg_transform *out, const sg_transform *local,
                           const sg_transform *globals, const uint32_t *origin) {
    for (int i = 0; i < SG_BLOCK; i += WIDTH)
        store_poses(&out[i], IN_ORDER,
                    composed(load_poses(&local[i], IN_ORDER), load_poses(globals, &origin[i])));
}

TARGET static void compose_scattered(sg_transform *globals, const sg_transform *locals,
                                     const uint32_t *row, const uint32_t *origin) {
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
