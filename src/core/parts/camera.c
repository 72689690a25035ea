#include "core/parts/camera.h"

#include <math.h>

#include <cglm/common.h>

#include "core/parts/provenance.h"

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)world, (void)slot;
    const sg_camera *camera = record;
    return isfinite(camera->aspect_ratio) && isfinite(camera->x_mag) && isfinite(camera->y_mag) &&
           isfinite(camera->z_near) && isfinite(camera->z_far) && camera->y_fov > 0 &&
           camera->y_fov < GLM_PI && camera->aspect_ratio >= 0 && camera->x_mag != 0 &&
           camera->y_mag != 0 &&
           (camera->orthographic ? camera->z_near >= 0 : camera->z_near > 0) &&
           (camera->z_far == 0 || camera->z_far > camera->z_near);
}

static const sg_field fields[] = {
    SG_FIELD(sg_camera, orthographic, BOOL),   SG_FIELD(sg_camera, y_fov, DOUBLE),
    SG_FIELD(sg_camera, aspect_ratio, DOUBLE), SG_FIELD(sg_camera, x_mag, DOUBLE),
    SG_FIELD(sg_camera, y_mag, DOUBLE),        SG_FIELD(sg_camera, z_near, DOUBLE),
    SG_FIELD(sg_camera, z_far, DOUBLE),        {.name = NULL}};

const sg_pool_type sg_camera_pool = {"camera",
                                     SG_POOL_CAMERA,
                                     {sizeof(sg_camera), fields},
                                     .removing = sg_forget_camera_source,
                                     .is_sound = is_sound};

sg_camera sg_default_camera(void) {
    return (sg_camera){.y_fov = GLM_PI / 3, .x_mag = 1, .y_mag = 1, .z_near = 0.1};
}

sg_status sg_set_camera(sg_world *world, sg_entity entity, const sg_camera *camera) {
    return sg_set_plain_record(world, &sg_camera_pool, entity, camera);
}

bool sg_get_camera(const sg_world *world, sg_entity entity, sg_camera *camera) {
    return sg_get_plain_record(world, SG_POOL_CAMERA, entity, camera);
}
