/* Materials, and the images of their base colours. Each is read once. */
#ifndef SGF_MATERIALS_H
#define SGF_MATERIALS_H

#include "gltf/read/data/arrays.h"

typedef struct sgf_materials {
    sg_arena *arena;
    struct sgf_material *list;
    struct sgf_image *images;
} sgf_materials;

bool sgf_materials_open(sgf_materials *materials, const sgf_document *document, sg_arena *arena);

/* That of the primitive at `place`, without its image. NULL on failure. */
const sg_material *sgf_read_material(sgf_materials *materials, const sgf_document *document,
                                     const sgf_value *place);

bool sgf_lacks_image(const sgf_materials *materials, const sg_material *material);

/* A mesh can be drawn without its image, so only a lack of memory fails this. Any other cause is
 * left in the report. */
bool sgf_read_image(sgf_materials *materials, sgf_arrays *arrays, const sg_material *material);

#endif
