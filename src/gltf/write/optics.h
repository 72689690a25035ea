/* Cameras and lights as glTF's objects. glTF allows less than a record can hold, so other tools
 * get the nearest that is valid. */
#ifndef SGF_WRITE_OPTICS_H
#define SGF_WRITE_OPTICS_H

#include "gltf/write/text.h"

/* What reading back the written object gives. A field that glTF has no place for is at its
 * default. */
sg_camera sgf_nearest_camera(const sg_camera *camera);
sg_light sgf_nearest_light(const sg_light *light);

/* Both take the result of those. */
void sgf_append_camera(sgf_text *text, const sg_camera *camera);
void sgf_append_light(sgf_text *text, const sg_light *light);

#endif
