/* Finding our records in a glTF document, which another tool may have rewritten, and packing them.
 * A record is a JSON object, or the text of one. */
#include "save/stored/stored.h"

#include <inttypes.h>
#include <stdlib.h>

#include "gltf/format.h"
#include "gltf/read/scene/scene.h"
#include "save/migrate/migrate.h"
#include "save/packed/as_json.h"
#include "save/stored/nodes.h"

typedef struct finder {
    sg_asset *asset;
    sgf_document *document;
    sgf_report *report;
    sg_stored *stored;
    sg_packer out;
    sgf_text copy;   /* of the text that is being parsed */
    size_t *records; /* by node: the offset in `out` plus 1, or 0 */
    size_t scene;    /* likewise */
    sgf_value game;  /* the range of the buffer that holds a saved game */
    bool is_ours;
} finder;

static bool check_version(const finder *f, const sgf_value *owner) {
    sgf_value version = sgf_member(owner, "version");
    uint64_t number = 0;
    if (!sgf_read_size(&version, UINT32_MAX, &number, f->report))
        return false;
    if (number > SG_FORMAT_VERSION)
        return SGF_FAIL(f->report, &version,
                        "the file is in format version %" PRIu64 ", newer than the %d that this "
                        "release of scenegraph reads",
                        number, SG_FORMAT_VERSION);
    return number == SG_FORMAT_VERSION || SGF_FAIL(f->report, &version, "is no version of ours");
}

/* Returns the offset of the packed record plus 1, or 0 on failure. */
static size_t pack_record(finder *f, const sgf_value *value, bool has_version) {
    sgf_value record = *value;
    if (json_is_string(value->json)) {
        size_t length = json_string_length(value->json);
        sgf_report inner = {SG_ERROR_MEMORY, ""};
        f->copy.length = 0;
        record.json = sgf_append_bytes(&f->copy, json_string_value(value->json), length + 1)
                          ? sgf_json_parse(f->copy.bytes, length, &inner)
                          : NULL;
        if (!record.json && inner.status == SG_ERROR_MEMORY)
            return sgf_check(f->report, NULL, SG_ERROR_MEMORY);
        if (!record.json)
            return SGF_FAIL(f->report, value, "%s", inner.message);
    } else {
        json_incref(record.json);
    }
    size_t offset = f->out.values.length;
    bool valid = sgf_read_object(&record, f->report) && (!has_version || check_version(f, &record));
    if (valid)
        sg_pack_json(&f->out, record.json);
    json_decref(record.json);
    return valid && sg_check_packer(&f->out, f->report) ? offset + 1 : 0;
}

/* Packs what is ours in the owner's extras, and takes it out of them. The scene's record counts
 * wherever it is found first, since three.js turns a scene into a node. `record` is NULL unless the
 * owner is a node. */
static bool take_ours(finder *f, const sgf_value *owner, size_t *record) {
    sgf_value extras = sgf_member(owner, "extras"), ours = sgf_member(&extras, SGF_SIGNATURE);
    sgf_value scene = sgf_member(&ours, "scene"), game = sgf_member(&ours, "game");
    const char *text = json_string_value(ours.json);
    if (text ? strncmp(text, SG_RECORD_START, strlen(SG_RECORD_START)) != 0
             : !sgf_member(&ours, "version").json)
        return true;
    if (!text && !check_version(f, &ours))
        return false;
    f->is_ours = true;
    if (game.json && !f->game.json)
        f->game = (sgf_value){json_incref(game.json), &f->document->root, .key = "the saved game"};
    if (scene.json && !f->scene) {
        f->scene = pack_record(f, &scene, false);
        if (!f->scene)
            return false;
    } else if (record && !scene.json && !game.json) {
        *record = pack_record(f, &ours, true);
        if (!*record)
            return false;
    }
    json_object_del(extras.json, SGF_SIGNATURE);
    if (json_object_size(extras.json) == 0)
        json_object_del(owner->json, "extras");
    return true;
}

/* three.js drops some characters of a name, and may add a number to it. */
static bool is_simplified(sg_text name, const char *original) {
    size_t at = 0;
    for (; *original; original++) {
        if (strchr("[].:/", *original))
            continue;
        if (at == name.length ||
            name.text[at++] != (strchr(" \t\n\r\f\v", *original) ? '_' : *original))
            return false;
    }
    if (at < name.length && name.text[at++] != '_')
        return false;
    while (at < name.length && name.text[at] >= '0' && name.text[at] <= '9')
        at++;
    return at == name.length;
}

/* three.js keeps the original name in the extras, where it would be mistaken for Data. */
static bool restore_name(const finder *f, sg_asset_node *node, json_t *owner) {
    json_t *extras = json_object_get(owner, "extras"), *original = json_object_get(extras, "name");
    if (!json_is_string(original))
        return true;
    if (is_simplified((sg_text){node->name, node->name_length}, json_string_value(original))) {
        node->name_length = json_string_length(original);
        node->name = sgf_copy_text(&f->asset->arena, json_string_value(original), node->name_length,
                                   f->report);
        if (!node->name)
            return false;
    }
    json_object_del(extras, "name");
    if (json_object_size(extras) == 0)
        json_object_del(owner, "extras");
    return true;
}

static bool find_tool(const finder *f, bool is_marked) {
    json_t *about = json_object_get(f->document->root.json, "asset");
    const char *tool = json_string_value(json_object_get(about, "generator"));
    if (tool ? !strcmp(tool, SGF_SIGNATURE) : is_marked)
        return true;
    tool = tool ? tool : "";
    f->stored->tool = sgf_copy_text(&f->asset->arena, tool, strlen(tool), f->report);
    return f->stored->tool != NULL;
}

static bool pack_all(finder *f) {
    sgf_document *document = f->document;
    if (!take_ours(f, &document->root, NULL))
        return false;
    bool is_marked = f->is_ours;
    for (size_t i = 0; i < json_array_size(document->scenes.json); i++) {
        sgf_value scene = sgf_element(&document->scenes, i);
        if (!take_ours(f, &scene, NULL))
            return false;
    }
    for (uint32_t i = 0; i < f->asset->node_count; i++) {
        sgf_value node = sgf_element(&document->nodes, i);
        if (!take_ours(f, &node, &f->records[i]))
            return false;
    }
    if (f->is_ours && !find_tool(f, is_marked))
        return false;
    bool is_from_three = f->stored->tool && strstr(f->stored->tool, "THREE.GLTFExporter");
    for (uint32_t i = 0; is_from_three && i < f->asset->node_count; i++)
        if (!restore_name(f, &f->asset->nodes[i], sgf_element(&document->nodes, i).json))
            return false;
    if (f->is_ours && !f->scene) {
        f->scene = f->out.values.length + 1;
        sg_close(&f->out, sg_open_map(&f->out));
    }
    return true;
}

static bool keep_level(const finder *f) {
    sg_stored *stored = f->stored;
    sg_arena *arena = &f->asset->arena;
    uint32_t count = f->asset->node_count;
    const unsigned char *values = sg_keep_packed(&f->out, &stored->symbols, arena, f->report);
    stored->records = values ? sgf_allocate(arena, count, sizeof(void *), f->report) : NULL;
    if (!stored->records)
        return false;
    for (uint32_t i = 0; i < count; i++)
        stored->records[i] = f->records[i] ? values + f->records[i] - 1 : NULL;
    stored->scene = (sg_item){&stored->symbols, values + f->scene - 1};
    return true;
}

static bool keep_game(const finder *f, sgf_buffers *buffers) {
    sgf_view view = {0};
    if (!sgf_find_range(buffers, &f->game, &view) || !sgf_open_buffer(buffers, view.buffer))
        return false;
    size_t size = (size_t)view.length;
    unsigned char *kept = sgf_allocate(&f->asset->arena, size, 1, f->report);
    const unsigned char *bytes = kept ? sgf_read_view(buffers, &view, 0, size, kept) : NULL;
    if (!bytes)
        return false;
    memmove(kept, bytes, size);
    f->stored->scene =
        sg_unpack((sg_bytes){kept, size}, &f->stored->symbols, &f->asset->arena, f->report);
    return f->stored->scene.at &&
           (sg_member(f->stored->scene, "game").at || SGF_FAIL(f->report, &f->game, "is empty"));
}

/* Sorts by key. Among equal keys, a real entry comes before a mere reference to it. */
static int by_key_then_entry(const void *first, const void *second) {
    const sg_file_entry *a = first, *b = second;
    int order = sg_compare_texts(sg_string_of(a->key), sg_string_of(b->key));
    return order ? order : (b->entry.at != NULL) - (a->entry.at != NULL);
}

static bool are_same(sg_item a, sg_item b) {
    return sg_text_equal(sg_string_of(a), sg_string_of(b));
}

static void mention(sg_file_entry *files, size_t *count, sg_item key, sg_item entry) {
    if (sg_kind_of(key) == SG_STRING && (*count == 0 || !are_same(files[*count - 1].key, key)))
        files[(*count)++] = (sg_file_entry){key, entry};
}

/* A tool may drop the scene's record, and so the entries. The nodes still name their meshes' files.
 */
static bool list_files(const finder *f) {
    sg_stored *stored = f->stored;
    sg_item entries = sg_member(stored->scene, "files");
    size_t count = 0, room = (size_t)sg_count_of(entries) + f->asset->node_count + 1;
    sg_file_entry *files = sgf_allocate(&f->document->scratch, room, sizeof *files, f->report);
    if (!files ||
        !sg_expect(&(sg_place){f->asset, SG_NO_INDEX, f->report}, entries, SG_LIST, "files"))
        return false;
    for (sg_cursor cursor = sg_enter(entries); sg_has_more(&cursor);) {
        sg_item entry = sg_take(&cursor);
        mention(files, &count, sg_member(entry, "key"), entry);
    }
    for (uint32_t i = 0; i <= f->asset->node_count; i++) {
        sg_item record = sg_record_of_node(stored, i < f->asset->node_count ? i : SG_SIMULATION);
        mention(files, &count, sg_member(sg_stored_fields(record, "mesh"), "asset"), (sg_item){0});
    }
    qsort(files, count, sizeof *files, by_key_then_entry);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || !are_same(files[i].key, files[i - 1].key))
            files[stored->file_count++] = files[i];
    if (stored->file_count > SG_MAX_MODEL_FILES)
        return SGF_FAIL(f->report, NULL, "its models' files are past the limit of %u",
                        SG_MAX_MODEL_FILES);
    stored->files = sgf_allocate(&f->asset->arena, stored->file_count, sizeof *files, f->report);
    return stored->files && memcpy(stored->files, files, stored->file_count * sizeof *files);
}

static bool read_stored(finder *f, sgf_buffers *buffers) {
    sg_stored *stored = f->stored;
    if (!sg_migrate(f->document) || !pack_all(f))
        return false;
    if (!f->is_ours)
        return sgf_mark_affine(f->asset, f->document);
    if (!(f->game.json ? keep_game(f, buffers) : keep_level(f)))
        return false;
    f->asset->stored = stored;
    stored->simulation = sg_member(stored->scene, "simulation");
    stored->game = sg_member(stored->scene, "game");
    return (!stored->game.at || sg_read_game_nodes(stored, f->asset, f->report)) &&
           sg_read_node_records(stored, f->asset, f->document) && list_files(f);
}

bool sg_read_stored(sg_asset *asset, sgf_buffers *buffers) {
    sgf_document *document = buffers->document;
    sg_allocator allocator = document->scratch.allocator;
    finder f = {asset, document, document->report, .out.values.allocator = allocator,
                .copy.allocator = allocator};
    f.stored = sgf_allocate(&asset->arena, 1, sizeof *f.stored, f.report);
    f.records = sgf_allocate(&document->scratch, asset->node_count, sizeof(size_t), f.report);
    bool done = f.stored && f.records && read_stored(&f, buffers);
    json_decref(f.game.json);
    sg_free_packer(&f.out);
    sgf_free_text(&f.copy);
    return done;
}
