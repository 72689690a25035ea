/* What a trial expects of the render matrices, and of the poses that they blend. */
#include "core/render/render.h"
#include "support/trial.h"

static void check_render_matrix(trial *run, const model_node *node, sg_vec3 center) {
    model_pose expected;
    if (!trial_in_scene(run, node) || !model_rendered(node, &expected))
        return;
    const sg_render_matrix *matrix = sg_get_local_to_world(scene.world, node->id);
    trial_require(run, matrix, "no render matrix");
    model_matrix rows;
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 3; row++)
            rows.at[row][column] = (*matrix)[column][row];
        trial_require(run, (*matrix)[column][3] == (column == 3), "the render matrix's last row");
    }
    rows.at[0][3] += center.x;
    rows.at[1][3] += center.y;
    rows.at[2][3] += center.z;
    trial_require(run, model_matrix_agrees(&expected, &rows, 1e-5), "render matrix");
    hash_bytes(&run->hash, matrix, sizeof *matrix);
}

/* The buffer redraws only what changed, and must agree with working one matrix out afresh. */
static void check_not_stale(const trial *run, const model_node *node) {
    sg_render_matrix afresh;
    sg_narrow(sg_blended_matrix(scene.world, (sg_slot)node->id, 0), SG_VEC3_ZERO, afresh);
    const float *drawn = **sg_get_local_to_world(scene.world, node->id);
    for (int i = 0; i < 16; i++)
        trial_require(run, fabsf(drawn[i] - afresh[i / 4][i % 4]) <= 1e-6 * (1 + fabsf(drawn[i])),
                      "a stale render matrix");
}

static void check_earlier_position(const trial *run, const model_node *node) {
    bool immediate = false;
    if (node->is.has_post)
        return;
    for (const model_node *above = node; above; above = model_origin_node(above)) {
        if (above->taken_over)
            return;
        immediate |= !above->is.options[SG_OPTION_INTERPOLATE];
    }
    if (immediate)
        check_not_stale(run, node);
    if (immediate || node->history == HISTORY_UNSURE || node->unsure_previous)
        return;
    model_pose expected = node->history == HISTORY_NONE ? model_global(node) : node->previous;
    const float *drawn = (*sg_get_local_to_world(scene.world, node->id))[3];
    for (int i = 0; i < 3; i++)
        trial_require(run, fabs(drawn[i] - expected.matrix.at[i][3]) <= 1e-5 * (1 + expected.reach),
                      node->history == HISTORY_NONE ? "a streak" : "the position at alpha 0");
}

void trial_render(trial *run) {
    sg_render_options options = {.alpha = 0};
    if (run->plan.interpolate && !one_in(&run->random, 4)) {
        TRIAL_CALL(run, SG_OK, sg_update_local_to_world(scene.world, &options, NULL));
        for (uint32_t i = 1; i < run->count; i++)
            if (trial_in_scene(run, run->nodes[i]))
                check_earlier_position(run, run->nodes[i]);
        /* At times the next one has the same alpha, and so redraws only what changed. */
        if (one_in(&run->random, 2))
            return;
    }
    options.alpha = 1;
    if (one_in(&run->random, 4))
        options.center = random_vec3(&run->random, -5, 5);
    TRIAL_CALL(run, SG_OK, sg_update_local_to_world(scene.world, &options, NULL));
    for (uint32_t i = 0; i < run->count; i++)
        check_render_matrix(run, run->nodes[i], options.center);
}

void trial_record_tick(trial *run) {
    for (uint32_t i = 1; i < run->count; i++) {
        model_node *node = run->nodes[i];
        model_pose now = model_global(node);
        node->previous = node->history == HISTORY_NONE ? now : node->latest;
        node->latest = now;
        node->unsure_previous = node->history == HISTORY_UNSURE;
        node->history = HISTORY_KEPT;
    }
}

static bool is_under(const model_node *node, const model_node *top) {
    return node && (node == top || is_under(node->parent, top));
}

static bool moves_with(const model_node *node, const model_node *top) {
    return node && (is_under(node, top) || moves_with(model_origin_node(node), top));
}

static void forget_history(model_node *node) {
    node->history = HISTORY_NONE;
    node->unsure_previous = false;
}

void trial_note_teleport(trial *run, const model_node *top) {
    for (uint32_t i = 1; run->plan.interpolate && i < run->count; i++)
        if (moves_with(run->nodes[i], top))
            forget_history(run->nodes[i]);
}

unsigned trial_presence(const trial *run, const model_node *node) {
    bool enabled = true;
    for (const model_node *above = node; above; above = above->parent)
        enabled = enabled && above->is.options[SG_OPTION_ENABLED];
    return trial_in_scene(run, node) | enabled << 1;
}

/* What is parked under it, or merely follows it, may or may not count as having appeared. */
void trial_note_appearance(trial *run, model_node *top, unsigned before) {
    if (!run->plan.interpolate || !(trial_presence(run, top) & ~before))
        return;
    for (uint32_t i = 1; i < run->count; i++) {
        model_node *node = run->nodes[i];
        if (is_under(node, top) && trial_presence(run, node) >> 1)
            forget_history(node);
        else if (moves_with(node, top) && node->history != HISTORY_NONE)
            node->history = HISTORY_UNSURE;
    }
}
