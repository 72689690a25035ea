/* Cameras, and the lights of KHR_lights_punctual. */
#include <cglm/common.h>

#include "gltf/read/scene/scene.h"

/* What rounding to float32 can do to an angle. */
#define ANGLE_NOISE 1e-6

typedef enum rule { NOT_NEGATIVE, POSITIVE, NOT_ZERO, CONE } rule;

static bool obeys(double number, rule wanted) {
    if (wanted == CONE)
        return number >= 0 && number <= GLM_PI_2 + ANGLE_NOISE;
    return wanted == NOT_ZERO ? number != 0 : wanted == POSITIVE ? number > 0 : number >= 0;
}

/* `name` is the way to it from `place`. */
static bool read_number(const sgf_value *place, json_t *owner, const char *name, rule wanted,
                        double *number, sgf_report *report) {
    static const char *const words[] = {"a number, 0 or more", "a number above 0",
                                        "a number other than 0",
                                        "an angle in radians, from 0 to pi/2"};
    const char *dot = strchr(name, '.');
    json_t *json = sgf_member(&(sgf_value){.json = owner}, dot ? dot + 1 : name).json;
    if (json)
        *number = json_number_value(json);
    return !json || (json_is_number(json) && obeys(*number, wanted)) ||
           SGF_FAIL(report, place, "%s must be %s", name, words[wanted]);
}

/* Some exporters write 0 for a far plane, an aspect ratio or a range that they should leave out,
 * which is how our own records say so. */
static bool read_camera(const sgf_value *place, sg_camera *camera, sgf_report *report) {
    sgf_value type = sgf_member(place, "type");
    *camera = sg_default_camera();
    camera->orthographic = sgf_is_text(&type, "orthographic");
    if (!camera->orthographic && !sgf_is_text(&type, "perspective"))
        return SGF_FAIL(report, place, "type must be \"perspective\" or \"orthographic\"");
    json_t *lens = sgf_member(place, json_string_value(type.json)).json;
    if (!json_is_object(lens) && !json_is_array(lens))
        return SGF_FAIL(report, place, "%s must be an object", json_string_value(type.json));
    bool flat = camera->orthographic;
    if (!(flat ? read_number(place, lens, "orthographic.xmag", NOT_ZERO, &camera->x_mag, report) &&
                     read_number(place, lens, "orthographic.ymag", NOT_ZERO, &camera->y_mag, report)
               : read_number(place, lens, "perspective.yfov", POSITIVE, &camera->y_fov, report) &&
                     read_number(place, lens, "perspective.aspectRatio", NOT_NEGATIVE,
                                 &camera->aspect_ratio, report)) ||
        !read_number(place, lens, "znear", flat ? NOT_NEGATIVE : POSITIVE, &camera->z_near,
                     report) ||
        !read_number(place, lens, "zfar", NOT_NEGATIVE, &camera->z_far, report))
        return false;
    return camera->z_far == 0 || camera->z_far > camera->z_near ||
           SGF_FAIL(report, place, "zfar must exceed znear");
}

static bool read_cone(const sgf_value *place, sg_light *light, sgf_report *report) {
    json_t *cone = sgf_member(place, "spot").json;
    if (cone && !json_is_object(cone) && !json_is_array(cone))
        return SGF_FAIL(report, place, "spot must be an object");
    if (!read_number(place, cone, "spot.innerConeAngle", CONE, &light->inner_cone_angle, report) ||
        !read_number(place, cone, "spot.outerConeAngle", CONE, &light->outer_cone_angle, report))
        return false;
    light->inner_cone_angle = fmin(light->inner_cone_angle, GLM_PI_2);
    light->outer_cone_angle = fmin(light->outer_cone_angle, GLM_PI_2);
    return light->inner_cone_angle <= light->outer_cone_angle ||
           SGF_FAIL(report, place, "spot.innerConeAngle must not exceed spot.outerConeAngle");
}

static bool read_light(const sgf_value *place, sg_light *light, sgf_report *report) {
    sgf_value type = sgf_member(place, "type"), color = sgf_member(place, "color");
    *light = sg_default_light(sgf_is_text(&type, "directional") ? SG_LIGHT_DIRECTIONAL
                              : sgf_is_text(&type, "point")     ? SG_LIGHT_SPHERE
                              : sgf_is_text(&type, "spot")      ? SG_LIGHT_SPOT
                                                                : SG_LIGHT_PLAIN);
    if (light->type == SG_LIGHT_PLAIN)
        return SGF_FAIL(report, place, "type must be \"directional\", \"point\" or \"spot\"");
    if (!sgf_read_numbers(&color, 3, light->color, report))
        return false;
    if (light->color[0] < 0 || light->color[1] < 0 || light->color[2] < 0)
        return SGF_FAIL(report, place, "color must be three numbers, 0 or more");
    return read_number(place, place->json, "intensity", NOT_NEGATIVE, &light->intensity, report) &&
           read_number(place, place->json, "range", NOT_NEGATIVE, &light->range, report) &&
           (light->type != SG_LIGHT_SPOT || read_cone(place, light, report));
}

static bool add_camera(sg_asset *asset, const sgf_document *document, sg_asset_node *node) {
    sgf_value place = sgf_element(&document->cameras, node->camera);
    sg_camera *camera = &asset->cameras[node->camera];
    if (!read_camera(&place, camera, document->report)) {
        node->camera = SG_NO_INDEX;
        return sgf_survive(document, "the camera is left out");
    }
    /* glTF only advises against a view of half a turn or more, which no camera can have. */
    if (camera->y_fov < GLM_PI)
        return true;
    camera->y_fov = GLM_PI - ANGLE_NOISE;
    return sgf_note(document, &place, "perspective.yfov is pi or more (it becomes just under pi)");
}

static bool add_light(sg_asset *asset, const sgf_document *document, sg_asset_node *node) {
    sgf_value place = sgf_element(&document->lights, node->light);
    if (read_light(&place, &asset->lights[node->light], document->report))
        return true;
    node->light = SG_NO_INDEX;
    return sgf_survive(document, "the light is left out");
}

bool sgf_read_optics(sg_asset *asset, sgf_document *document) {
    sgf_report *report = document->report;
    asset->cameras = sgf_allocate(&asset->arena, json_array_size(document->cameras.json),
                                  sizeof(sg_camera), report);
    asset->lights = sgf_allocate(&asset->arena, json_array_size(document->lights.json),
                                 sizeof(sg_light), report);
    if (!asset->cameras || !asset->lights)
        return false;
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        sg_asset_node *node = &asset->nodes[asset->order[i]];
        if ((node->camera != SG_NO_INDEX && !add_camera(asset, document, node)) ||
            (node->light != SG_NO_INDEX && !add_light(asset, document, node)))
            return false;
    }
    return true;
}
