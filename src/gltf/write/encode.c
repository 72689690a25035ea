#include "gltf/write/encode.h"

#include "gltf/format.h"
#include "gltf/read/saved/unpack.h"

/* Takes `value` over. jansson refuses a NULL object or value, so a failure reaches the end. */
static bool put(json_t *object, const char *key, json_t *value) {
    return json_object_set_new_nocheck(object, key, value) == 0;
}

static json_t *inner_object(json_t *object, const char *key) {
    if (!json_object_get(object, key))
        put(object, key, json_object());
    return json_object_get(object, key);
}

static bool put_saved(json_t *owner, const char *key, json_t *value) {
    return put(inner_object(inner_object(owner, "extras"), SGF_SIGNATURE), key, value);
}

static json_t *unless_failed(json_t *json, bool done) {
    if (!done)
        json_decref(json);
    return done ? json : NULL;
}

static json_t *numbers(const double *values, size_t count) {
    json_t *array = json_array();
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        done = json_array_append_new(array, json_real(values[i])) == 0;
    return unless_failed(array, done);
}

/* A negative zero is no default. */
static bool put_unless_default(json_t *object, const char *key, const double *values,
                               const double *defaults, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (values[i] != defaults[i] || signbit(values[i]))
            return put(object, key, numbers(values, count));
    return true;
}

static bool put_transform(json_t *object, const sg_transform *transform) {
    static const double zero_then_one[] = {0, 0, 0, 1}, ones[] = {1, 1, 1};
    sg_vec3 t = transform->translation, s = transform->scale;
    sg_quat q = transform->rotation;
    return put_unless_default(object, "translation", (double[]){t.x, t.y, t.z}, zero_then_one, 3) &&
           put_unless_default(object, "rotation", (double[]){q.x, q.y, q.z, q.w}, zero_then_one,
                              4) &&
           put_unless_default(object, "scale", (double[]){s.x, s.y, s.z}, ones, 3);
}

static json_t *transform_object(const sg_transform *transform) {
    json_t *object = json_object();
    return unless_failed(object, put_transform(object, transform));
}

static json_t *matrix_array(const sg_matrix *m) {
    sg_vec3 x = m->x, y = m->y, z = m->z, t = m->translation;
    return numbers(
        (double[]){x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1}, 16);
}

static json_t *sibling_array(const sgf_outline *outline, uint32_t first) {
    json_t *array = json_array();
    bool done = true;
    for (uint32_t node = first; done && node != SG_NO_INDEX; node = outline[node].next_sibling)
        done = json_array_append_new(array, json_integer(node)) == 0;
    return unless_failed(array, done);
}

static json_t *origin_object(const sg_asset_node *node, const sgf_outline *outline) {
    json_t *object = json_object();
    bool done = put(object, "entity",
                    node->origin == SG_SIMULATION ? json_string("simulation")
                                                  : json_integer(outline[node->origin].id)) &&
                (!(node->ignored_parts & SG_ROTATION) || put(object, "rotation", json_false())) &&
                (!(node->ignored_parts & SG_SCALE) || put(object, "scale", json_false()));
    return unless_failed(object, done);
}

static bool put_raw_name(json_t *json, const sg_asset_node *node, sg_allocator allocator) {
    static const char digits[] = "0123456789abcdef";
    sg_arena scratch = {.allocator = allocator};
    sgf_report ignored;
    size_t length = node->name_length;
    char *marked = sgf_allocate(&scratch, length, 3, &ignored);
    if (!marked)
        return false;
    char *hex = marked + length;
    for (size_t i = 0; i < length; i++) {
        marked[i] = sgf_ascii_or_mark(node->name[i]);
        hex[2 * i] = digits[(unsigned char)node->name[i] >> 4];
        hex[2 * i + 1] = digits[node->name[i] & 15];
    }
    bool done = put(json, "name", json_stringn(marked, length)) &&
                put_saved(json, "name", json_stringn(hex, 2 * length));
    sg_arena_clear(&scratch);
    return done;
}

static bool put_name(json_t *json, const sg_asset_node *node, sg_allocator allocator) {
    if (node->name_length == 0)
        return true;
    json_error_t error = {.line = 0};
    json_t *name = json_pack_ex(&error, 0, "s%", node->name, node->name_length);
    if (!name && json_error_code(&error) == json_error_invalid_utf8)
        return put_raw_name(json, node, allocator);
    return put(json, "name", name);
}

static bool put_options(json_t *json, const sg_asset_node *node) {
    bool negative = node->facing == SG_FACE_NEGATIVE_Z;
    return (!node->affine || put_saved(json, "affine", json_true())) &&
           (!node->disabled || put_saved(json, "enabled", json_false())) &&
           (!node->uninterpolated || put_saved(json, "interpolate", json_false())) &&
           (!node->without_transform || put_saved(json, "transform", json_false())) &&
           (negative == sg_has_optics(node) ||
            put_saved(json, "facing", json_string(negative ? "-Z" : "+Z")));
}

static json_t *record_of(json_t *owner) {
    return json_object_get(json_object_get(owner, "extras"), SGF_SIGNATURE);
}

/* Tools change what they take for properties, and leave a string alone. So a record is written as
 * JSON in a string, under `key` in the owner's extras, beside its version. */
static bool seal(sgf_encoding *e, json_t *record, json_t *owner, const char *key) {
    e->values += sgf_count_values(record);
    e->sealed.length = 0;
    json_t *envelope = json_object();
    bool done = sgf_append_json(&e->sealed, record, 0) &&
                put(envelope, key, json_stringn_nocheck(e->sealed.bytes, e->sealed.length)) &&
                put(envelope, "version", json_integer(SGF_FORMAT_VERSION));
    return put(inner_object(owner, "extras"), SGF_SIGNATURE, unless_failed(envelope, done));
}

static bool seal_node(sgf_encoding *e, json_t *json, const sg_asset_node *node) {
    if (!record_of(json))
        return true;
    return (node->name_length > 0 || (put(json, "name", json_string(SGF_UNNAMED)) &&
                                      put_saved(json, "unnamed", json_true()))) &&
           seal(e, record_of(json), json, "node");
}

bool sgf_encode_node(sgf_encoding *e, json_t *json, uint32_t index) {
    const sg_asset *asset = e->asset;
    const sgf_outline *outline = e->outline;
    const sg_asset_node *node = &asset->nodes[index];
    const sgf_outline *own = &outline[index];
    return put_name(json, node, asset->arena.allocator) && put_options(json, node) &&
           put_transform(json, node->shown ? node->shown : &node->local) &&
           (!node->shown || (put_saved(json, "local", transform_object(&node->local)) &&
                             put_saved(json, "baked", transform_object(node->shown)))) &&
           (!node->post || put_saved(json, "post", matrix_array(node->post))) &&
           (node->origin == SG_NO_INDEX ||
            put_saved(json, "origin", origin_object(node, outline))) &&
           (own->id == 0 || put_saved(json, "id", json_integer(own->id))) &&
           (own->first_child == SG_NO_INDEX ||
            put(json, "children", sibling_array(outline, own->first_child))) &&
           seal_node(e, json, node);
}

bool sgf_encode_root(sgf_encoding *e, json_t *root) {
    json_t *about = inner_object(root, "asset"), *record = record_of(root);
    if (!put(about, "version", json_string("2.0")) ||
        !put(about, "generator", json_string(SGF_SIGNATURE)) ||
        !put(root, "scene", json_integer(0)) || !put(root, "scenes", json_array()) ||
        json_array_append_new(json_object_get(root, "scenes"), json_object()) != 0)
        return false;
    /* Tools keep a scene's extras and drop the document's. The version is there too, so that an
     * older release refuses the file. */
    json_t *scene = json_array_get(json_object_get(root, "scenes"), 0);
    if (record && !seal(e, record, scene, "scene"))
        return false;
    json_object_clear(record);
    /* glTF allows no empty array. */
    return put_saved(root, "version", json_integer(SGF_FORMAT_VERSION)) &&
           (e->asset->node_count == 0 || put(scene, "nodes", sibling_array(e->outline, 0)));
}

sgf_outline *sgf_outline_nodes(sgf_snapshot *snapshot, sgf_report *report) {
    sg_asset *asset = &snapshot->asset;
    sgf_outline *outline = sgf_allocate(&asset->arena, asset->node_count, sizeof *outline, report);
    if (!outline)
        return NULL;
    uint32_t first_top = SG_NO_INDEX, last_id = 0;
    for (uint32_t i = 0; i < asset->node_count; i++) {
        json_t *extras = json_object_get(snapshot->additions[i], "extras");
        json_t *id = json_object_get(json_object_get(extras, SGF_SIGNATURE), "id");
        outline[i] = (sgf_outline){SG_NO_INDEX, SG_NO_INDEX, (uint32_t)json_integer_value(id)};
        last_id = outline[i].id > last_id ? outline[i].id : last_id;
    }
    for (uint32_t i = asset->node_count; i-- > 0;) {
        uint32_t parent = asset->nodes[i].parent;
        uint32_t *first = parent == SG_NO_INDEX ? &first_top : &outline[parent].first_child;
        outline[i].next_sibling = *first;
        *first = i;
    }
    for (uint32_t i = 0; i < asset->node_count; i++) {
        uint32_t origin = asset->nodes[i].origin;
        if (origin < asset->node_count && outline[origin].id == 0)
            outline[origin].id = snapshot->is_game
                                     ? (uint32_t)sg_render_index(snapshot->entities[origin])
                                     : ++last_id;
    }
    return outline;
}
