/* What is kept of a file: enough to build its scene any number of times, and to draw and animate
 * it.
 *
 * Its nodes and boxes never change once it is read. Geometry is filled in on first use, by the
 * reader that made it. It is shared by reference, and needs no world. */
#ifndef SG_ASSET_H
#define SG_ASSET_H

#include "asset/arena.h"
#include "asset/clips.h"
#include "asset/problems.h"
#include "asset/shapes.h"
#include "core/parts/mesh.h"

typedef enum sg_facing { SG_FACE_AS_WORLD, SG_FACE_POSITIVE_Z, SG_FACE_NEGATIVE_Z } sg_facing;

/* Stands for the simulation entity where a node's index is expected. */
#define SG_SIMULATION (SG_NO_INDEX - 1)

typedef struct sg_asset_node {
    sg_transform local;
    const sg_transform *shown; /* as other tools see it, where `local` is relative to an origin */
    const sg_matrix *post;
    sg_mesh_use *use; /* NULL unless it is in the scene and has a mesh */
    const char *name;
    size_t name_length;
    uint32_t parent, mesh, camera, light, origin; /* each may be SG_NO_INDEX */
    unsigned char ignored_parts;                  /* of the origin */
    unsigned char edited_parts;                   /* of `shown`, by another tool since our save */
    unsigned char facing;
    bool aimed;         /* it has a camera, or a light with a direction */
    bool hides_subtree; /* the file marks it as not visible */
    bool hidden;        /* by itself or by a node above it */
    bool in_scene, affine, disabled, without_transform, uninterpolated;
} sg_asset_node;

static inline bool sg_has_optics(const sg_asset_node *node) {
    return node->camera != SG_NO_INDEX || node->light != SG_NO_INDEX;
}

static inline uint32_t sg_morph_count(const sg_asset_node *node) {
    return node->use ? node->use->mesh->target_count : 0;
}

static inline double sg_rest_weight(const sg_asset_node *node, uint32_t target) {
    return target < node->use->weight_count ? node->use->weights[target] : 0;
}

/* Other tools' cameras and lights point along -Z, so a node that faces +Z is written with half a
 * turn. */
static inline sg_matrix sg_turn_to_aim(const sg_asset_node *node, sg_matrix matrix) {
    if (node->aimed && node->facing == SG_FACE_POSITIVE_Z) {
        matrix.x = sg_vec3_scale(matrix.x, -1);
        matrix.z = sg_vec3_scale(matrix.z, -1);
    }
    return matrix;
}

enum { SG_MESSAGE_CAPACITY = 512 };

typedef struct sg_geometry_request {
    uint32_t mesh;
    bool with_images;
    sg_read_fn read; /* in place of the one that the asset was read with, unless NULL */
    void *user;
    char message[SG_MESSAGE_CAPACITY]; /* why it failed, or else why an image is missing */
} sg_geometry_request;

/* The reader's way back to the file. It starts what the reader keeps. */
typedef struct sg_asset_source {
    sg_status (*read_geometry)(sg_asset *asset, sg_geometry_request *request);
    void (*close)(sg_asset *asset);
} sg_asset_source;

struct sg_asset {
    sg_shared shared;
    sg_arena arena;
    sg_asset *original;       /* of a copy, which retains it: see sg_copy_asset. Otherwise NULL */
    size_t script_references; /* how many of its references a script's objects hold */
    sg_asset_node *nodes;
    uint32_t node_count;
    uint32_t *order; /* the nodes of the chosen scene, depth first */
    uint32_t scene_size;
    bool edited;      /* some node has edited_parts */
    bool affine_root; /* it was saved under a simulation entity that is Affine */

    sg_asset_mesh *meshes;
    sg_asset_skin *skins;
    uint32_t mesh_count, skin_count;
    sg_camera *cameras; /* those that the scene uses are filled in */
    sg_light *lights;
    sg_clips clips;

    const char *path; /* as it was given */
    uint32_t scene;   /* likewise: from 1, or 0 for the default */
    uint64_t hash;    /* changes with the file, and with its buffers' files */
    sg_problems *problems;
    const struct sg_stored *stored; /* what a save put in the file; NULL for any other file */
    sg_shared *files;     /* the model files that those records name, once they are open */
    bool wants_colliders; /* each of its models gets a collider for every mesh */
    sg_asset_source *source;
    bool has_failed; /* as for a mesh, for those that it does not list */
};

/* Empty, with one reference; NULL if there is no memory. */
sg_asset *sg_new_asset(sg_allocator allocator);

/* An asset for a separate load of the same file, with one reference; NULL if there is no memory. It
 * shares all of `original` but the list of clips, so added clips and events stay its own. */
sg_asset *sg_copy_asset(sg_asset *original);

/* The asset that owns the nodes and the geometry. */
static inline sg_asset *sg_original_of(sg_asset *asset) {
    return asset->original ? asset->original : asset;
}

/* An empty world on the asset's allocator. The caller releases it. */
sg_status sg_create_scratch_world(const sg_asset *asset, sg_world **world);

/* Builds the scene outside the world's, with its meshes, cameras and lights. `entities`, zeroed
 * before, gets an id for each of its nodes. If this fails, nothing is left, and `culprit` is the
 * node at fault or SG_NO_INDEX. */
sg_status sg_spawn_asset(sg_asset *asset, sg_world *world, sg_entity *entities, uint32_t *culprit);

/* Makes the entity of one node, with no origin or records. */
sg_status sg_spawn_node(const sg_asset *asset, const sg_asset_node *node, sg_world *world,
                        sg_entity parent, sg_entity *entity);

/* The last step of sg_spawn_asset, which adds the records. */
sg_status sg_spawn_records(sg_asset *asset, sg_world *world, const sg_entity *entities,
                           uint32_t *culprit);

/* Destroys what sg_spawn_asset built. */
void sg_unspawn_asset(const sg_asset *asset, sg_world *world, const sg_entity *entities);

#endif
