/* What the JSON says of the scene's meshes: their boxes, their morphs and which nodes show them.
 * No buffer is read. */
#include "gltf/format.h"
#include "gltf/read/data/accessors.h"
#include "gltf/read/geometry/draco.h"
#include "gltf/read/geometry/primitives.h"
#include "gltf/read/scene/scene.h"

static bool read_declared_box(const sgf_document *document, const sgf_value *reference,
                              sg_box *box) {
    sgf_value accessor;
    sg_vec3 low, high;
    bool declared;
    if (!sgf_follow(reference, &document->accessors, &accessor, document->report) ||
        !sgf_read_accessor_box(&accessor, &declared, &low, &high, document->report))
        return false;
    *box = declared ? sg_box_between(low, high) : SG_EMPTY_BOX;
    return true;
}

/* Notes what the JSON already shows that the geometry will lack. */
static bool note_primitive(const sgf_document *document, const sgf_value *primitive) {
    sgf_value attributes = sgf_member(primitive, "attributes");
    if (!sgf_member(&attributes, "POSITION").json)
        return sgf_note(document, primitive, "has no POSITION (it is left out)");
    if (!sgf_has_triangles(primitive))
        return sgf_note(document, primitive, "is points or lines (it is left out of the geometry)");
    if (json_array_size(sgf_member(primitive, "targets").json) > SGF_MAX_TARGETS)
        return sgf_note(document, primitive,
                        "its morph targets are past the limit of %u (the mesh has no geometry)",
                        SGF_MAX_TARGETS);
    return sgf_check_draco(document, primitive) ||
           sgf_tolerate(document, SG_PROBLEM_NOTE, "the mesh has no geometry");
}

static bool read_box(const sgf_document *document, uint32_t index, sg_asset_mesh *mesh) {
    sgf_value place = sgf_element(&document->meshes, index);
    sgf_value primitives = sgf_member(&place, "primitives");
    size_t count = 0;
    if (!sgf_read_object(&place, document->report) ||
        !sgf_read_array(&primitives, &count, document->report))
        return false;
    sg_box all = SG_EMPTY_BOX, part;
    bool is_declared = true;
    for (size_t i = 0; i < count; i++) {
        sgf_value primitive = sgf_element(&primitives, i);
        sgf_value attributes = sgf_member(&primitive, "attributes");
        sgf_value position = sgf_member(&attributes, "POSITION");
        if (!note_primitive(document, &primitive))
            return false;
        if (!position.json)
            continue;
        if (!read_declared_box(document, &position, &part))
            return false;
        is_declared &= !sg_box_is_empty(&part);
        sg_box_join(&all, part);
        *(sgf_member(&attributes, "JOINTS_0").json ? &mesh->has_joints : &mesh->has_rigid_part) =
            true;
    }
    mesh->box = is_declared ? all : SG_EMPTY_BOX;
    return is_declared || sgf_note(document, &place,
                                   "its POSITION declares no min and max (the mesh has no Bounds)");
}

/* A list of the wrong length is taken as far as it goes. */
static bool read_weights(sg_asset *asset, const sgf_document *document, const sgf_value *owner,
                         uint32_t target_count, const double **weights, uint32_t *count) {
    sgf_value list = sgf_member(owner, "weights");
    size_t given = json_array_size(list.json), used = given < target_count ? given : target_count;
    bool is_sound = !list.json || given == target_count;
    double *numbers =
        used > 0 ? sgf_allocate(&asset->arena, used, sizeof *numbers, document->report) : NULL;
    if (used > 0 && !numbers)
        return false;
    for (size_t i = 0; i < used; i++) {
        numbers[i] = json_number_value(json_array_get(list.json, i));
        is_sound &= json_is_number(json_array_get(list.json, i));
    }
    if (used > 0) {
        *weights = numbers;
        *count = (uint32_t)used;
    }
    return is_sound || sgf_note(document, &list,
                                "must have a number for each of %u morph targets (the missing are "
                                "0, and the spare are left out)",
                                (unsigned)target_count);
}

/* A target's box holds zero too if some primitive is left as it is. */
static void add_target_boxes(const sgf_document *document, const sgf_value *primitive,
                             sg_asset_mesh *mesh, size_t count) {
    sgf_value targets = sgf_member(primitive, "targets");
    for (size_t i = 0; i < count; i++) {
        sgf_value target = sgf_element(&targets, i), position = sgf_member(&target, "POSITION");
        sg_box box = {SG_VEC3_ZERO, SG_VEC3_ZERO};
        if (position.json &&
            (!read_declared_box(document, &position, &box) || sg_box_is_empty(&box))) {
            box = (sg_box){SG_VEC3_ZERO, SG_VEC3_ZERO};
            mesh->has_undeclared_target = true;
        }
        sg_box_join(&mesh->target_boxes[i], box);
    }
}

static size_t count_targets(const sgf_value *primitive) {
    size_t count = json_array_size(sgf_member(primitive, "targets").json);
    return count < SGF_MAX_TARGETS ? count : SGF_MAX_TARGETS;
}

bool sgf_read_morphs(sg_asset *asset, const sgf_document *document, uint32_t index) {
    sg_asset_mesh *mesh = &asset->meshes[index];
    sgf_value place = sgf_element(&document->meshes, index),
              list = sgf_member(&place, "primitives");
    size_t most = 0, least = SGF_MAX_TARGETS;
    for (size_t i = 0; i < json_array_size(list.json); i++) {
        sgf_value primitive = sgf_element(&list, i);
        size_t count = count_targets(&primitive);
        most = count > most ? count : most;
        least = count < least ? count : least;
    }
    if (most == 0 || mesh->target_count > 0)
        return true;
    mesh->target_boxes = sgf_allocate(&asset->arena, most, sizeof(sg_box), document->report);
    if (!mesh->target_boxes)
        return false;
    mesh->target_count = (uint32_t)most;
    for (size_t i = 0; i < least; i++)
        mesh->target_boxes[i] = SG_EMPTY_BOX;
    for (size_t i = 0; i < json_array_size(list.json); i++) {
        sgf_value primitive = sgf_element(&list, i);
        add_target_boxes(document, &primitive, mesh, count_targets(&primitive));
    }
    return read_weights(asset, document, &place, mesh->target_count, &mesh->weights,
                        &mesh->weight_count);
}

static bool list_meshes(sg_asset *asset, const sgf_document *document) {
    size_t count = json_array_size(document->meshes.json);
    asset->meshes = sgf_allocate(&asset->arena, count, sizeof(sg_asset_mesh), document->report);
    asset->mesh_count = asset->meshes ? (uint32_t)count : 0;
    for (uint32_t i = 0; i < asset->mesh_count; i++) {
        sg_asset_mesh *mesh = &asset->meshes[i];
        json_t *name = json_object_get(json_array_get(document->meshes.json, i), "name");
        mesh->box = SG_EMPTY_BOX;
        mesh->triangles.allocator = &asset->arena.allocator;
        mesh->name_length = json_string_length(name);
        mesh->name = mesh->name_length == 0 ? ""
                                            : sgf_copy_text(&asset->arena, json_string_value(name),
                                                            mesh->name_length, document->report);
        if (!mesh->name)
            return false;
    }
    return asset->meshes != NULL;
}

/* A node with instances never has the mesh's box for its Bounds, so there gameplay loses nothing.
 */
static bool do_without_box(const sgf_document *document, const sgf_value *node) {
    const char *outcome = "the mesh has no Bounds and no geometry";
    return sgf_extension(node, SGF_INSTANCING) ? sgf_tolerate(document, SG_PROBLEM_NOTE, outcome)
                                               : sgf_survive(document, outcome);
}

static bool read_use(sg_asset *asset, const sgf_document *document, uint32_t index) {
    const sg_asset_node *node = &asset->nodes[index];
    sgf_value place = sgf_element(&document->nodes, index);
    sg_mesh_use *use = node->use;
    sg_asset_mesh *mesh = use->mesh = &asset->meshes[node->mesh];
    if (!mesh->in_scene) {
        if ((!read_box(document, node->mesh, mesh) && !do_without_box(document, &place)) ||
            !sgf_read_morphs(asset, document, node->mesh))
            return false;
        mesh->in_scene = true;
    }
    use->weights = mesh->weights;
    use->weight_count = mesh->weight_count;
    return read_weights(asset, document, &place, mesh->target_count, &use->weights,
                        &use->weight_count);
}

bool sgf_read_meshes(sg_asset *asset, sgf_document *document) {
    size_t count = 0;
    for (uint32_t i = 0; i < asset->scene_size; i++)
        count += asset->nodes[asset->order[i]].mesh != SG_NO_INDEX;
    sg_mesh_use *uses = sgf_allocate(&asset->arena, count, sizeof *uses, document->report);
    if (!uses || !list_meshes(asset, document))
        return false;
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        sg_asset_node *node = &asset->nodes[asset->order[i]];
        if (node->mesh == SG_NO_INDEX)
            continue;
        node->use = uses++;
        if (!read_use(asset, document, asset->order[i]))
            return false;
    }
    return true;
}
