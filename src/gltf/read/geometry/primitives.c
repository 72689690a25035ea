#include "gltf/read/geometry/primitives.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>

#include "gltf/read/geometry/materials.h"
#include "gltf/read/geometry/vertices.h"
#include "maths/elementary.h"

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };

bool sgf_has_triangles(const sgf_value *primitive) {
    sgf_value mode = sgf_member(primitive, "mode"),
              attributes = sgf_member(primitive, "attributes");
    double number = json_is_number(mode.json) ? json_number_value(mode.json) : TRIANGLES;
    return sgf_member(&attributes, "POSITION").json && !(number >= 0 && number < TRIANGLES);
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

static bool read_indices(sgf_vertices *vertices, const sgf_value *place, sg_primitive *primitive) {
    sgf_arrays *arrays = vertices->arrays;
    if (vertices->draco.mesh) {
        primitive->index_count = (size_t)vertices->draco.counts.triangles * 3;
        primitive->indices = sgf_read_draco_indices(&vertices->draco, arrays);
        return primitive->indices != NULL;
    }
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
    if ((mode == TRIANGLES ? count % 3 != 0 : count < 3) &&
        !sgf_note(arrays->buffers->document, place,
                  "its last triangle is incomplete (it is left out)"))
        return false;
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

/* After a failure in something that only a renderer uses, so that a collider keeps its triangles.
 * A file that is missing may be there next time, so that still fails the mesh. */
static bool leave_out(const sgf_vertices *vertices, const char *outcome) {
    const sgf_buffers *buffers = vertices->arrays->buffers;
    return !buffers->lacks_file && sgf_tolerate(buffers->document, SG_PROBLEM_NOTE, outcome);
}

/* Every primitive gets as many morph targets as the mesh has weights. */
static bool read_targets(sgf_vertices *vertices, const sgf_value *place, uint32_t count,
                         sg_primitive *primitive) {
    sgf_arrays *arrays = vertices->arrays;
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
        if (!(sgf_read_floats(vertices, &target, "POSITION", SGF_DIRECTIONS,
                              &targets[i].positions) &&
              sgf_read_floats(vertices, &target, "NORMAL", SGF_DIRECTIONS, &targets[i].normals)) &&
            !leave_out(vertices, "that part of the morph target is left out"))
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
    double sine = sg_sin(angle), cosine = sg_cos(angle);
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

/* Reads the UVs of the base colour's texture. An optimiser that quantises them puts their scale in
 * its KHR_texture_transform. */
static bool read_uvs(sgf_vertices *vertices, const sgf_value *place, sg_primitive *primitive) {
    const sgf_document *document = vertices->arrays->buffers->document;
    sgf_value reference = sgf_member(place, "material");
    sgf_value materials = sgf_member(&document->root, "materials"), material = {0};
    sgf_report ignored; /* reading the material reports it */
    if (reference.json)
        sgf_follow(&reference, &materials, &material, &ignored);
    sgf_base_color base;
    sgf_find_base_color(&material, &base);
    sgf_value extensions = sgf_member(&base.texture, "extensions");
    sgf_value transform = sgf_member(&extensions, "KHR_texture_transform");
    sgf_value own_set = sgf_member(&base.texture, "texCoord"),
              new_set = sgf_member(&transform, "texCoord");
    uint64_t set = 0;
    char name[32];
    if (!sgf_read_size(new_set.json ? &new_set : &own_set, UINT16_MAX, &set, document->report))
        return false;
    snprintf(name, sizeof name, "TEXCOORD_%u", (unsigned)set);
    if (!sgf_read_floats(vertices, &vertices->attributes, name, SGF_UVS, &primitive->uvs))
        return false;
    if (!primitive->uvs)
        return !base.texture.json || SGF_FAIL(document->report, &vertices->attributes,
                                              "lacks %s, which its texture uses", name);
    if (!transform.json || transform_uvs(vertices->arrays, &transform, primitive))
        return true;
    primitive->uvs = NULL;
    return false;
}

static bool read_looks(sgf_vertices *v, const sgf_value *place, sg_primitive *primitive) {
    return (sgf_read_floats(v, &v->attributes, "NORMAL", SGF_DIRECTIONS, &primitive->normals) ||
            leave_out(v, "the normals are left out")) &&
           (sgf_read_floats(v, &v->attributes, "COLOR_0", SGF_COLORS, &primitive->colors) ||
            leave_out(v, "the colours are left out")) &&
           (read_uvs(v, place, primitive) || leave_out(v, "the UVs are left out"));
}

bool sgf_read_primitive(sgf_arrays *arrays, const sgf_value *place, const sg_asset_mesh *mesh,
                        sg_primitive *primitive) {
    sgf_vertices vertices;
    arrays->buffers->lacks_file = false;
    bool done = sgf_open_vertices(&vertices, arrays, place, mesh->joint_limit, primitive) &&
                read_indices(&vertices, place, primitive) &&
                read_looks(&vertices, place, primitive) &&
                read_targets(&vertices, place, mesh->target_count, primitive);
    sgf_close_vertices(&vertices);
    return done;
}
