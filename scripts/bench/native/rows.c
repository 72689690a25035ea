/* The loops over 80-byte float64 rows: composing them, and only copying them. */
#include "loop.h"

#include <string.h>

static void store(void *local, const sg_transform *value) {
    *(sg_transform *)local = *value;
}

static inline sg_vec3 apply(const sg_transform *t, sg_vec3 point) {
    sg_quat q = t->rotation;
    double x = point.x * t->scale.x, y = point.y * t->scale.y, z = point.z * t->scale.z;
    double tx = 2 * (q.y * z - q.z * y), ty = 2 * (q.z * x - q.x * z), tz = 2 * (q.x * y - q.y * x);
    return (sg_vec3){t->translation.x + x + q.w * tx + (q.y * tz - q.z * ty),
                     t->translation.y + y + q.w * ty + (q.z * tx - q.x * tz),
                     t->translation.z + z + q.w * tz + (q.x * ty - q.y * tx)};
}

static sg_vec3 transform_point(void *global, sg_vec3 point) {
    return apply(global, point);
}

static void compose(size_t count, const int32_t *parents, void *locals, void *globals) {
    const sg_transform *restrict local = locals;
    sg_transform *restrict global = globals;
    for (size_t i = 0; i < count; i++) {
        if (parents[i] == NO_PARENT) {
            global[i] = local[i];
            continue;
        }
        const sg_transform *parent = &global[parents[i]];
        sg_quat a = local[i].rotation, b = parent->rotation;
        sg_vec3 s = local[i].scale;
        global[i] =
            (sg_transform){apply(parent, local[i].translation),
                           {b.w * a.x + b.x * a.w + b.y * a.z - b.z * a.y,
                            b.w * a.y + b.y * a.w + b.z * a.x - b.x * a.z,
                            b.w * a.z + b.z * a.w + b.x * a.y - b.y * a.x,
                            b.w * a.w - b.x * a.x - b.y * a.y - b.z * a.z},
                           {s.x * parent->scale.x, s.y * parent->scale.y, s.z * parent->scale.z}};
    }
}

static void copy(size_t count, const int32_t *parents, void *locals, void *globals) {
    (void)parents;
    memcpy(globals, locals, count * sizeof(sg_transform));
}

const loop_kind scalar_loop = {sizeof(sg_transform), sizeof(sg_transform), store, compose,
                               transform_point};
const loop_kind copy_loop = {sizeof(sg_transform), sizeof(sg_transform), store, copy,
                             transform_point};
