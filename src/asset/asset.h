/* What is kept of a file: enough to build its scene any number of times, and to animate it.
 * It does not change once it is read. */
#ifndef SGF_ASSET_H
#define SGF_ASSET_H

#include "gltf/read/clips.h"
#include "maths/matrix.h"

typedef enum sgf_facing { SGF_FACE_AS_WORLD, SGF_FACE_POSITIVE_Z, SGF_FACE_NEGATIVE_Z } sgf_facing;

/* Stands for the simulation entity where a node's index is expected. */
#define SGF_SIMULATION (SGF_NONE - 1)

typedef struct sgf_node {
    sg_transform local;
    const sg_transform *shown; /* the node's own transform, where `local` came from extras */
    const sg_matrix *post;
    const char *name;
    size_t name_length;
    uint32_t parent, mesh, camera, light, origin; /* each may be SGF_NONE */
    unsigned char ignored_parts;                  /* of the origin */
    unsigned char edited_parts;                   /* of `shown`, by another tool since our save */
    unsigned char facing;
    bool aimed; /* it has a camera, or a light with a direction */
    bool in_scene, affine, disabled, without_transform;
} sgf_node;

static inline bool sgf_has_optics(const sgf_node *node) {
    return node->camera != SGF_NONE || node->light != SGF_NONE;
}

/* glTF aims along -Z, so a node that aims along +Z is turned about for other tools. */
static inline sg_matrix sgf_turn_to_aim(const sgf_node *node, sg_matrix matrix) {
    if (node->aimed && node->facing == SGF_FACE_POSITIVE_Z) {
        matrix.x = sg_vec3_scale(matrix.x, -1);
        matrix.z = sg_vec3_scale(matrix.z, -1);
    }
    return matrix;
}

typedef struct sgf_asset {
    sgf_arena arena;
    sgf_node *nodes;
    uint32_t node_count;
    uint32_t *order; /* the nodes of the chosen scene, depth first */
    uint32_t scene_size;
    bool edited;      /* some node has edited_parts */
    bool affine_root; /* it was saved under a simulation entity that is Affine */
    sgf_clips clips;
} sgf_asset;

/* Reads the nodes of `scene`, from 1, or of the default scene for 0. Clips are read only if
 * `buffers` is given. The caller clears the asset's arena, even if this fails. */
bool sgf_read_asset(sgf_asset *asset, sgf_document *document, uint64_t scene, sgf_buffers *buffers);

/* Its steps, in order. */
bool sgf_read_nodes(sgf_asset *asset, sgf_document *document);
bool sgf_read_hierarchy(sgf_asset *asset, sgf_document *document, uint64_t scene);
bool sgf_read_saved_nodes(sgf_asset *asset, sgf_document *document);
bool sgf_mark_affine(sgf_asset *asset, sgf_document *document);

/* The translation, rotation and scale that `owner` has. */
bool sgf_read_transform(const sgf_value *owner, sg_transform *transform, sgf_report *report);
bool sgf_read_matrix(const sgf_value *value, sg_matrix *matrix, sgf_report *report);

/* Sets the node's `camera`, `light` and `aimed`. */
bool sgf_read_attachments(const sgf_value *place, const sgf_value *cameras, const sgf_value *lights,
                          sgf_node *node, sgf_report *report);

/* The box around a mesh's vertices at rest. `known` is false if the file does not say. */
bool sgf_read_mesh_bounds(const sgf_document *document, uint32_t mesh, bool *known, sg_vec3 *min,
                          sg_vec3 *max);

/* An empty world on the asset's allocator. The caller releases it. */
bool sgf_create_scratch_world(const sgf_asset *asset, sg_world **world, sgf_report *report);

/* Builds the scene outside the world's. `entities`, zeroed before, gets an id for each of its
 * nodes. If this fails, nothing is left. */
bool sgf_spawn(const sgf_asset *asset, sg_world *world, sg_entity *entities, sgf_report *report);

/* Destroys what sgf_spawn built. */
void sgf_unspawn(const sgf_asset *asset, sg_world *world, const sg_entity *entities);

#endif
