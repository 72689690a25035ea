#include "gltf/read/geometry/primitives.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };

bool sgf_has_triangles(const sgf_value *primitive) {
    sgf_value mode = sgf_member(primitive, "mode"),
              attributes = sgf_member(primitive, "attributes");
    double number = json_is_number(mode.json) ? json_number_value(mode.json) : TRIANGLES;
    return sgf_member(&attributes, "POSITION").json && !(number >= 0 && number < TRIANGLES);
}

/* `*packed` stays NULL if there is no such attribute. */
static bool read_attribute(sgf_arrays *arrays, const sgf_value *owner, const char *name,
                           sgf_array_kind kind, size_t count, const sgf_packed **packed) {
    sgf_value reference = sgf_member(owner, name);
    *packed = reference.json ? sgf_read_packed(arrays, &reference, kind) : NULL;
    if (!*packed)
        return !reference.json;
    return (*packed)->count == count ||
           SGF_FAIL(arrays->buffers->document->report, &reference,
                    "has a count of %" PRIu32 ", and there are %zu vertices", (*packed)->count,
                    count);
}

static bool read_floats(sgf_arrays *arrays, const sgf_value *owner, const char *name,
                        sgf_array_kind kind, size_t count, const float **numbers) {
    const sgf_packed *packed;
    bool done = read_attribute(arrays, owner, name, kind, count, &packed);
    *numbers = packed ? packed->items : NULL;
    return done;
}

/* Exporters leave any number beside a weight of 0, and a shader would still look it up. */
static bool confine_joints(sgf_arrays *arrays, const sgf_value *attributes, uint32_t limit,
                           sg_primitive *primitive) {
    sgf_value place = sgf_member(attributes, "JOINTS_0");
    size_t count = primitive->vertex_count * 4;
    uint16_t *joints = sgf_buy(arrays, &place, count, sizeof *joints);
    for (size_t i = 0; joints && i < count; i++) {
        if (primitive->joints[i] < limit)
            joints[i] = primitive->joints[i];
        else if (primitive->weights[i] != 0)
            return SGF_FAIL(arrays->buffers->document->report, &place,
                            "joint %u of vertex %zu is out of range: the skin has %" PRIu32,
                            primitive->joints[i], i / 4, limit);
    }
    primitive->joints = joints;
    return joints != NULL;
}

/* A file that only offers Draco has plain data too. */
static bool check_not_draco(const sgf_document *document, const sgf_value *place,
                            const sgf_value *position) {
    sgf_value accessor;
    if (!sgf_follow(position, &document->accessors, &accessor, document->report))
        return false;
    return !sgf_extension(place, "KHR_draco_mesh_compression") ||
           sgf_member(&accessor, "bufferView").json ||
           SGF_FAIL(document->report, place,
                    "is compressed with Draco (KHR_draco_mesh_compression), which cannot be read: "
                    "write the file without it (gltf-transform copy does), or with meshopt");
}

bool sgf_read_vertices(sgf_arrays *arrays, const sgf_value *place, uint32_t joint_limit,
                       sg_primitive *primitive) {
    const sgf_document *document = arrays->buffers->document;
    sgf_value attributes = sgf_member(place, "attributes");
    sgf_value position = sgf_member(&attributes, "POSITION");
    if (!check_not_draco(document, place, &position))
        return false;
    const sgf_packed *positions = sgf_read_packed(arrays, &position, SGF_VECTORS), *joints;
    if (!positions)
        return false;
    size_t count = positions->count;
    *primitive = (sg_primitive){.vertex_count = count, .positions = positions->items};
    if (!read_attribute(arrays, &attributes, "JOINTS_0", SGF_JOINTS, count, &joints) ||
        !read_floats(arrays, &attributes, "WEIGHTS_0", SGF_WEIGHTS, count, &primitive->weights))
        return false;
    if (!joints != !primitive->weights)
        return SGF_FAIL(document->report, &attributes,
                        "needs both JOINTS_0 and WEIGHTS_0, or neither");
    primitive->joints = joints ? joints->items : NULL;
    return !joints || joint_limit == 0 || joints->highest < joint_limit ||
           confine_joints(arrays, &attributes, joint_limit, primitive);
}

static bool fail_index(const sgf_value *place, const uint32_t *indices, size_t vertex_count,
                       sgf_report *report) {
    size_t at = 0;
    while (indices[at] < vertex_count)
        at++;
    return SGF_FAIL(report, place,
                    "index %" PRIu32 " at element %zu is out of range: there are %zu vertices",
                    indices[at], at, vertex_count);
}

/* Which of the listed vertices is a corner of a triangle. All of a strip's wind the same way. */
static size_t corner_of(uint64_t mode, size_t triangle, size_t corner) {
    if (mode == TRIANGLES)
        return triangle * 3 + corner;
    if (mode == TRIANGLE_FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    return triangle + (triangle % 2 && corner > 0 ? 3 - corner : corner);
}

static bool read_indices(sgf_arrays *arrays, const sgf_value *place, sg_primitive *primitive) {
    sgf_report *report = arrays->buffers->document->report;
    sgf_value reference = sgf_member(place, "indices"), mode_value = sgf_member(place, "mode");
    uint64_t mode = TRIANGLES;
    const uint32_t *listed = NULL;
    size_t count = primitive->vertex_count;
    if (!sgf_read_size(&mode_value, TRIANGLE_FAN, &mode, report))
        return false;
    if (reference.json) {
        const sgf_packed *packed = sgf_read_packed(arrays, &reference, SGF_INDICES);
        if (!packed)
            return false;
        listed = packed->items;
        count = packed->count;
        if (packed->highest >= primitive->vertex_count)
            return fail_index(&reference, listed, primitive->vertex_count, report);
    }
    size_t triangles = mode == TRIANGLES ? count / 3 : count < 3 ? 0 : count - 2;
    primitive->index_count = triangles * 3;
    primitive->indices = listed;
    /* A shared list takes no more memory here, but a collider indexes it once for each use. */
    if (listed && mode == TRIANGLES)
        return sgf_spend(arrays, place, count);
    uint32_t *indices = sgf_buy(arrays, place, triangles * 3, sizeof *indices);
    for (size_t i = 0; indices && i < triangles * 3; i++) {
        size_t corner = corner_of(mode, i / 3, i % 3);
        indices[i] = listed ? listed[corner] : (uint32_t)corner;
    }
    primitive->indices = indices;
    return indices != NULL;
}

/* Every primitive gets as many as the mesh has weights. */
static bool read_targets(sgf_arrays *arrays, const sgf_value *place, uint32_t count,
                         sg_primitive *primitive) {
    sgf_value list = sgf_member(place, "targets");
    size_t listed = 0;
    if (!sgf_read_array(&list, &listed, arrays->buffers->document->report))
        return false;
    if (listed > count)
        return SGF_FAIL(arrays->buffers->document->report, &list,
                        "%zu are past the limit of %" PRIu32, listed, count);
    if (count == 0)
        return true;
    sg_morph_target *targets = sgf_buy(arrays, &list, count, sizeof *targets);
    primitive->targets = targets;
    primitive->target_count = count;
    for (size_t i = 0; targets && i < listed; i++) {
        sgf_value target = sgf_element(&list, i);
        size_t vertices = primitive->vertex_count;
        if (!read_floats(arrays, &target, "POSITION", SGF_VECTORS, vertices,
                         &targets[i].positions) ||
            !read_floats(arrays, &target, "NORMAL", SGF_VECTORS, vertices, &targets[i].normals))
            return false;
    }
    return targets != NULL;
}

static bool transform_uvs(sgf_arrays *arrays, const sgf_value *transform, sg_primitive *primitive) {
    sgf_report *report = arrays->buffers->document->report;
    sgf_value offset_value = sgf_member(transform, "offset"),
              scale_value = sgf_member(transform, "scale");
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    double angle = json_number_value(sgf_member(transform, "rotation").json);
    double sine = sin(angle), cosine = cos(angle);
    if (!sgf_read_numbers(&offset_value, 2, offset, report) ||
        !sgf_read_numbers(&scale_value, 2, scale, report))
        return false;
    float *uvs = sgf_buy(arrays, transform, primitive->vertex_count * 2, sizeof *uvs);
    for (size_t i = 0; uvs && i < primitive->vertex_count * 2; i += 2) {
        double u = primitive->uvs[i] * scale[0], v = primitive->uvs[i + 1] * scale[1];
        double moved[2] = {cosine * u + sine * v + offset[0], cosine * v - sine * u + offset[1]};
        if (!(fabs(moved[0]) <= FLT_MAX && fabs(moved[1]) <= FLT_MAX))
            return SGF_FAIL(report, transform, "makes a texture coordinate infinite");
        uvs[i] = (float)moved[0];
        uvs[i + 1] = (float)moved[1];
    }
    primitive->uvs = uvs;
    return uvs != NULL;
}

/* Those of the base colour's texture. An optimiser that quantises them puts their scale in its
 * KHR_texture_transform. */
static bool read_uvs(sgf_arrays *arrays, const sgf_value *place, sg_primitive *primitive) {
    const sgf_document *document = arrays->buffers->document;
    sgf_value reference = sgf_member(place, "material"),
              attributes = sgf_member(place, "attributes");
    sgf_value materials = sgf_member(&document->root, "materials"), material = {0};
    if (reference.json && !sgf_follow(&reference, &materials, &material, document->report))
        return false;
    sgf_value surface = sgf_member(&material, "pbrMetallicRoughness");
    sgf_value texture = sgf_member(&surface, "baseColorTexture");
    sgf_value extensions = sgf_member(&texture, "extensions");
    sgf_value transform = sgf_member(&extensions, "KHR_texture_transform");
    sgf_value own_set = sgf_member(&texture, "texCoord"),
              new_set = sgf_member(&transform, "texCoord");
    uint64_t set = 0;
    char name[32];
    if (!sgf_read_size(new_set.json ? &new_set : &own_set, UINT16_MAX, &set, document->report))
        return false;
    snprintf(name, sizeof name, "TEXCOORD_%u", (unsigned)set);
    return read_floats(arrays, &attributes, name, SGF_UVS, primitive->vertex_count,
                       &primitive->uvs) &&
           (!primitive->uvs || !transform.json || transform_uvs(arrays, &transform, primitive));
}

bool sgf_read_primitive(sgf_arrays *arrays, const sgf_value *place, const sg_asset_mesh *mesh,
                        sg_primitive *primitive) {
    sgf_value attributes = sgf_member(place, "attributes");
    if (!sgf_read_vertices(arrays, place, mesh->joint_limit, primitive))
        return false;
    size_t count = primitive->vertex_count;
    return read_indices(arrays, place, primitive) &&
           read_floats(arrays, &attributes, "NORMAL", SGF_VECTORS, count, &primitive->normals) &&
           read_floats(arrays, &attributes, "COLOR_0", SGF_COLORS, count, &primitive->colors) &&
           read_uvs(arrays, place, primitive) &&
           read_targets(arrays, place, mesh->target_count, primitive);
}
