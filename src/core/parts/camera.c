#include "core/parts/camera.h"

#include <math.h>

#include <cglm/common.h>

#include "core/parts/provenance.h"

enum { PERSPECTIVE = 1 << 0, ORTHOGRAPHIC = 1 << 1 };

static const char *const projections[] = {"perspective", "orthographic", NULL};

static const sg_range field_of_view = {"an angle in radians, between 0 and pi", .max = GLM_PI,
                                       .excludes_min = true, .excludes_max = true};
static const sg_range not_zero = {"a finite number other than 0", -HUGE_VAL, HUGE_VAL,
                                  .excludes_zero = true};

static const sg_field fields[] = {
    {SG_MEMBER(sg_camera, orthographic, BOOL), "Type", SG_AS_CHOICE, .choices = projections,
     .selects_variant = true},
    {SG_MEMBER(sg_camera, y_fov, DOUBLE), "YFov", SG_AS_NUMBER, &field_of_view,
     .variants = PERSPECTIVE},
    {SG_MEMBER(sg_camera, aspect_ratio, DOUBLE), "AspectRatio", SG_AS_NUMBER, &sg_positive,
     .optional = true, .variants = PERSPECTIVE},
    {SG_MEMBER(sg_camera, x_mag, DOUBLE), "XMag", SG_AS_NUMBER, &not_zero,
     .variants = ORTHOGRAPHIC},
    {SG_MEMBER(sg_camera, y_mag, DOUBLE), "YMag", SG_AS_NUMBER, &not_zero,
     .variants = ORTHOGRAPHIC},
    {SG_MEMBER(sg_camera, z_near, DOUBLE), "ZNear", SG_AS_NUMBER, &sg_not_negative},
    {SG_MEMBER(sg_camera, z_far, DOUBLE), "ZFar", SG_AS_NUMBER, &sg_positive, .optional = true},
    {.name = NULL}};

static const sg_camera defaults = {.y_fov = GLM_PI / 3, .x_mag = 1, .y_mag = 1, .z_near = 0.1};

static const char *find_conflict(const void *record) {
    const sg_camera *camera = record;
    if (camera->z_near == 0 && !camera->orthographic)
        return "ZNear must be above 0 for a perspective camera";
    return camera->z_far != 0 && camera->z_far <= camera->z_near ? "ZFar must exceed ZNear" : NULL;
}

const sg_pool_type sg_camera_pool = {"camera",
                                     SG_POOL_CAMERA,
                                     {sizeof(sg_camera), fields},
                                     .defaults = &defaults,
                                     .classes = (const char *const[]){"camera_component", NULL},
                                     .find_conflict = find_conflict,
                                     .removing = sg_forget_camera_source};

sg_camera sg_default_camera(void) {
    return defaults;
}

sg_status sg_set_camera(sg_world *world, sg_entity entity, const sg_camera *camera) {
    return sg_set_plain_record(world, &sg_camera_pool, entity, camera);
}

bool sg_get_camera(const sg_world *world, sg_entity entity, sg_camera *camera) {
    return sg_get_plain_record(world, SG_POOL_CAMERA, entity, camera);
}
