/* A group's userdata. Its user value is its world. */
#ifndef SGL_GROUP_H
#define SGL_GROUP_H

#include "core/motion/group.h"
#include "lua/handles.h"

typedef struct sgl_group {
    const sgl_type *type;
    sgl_world *world;
    sg_group core;
    bool collected; /* a finalizer may have kept it */
} sgl_group;

extern const sgl_type sgl_group_type;

#endif
