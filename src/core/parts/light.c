#include "core/parts/light.h"

#include <math.h>

#include <cglm/common.h>

#include "core/parts/provenance.h"

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)world, (void)slot;
    const sg_light *light = record;
    const double amounts[] = {light->color[0],        light->color[1], light->color[2],
                              light->intensity,       light->range,    light->source_radius,
                              light->source_length,   light->width,    light->height,
                              light->inner_cone_angle};
    for (size_t i = 0; i < sizeof amounts / sizeof *amounts; i++)
        if (!isfinite(amounts[i]) || amounts[i] < 0)
            return false;
    return (unsigned)light->type <= SG_LIGHT_CAPSULE && light->width > 0 && light->height > 0 &&
           light->inner_cone_angle <= light->outer_cone_angle &&
           light->outer_cone_angle <= GLM_PI_2;
}

static const sg_field fields[] = {SG_FIELD(sg_light, type, U32),
                                  SG_FIELD(sg_light, color, DOUBLE),
                                  SG_FIELD(sg_light, intensity, DOUBLE),
                                  SG_FIELD(sg_light, range, DOUBLE),
                                  SG_FIELD(sg_light, source_radius, DOUBLE),
                                  SG_FIELD(sg_light, source_length, DOUBLE),
                                  SG_FIELD(sg_light, width, DOUBLE),
                                  SG_FIELD(sg_light, height, DOUBLE),
                                  SG_FIELD(sg_light, inner_cone_angle, DOUBLE),
                                  SG_FIELD(sg_light, outer_cone_angle, DOUBLE),
                                  {.name = NULL}};

const sg_pool_type sg_light_pool = {"light",
                                    SG_POOL_LIGHT,
                                    {sizeof(sg_light), fields},
                                    .removing = sg_forget_light_source,
                                    .is_sound = is_sound};

sg_light sg_default_light(sg_light_type type) {
    return (sg_light){
        type,        .color = {1, 1, 1},          .intensity = 1, .source_length = 1, .width = 1,
        .height = 1, .outer_cone_angle = GLM_PI_4};
}

sg_status sg_set_light(sg_world *world, sg_entity entity, const sg_light *light) {
    return sg_set_plain_record(world, &sg_light_pool, entity, light);
}

bool sg_get_light(const sg_world *world, sg_entity entity, sg_light *light) {
    return sg_get_plain_record(world, SG_POOL_LIGHT, entity, light);
}
