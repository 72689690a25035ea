/* A primitive's attributes, whether they are plain or packed by Draco. */
#ifndef SGF_VERTICES_H
#define SGF_VERTICES_H

#include "gltf/read/geometry/draco.h"

/* The values point at one another, so it cannot be moved. */
typedef struct sgf_vertices {
    sgf_arrays *arrays;
    sgf_value attributes;
    sgf_draco draco;
    size_t count;
} sgf_vertices;

/* Reads the positions, joints and weights of the primitive at `place`. `joint_limit` is 0 if no
 * skin is used with it. Close it even if this fails; what was read stays in the arrays. */
bool sgf_open_vertices(sgf_vertices *vertices, sgf_arrays *arrays, const sgf_value *place,
                       uint32_t joint_limit, sg_primitive *primitive);
void sgf_close_vertices(sgf_vertices *vertices);

/* An attribute of floats from `owner`, which is `attributes` or a morph target. `*numbers` is NULL
 * if there is none, and on failure. */
bool sgf_read_floats(sgf_vertices *vertices, const sgf_value *owner, const char *name,
                     sgf_array_kind kind, const float **numbers);

#endif
