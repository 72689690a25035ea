#include "gltf/write/optics.h"

#include <math.h>

/* An orthographic camera of glTF must have a far plane, and a spot light's cones must differ. */
#define DISTANT 1e30
#define NARROW 1e-6

sg_camera sgf_nearest_camera(const sg_camera *camera) {
    sg_camera nearest = sg_default_camera();
    nearest.orthographic = camera->orthographic;
    nearest.z_near = camera->z_near;
    nearest.z_far = camera->z_far;
    if (!camera->orthographic) {
        nearest.y_fov = camera->y_fov;
        nearest.aspect_ratio = camera->aspect_ratio;
        return nearest;
    }
    nearest.x_mag = camera->x_mag;
    nearest.y_mag = camera->y_mag;
    if (camera->z_far == 0) {
        nearest.z_near = fmin(camera->z_near, DISTANT / 2);
        nearest.z_far = DISTANT;
    }
    return nearest;
}

sg_light sgf_nearest_light(const sg_light *light) {
    bool is_aimed = light->type == SG_LIGHT_DIRECTIONAL || light->type == SG_LIGHT_SPOT;
    sg_light nearest = sg_default_light(is_aimed ? light->type : SG_LIGHT_SPHERE);
    for (size_t i = 0; i < 3; i++)
        nearest.color[i] = fmin(light->color[i], 1);
    nearest.intensity = light->intensity;
    nearest.range = light->type == SG_LIGHT_DIRECTIONAL ? 0 : light->range;
    if (light->type == SG_LIGHT_SPOT) {
        nearest.outer_cone_angle = fmax(light->outer_cone_angle, NARROW);
        nearest.inner_cone_angle = fmin(light->inner_cone_angle, nearest.outer_cone_angle - NARROW);
    }
    return nearest;
}

static void append_number(sgf_text *text, const char *before, double number) {
    sgf_append(text, before);
    sgf_append_real(text, number);
}

static void append_unless_zero(sgf_text *text, const char *before, double number) {
    if (number != 0)
        append_number(text, before, number);
}

void sgf_append_camera(sgf_text *text, const sg_camera *camera) {
    if (camera->orthographic) {
        append_number(text,
                      "{\"type\":\"orthographic\",\"orthographic\":{\"xmag\":", camera->x_mag);
        append_number(text, ",\"ymag\":", camera->y_mag);
    } else {
        append_number(text, "{\"type\":\"perspective\",\"perspective\":{\"yfov\":", camera->y_fov);
        append_unless_zero(text, ",\"aspectRatio\":", camera->aspect_ratio);
    }
    append_number(text, ",\"znear\":", camera->z_near);
    append_unless_zero(text, ",\"zfar\":", camera->z_far);
    sgf_append(text, "}}");
}

void sgf_append_light(sgf_text *text, const sg_light *light) {
    sgf_append(text, light->type == SG_LIGHT_DIRECTIONAL ? "{\"type\":\"directional\""
                     : light->type == SG_LIGHT_SPOT      ? "{\"type\":\"spot\""
                                                         : "{\"type\":\"point\"");
    sgf_append(text, ",\"color\":");
    sgf_append_reals(text, light->color, 3);
    append_number(text, ",\"intensity\":", light->intensity);
    append_unless_zero(text, ",\"range\":", light->range);
    if (light->type == SG_LIGHT_SPOT) {
        append_number(text, ",\"spot\":{\"innerConeAngle\":", light->inner_cone_angle);
        append_number(text, ",\"outerConeAngle\":", light->outer_cone_angle);
        sgf_append(text, "}");
    }
    sgf_append(text, "}");
}
