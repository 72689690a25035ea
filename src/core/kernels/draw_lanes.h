/* Making render matrices. The including file has lanes.h, and defines load_poses and
 * store_matrices. */

TARGET static void draw(sg_render_matrix *matrices, const uint32_t *slot,
                        const sg_transform *global, size_t count, const sg_vec3 *given) {
    const sg_vec3 center = *given;
    for (size_t first = 0; first < count; first += WIDTH) {
        if (first + SG_ROWS_AHEAD < count) {
            sg_prefetch_run(&global[first + SG_ROWS_AHEAD], WIDTH);
#pragma GCC unroll 8
            for (size_t lane = 0; lane < WIDTH; lane++)
                __builtin_prefetch(matrices[slot[first + SG_ROWS_AHEAD + lane]]);
        }
        pose placed = load_poses(&global[first], IN_ORDER);
        matrix drawn;
        SG_FORMULA_AXES(lanes, drawn, placed.rotation, placed.scale);
        drawn.translation.x = placed.translation.x - center.x;
        drawn.translation.y = placed.translation.y - center.y;
        drawn.translation.z = placed.translation.z - center.z;
        store_matrices(matrices, &slot[first], &drawn);
    }
}
