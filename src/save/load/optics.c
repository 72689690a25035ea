/* A saved camera or light is in its node's record, and glTF's own object is derived from that.
 * Where the object differs from what we wrote, another tool has edited it, and the edit wins. */
#include "save/load/loading.h"

#include <math.h>

#include "gltf/write/optics.h"

/* The error that rounding to float32 can cause. */
#define NOISE 1e-6

/* The values that each tool writes where the file had none, which must not count as edits. A tool
 * is recognised by a word in its name. */
static const struct tool_defaults {
    const char *word;
    double z_far, aspect_ratio;
} tools[] = {{"Blender", 1e12, 0}, {"glTF-Transform", 100, 0}, {"THREE", 2e6, 1}};

static bool alike(double a, double b) {
    return a == b || fabs(a / b - 1) <= NOISE;
}

static bool is_from(const char *tool, const char *word) {
    return tool && strstr(tool, word);
}

static void merge(double *saved, double given, double written) {
    if (!alike(given, written))
        *saved = given;
}

void sg_merge_camera(sg_camera *saved, const sg_camera *given, const char *tool) {
    sg_camera written = sgf_nearest_camera(saved), edited = *given;
    for (size_t i = 0; i < sizeof tools / sizeof *tools; i++) {
        if (is_from(tool, tools[i].word) && written.z_far == 0 &&
            alike(given->z_far, tools[i].z_far))
            edited.z_far = 0;
        if (is_from(tool, tools[i].word) && written.aspect_ratio == 0 &&
            alike(given->aspect_ratio, tools[i].aspect_ratio))
            edited.aspect_ratio = 0;
    }
    /* Blender gives every camera the shape of its rendered image. */
    if (is_from(tool, "Blender")) {
        edited.aspect_ratio = written.aspect_ratio;
        if (written.orthographic && alike(given->x_mag, fmax(written.x_mag, written.y_mag))) {
            edited.x_mag = written.x_mag;
            edited.y_mag = written.y_mag;
        }
    }
    saved->orthographic = given->orthographic;
    merge(&saved->y_fov, edited.y_fov, written.y_fov);
    merge(&saved->aspect_ratio, edited.aspect_ratio, written.aspect_ratio);
    merge(&saved->x_mag, edited.x_mag, written.x_mag);
    merge(&saved->y_mag, edited.y_mag, written.y_mag);
    merge(&saved->z_near, edited.z_near, written.z_near);
    merge(&saved->z_far, edited.z_far, written.z_far);
}

void sg_merge_light(sg_light *saved, const sg_light *given, const char *tool) {
    sg_light written = sgf_nearest_light(saved);
    if (given->type != written.type) {
        memcpy(saved, given, sizeof *saved);
        return;
    }
    for (size_t i = 0; i < 3; i++)
        if (!alike(given->color[i], written.color[i]))
            memcpy(saved->color, given->color, sizeof saved->color);
    merge(&saved->intensity, given->intensity, written.intensity);
    /* Blender reads no range. */
    if (given->range != 0 || !is_from(tool, "Blender"))
        merge(&saved->range, given->range, written.range);
    merge(&saved->inner_cone_angle, given->inner_cone_angle, written.inner_cone_angle);
    merge(&saved->outer_cone_angle, given->outer_cone_angle, written.outer_cone_angle);
}
