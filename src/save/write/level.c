/* A level as glTF. Each entity is a node, with its record as text in the node's `extras`: tools
 * change what they take for properties, and leave a string alone. */
#include "save/write/saver.h"

#include "core/transform/pose.h"
#include "gltf/format.h"
#include "gltf/write/bake.h"
#include "gltf/write/document.h"
#include "gltf/write/optics.h"
#include "save/packed/as_json.h"

static void *allocate(sg_saver *saver, size_t count, size_t size) {
    return sgf_allocate(&saver->outline.arena, count, size, &saver->report);
}

/* In the glTF node, a name that is not UTF-8 has its bytes outside ASCII replaced. */
static bool outline_name(sg_saver *saver, sg_entity entity, sg_asset_node *node) {
    node->name = sg_get_name(saver->world, entity, &node->name_length);
    if (sgf_is_utf8(node->name, node->name_length))
        return true;
    char *marked = allocate(saver, node->name_length, 1);
    for (size_t i = 0; marked && i < node->name_length; i++)
        marked[i] = sg_ascii_or_mark(node->name[i]);
    node->name = marked;
    return marked != NULL;
}

typedef struct optic_counts {
    uint32_t cameras, lights;
} optic_counts;

static void outline_optics(sg_saver *saver, sg_entity entity, sg_asset_node *node,
                           optic_counts *counts) {
    sg_camera camera;
    sg_light light;
    node->camera = node->light = SG_NO_INDEX;
    if (sg_get_camera(saver->world, entity, &camera)) {
        saver->outline.cameras[node->camera = counts->cameras++] = sgf_nearest_camera(&camera);
        node->aimed = true;
    }
    if (sg_get_light(saver->world, entity, &light)) {
        light = saver->outline.lights[node->light = counts->lights++] = sgf_nearest_light(&light);
        node->aimed |= light.type != SG_LIGHT_SPHERE;
    }
}

static bool outline_placement(sg_saver *saver, sg_entity entity, sg_asset_node *node) {
    const sg_world *world = saver->world;
    uint32_t parent = sg_saved_node(saver, sg_get_parent(world, entity));
    sg_origin origin = {0};
    sg_matrix post;
    sg_get_origin(world, entity, &origin);
    node->parent = parent == SG_SIMULATION ? SG_NO_INDEX : parent;
    node->origin = sg_saved_node(saver, origin.entity);
    node->ignored_parts = (unsigned char)origin.ignored_parts;
    node->local = sg_local_of(world, (sg_slot)entity);
    node->affine = sg_get_option(world, entity, SG_OPTION_AFFINE);
    node->facing = sg_get_option(world, entity, SG_OPTION_FACE_NEGATIVE_Z) ? SG_FACE_NEGATIVE_Z
                                                                           : SG_FACE_POSITIVE_Z;
    if (!sg_get_post_matrix(world, entity, &post))
        return true;
    sg_matrix *kept = allocate(saver, 1, sizeof post);
    node->post = kept;
    return kept && memcpy(kept, &post, sizeof post);
}

bool sg_outline_level(sg_saver *saver) {
    const sg_world *world = saver->world;
    sg_asset *outline = &saver->outline;
    uint32_t count = saver->count;
    bool has_models = world->pools[SG_POOL_MODEL].count > 0;
    saver->records = allocate(saver, count, sizeof *saver->records);
    saver->ids = allocate(saver, count, sizeof *saver->ids);
    saver->representatives =
        allocate(saver, has_models ? world->slot_count : 0, sizeof *saver->representatives);
    outline->nodes = allocate(saver, count, sizeof *outline->nodes);
    outline->order = allocate(saver, count, sizeof *outline->order);
    outline->cameras = allocate(saver, world->pools[SG_POOL_CAMERA].count, sizeof(sg_camera));
    outline->lights = allocate(saver, world->pools[SG_POOL_LIGHT].count, sizeof(sg_light));
    if (saver->report.status != SG_OK)
        return false;
    outline->node_count = outline->scene_size = count;
    outline->affine_root =
        saver->top == sg_root(world) && sg_get_option(world, saver->top, SG_OPTION_AFFINE);
    optic_counts counts = {0};
    for (uint32_t i = 0; i < count; i++) {
        sg_asset_node *node = &outline->nodes[outline->order[i] = i];
        node->mesh = SG_NO_INDEX;
        node->in_scene = true;
        outline_optics(saver, saver->entities[i], node, &counts);
        if (!outline_name(saver, saver->entities[i], node) ||
            !outline_placement(saver, saver->entities[i], node))
            return false;
    }
    return sgf_bake(outline, &saver->report);
}

void sg_pack_baked(sg_saver *saver, uint32_t node) {
    const sg_asset_node *outlined = &saver->outline.nodes[node];
    if (!outlined->shown)
        return;
    size_t map = sg_open_map(sg_pack_key(&saver->out, "local"));
    sg_pack_transform(&saver->out, &outlined->local);
    sg_close(&saver->out, map);
    map = sg_open_map(sg_pack_key(&saver->out, "baked"));
    sg_pack_transform(&saver->out, outlined->shown);
    sg_close(&saver->out, map);
}

typedef struct level_writer {
    const sg_saver *saver;
    sg_symbols symbols;
    sgf_text record;
} level_writer;

static sg_item item_at(const level_writer *w, size_t offset) {
    return (sg_item){&w->symbols, (const unsigned char *)w->saver->out.values.bytes + offset};
}

static bool has_record(const level_writer *w, uint32_t node) {
    sg_cursor members = sg_enter(item_at(w, w->saver->records[node]));
    return w->saver->ids[node] != 0 || sg_has_more(&members);
}

static void append_quoted(sgf_text *text, const sgf_text *record) {
    text->failed |= record->failed;
    text->too_long |= record->too_long;
    sgf_append_string(text, record->failed ? "" : record->bytes,
                      record->failed ? 0 : record->length);
}

static void append_extras(void *writer, uint32_t node, sgf_text *text) {
    level_writer *w = writer;
    const sg_saver *saver = w->saver;
    size_t name_length = 0;
    if (!has_record(w, node))
        return;
    w->record.length = 0;
    sgf_append(&w->record, SG_RECORD_START);
    sgf_append_integer(&w->record, SG_FORMAT_VERSION);
    if (saver->ids[node] != 0) {
        sgf_append(&w->record, ",\"id\":");
        sgf_append_integer(&w->record, saver->ids[node]);
    }
    sg_get_name(saver->world, saver->entities[node], &name_length);
    sgf_append(&w->record, name_length == 0 ? ",\"unnamed\":true" : "");
    sg_append_members(&w->record, item_at(w, saver->records[node]));
    sgf_append(&w->record, "}");
    sgf_append(text, "{\"" SGF_SIGNATURE "\":");
    append_quoted(text, &w->record);
    sgf_append(text, "}");
}

bool sg_write_level(sg_saver *saver, sgf_text *bytes) {
    level_writer w = {saver, sg_packer_symbols(&saver->out), .record.allocator = bytes->allocator};
    for (uint32_t i = 0; i < saver->count; i++) {
        sg_asset_node *node = &saver->outline.nodes[i];
        if (node->name_length == 0 && has_record(&w, i)) {
            node->name = SG_UNNAMED;
            node->name_length = strlen(SG_UNNAMED);
        }
    }
    sgf_text scene = {.allocator = bytes->allocator};
    sg_append_as_json(&w.record, item_at(&w, saver->scene));
    sgf_append(&scene, SG_EXTRAS_START ",\"scene\":");
    append_quoted(&scene, &w.record);
    sgf_append(&scene, "}}");
    sgf_contents contents = {&saver->outline, SG_EXTRAS_START "}}", &scene, append_extras,
                             .user = &w};
    bool done = sgf_check_text(&scene, &saver->report) &&
                sgf_write_document(bytes, &contents, saver->path, &saver->report);
    sgf_free_text(&scene);
    sgf_free_text(&w.record);
    return done;
}
