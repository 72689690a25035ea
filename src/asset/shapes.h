/* The meshes, skins and instances of an asset.
 *
 * All that a box needs is known once the asset is read, so no box depends on the geometry, which
 * is read on first use. A skin or instances that cannot be read are listed among the asset's
 * problems, and keep the cause in `problem` for whoever asks for them. */
#ifndef SG_ASSET_SHAPES_H
#define SG_ASSET_SHAPES_H

#include "asset/box.h"
#include "core/store/memory.h"

/* Where queries keep what they derive from shared data. The asset frees it. */
typedef struct sg_index_slot {
    void *index;
    void (*free_index)(void *index, sg_allocator *allocator);
    sg_allocator *allocator; /* the asset's */
} sg_index_slot;

/* Around the vertices that one joint moves, in the mesh's space. */
typedef struct sg_joint_box {
    sg_box box;
    uint32_t joint;
} sg_joint_box;

typedef struct sg_asset_mesh {
    const char *name; /* from the file, and ends with a zero; "" if it has none */
    size_t name_length;
    sg_box box;            /* as the file declares it at rest; empty if it does not */
    sg_box *target_boxes;  /* around what each morph target adds to a vertex */
    const double *weights; /* as in sg_mesh_use, for a node that gives none */
    uint32_t target_count, weight_count;
    /* NULL if the vertices could not be read; `box` then serves for each joint. */
    sg_joint_box *joint_boxes;
    uint32_t joint_box_count;
    uint32_t joint_limit; /* the number of joints in the smallest skin that uses it, or 0 */
    bool has_joints, has_rigid_part; /* some primitive has joints, and some has none */
    bool has_undeclared_target;
    bool in_scene;

    bool is_read, has_images; /* how much of `geometry` is there */
    bool has_failed;          /* a draw list could not read it, and does not try again */
    sg_geometry geometry;
    sg_index_slot triangles;
} sg_asset_mesh;

typedef struct sg_asset_skin {
    uint32_t *joints; /* nodes */
    uint32_t joint_count;
    sg_render_matrix *inverse_binds; /* affine; NULL if there is a problem */
    /* The same, ready for multiplying. Each of a joint's three holds one row of its matrix, with
     * every number four times. */
    sg_render_matrix *spread_binds;
    const char *problem;
} sg_asset_skin;

typedef struct sg_instances {
    sg_render_matrix *matrices;
    uint32_t count; /* 0 if there is a problem */
    sg_box box;     /* around them all, with no morph */
    const char *problem;
    sg_index_slot tree;
} sg_instances;

/* How one node shows a mesh. */
typedef struct sg_mesh_use {
    sg_asset_mesh *mesh;
    const sg_asset_skin *skin; /* each of these may be NULL */
    sg_instances *instances;
    const double *weights; /* at rest, for the first morph targets; the others have 0 */
    uint32_t weight_count;
    double reach; /* no joint's box goes further from it, at a scale of 1 */
} sg_mesh_use;

sg_box sg_box_around_instances(const sg_instances *instances, const sg_box *one);

/* For a use with a skin. A mesh that declares no box has none for its joints either. */
static inline uint32_t sg_count_joint_boxes(const sg_mesh_use *use) {
    if (sg_box_is_empty(&use->mesh->box))
        return 0;
    return use->mesh->joint_boxes ? use->mesh->joint_box_count : use->skin->joint_count;
}

static inline sg_joint_box sg_joint_box_at(const sg_mesh_use *use, uint32_t place) {
    const sg_asset_mesh *mesh = use->mesh;
    return mesh->joint_boxes ? mesh->joint_boxes[place] : (sg_joint_box){mesh->box, place};
}

#endif
