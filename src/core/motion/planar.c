#include "core/motion/planar.h"

#include "core/store/world.h"
#include "maths/elementary.h"
#include "maths/transform.h"

static sg_status get(sg_world *world, sg_entity entity, bool global, sg_transform *t) {
    return global ? sg_get_global(world, entity, t) : sg_get_local(world, entity, t);
}

sg_status sg_get_planar(sg_world *world, sg_entity entity, bool global, sg_planar *planar) {
    sg_transform t;
    SG_TRY(get(world, entity, global, &t));
    sg_vec3 x_axis = sg_vec3_tidy(sg_quat_rotate(SG_VEC3_X, t.rotation));
    *planar = (sg_planar){t.translation.x, t.translation.y, sg_atan2(x_axis.y, x_axis.x), t.scale.x,
                          t.scale.y};
    return SG_OK;
}

sg_status sg_set_planar(sg_world *world, sg_entity entity, bool global, const sg_planar *planar) {
    sg_transform t;
    SG_TRY(get(world, entity, global, &t));
    unsigned parts = SG_TRANSLATION;
    t.translation.x = planar->x;
    t.translation.y = planar->y;
    if (!isnan(planar->angle)) {
        t.rotation = sg_quat_from_axis_angle(SG_VEC3_Z, planar->angle);
        parts |= SG_ROTATION;
    }
    if (!isnan(planar->scale_x)) {
        t.scale.x = planar->scale_x;
        parts |= SG_SCALE;
    }
    if (!isnan(planar->scale_y)) {
        t.scale.y = planar->scale_y;
        parts |= SG_SCALE;
    }
    return global ? sg_set_global(world, entity, &t, parts)
                  : sg_set_local(world, entity, &t, parts);
}
