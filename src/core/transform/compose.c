#include "core/transform/compose.h"

enum { PATH_END = 0 };

sg_matrix sg_with_post(const sg_world *world, sg_slot slot, sg_matrix own) {
    const sg_matrix *post = sg_extra_of(world, slot)->post;
    return post ? sg_matrix_then(post, &own) : own;
}

sg_transform sg_without_parts(sg_transform transform, unsigned ignored_parts) {
    if (ignored_parts & SG_ROTATION)
        transform.rotation = SG_QUAT_IDENTITY;
    if (ignored_parts & SG_SCALE)
        transform.scale = SG_VEC3_ONE;
    return transform;
}

void sg_compose_irregular_row(sg_world *world, sg_row row) {
    sg_rows *rows = &world->rows;
    sg_row origin = rows->origin[row];
    const sg_extra *extra = sg_extra_of(world, rows->slot[row]);
    sg_transform local = sg_local_of(world, rows->slot[row]);
    sg_transform frame = extra->callback
                             ? extra->callback->answer
                             : sg_without_parts(rows->global[origin], extra->ignored_parts);
    rows->global[row] = sg_transform_compose(&local, &frame);

    rows->flags[row] &= ~SG_ROW_INHERITED;
    if (extra->callback || (rows->flags[origin] & SG_ROW_VOLATILE))
        rows->flags[row] |= SG_ROW_VOLATILE;
    if (extra->ignored_parts || !(rows->flags[origin] & (SG_ROW_SHEARS | SG_ROW_EXACT)))
        return;

    sg_slot above = rows->slot[origin];
    sg_matrix outer = sg_with_post(world, above, sg_own_matrix(world, above, &frame));
    sg_matrix inner = sg_matrix_from_transform(&local), exact = sg_matrix_then(&inner, &outer);
    rows->axes[row] = (sg_axes){exact.x, exact.y, exact.z};
    rows->global[row].translation = exact.translation;
    rows->flags[row] |= SG_ROW_EXACT;
}

sg_status sg_ask(sg_world *world, sg_slot follower, sg_origin_fn callback, void *user,
                 sg_transform *answer) {
    if (sg_node_has(world, follower, SG_NODE_ASKING))
        return SG_ERROR_ORIGIN_LOOP;
    sg_transform given = SG_TRANSFORM_IDENTITY;
    sg_node_set(world, follower, SG_NODE_ASKING, true);
    world->running_callbacks++;
    bool answered = callback(user, sg_id_of(world, follower), &given);
    world->running_callbacks--;
    sg_node_set(world, follower, SG_NODE_ASKING, false);
    return answered ? sg_take_parts(answer, &given, SG_ALL_PARTS) : SG_ERROR_ORIGIN;
}

sg_status sg_ask_again(sg_world *world, sg_slot slot) {
    if (world->reuses_answers)
        return SG_OK;
    sg_callback_origin *origin = sg_extra_of(world, slot)->callback;
    sg_transform answer;
    SG_TRY(sg_ask(world, slot, origin->callback, origin->user, &answer));
    if (!sg_same_bits(&answer, &origin->answer)) {
        origin->answer = answer;
        sg_mark_moved(&world->rows, world->nodes[slot].place);
    }
    return SG_OK;
}

/* Climbs from `row` to just below the nearest fresh one, and returns that row. The scratch of each
 * row on the way is left naming the row below it. */
static inline sg_row climb_to_fresh(sg_world *world, sg_row row) {
    sg_row top = PATH_END;
    do {
        world->rows.scratch[row] = top;
        top = row;
        row = world->rows.origin[row];
    } while (row >= SG_FIRST_ROW && !sg_is_fresh(world, row));
    return top;
}

sg_status sg_refresh_row(sg_world *world, sg_row row) {
    sg_rows *rows = &world->rows;
    sg_row at = climb_to_fresh(world, row);
    if ((rows->flags[at] & SG_ROW_IRREGULAR) && sg_extra_of(world, rows->slot[at])->callback) {
        SG_TRY(sg_ask_again(world, rows->slot[at]));
        /* The callback's own reads may have used the same scratch. */
        at = climb_to_fresh(world, row);
    }
    while (at != PATH_END) {
        sg_row below = rows->scratch[at];
        rows->flags[at] |= rows->flags[rows->origin[at]] & SG_ROW_DIRTY;
        if (rows->flags[at] & SG_ROW_DIRTY)
            sg_compose_row(world, at);
        rows->stamp[at] = rows->flags[at] & SG_ROW_VOLATILE ? 0 : world->clock;
        at = below;
    }
    return SG_OK;
}
