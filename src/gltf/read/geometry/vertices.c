#include "gltf/read/geometry/vertices.h"

#include <inttypes.h>
#include <stdio.h>

#include "gltf/format.h"

/* `*packed` is NULL if there is no such attribute. The first one to be read sets the count. */
static bool read_attribute(sgf_vertices *v, const sgf_value *owner, const char *name,
                           sgf_array_kind kind, const sgf_packed **packed) {
    sgf_value reference = sgf_member(owner, name);
    *packed = NULL;
    if (!reference.json)
        return true;
    *packed = owner == &v->attributes && sgf_draco_has(&v->draco, name)
                  ? sgf_read_draco_attribute(&v->draco, v->arrays, &reference, kind)
                  : sgf_read_packed(v->arrays, &reference, kind);
    if (!*packed)
        return false;
    if (v->count == 0)
        v->count = (*packed)->count;
    return (*packed)->count == v->count ||
           SGF_FAIL(v->arrays->buffers->document->report, &reference,
                    "has a count of %" PRIu32 ", and there are %zu vertices", (*packed)->count,
                    v->count);
}

bool sgf_read_floats(sgf_vertices *vertices, const sgf_value *owner, const char *name,
                     sgf_array_kind kind, const float **numbers) {
    const sgf_packed *packed;
    bool done = read_attribute(vertices, owner, name, kind, &packed);
    *numbers = done && packed ? packed->items : NULL;
    return done;
}

/* One JOINTS_n with its WEIGHTS_n: four of each for a vertex. */
typedef struct joint_set {
    const sgf_packed *joints;
    const float *weights;
} joint_set;

static bool read_joint_set(sgf_vertices *v, unsigned number, sgf_array_kind kind, joint_set *set) {
    char joints[24], weights[24];
    snprintf(joints, sizeof joints, "JOINTS_%u", number);
    snprintf(weights, sizeof weights, "WEIGHTS_%u", number);
    return read_attribute(v, &v->attributes, joints, SGF_JOINTS, &set->joints) &&
           sgf_read_floats(v, &v->attributes, weights, kind, &set->weights) &&
           (!set->joints == !set->weights ||
            SGF_FAIL(v->arrays->buffers->document->report, &v->attributes,
                     "needs both %s and %s, or neither", joints, weights));
}

/* Picks a vertex's four heaviest joints, heaviest first. Returns whether any other had weight. */
static bool keep_heaviest(const joint_set *sets, unsigned count, size_t vertex, uint16_t joints[4],
                          float weights[4]) {
    double kept[4] = {0};
    unsigned weighted = 0;
    joints[0] = ((const uint16_t *)sets[0].joints->items)[vertex * 4];
    for (unsigned i = 0; i < count * 4; i++) {
        double weight = sets[i / 4].weights[vertex * 4 + i % 4];
        weighted += weight > 0;
        if (weight <= kept[3])
            continue;
        unsigned place = 3;
        for (; place > 0 && kept[place - 1] < weight; place--) {
            kept[place] = kept[place - 1];
            joints[place] = joints[place - 1];
        }
        kept[place] = weight;
        joints[place] = ((const uint16_t *)sets[i / 4].joints->items)[vertex * 4 + i % 4];
    }
    sgf_balance_weights(kept, weights);
    return weighted > 4;
}

/* Renderers take four joints a vertex, and nothing says that the first set has the heaviest. */
static bool merge_joint_sets(sgf_vertices *v, sg_primitive *primitive) {
    const sgf_document *document = v->arrays->buffers->document;
    joint_set sets[SGF_MAX_JOINT_SETS + 1];
    unsigned count = 0;
    for (; count <= SGF_MAX_JOINT_SETS; count++) {
        if (!read_joint_set(v, count, SGF_SOME_WEIGHTS, &sets[count]))
            return false;
        if (!sets[count].joints)
            break;
    }
    if (count == 0 || count > SGF_MAX_JOINT_SETS)
        return SGF_FAIL(document->report, &v->attributes,
                        "must have from 1 to %u sets of joints, from JOINTS_0 on",
                        SGF_MAX_JOINT_SETS);
    uint16_t *joints = sgf_buy(v->arrays, &v->attributes, v->count * 4, sizeof *joints);
    float *weights =
        joints ? sgf_buy(v->arrays, &v->attributes, v->count * 4, sizeof *weights) : NULL;
    size_t cut = 0;
    for (size_t i = 0; weights && i < v->count; i++)
        cut += keep_heaviest(sets, count, i, joints + i * 4, weights + i * 4);
    primitive->joints = joints;
    primitive->weights = weights;
    return weights &&
           (cut == 0 ||
            sgf_note(document, &v->attributes,
                     "more than four joints move %zu of its vertices (the four heaviest are kept)",
                     cut));
}

/* Exporters leave any number beside a weight of 0, and a shader would still look it up. */
static bool confine_joints(sgf_vertices *v, uint32_t limit, sg_primitive *primitive) {
    sgf_value place = sgf_member(&v->attributes, "JOINTS_0");
    uint16_t *joints = sgf_buy(v->arrays, &place, v->count * 4, sizeof *joints);
    for (size_t i = 0; joints && i < v->count * 4; i++) {
        if (primitive->joints[i] < limit)
            joints[i] = primitive->joints[i];
        else if (primitive->weights[i] != 0)
            return SGF_FAIL(v->arrays->buffers->document->report, &place,
                            "joint %u of vertex %zu is out of range: the skin has %" PRIu32,
                            primitive->joints[i], i / 4, limit);
    }
    primitive->joints = joints;
    return joints != NULL;
}

static bool read_joints(sgf_vertices *v, uint32_t limit, sg_primitive *primitive) {
    if (sgf_member(&v->attributes, "JOINTS_1").json && sgf_member(&v->attributes, "WEIGHTS_1").json)
        return merge_joint_sets(v, primitive) &&
               (limit == 0 || confine_joints(v, limit, primitive));
    joint_set set;
    if (!read_joint_set(v, 0, SGF_WEIGHTS, &set))
        return false;
    primitive->joints = set.joints ? set.joints->items : NULL;
    primitive->weights = set.weights;
    return !set.joints || limit == 0 || set.joints->highest < limit ||
           confine_joints(v, limit, primitive);
}

bool sgf_open_vertices(sgf_vertices *vertices, sgf_arrays *arrays, const sgf_value *place,
                       uint32_t joint_limit, sg_primitive *primitive) {
    *vertices = (sgf_vertices){arrays, .attributes = sgf_member(place, "attributes")};
    *primitive = (sg_primitive){0};
    if (!sgf_open_draco(&vertices->draco, arrays, place) ||
        !sgf_read_floats(vertices, &vertices->attributes, "POSITION", SGF_VECTORS,
                         &primitive->positions))
        return false;
    primitive->vertex_count = vertices->count;
    return read_joints(vertices, joint_limit, primitive);
}

void sgf_close_vertices(sgf_vertices *vertices) {
    sgf_close_draco(&vertices->draco);
}
