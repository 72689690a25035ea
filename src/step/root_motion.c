/* sg_animate, which joins the clips to the holders that their root motion moves. */
#include "animation/stage.h"
#include "character/character.h"
#include "space/colliders/body.h"

/* A character takes the offset into its own move, later in the tick, so that it collides. */
static sg_status move_holder(sg_world *world, const sg_travel *travel) {
    sg_slot holder = travel->holder;
    sg_transform local = sg_local_of(world, holder);
    unsigned parts = SG_ROTATION | SG_TRANSLATION;
    if (sg_character_of(world, holder)) {
        SG_TRY(sg_refresh(world, holder));
        sg_matrix matrix = sg_placed_matrix(world, holder);
        sg_vec3 offset = sg_matrix_vector(travel->offset, &matrix);
        if (sg_vec3_is_finite(offset))
            sg_add_root_motion(world, holder, offset);
        parts = SG_ROTATION;
    }
    if (travel->turn.y == 0)
        parts &= ~(unsigned)SG_ROTATION;
    local.translation = sg_transform_point(travel->offset, &local);
    local.rotation = sg_quat_normalized(
        sg_quat_then(sg_quat_mirrored(travel->turn, local.scale), local.rotation));
    if (parts && sg_transform_is_finite(&local))
        sg_write_local(world, holder, &local, parts);
    return SG_OK;
}

sg_status sg_animate(sg_world *world, double seconds) {
    return sg_step_models(world, seconds, move_holder);
}
