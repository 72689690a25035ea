/* What a channel moves, from its `path` or its KHR_animation_pointer. */
#ifndef SGF_AIMS_H
#define SGF_AIMS_H

#include "gltf/read/clips/keys.h"

/* A pointer to a mesh, a camera or a light moves each node that uses it. */
typedef enum sgf_owner { SGF_OF_MESH, SGF_OF_CAMERA, SGF_OF_LIGHT, SGF_OF_NODE } sgf_owner;

typedef struct sgf_aim {
    sgf_owner owner;
    uint32_t index;
    unsigned part; /* a bit of sg_part, or SG_MORPH; 0 if it is nothing that we have */
    /* With SG_MORPH: a morph target, an sg_property, or SG_NO_INDEX for all weights. */
    uint32_t morph;
} sgf_aim;

sgf_aim sgf_aim_of_path(uint32_t node, const sgf_value *path);

/* `target` is a channel's. */
sgf_aim sgf_aim_of_pointer(const sgf_document *document, const sgf_value *target);

#endif
