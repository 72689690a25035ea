#include "space/cameras/lens.h"

#include "core/transform/placement.h"
#include "maths/elementary.h"
#include "space/cameras/as_drawn.h"

#define DEFAULT_ASPECT_RATIO (16.0 / 9)

/* An orthographic matrix cannot do without a far plane. This is how far behind the near one it
 * stands if none is given. */
#define ORTHOGRAPHIC_DEPTH 1e4

static sg_status read_optics(const sg_world *world, sg_entity entity, sg_lens *lens) {
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot)
        return sg_absence(world);
    const sg_camera *camera = sg_record_of(world, SG_POOL_CAMERA, slot);
    if (!camera)
        return SG_ERROR_NOT_FOUND;
    double aspect_ratio = camera->aspect_ratio > 0 ? camera->aspect_ratio : DEFAULT_ASPECT_RATIO;
    lens->orthographic = camera->orthographic;
    lens->half_height = camera->orthographic ? camera->y_mag : sg_tan(camera->y_fov / 2);
    lens->half_width = camera->orthographic ? camera->x_mag : lens->half_height * aspect_ratio;
    lens->z_near = camera->z_near;
    lens->z_far = camera->z_far > 0 ? camera->z_far : INFINITY;
    return SG_OK;
}

static void aim(sg_lens *lens, sg_vec3 forward, sg_vec3 up) {
    lens->forward = sg_vec3_unit(forward);
    lens->up = sg_vec3_perpendicular(lens->forward, sg_vec3_unit(up));
    lens->right = sg_vec3_cross(lens->forward, lens->up);
}

/* As glTF says, the camera's own scale plays no part, so a negative one does not turn it round. */
sg_status sg_get_lens(sg_world *world, sg_entity camera, sg_lens *lens) {
    sg_transform global;
    sg_placement at;
    SG_TRY(read_optics(world, camera, lens));
    SG_TRY(sg_get_global(world, camera, &global));
    SG_TRY(sg_placement_read(world, camera, &at));
    sg_vec3 forward = sg_quat_rotate(sg_facing(world, camera), at.local.rotation);
    sg_vec3 up = sg_quat_rotate(SG_VEC3_Y, at.local.rotation);
    lens->eye = global.translation;
    aim(lens, sg_direction_to_world(&at, forward), sg_direction_to_world(&at, up));
    return sg_vec3_is_finite(lens->right) ? SG_OK : SG_ERROR_NOT_FINITE;
}

static bool is_taken_over(const sg_world *world, sg_entity entity) {
    return sg_bitset_has(&world->render.taken_over, (sg_slot)entity);
}

/* An entity's post matrix is for its geometry alone. Returns whether the rest is finite. */
static bool remove_post_matrix(const sg_world *world, sg_entity entity, sg_matrix *drawn) {
    sg_matrix post, undo;
    if (!is_taken_over(world, entity) && sg_get_post_matrix(world, entity, &post) &&
        sg_matrix_invert(&post, &undo))
        *drawn = sg_matrix_then(&undo, drawn);
    return sg_matrix_is_finite(drawn);
}

static bool get_drawn(const sg_world *world, sg_entity entity, sg_matrix *drawn) {
    const sg_render_matrix *narrow = sg_get_local_to_world(world, entity);
    if (!narrow)
        return false;
    *drawn = sg_widen(narrow);
    return remove_post_matrix(world, entity, drawn);
}

/* A matrix that is flat has no axes, and then the lens keeps those that it has. */
static void place_lens(const sg_world *world, sg_entity camera, const sg_matrix *drawn,
                       sg_lens *lens) {
    sg_vec3 signs = is_taken_over(world, camera)
                        ? SG_VEC3_ONE
                        : sg_vec3_signs(sg_stored_local(world, (sg_slot)camera)->scale);
    lens->eye = drawn->translation;
    if (!sg_vec3_is_zero(drawn->z) && !sg_vec3_is_zero(drawn->y))
        aim(lens, sg_vec3_scale(drawn->z, signs.z * sg_facing(world, camera).z),
            sg_vec3_scale(drawn->y, signs.y));
}

/* The camera in the space of the render matrices. Before it has one, it is taken as it is now. */
static sg_status get_drawn_lens(sg_world *world, sg_entity camera, sg_lens *lens) {
    SG_TRY(sg_get_lens(world, camera, lens));
    sg_matrix drawn;
    if (get_drawn(world, camera, &drawn))
        place_lens(world, camera, &drawn, lens);
    else
        lens->eye = sg_vec3_sub(lens->eye, world->render.center);
    return SG_OK;
}

sg_status sg_get_culling_lens(sg_world *world, sg_entity camera, sg_lens *lens) {
    SG_TRY(sg_get_lens(world, camera, lens));
    sg_matrix drawn;
    if (sg_may_be_displaced(world) && sg_find_drawn_matrix(world, (sg_slot)camera, &drawn) &&
        remove_post_matrix(world, camera, &drawn))
        place_lens(world, camera, &drawn, lens);
    return SG_OK;
}

static sg_status check_finite(double matrix[16]) {
    for (int i = 0; i < 16; i++) {
        if (!isfinite(matrix[i]))
            return SG_ERROR_NOT_FINITE;
        matrix[i] += 0.0; /* -0 becomes 0 */
    }
    return SG_OK;
}

sg_status sg_get_exact_view(sg_world *world, sg_entity camera, double view[16]) {
    sg_lens lens;
    SG_TRY(get_drawn_lens(world, camera, &lens));
    sg_vec3 rows[3] = {lens.right, lens.up, sg_vec3_negate(lens.forward)};
    for (int row = 0; row < 3; row++) {
        view[row] = rows[row].x;
        view[4 + row] = rows[row].y;
        view[8 + row] = rows[row].z;
        view[12 + row] = -sg_vec3_dot(rows[row], lens.eye);
        view[4 * row + 3] = 0;
    }
    view[15] = 1;
    return check_finite(view);
}

sg_status sg_get_exact_projection(const sg_world *world, sg_entity camera, sg_depth_range range,
                                  double projection[16]) {
    sg_lens lens;
    SG_TRY(read_optics(world, camera, &lens));
    if ((unsigned)range > SG_DEPTH_ZERO_TO_ONE)
        return SG_ERROR_ARGUMENT;
    double lowest = range == SG_DEPTH_ZERO_TO_ONE ? 0 : -1, depth = lens.z_far - lens.z_near;
    memset(projection, 0, 16 * sizeof *projection);
    projection[0] = 1 / lens.half_width;
    projection[5] = 1 / lens.half_height;
    if (lens.orthographic) {
        double pace = (1 - lowest) / (isfinite(depth) ? depth : ORTHOGRAPHIC_DEPTH);
        projection[10] = -pace;
        projection[14] = lowest - pace * lens.z_near;
        projection[15] = 1;
    } else {
        double excess = (1 - lowest) * lens.z_near / depth; /* 0 with no far plane */
        projection[10] = -1 - excess;
        projection[11] = -1;
        projection[14] = (lowest - 1 - excess) * lens.z_near;
    }
    return check_finite(projection);
}

static sg_status narrow(const double exact[16], sg_render_matrix matrix) {
    for (int i = 0; i < 16; i++)
        if (!isfinite((float)exact[i]))
            return SG_ERROR_NOT_FINITE;
    for (int i = 0; i < 16; i++)
        matrix[i / 4][i % 4] = (float)exact[i];
    return SG_OK;
}

sg_status sg_get_view(sg_world *world, sg_entity camera, sg_render_matrix view) {
    double exact[16];
    SG_TRY(sg_get_exact_view(world, camera, exact));
    return narrow(exact, view);
}

sg_status sg_get_projection(const sg_world *world, sg_entity camera, sg_depth_range range,
                            sg_render_matrix projection) {
    double exact[16];
    SG_TRY(sg_get_exact_projection(world, camera, range, exact));
    return narrow(exact, projection);
}

sg_status sg_screen_to_ray(sg_world *world, sg_entity camera, double x, double y, sg_vec3 *from,
                           sg_vec3 *direction) {
    sg_lens lens;
    SG_TRY(sg_get_lens(world, camera, &lens));
    sg_vec3 aside = sg_vec3_add(sg_vec3_scale(lens.right, (2 * x - 1) * lens.half_width),
                                sg_vec3_scale(lens.up, (1 - 2 * y) * lens.half_height));
    sg_vec3 along = lens.orthographic ? lens.forward : sg_vec3_add(lens.forward, aside);
    sg_vec3 offset = sg_vec3_scale(along, lens.z_near);
    offset = sg_vec3_add(lens.eye, lens.orthographic ? sg_vec3_add(offset, aside) : offset);
    if (!sg_vec3_is_finite(offset))
        return SG_ERROR_NOT_FINITE;
    *from = sg_vec3_tidy(offset);
    *direction = sg_vec3_tidy(sg_vec3_unit(along));
    return SG_OK;
}

static sg_status project(const sg_lens *lens, sg_vec3 point, sg_vec3 *screen) {
    sg_vec3 offset = sg_vec3_sub(point, lens->eye);
    double depth = sg_vec3_dot(offset, lens->forward);
    /* A point behind the camera stays on its own side of the screen. Level with the eye there is no
     * image, and the middle of the screen stands in. */
    double shrink = lens->orthographic ? 1 : fabs(depth) > 1e-150 ? 1 / fabs(depth) : 0;
    sg_vec3 found = {0.5 + 0.5 * shrink * sg_vec3_dot(offset, lens->right) / lens->half_width,
                     0.5 - 0.5 * shrink * sg_vec3_dot(offset, lens->up) / lens->half_height, depth};
    if (!sg_vec3_is_finite(found))
        return SG_ERROR_NOT_FINITE;
    *screen = sg_vec3_tidy(found);
    return SG_OK;
}

sg_status sg_world_to_screen(sg_world *world, sg_entity camera, sg_vec3 point, sg_vec3 *screen) {
    sg_lens lens;
    SG_TRY(sg_get_lens(world, camera, &lens));
    return project(&lens, point, screen);
}

sg_status sg_drawn_to_screen(sg_world *world, sg_entity camera, sg_entity entity, sg_vec3 *screen) {
    sg_lens lens;
    sg_transform global;
    sg_matrix drawn;
    SG_TRY(get_drawn_lens(world, camera, &lens));
    if (get_drawn(world, entity, &drawn))
        return project(&lens, drawn.translation, screen);
    SG_TRY(sg_get_global(world, entity, &global));
    return project(&lens, sg_vec3_sub(global.translation, world->render.center), screen);
}
