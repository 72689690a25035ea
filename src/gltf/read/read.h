/* Reading a glTF file into an asset. Each folder below uses only those after it:
 *
 *   clips     animations and their keys
 *   scene     nodes, cameras, lights, skins, instances, and the boxes of meshes
 *   geometry  triangles, materials and images, which are read on first use
 *   data      the document, its buffers and its accessors */
#ifndef SGF_READ_H
#define SGF_READ_H

#include "gltf/read/scene/scene.h"

typedef struct sgf_reading {
    uint64_t scene;     /* from 1, or 0 for the default */
    bool at_rest;       /* the clips are not read */
    bool strict;        /* see sgf_survive */
    bool lends_read;    /* the document's function does not last: each later request brings one */
    const void *reader; /* with `lends_read`, what tells the script's function from any other */
    /* The last step, which reads what a save put in `extras`. It marks the affine nodes. */
    bool (*read_extras)(sg_asset *asset, sgf_buffers *buffers);
} sgf_reading;

/* An asset with one reference, or NULL with the report filled in. */
sg_asset *sgf_read_file(const sgf_access *access, sg_allocator allocator, sgf_reading reading,
                        sgf_report *report);

/* sg_spawn_asset, with a failure worded by the file's places. */
bool sgf_spawn(sg_asset *asset, sg_world *world, sg_entity *entities, sgf_report *report);

static inline bool sgf_create_scratch_world(const sg_asset *asset, sg_world **world,
                                            sgf_report *report) {
    return sgf_check(report, NULL, sg_create_scratch_world(asset, world));
}

#endif
