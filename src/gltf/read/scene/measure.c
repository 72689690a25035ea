/* Boxes that only a mesh's vertices can give. The vertices are not kept. If they cannot be read,
 * the whole mesh's box stands for each joint's, which holds the mesh as surely but less tightly. */
#include "gltf/read/geometry/vertices.h"
#include "gltf/read/scene/scene.h"

static sg_vec3 position_at(const float *positions, size_t vertex) {
    return (sg_vec3){positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]};
}

static bool add_vertices(sgf_arrays *arrays, const sgf_value *place, uint32_t limit,
                         sg_box *boxes) {
    sg_primitive primitive;
    sgf_vertices vertices;
    bool is_read = sgf_open_vertices(&vertices, arrays, place, limit, &primitive);
    sgf_close_vertices(&vertices);
    if (!is_read || !sgf_spend(arrays, place, primitive.vertex_count))
        return false;
    for (size_t i = 0; primitive.joints && i < primitive.vertex_count * 4; i++)
        if (primitive.weights[i] > 0)
            sg_box_add_point(&boxes[primitive.joints[i]], position_at(primitive.positions, i / 4));
    return true;
}

static bool measure_joints(sg_asset *asset, sgf_arrays *arrays, const sgf_value *primitives,
                           sg_asset_mesh *mesh) {
    uint32_t limit = mesh->joint_limit, count = 0;
    sg_box *boxes = sgf_buy(arrays, primitives, limit, sizeof *boxes);
    if (!boxes)
        return false;
    for (uint32_t joint = 0; joint < limit; joint++)
        boxes[joint] = SG_EMPTY_BOX;
    for (size_t i = 0; i < json_array_size(primitives->json); i++) {
        sgf_value place = sgf_element(primitives, i), attributes = sgf_member(&place, "attributes");
        if (sgf_member(&attributes, "POSITION").json && !add_vertices(arrays, &place, limit, boxes))
            return false;
    }
    for (uint32_t joint = 0; joint < limit; joint++)
        count += !sg_box_is_empty(&boxes[joint]);
    mesh->joint_boxes =
        sgf_allocate(&asset->arena, count, sizeof(sg_joint_box), arrays->buffers->document->report);
    for (uint32_t joint = 0; mesh->joint_boxes && joint < limit; joint++)
        if (!sg_box_is_empty(&boxes[joint]))
            mesh->joint_boxes[mesh->joint_box_count++] = (sg_joint_box){boxes[joint], joint};
    return mesh->joint_boxes != NULL;
}

static bool measure_targets(sgf_arrays *arrays, const sgf_value *primitives, sg_asset_mesh *mesh) {
    for (size_t i = 0; i < json_array_size(primitives->json); i++) {
        sgf_value place = sgf_element(primitives, i), targets = sgf_member(&place, "targets");
        for (size_t t = 0; t < json_array_size(targets.json) && t < mesh->target_count; t++) {
            sgf_value target = sgf_element(&targets, t), position = sgf_member(&target, "POSITION");
            if (!position.json)
                continue;
            const sgf_packed *packed = sgf_read_packed(arrays, &position, SGF_DIRECTIONS);
            if (!packed || !sgf_spend(arrays, &position, packed->count))
                return false;
            for (size_t vertex = 0; vertex < packed->count; vertex++)
                sg_box_add_point(&mesh->target_boxes[t], position_at(packed->items, vertex));
        }
    }
    return true;
}

bool sgf_measure_mesh(sg_asset *asset, sgf_arrays *arrays, uint32_t index) {
    const sgf_document *document = arrays->buffers->document;
    sgf_value place = sgf_element(&document->meshes, index),
              list = sgf_member(&place, "primitives");
    sg_asset_mesh *mesh = &asset->meshes[index];
    sgf_arrays_mark mark = sgf_mark_arrays(arrays);
    bool done = (!mesh->has_joints || mesh->joint_limit == 0 ||
                 measure_joints(asset, arrays, &list, mesh) ||
                 sgf_tolerate(document, SG_PROBLEM_NOTE,
                              "the mesh may have no geometry, and its box is a guess")) &&
                (!mesh->has_undeclared_target || measure_targets(arrays, &list, mesh) ||
                 sgf_tolerate(document, SG_PROBLEM_NOTE,
                              "the mesh may have no geometry, and its box is a guess"));
    sgf_rewind_arrays(arrays, mark);
    return done;
}
