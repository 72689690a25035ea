/* Skins and GPU instances. They are read with the nodes, since a mesh's box needs them, but a file
 * loads without them. */
#include <float.h>
#include <inttypes.h>

#include "gltf/format.h"
#include "gltf/read/scene/scene.h"
#include "maths/quat.h"

/* They start on a cache line, as render matrices do. */
static sg_render_matrix *buy_matrices(sg_asset *asset, sgf_arrays *arrays, const sgf_value *place,
                                      size_t count) {
    char *room = sgf_spend(arrays, place, count * 16)
                     ? sgf_allocate(&asset->arena, count + 1, sizeof(sg_render_matrix),
                                    arrays->buffers->document->report)
                     : NULL;
    return room ? (sg_render_matrix *)(void *)(room + -(uintptr_t)room % SG_CACHE_LINE) : NULL;
}

/* Carries on after a failure, and keeps its message for whoever asks for the skin or instances. */
static bool do_without(sg_asset *asset, const sgf_document *document, sg_problem_kind kind,
                       const char *outcome, const char **problem) {
    sgf_report *report = document->report;
    if (!sgf_tolerate(document, kind, outcome))
        return false;
    *problem = sgf_copy_text(&asset->arena, report->message, strlen(report->message), report);
    return *problem != NULL;
}

static bool leave_unskinned(sg_asset *asset, const sgf_document *document, sg_asset_skin *skin) {
    return do_without(asset, document, SG_PROBLEM_NOTE, "the mesh is not skinned", &skin->problem);
}

static bool read_joints(sg_asset *asset, const sgf_document *document, const sgf_value *place,
                        sg_asset_skin *skin) {
    sgf_report *report = document->report;
    sgf_value list = sgf_member(place, "joints");
    size_t count = 0;
    if (!sgf_read_array(&list, &count, report))
        return false;
    if (count == 0 || count > SGF_MAX_JOINTS)
        return SGF_FAIL(report, &list, "must list from 1 to %u nodes", SGF_MAX_JOINTS);
    skin->joints = sgf_allocate(&asset->arena, count, sizeof *skin->joints, report);
    for (size_t i = 0; skin->joints && i < count; i++) {
        sgf_value joint = sgf_element(&list, i);
        if (!sgf_require(&joint, report) ||
            !sgf_read_index(&joint, &document->nodes, &skin->joints[i], report))
            return false;
        if (!asset->nodes[skin->joints[i]].in_scene &&
            !sgf_note(document, &list,
                      "has a node that is not in the scene (its vertices stay at rest)"))
            return false;
    }
    skin->joint_count = (uint32_t)count;
    return skin->joints != NULL;
}

static bool read_inverse_binds(sg_asset *asset, sgf_arrays *arrays, const sgf_value *place,
                               sg_asset_skin *skin) {
    sgf_value reference = sgf_member(place, "inverseBindMatrices");
    const sgf_packed *given = NULL;
    if (reference.json) {
        given = sgf_read_packed(arrays, &reference, SGF_MATRICES);
        if (!given)
            return false;
        if (given->count < skin->joint_count)
            return SGF_FAIL(arrays->buffers->document->report, &reference,
                            "has a count of %" PRIu32 ", and there are %" PRIu32 " joints",
                            given->count, skin->joint_count);
    }
    sg_render_matrix *matrices = buy_matrices(asset, arrays, place, (size_t)skin->joint_count * 4);
    if (!matrices)
        return false;
    skin->spread_binds = matrices + skin->joint_count;
    for (size_t i = 0; i < skin->joint_count; i++) {
        sg_matrix matrix =
            given ? sg_widened(((sg_render_matrix *)given->items)[i]) : SG_MATRIX_IDENTITY;
        sg_narrow(matrix, SG_VEC3_ZERO, matrices[i]);
        for (size_t row = 0; row < 3; row++)
            for (size_t place_in_row = 0; place_in_row < 16; place_in_row++)
                skin->spread_binds[i * 3 + row][place_in_row / 4][place_in_row % 4] =
                    matrices[i][place_in_row / 4][row];
    }
    skin->inverse_binds = matrices;
    return true;
}

static bool find_skin(sg_asset *asset, sgf_arrays *arrays, uint32_t node) {
    const sgf_document *document = arrays->buffers->document;
    sgf_report *report = document->report;
    sgf_value owner = sgf_element(&document->nodes, node), reference = sgf_member(&owner, "skin");
    sgf_value skins = sgf_member(&document->root, "skins"), place;
    sg_mesh_use *use = asset->nodes[node].use;
    if (!reference.json)
        return true;
    if (!sgf_follow(&reference, &skins, &place, report)) {
        sg_asset_skin *broken = sgf_allocate(&asset->arena, 1, sizeof *broken, report);
        use->skin = broken;
        return broken && leave_unskinned(asset, document, broken);
    }
    sg_asset_skin *skin = &asset->skins[place.index];
    use->skin = skin;
    if (!skin->inverse_binds && !skin->problem &&
        !(read_joints(asset, document, &place, skin) &&
          read_inverse_binds(asset, arrays, &place, skin)) &&
        !leave_unskinned(asset, document, skin))
        return false;
    uint32_t *limit = &use->mesh->joint_limit;
    if (skin->joint_count > 0 && (*limit == 0 || skin->joint_count < *limit))
        *limit = skin->joint_count;
    return true;
}

enum { TRANSLATIONS, ROTATIONS, SCALES, PARTS };

/* Instances that have only attributes of their own, such as _ID, all stand at the identity. */
static bool count_by_other_attribute(const sgf_document *document, const sgf_value *attributes,
                                     uint32_t *count) {
    const char *name = json_object_iter_key(json_object_iter(attributes->json));
    if (!name)
        return SGF_FAIL(document->report, attributes,
                        "needs TRANSLATION, ROTATION, SCALE or another");
    sgf_value reference = sgf_member(attributes, name), accessor;
    if (!sgf_follow(&reference, &document->accessors, &accessor, document->report))
        return false;
    sgf_value value = sgf_member(&accessor, "count");
    uint64_t elements = 0;
    if (!sgf_read_size(&value, SGF_MAX_KEY_NUMBERS, &elements, document->report))
        return false;
    *count = (uint32_t)elements;
    return elements > 0 || SGF_FAIL(document->report, &value, "must be at least 1");
}

static bool read_parts(sgf_arrays *arrays, const sgf_value *attributes, const float *parts[PARTS],
                       uint32_t *count) {
    static const char *const names[PARTS] = {"TRANSLATION", "ROTATION", "SCALE"};
    sgf_report *report = arrays->buffers->document->report;
    for (int part = 0; part < PARTS; part++) {
        sgf_value reference = sgf_member(attributes, names[part]);
        if (!reference.json)
            continue;
        const sgf_packed *packed =
            sgf_read_packed(arrays, &reference, part == ROTATIONS ? SGF_QUATERNIONS : SGF_VECTORS);
        if (!packed)
            return false;
        if (*count > 0 && packed->count != *count)
            return SGF_FAIL(report, &reference,
                            "has a count of %" PRIu32 ", and there are %" PRIu32 " instances",
                            packed->count, *count);
        parts[part] = packed->items;
        *count = packed->count;
    }
    return *count > 0 || count_by_other_attribute(arrays->buffers->document, attributes, count);
}

static sg_vec3 vector_at(const float *numbers, size_t index, sg_vec3 fallback) {
    return numbers ? (sg_vec3){numbers[index * 3], numbers[index * 3 + 1], numbers[index * 3 + 2]}
                   : fallback;
}

static bool read_instances(sg_asset *asset, sgf_arrays *arrays, const sgf_value *attributes,
                           sg_instances *instances) {
    const float *parts[PARTS] = {NULL};
    uint32_t count = 0;
    if (!read_parts(arrays, attributes, parts, &count))
        return false;
    instances->matrices = buy_matrices(asset, arrays, attributes, count);
    if (!instances->matrices)
        return false;
    for (size_t i = 0; i < count; i++) {
        const float *q = parts[ROTATIONS] ? parts[ROTATIONS] + i * 4 : (const float[]){0, 0, 0, 1};
        sg_vec3 scale = vector_at(parts[SCALES], i, SG_VEC3_ONE);
        sg_transform transform = {vector_at(parts[TRANSLATIONS], i, SG_VEC3_ZERO),
                                  sg_quat_normalized((sg_quat){q[0], q[1], q[2], q[3]}), scale};
        sg_narrow(sg_matrix_from_transform(&transform), SG_VEC3_ZERO, instances->matrices[i]);
    }
    instances->count = count;
    return true;
}

static bool find_instances(sg_asset *asset, sgf_arrays *arrays, uint32_t node) {
    const sgf_document *document = arrays->buffers->document;
    sgf_value owner = sgf_element(&document->nodes, node), all = sgf_member(&owner, "extensions");
    sgf_value extension = sgf_member(&all, SGF_INSTANCING);
    sgf_value attributes = sgf_member(&extension, "attributes");
    sg_mesh_use *use = asset->nodes[node].use;
    if (!extension.json)
        return true;
    sg_instances *instances = sgf_allocate(&asset->arena, 1, sizeof *instances, document->report);
    if (!instances || (!read_instances(asset, arrays, &attributes, instances) &&
                       !do_without(asset, document, SG_PROBLEM_LOSS, "the instances are left out",
                                   &instances->problem)))
        return false;
    instances->box = sg_box_around_instances(instances, &use->mesh->box);
    instances->tree.allocator = &asset->arena.allocator;
    use->instances = instances;
    return true;
}

static double find_reach(const sg_mesh_use *use) {
    double reach = 0;
    for (uint32_t i = 0; i < sg_count_joint_boxes(use); i++) {
        sg_joint_box own = sg_joint_box_at(use, i);
        sg_matrix undo = sg_widened(use->skin->inverse_binds[own.joint]);
        for (int corner = 0; corner < 8; corner++) {
            sg_vec3 point = {(corner & 1 ? own.box.max : own.box.min).x,
                             (corner & 2 ? own.box.max : own.box.min).y,
                             (corner & 4 ? own.box.max : own.box.min).z};
            reach = fmax(reach, sg_vec3_length(sg_matrix_point(point, &undo)));
        }
    }
    return reach * (1 + FLT_EPSILON);
}

/* What only makes boxes tighter or quicker comes last, and is skipped if the budget runs out. */
static bool read_all(sg_asset *asset, sgf_arrays *arrays) {
    for (uint32_t node = 0; node < asset->node_count; node++)
        if (asset->nodes[node].use &&
            !(find_skin(asset, arrays, node) && find_instances(asset, arrays, node)))
            return false;
    for (uint32_t mesh = 0; mesh < asset->mesh_count; mesh++)
        if (!sgf_measure_mesh(asset, arrays, mesh))
            return false;
    for (uint32_t node = 0; node < asset->node_count; node++) {
        sg_mesh_use *use = asset->nodes[node].use;
        if (use && use->skin && use->skin->inverse_binds)
            use->reach = sgf_spend(arrays, NULL, (uint64_t)sg_count_joint_boxes(use) * 8)
                             ? find_reach(use)
                             : INFINITY;
    }
    return true;
}

bool sgf_read_rigs(sg_asset *asset, sgf_buffers *buffers) {
    const sgf_document *document = buffers->document;
    size_t count = json_array_size(sgf_member(&document->root, "skins").json);
    sg_arena scratch = {.allocator = asset->arena.allocator};
    sgf_arrays arrays;
    asset->skins = sgf_allocate(&asset->arena, count, sizeof *asset->skins, document->report);
    asset->skin_count = (uint32_t)count;
    bool done =
        asset->skins && sgf_arrays_open(&arrays, buffers, &scratch) && read_all(asset, &arrays);
    sg_arena_clear(&scratch);
    return done;
}
