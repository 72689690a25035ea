/* Primitives that KHR_draco_mesh_compression has packed. */
#ifndef SGF_DRACO_H
#define SGF_DRACO_H

#include "gltf/read/data/arrays.h"
#include "gltf/read/geometry/draco_shim.h"

/* The values point at one another, so it cannot be moved. */
typedef struct sgf_draco {
    sgf_draco_mesh *mesh; /* NULL for a primitive that has plain data */
    sgf_draco_counts counts;
    sgf_value extensions, extension, attributes;
} sgf_draco;

/* Fails if the primitive needs Draco, and this build lacks it. It reads no buffer. */
bool sgf_check_draco(const sgf_document *document, const sgf_value *primitive);

/* Unpacks the primitive, if it needs that. Close it even if this fails. */
bool sgf_open_draco(sgf_draco *draco, sgf_arrays *arrays, const sgf_value *primitive);
void sgf_close_draco(sgf_draco *draco);

static inline bool sgf_draco_has(const sgf_draco *draco, const char *attribute) {
    return draco->mesh && sgf_member(&draco->attributes, attribute).json;
}

/* In place of sgf_read_packed, for an attribute that it has. `reference` is the primitive's. */
const sgf_packed *sgf_read_draco_attribute(const sgf_draco *draco, sgf_arrays *arrays,
                                           const sgf_value *reference, sgf_array_kind kind);

/* Three for each triangle; NULL on failure. */
const uint32_t *sgf_read_draco_indices(const sgf_draco *draco, sgf_arrays *arrays);

#endif
