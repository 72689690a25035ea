#include "core/parts/light.h"

#include <cglm/common.h>

#include "core/parts/provenance.h"

enum {
    SPHERE = 1 << SG_LIGHT_SPHERE,
    SPOT = 1 << SG_LIGHT_SPOT,
    RECT = 1 << SG_LIGHT_RECT,
    CAPSULE = 1 << SG_LIGHT_CAPSULE
};

/* By sg_light_type. */
static const char *const classes[] = {"light_component",
                                      "directional_light_component",
                                      "sphere_light_component",
                                      "spot_light_component",
                                      "rect_light_component",
                                      "capsule_light_component",
                                      NULL};

static const sg_range cone_angle = {"an angle in radians, from 0 to pi/2", .max = GLM_PI_2};

static const sg_field fields[] = {
    {SG_MEMBER(sg_light, type, U32), .choices = classes, .selects_variant = true},
    {SG_MEMBER(sg_light, color, DOUBLE), "Color", SG_AS_COLOR, &sg_not_negative},
    {SG_MEMBER(sg_light, intensity, DOUBLE), "Intensity", SG_AS_NUMBER, &sg_not_negative},
    {SG_MEMBER(sg_light, range, DOUBLE), "Range", SG_AS_NUMBER, &sg_positive, .optional = true},
    {SG_MEMBER(sg_light, source_radius, DOUBLE), "SourceRadius", SG_AS_NUMBER, &sg_not_negative,
     .variants = SPHERE | CAPSULE},
    {SG_MEMBER(sg_light, source_length, DOUBLE), "SourceLength", SG_AS_NUMBER, &sg_not_negative,
     .variants = CAPSULE},
    {SG_MEMBER(sg_light, width, DOUBLE), "Width", SG_AS_NUMBER, &sg_positive, .variants = RECT},
    {SG_MEMBER(sg_light, height, DOUBLE), "Height", SG_AS_NUMBER, &sg_positive, .variants = RECT},
    {SG_MEMBER(sg_light, inner_cone_angle, DOUBLE), "InnerConeAngle", SG_AS_NUMBER, &cone_angle,
     .variants = SPOT},
    {SG_MEMBER(sg_light, outer_cone_angle, DOUBLE), "OuterConeAngle", SG_AS_NUMBER, &cone_angle,
     .variants = SPOT},
    {.name = NULL}};

static const sg_light defaults = {.color = {1, 1, 1},
                                  .intensity = 1,
                                  .source_length = 1,
                                  .width = 1,
                                  .height = 1,
                                  .outer_cone_angle = GLM_PI_4};

static const char *find_conflict(const void *record) {
    const sg_light *light = record;
    return light->inner_cone_angle > light->outer_cone_angle
               ? "InnerConeAngle must not exceed OuterConeAngle"
               : NULL;
}

const sg_pool_type sg_light_pool = {"light",
                                    SG_POOL_LIGHT,
                                    {sizeof(sg_light), fields},
                                    .defaults = &defaults,
                                    .classes = classes,
                                    .find_conflict = find_conflict,
                                    .removing = sg_forget_light_source};

sg_light sg_default_light(sg_light_type type) {
    sg_light light = defaults;
    light.type = type;
    return light;
}

sg_status sg_set_light(sg_world *world, sg_entity entity, const sg_light *light) {
    return sg_set_plain_record(world, &sg_light_pool, entity, light);
}

bool sg_get_light(const sg_world *world, sg_entity entity, sg_light *light) {
    return sg_get_plain_record(world, SG_POOL_LIGHT, entity, light);
}
