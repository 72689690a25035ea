/* The usual float32 loop with cglm: quaternion to matrix, scale, translate, multiply. */
#include "loop.h"

#include <cglm/cglm.h>

typedef struct pose {
    versor rotation;
    vec3 translation, scale;
} pose;

static void store(void *local, const sg_transform *value) {
    sg_vec3 t = value->translation, s = value->scale;
    sg_quat q = value->rotation;
    *(pose *)local = (pose){{(float)q.x, (float)q.y, (float)q.z, (float)q.w},
                            {(float)t.x, (float)t.y, (float)t.z},
                            {(float)s.x, (float)s.y, (float)s.z}};
}

static void update(size_t count, const int32_t *parents, void *locals, void *globals) {
    pose *local = locals;
    mat4 *global = globals;
    for (size_t i = 0; i < count; i++) {
        mat4 matrix;
        glm_quat_mat4(local[i].rotation, matrix);
        /* Twice as fast as glm_scale, whose vector loads wait for the scalar stores above. */
        glm_vec3_scale(matrix[0], local[i].scale[0], matrix[0]);
        glm_vec3_scale(matrix[1], local[i].scale[1], matrix[1]);
        glm_vec3_scale(matrix[2], local[i].scale[2], matrix[2]);
        glm_vec3_copy(local[i].translation, matrix[3]);
        if (parents[i] == NO_PARENT) {
            glm_mat4_copy(matrix, global[i]);
        } else {
            glm_mul(global[parents[i]], matrix, global[i]);
        }
    }
}

static sg_vec3 transform_point(void *global, sg_vec3 point) {
    vec3 out;
    glm_mat4_mulv3(global, (vec3){(float)point.x, (float)point.y, (float)point.z}, 1, out);
    return (sg_vec3){out[0], out[1], out[2]};
}

const loop_kind cglm_loop = {sizeof(pose), sizeof(mat4), store, update, transform_point};
