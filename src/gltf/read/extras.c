/* The `extras` that an asset keeps of its file, and a C host's way to them. */
#include "animation/model.h"
#include "asset/drawn.h"
#include "core/parts/provenance.h"
#include "gltf/format.h"
#include "gltf/read/source_state.h"

/* The list has a null for each owner without extras, and is not made unless one has some. */
static bool keep_list(json_t **list, json_t *owners) {
    for (size_t i = 0; i < json_array_size(owners); i++) {
        json_t *extras = json_object_get(json_array_get(owners, i), "extras");
        if (extras && !*list)
            *list = json_array();
        while (extras && json_array_size(*list) <= i)
            if (json_array_append(*list, json_array_size(*list) < i ? json_null() : extras) != 0)
                return false;
    }
    return true;
}

static bool keep_scene(json_t **list, const sgf_document *document) {
    json_t *extras = sgf_member(&document->scene, "extras").json;
    *list = extras ? json_pack("[O]", extras) : NULL;
    return !extras || *list;
}

bool sgf_keep_extras(sg_asset *asset, const sgf_document *document) {
    json_t **lists = sgf_source_of(asset)->extras;
    return (keep_scene(&lists[SGF_EXTRAS_OF_SCENE], document) &&
            keep_list(&lists[SGF_EXTRAS_OF_CLIP], sgf_member(&document->root, "animations").json) &&
            keep_list(&lists[SGF_EXTRAS_OF_MESH], document->meshes.json) &&
            keep_list(&lists[SGF_EXTRAS_OF_CAMERA], document->cameras.json) &&
            keep_list(&lists[SGF_EXTRAS_OF_LIGHT], document->lights.json) &&
            keep_list(&lists[SGF_EXTRAS_OF_NODE], document->nodes.json)) ||
           sgf_check(document->report, NULL, SG_ERROR_MEMORY);
}

json_t *sgf_extras(const sg_asset *asset, sgf_extras_kind kind, uint32_t index) {
    json_t *extras = json_array_get(sgf_source_of(asset)->extras[kind], index);
    return json_is_null(extras) ? NULL : extras;
}

typedef struct text {
    char *bytes;
    size_t capacity, length;
} text;

static int append(const char *bytes, size_t size, void *user) {
    text *out = user;
    for (size_t i = 0; i < size; i++, out->length++)
        if (out->length + 1 < out->capacity) {
            out->bytes[out->length] = bytes[i];
            out->bytes[out->length + 1] = '\0';
        }
    return 0;
}

static size_t write_extras(const sg_asset *asset, sgf_extras_kind kind, uint32_t index, char *json,
                           size_t capacity) {
    json_t *extras = asset && asset->source ? sgf_extras(asset, kind, index) : NULL;
    text out = {json, capacity, 0};
    bool done = extras && sgf_json_dump(extras, append, &out, JSON_COMPACT | JSON_ENCODE_ANY);
    if (!done && capacity > 0)
        json[0] = '\0';
    return done ? out.length : 0;
}

/* The asset that the entity came from, and its node there. An entity that is in no model still
 * knows them if it has a mesh. */
static const sg_asset *find_node(const sg_world *world, sg_entity entity, uint32_t *node) {
    const sg_asset *asset = sg_model_asset(world, entity);
    const sg_node_record *member = sg_record_of(world, SG_POOL_MODEL_NODE, (sg_slot)entity);
    const sg_mesh_record *mesh = sg_mesh_of(world, (sg_slot)entity);
    *node = asset ? member->node : mesh ? mesh->node : SG_NO_INDEX;
    return asset ? asset : mesh ? sg_mesh_asset(mesh) : NULL;
}

size_t sg_get_extras(const sg_world *world, sg_entity entity, sg_extras_owner owner, char *json,
                     size_t capacity) {
    sg_slot slot = sg_slot_of(world, entity);
    const sg_mesh_record *mesh = slot ? sg_mesh_of(world, slot) : NULL;
    const sg_provenance *optics = slot ? sg_record_of(world, SG_POOL_PROVENANCE, slot) : NULL;
    if (mesh && owner == SG_EXTRAS_OF_MESH)
        return write_extras(sg_mesh_asset(mesh), SGF_EXTRAS_OF_MESH, mesh->index, json, capacity);
    if (optics && owner == SG_EXTRAS_OF_CAMERA)
        return write_extras((sg_asset *)optics->asset, SGF_EXTRAS_OF_CAMERA, optics->camera, json,
                            capacity);
    if (optics && owner == SG_EXTRAS_OF_LIGHT)
        return write_extras((sg_asset *)optics->asset, SGF_EXTRAS_OF_LIGHT, optics->light, json,
                            capacity);
    uint32_t node = SG_NO_INDEX;
    const sg_asset *asset = slot ? find_node(world, entity, &node) : NULL;
    if (owner == SG_EXTRAS_OF_SCENE)
        return write_extras(asset, SGF_EXTRAS_OF_SCENE, 0, json, capacity);
    return write_extras(owner == SG_EXTRAS_OF_NODE ? asset : NULL, SGF_EXTRAS_OF_NODE, node, json,
                        capacity);
}

size_t sg_clip_extras(const sg_asset *asset, uint32_t clip, char *json, size_t capacity) {
    const sg_clip *found = clip < asset->clips.count ? &asset->clips.list[clip] : NULL;
    const sg_asset *file = !found ? NULL : found->lender ? found->lender : asset;
    return write_extras(file, SGF_EXTRAS_OF_CLIP, found ? found->index : 0, json, capacity);
}
