/* Following a path, with an account of where it failed. */
#ifndef SG_CORE_GRAPH_PATH_H
#define SG_CORE_GRAPH_PATH_H

#include "scenegraph.h"

typedef struct sg_path_failure {
    const char *cause; /* static; NULL when the step names a child that is not there */
    size_t step;       /* from 1 */
    size_t begin, end; /* the step's bytes */
    sg_entity at;      /* how far the path led */
} sg_path_failure;

/* Whether a path writes this byte of a name after a backslash. */
static inline bool sg_needs_escape(char byte) {
    return byte == '.' || byte == '[' || byte == '\\';
}

/* As sg_find. Fills `failure` for SG_ERROR_PATH and SG_ERROR_NOT_FOUND. */
sg_status sg_follow_path(const sg_world *world, sg_entity source, const char *path, size_t length,
                         sg_entity *found, sg_path_failure *failure);

#endif
