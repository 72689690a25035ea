/* A mesh as it is drawn: skinned, morphed and instanced.
 *
 * Its box holds every vertex in any pose. A morphed vertex lies in the mesh's box plus each
 * target's box times its weight. A skinned one is a mean of the places that its joints take it to,
 * so it lies in the box around the joints' boxes. A joint that is gone leaves its vertices at rest
 * on the mesh's own entity. A change of the box is noted as an edit of the mesh, or is a move of a
 * joint. */
#ifndef SG_ASSET_DRAWN_H
#define SG_ASSET_DRAWN_H

#include "asset/asset.h"

static inline sg_asset *sg_mesh_asset(const sg_mesh_record *mesh) {
    return (sg_asset *)mesh->asset;
}

/* Takes "<path>#/meshes/<index>" apart, or returns false. */
bool sg_split_mesh_name(const char *name, size_t length, size_t *path_length, uint32_t *index);

/* NULL unless a file's node made it. */
static inline const sg_mesh_use *sg_mesh_use_of(const sg_mesh_record *mesh) {
    const sg_asset *asset = sg_mesh_asset(mesh);
    const sg_asset_node *node =
        asset && mesh->node < asset->node_count ? &asset->nodes[mesh->node] : NULL;
    return node && node->mesh == mesh->index ? node->use : NULL;
}

/* NULL unless it has a skin that can be used. */
static inline const sg_asset_skin *sg_mesh_skin(const sg_mesh_record *mesh) {
    const sg_mesh_use *use = mesh->joints ? sg_mesh_use_of(mesh) : NULL;
    const sg_asset_skin *skin = use ? use->skin : NULL;
    return skin && skin->inverse_binds && skin->joint_count == mesh->joints->count ? skin : NULL;
}

/* Whether its box follows joints, and so is in the world's space. */
static inline bool sg_mesh_is_skinned(const sg_mesh_record *mesh) {
    return !mesh->fixed && sg_mesh_skin(mesh) && sg_mesh_use_of(mesh)->mesh->has_joints;
}

/* Whether it has a skin or a morph weight other than 0, either of which moves its vertices. */
static inline bool sg_mesh_is_deformed(const sg_mesh_record *mesh) {
    for (uint32_t i = 0; i < sg_block_count(mesh->weights); i++)
        if (SG_ITEMS(double, mesh->weights)[i] != 0)
            return true;
    return mesh->joints != NULL;
}

/* NULL unless the file asks for GPU instances. There may be none, if they cannot be read. */
static inline sg_instances *sg_mesh_instances(const sg_mesh_record *mesh) {
    const sg_mesh_use *use = sg_mesh_use_of(mesh);
    return use ? use->instances : NULL;
}

/* What all its instances share; NULL until the geometry has been read. */
static inline sg_asset_mesh *sg_mesh_geometry(const sg_mesh_record *mesh) {
    const sg_asset *asset = sg_mesh_asset(mesh);
    bool is_read = asset && mesh->index < asset->mesh_count && asset->meshes[mesh->index].is_read;
    return is_read ? &asset->meshes[mesh->index] : NULL;
}

/* Reads the triangles of the entity's mesh, if that has not been done. SG_ERROR_NOT_FOUND if it is
 * no file's. A failure fills in the request's message, which starts with the file's path. */
sg_status sg_read_mesh_geometry(const sg_mesh_record *mesh, sg_geometry_request *request);

/* Reads what a mesh collider on that entity needs. SG_OK means that it has its triangles, or that
 * the mesh is skinned and so needs none. Any other status comes with the request's message, and
 * then the collider would be a mere box. */
sg_status sg_read_collider_triangles(const sg_mesh_record *mesh, sg_geometry_request *request);

/* The box of a mesh that is not skinned, in its entity's space. It is empty if there is none. */
sg_box sg_own_box(const sg_mesh_record *mesh);

/* That, or the box of a skinned mesh along the world's axes. Only an origin's callback fails it. */
sg_status sg_mesh_box(sg_world *world, sg_slot slot, sg_box *box, bool *in_world);

/* Two cheaper answers about a skinned mesh: a point in its box (NaN if it has none), and a box
 * around its box. */
sg_status sg_skin_point(sg_world *world, sg_slot slot, sg_vec3 *point);
sg_status sg_skin_loose_box(sg_world *world, sg_slot slot, sg_box *box);

#endif
