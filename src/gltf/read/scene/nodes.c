/* What each node says of itself: its name, its transform, and what it carries. */
#include "gltf/read/scene/scene.h"

#include <string.h>

#include "asset/shear.h"
#include "gltf/format.h"
#include "gltf/tolerance.h"

/* Matrices are often printed with six digits, which is no reason to call them sheared. */
#define PRINTED_PRECISION 1e-5

static bool read_transform(const sgf_value *owner, sg_transform *transform, sgf_report *report) {
    sgf_value translation = sgf_member(owner, "translation");
    sgf_value rotation = sgf_member(owner, "rotation"), scale = sgf_member(owner, "scale");
    double q[4] = {0, 0, 0, 1};
    *transform = SG_TRANSFORM_IDENTITY;
    if (!sgf_read_vec3(&translation, &transform->translation, report) ||
        !sgf_read_numbers(&rotation, 4, q, report) ||
        !sgf_read_vec3(&scale, &transform->scale, report))
        return false;
    sg_quat given = {q[0], q[1], q[2], q[3]};
    transform->rotation = sg_quat_normalized(given);
    return !sg_quat_is_zero(given) || SGF_FAIL(report, &rotation, "must not be all zero");
}

static bool read_matrix(const sgf_value *value, sg_matrix *matrix, sgf_report *report) {
    double m[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    if (!sgf_read_numbers(value, 16, m, report))
        return false;
    *matrix = (sg_matrix){
        {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    return fabs(m[3]) + fabs(m[7]) + fabs(m[11]) + fabs(m[15] - 1) <= PRINTED_PRECISION ||
           SGF_FAIL(report, value,
                    "must be affine and in column order, with a last row of 0 0 0 1");
}

/* glTF forbids shear in a node, but exporters write it. It becomes a post matrix. */
static bool split_matrix(sg_asset *asset, const sg_matrix *matrix, sg_asset_node *node,
                         sgf_report *report) {
    sg_matrix_decompose(matrix, &node->local);
    sg_matrix plain = sg_matrix_from_transform(&node->local), undo;
    if (sgf_matrices_agree(&plain, matrix, PRINTED_PRECISION))
        return true;
    sg_matrix *post = sgf_allocate(&asset->arena, 1, sizeof *post, report);
    if (!post)
        return false;
    if (!sg_matrix_invert(&plain, &undo)) {
        node->local = SG_TRANSFORM_IDENTITY;
        node->local.translation = matrix->translation;
        undo = SG_MATRIX_IDENTITY;
    }
    *post = sg_matrix_then(matrix, &undo);
    post->translation = SG_VEC3_ZERO;
    node->post = post;
    return true;
}

static bool read_placement(sg_asset *asset, const sgf_value *place, sg_asset_node *node,
                           sgf_report *report) {
    sgf_value value = sgf_member(place, "matrix");
    if (!read_transform(place, &node->local, report))
        return false;
    if (!value.json)
        return true;
    sg_matrix matrix, parts = sg_matrix_from_transform(&node->local);
    if (!read_matrix(&value, &matrix, report))
        return false;
    /* Some exporters write both forms, with one of them left at its default. */
    if (sgf_matrices_agree(&matrix, &SG_MATRIX_IDENTITY, 0))
        return true;
    if (sgf_is_identity(&node->local))
        return split_matrix(asset, &matrix, node, report);
    return sgf_matrices_agree(&matrix, &parts, PRINTED_PRECISION) ||
           SGF_FAIL(report, &value, "disagrees with the node's translation, rotation and scale");
}

static bool read_attachments(const sgf_value *place, const sgf_value *cameras,
                             const sgf_value *lights, sg_asset_node *node, sgf_report *report) {
    sgf_value camera = sgf_member(place, "camera"), extensions = sgf_member(place, "extensions");
    sgf_value punctual = sgf_member(&extensions, SGF_LIGHTS);
    sgf_value light = sgf_member(&punctual, "light");
    node->camera = node->light = SG_NO_INDEX;
    if (!sgf_read_index(&camera, cameras, &node->camera, report) ||
        !sgf_read_index(&light, lights, &node->light, report))
        return false;
    sgf_value definition = sgf_element(lights, node->light), type = sgf_member(&definition, "type");
    node->aimed = camera.json || (light.json && !sgf_is_text(&type, "point"));
    return true;
}

static bool read_visibility(const sgf_document *document, const sgf_value *place,
                            sg_asset_node *node) {
    sgf_value all = sgf_member(place, "extensions"),
              extension = sgf_member(&all, "KHR_node_visibility");
    sgf_value visible = sgf_member(&extension, "visible");
    node->hidden = node->hides_subtree = json_is_false(visible.json);
    return !visible.json || json_is_boolean(visible.json) ||
           sgf_note(document, &visible, "must be true or false (the node is visible)");
}

/* Moves the names out of the JSON, which is not kept. */
static bool keep_names(sg_asset *asset, size_t total_length, sgf_report *report) {
    char *names = sgf_allocate(&asset->arena, total_length, 1, report);
    for (sg_asset_node *node = asset->nodes; names && node < asset->nodes + asset->node_count;
         node++) {
        node->name = memcpy(names, node->name, node->name_length);
        names += node->name_length;
    }
    return names != NULL;
}

bool sgf_read_nodes(sg_asset *asset, sgf_document *document) {
    sgf_report *report = document->report;
    size_t total_length = 0;
    asset->node_count = (uint32_t)json_array_size(document->nodes.json);
    asset->nodes = sgf_allocate(&asset->arena, asset->node_count, sizeof(sg_asset_node), report);
    if (!asset->nodes)
        return false;
    for (uint32_t i = 0; i < asset->node_count; i++) {
        sg_asset_node *node = &asset->nodes[i];
        sgf_value place = sgf_element(&document->nodes, i), name = sgf_member(&place, "name");
        sgf_value mesh = sgf_member(&place, "mesh");
        node->name = "";
        node->parent = node->mesh = node->origin = SG_NO_INDEX;
        if (!sgf_require(&place, report) || !sgf_read_object(&place, report) ||
            !sgf_read_string(&name, &node->name, &node->name_length, report) ||
            !read_placement(asset, &place, node, report) ||
            !sgf_read_index(&mesh, &document->meshes, &node->mesh, report) ||
            !read_attachments(&place, &document->cameras, &document->lights, node, report))
            return false;
        if (!read_visibility(document, &place, node))
            return false;
        if (sg_has_optics(node))
            node->facing = SG_FACE_NEGATIVE_Z;
        total_length += node->name_length;
    }
    return keep_names(asset, total_length, report);
}

bool sgf_mark_affine(sg_asset *asset, sgf_document *document) {
    const bool *shears = sg_find_shearing(asset, true, &document->scratch);
    for (uint32_t node = 0; shears && node < asset->node_count; node++)
        asset->nodes[node].affine = shears[node];
    return sgf_check_memory(document->report, shears);
}
