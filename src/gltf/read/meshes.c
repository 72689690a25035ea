/* A mesh's bounds, from what its accessors declare. No vertex is read. */
#include "asset/asset.h"
#include "gltf/read/accessors.h"

static sg_vec3 lowest(sg_vec3 a, sg_vec3 b) {
    return (sg_vec3){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
}

static sg_vec3 highest(sg_vec3 a, sg_vec3 b) {
    return (sg_vec3){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)};
}

bool sgf_read_mesh_bounds(const sgf_document *document, uint32_t mesh, bool *known, sg_vec3 *min,
                          sg_vec3 *max) {
    sgf_report *report = document->report;
    sgf_value place = sgf_element(&document->meshes, mesh);
    sgf_value primitives = sgf_member(&place, "primitives");
    size_t count = 0;
    *known = false;
    if (!sgf_read_object(&place, report) || !sgf_read_array(&primitives, &count, report))
        return false;
    for (size_t i = 0; i < count; i++) {
        sgf_value primitive = sgf_element(&primitives, i);
        sgf_value attributes = sgf_member(&primitive, "attributes");
        sgf_value position = sgf_member(&attributes, "POSITION"), accessor;
        sg_vec3 low, high;
        bool declared;
        if (!position.json)
            continue;
        if (!sgf_follow(&position, &document->accessors, &accessor, report) ||
            !sgf_read_accessor_box(&accessor, &declared, &low, &high, report))
            return false;
        if (!declared) {
            *known = false;
            return true;
        }
        *min = lowest(*known ? *min : high, lowest(low, high));
        *max = highest(*known ? *max : low, highest(low, high));
        *known = true;
    }
    return true;
}
