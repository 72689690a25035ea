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

/* Where a material keeps its base colour. The values point at one another. */
typedef struct sgf_base_color {
    sgf_value extensions, surface, factor, texture;
} sgf_base_color;

void sgf_find_base_color(const sgf_value *material, sgf_base_color *base);

/* That of the primitive at `place`, without its image. What cannot be read keeps its default, with
 * a note, so it is NULL only if memory runs out. */
const sg_material *sgf_read_material(sgf_materials *materials, const sgf_document *document,
                                     const sgf_value *place);

bool sgf_lacks_image(const sgf_materials *materials, const sg_material *material);

/* A mesh can be drawn without its image, so only a lack of memory fails this. Any other cause is
 * noted, and left in the report. */
bool sgf_read_image(sgf_materials *materials, sgf_arrays *arrays, const sg_material *material);

#endif
