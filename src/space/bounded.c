#include "space/bounded.h"

#include <float.h>

#include <cglm/cglm.h>

#include "core/edit/entity.h"
#include "core/transform/spaces.h"

enum { PLANE_COUNT = 6 };

static float narrowed(double value) {
    return (float)fmax(-FLT_MAX, fmin(value, FLT_MAX));
}

sg_status sg_set_bounds(sg_world *world, sg_entity entity, const sg_vec3 corners[2]) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    if (!corners) {
        sg_bitset_remove(&world->bounded, slot);
        return SG_OK;
    }
    sg_extra *extra = sg_ensure_extra(world, slot);
    if (!extra)
        return SG_ERROR_MEMORY;
    for (int i = 0; i < 2; i++)
        glm_vec3_copy(
            (vec3){narrowed(corners[i].x), narrowed(corners[i].y), narrowed(corners[i].z)},
            extra->bounds[i]);
    sg_bitset_add(&world->bounded, slot);
    return SG_OK;
}

size_t sg_count_bounded(const sg_world *world) {
    return world ? world->bounded.count : 0;
}

/* Facing inwards, in a space where the camera looks along +Z. They come straight from the lens,
 * since a float32 projection matrix loses a far plane that is very far. */
static void make_planes(const sg_lens *lens, vec4 planes[PLANE_COUNT]) {
    for (int side = 0; side < 4; side++) {
        glm_vec4_zero(planes[side]);
        planes[side][side / 2] = side % 2 ? -1 : 1;
        planes[side][lens->orthographic ? 3 : 2] =
            narrowed(side < 2 ? lens->half_width : lens->half_height);
    }
    glm_vec4_copy((vec4){0, 0, 1, narrowed(-lens->near)}, planes[4]);
    glm_vec4_copy((vec4){0, 0, -1, narrowed(lens->far)}, planes[5]);
}

/* The turn from the world's axes to the camera's, square even if the camera is sheared. */
static sg_status make_view(sg_world *world, sg_entity camera, sg_matrix *view) {
    sg_vec3 forward, up;
    SG_TRY(sg_get_side(world, camera, SG_SIDE_FORWARD, &forward));
    SG_TRY(sg_get_side(world, camera, SG_SIDE_UP, &up));
    sg_vec3 side = sg_vec3_unit(sg_vec3_cross(up, forward));
    up = sg_vec3_cross(forward, side);
    *view = (sg_matrix){{side.x, up.x, forward.x},
                        {side.y, up.y, forward.y},
                        {side.z, up.z, forward.z},
                        SG_VEC3_ZERO};
    return SG_OK;
}

/* The planes go to the box's space, so a turned box is tested as it is, not by a larger one. */
static bool meets(vec4 planes[PLANE_COUNT], sg_matrix to_view, vec3 box[2]) {
    mat4 narrow;
    vec4 local[PLANE_COUNT];
    sg_narrow(to_view, SG_VEC3_ZERO, narrow);
    glm_mat4_transpose(narrow);
    for (int i = 0; i < PLANE_COUNT; i++)
        glm_mat4_mulv(narrow, planes[i], local[i]);
    return glm_aabb_frustum(box, local);
}

sg_status sg_get_bounded(sg_world *world, sg_entity camera, const sg_lens *lens, sg_entity *visible,
                         size_t *count) {
    sg_matrix view, placed;
    sg_transform eye;
    vec4 planes[PLANE_COUNT];
    SG_TRY(sg_get_global(world, camera, &eye));
    SG_TRY(make_view(world, camera, &view));
    make_planes(lens, planes);

    size_t found = 0;
    const uint32_t shown = SG_NODE_IN_SCENE | SG_NODE_ACTIVE;
    SG_BITSET_EACH (slot, &world->bounded) {
        if ((world->nodes[slot].flags & shown) != shown || found == *count)
            continue;
        SG_TRY(sg_get_world_matrix(world, sg_id_of(world, slot), &placed));
        placed.translation = sg_vec3_sub(placed.translation, eye.translation);
        if (meets(planes, sg_matrix_then(&placed, &view), sg_extra_of(world, slot)->bounds))
            visible[found++] = sg_id_of(world, slot);
    }
    *count = found;
    return SG_OK;
}
