#include "save/load/files.h"

#include <math.h>

#include "asset/drawn.h"
#include "gltf/format.h"
#include "gltf/paths.h"
#include "gltf/read/cache.h"
#include "gltf/read/source.h"
#include "save/packed/packer.h"

typedef struct opening {
    const sg_opener *opener;
    sg_asset *asset; /* the one that names the files */
    sg_model_files *files;
    sg_place place;
    const sg_asset *game; /* if `asset` is a prefab that a game names */
    sg_item shared;       /* then the prefab's keys, each followed by the game's for that file */
} opening;

static bool check_memory(const opening *o, bool got) {
    return sgf_check(o->place.report, NULL, got ? SG_OK : SG_ERROR_MEMORY) && got;
}

bool sg_note(const sg_asset *asset, sgf_report *report, sg_problem_kind kind, const char *format,
             ...) {
    char text[sizeof report->message];
    va_list values;
    va_start(values, format);
    sg_format_list(text, sizeof text, format, values);
    va_end(values);
    return sg_add_problem(&sg_files_of(asset)->problems, kind, text) ||
           sgf_check(report, NULL, SG_ERROR_MEMORY);
}

static sg_asset *open_asset(const sg_opener *opener, sgf_access access, sgf_reading reading,
                            sgf_report *report) {
    access.read = opener->read;
    access.user = opener->user;
    reading.lends_read = opener->lends_read;
    reading.reader = opener->reader;
    reading.read_extras = sg_read_stored;
    return opener->world
               ? sgf_load_asset(opener->world, &access, opener->allocator, reading, report)
               : sgf_read_file(&access, opener->allocator, reading, report);
}

sg_asset *sg_open_asset(const sg_opener *opener, const char *path, const char *root,
                        sgf_reading reading) {
    return open_asset(opener, (sgf_access){.path = path, .root = root}, reading, opener->report);
}

/* The paths at which to look for a file, in order, and its name. */
typedef struct location {
    char places[2][SG_PATH_CAPACITY];
    size_t count;
    const char *name;
} location;

static bool add_place(const opening *o, location *where, const char *base, sg_item item) {
    sg_text path = sg_string_of(item);
    if (sg_is_absent(item))
        return true;
    char *place = where->places[where->count++];
    return (sg_kind_of(item) == SG_STRING && !memchr(path.text, '\0', path.length) &&
            sgf_join_path(base, path.text, path.length, place)) ||
           SG_REFUSE(&o->place, "\"%.*s\" is no path of a model's file", SG_SHOWN(path));
}

static bool locate(const opening *o, sg_item entry, sg_item key, location *where) {
    sg_item way = sg_member(entry, "beside"), given = sg_member(entry, "path");
    where->count = 0;
    if (!add_place(o, where, sgf_access_of(o->asset)->path, way) ||
        !add_place(o, where, NULL, sg_is_absent(way) && sg_is_absent(given) ? key : given))
        return false;
    where->name = where->places[where->count - (where->count > 0)];
    return where->count > 0 || SG_REFUSE(&o->place, "a model's file has no path");
}

static sgf_access access_to(const opening *o, const char *path) {
    const sgf_access *own = sgf_access_of(o->asset);
    return (sgf_access){.path = path, .root = own->root};
}

static sg_asset *open_place(const opening *o, const char *path, sgf_reading reading,
                            sgf_report *report) {
    return sgf_check_reach(sgf_access_of(o->asset), path, report)
               ? open_asset(o->opener, access_to(o, path), reading, report)
               : NULL;
}

/* A file that the program has loaded itself is within reach wherever it is, and is read in the way
 * that it was then. A script's Read is only lent, so this load's stands in for it. */
static sg_asset *open_in_use(const opening *o, const char *path, sgf_reading reading,
                             sgf_report *report) {
    sg_opener opener = *o->opener;
    sg_asset *used = opener.world ? sgf_find_in_use(opener.world, path) : NULL;
    if (!used || (sgf_borrows_read(used) && !opener.lends_read))
        return NULL;
    sgf_access access = *sgf_access_of(used);
    if (!sgf_borrows_read(used))
        opener = (sg_opener){opener.world, opener.allocator, access.read, .user = access.user};
    sg_asset_retain(used);
    sg_asset *asset = open_asset(&opener, access, reading, report);
    sg_asset_release(used);
    return asset;
}

/* Opens the first of the two paths that works. If neither does, it returns NULL, and `cause` says
 * why the first failed. */
static sg_asset *open_first(const opening *o, sg_item entry, const location *where,
                            sgf_report *cause) {
    sgf_reading reading = {.scene = (uint32_t)sg_integer_of(sg_member(entry, "scene"))};
    for (size_t i = 0; i < 2 * where->count; i++) {
        sgf_report report = {SG_OK, ""};
        sg_asset *asset = i < where->count
                              ? open_place(o, where->places[i], reading, &report)
                              : open_in_use(o, where->places[i - where->count], reading, &report);
        const char *name =
            asset ? sgf_copy_text(&asset->arena, where->name, strlen(where->name), &report) : NULL;
        if (name) {
            asset->path = name;
            return asset;
        }
        sg_asset_release(asset);
        if (i == 0 || report.status == SG_ERROR_MEMORY)
            *cause = report;
        if (report.status == SG_ERROR_MEMORY)
            break;
    }
    return NULL;
}

/* A stand-in gets as many nodes as the missing file had, so that the file's models stay models. */
static bool give_nodes(const opening *o, sg_asset *stand_in, sg_item entry) {
    uint32_t count = sg_count_of(sg_member(entry, sg_match_keys[SG_MATCH_NODES]));
    if (count > SGF_MAX_NODES)
        return SG_REFUSE(&o->place, "a model's nodes are past the limit of %u", SGF_MAX_NODES);
    stand_in->nodes = sg_arena_allocate(&stand_in->arena, count, sizeof *stand_in->nodes);
    stand_in->order = sg_arena_allocate(&stand_in->arena, count, sizeof *stand_in->order);
    if (!stand_in->nodes || !stand_in->order)
        return check_memory(o, false);
    stand_in->node_count = stand_in->scene_size = count;
    sg_cursor tops = sg_enter(sg_member(entry, "tops"));
    uint64_t first_top = (uint64_t)sg_integer_of(sg_take(&tops));
    for (uint32_t i = 0; i < count; i++) {
        stand_in->order[i] = i;
        stand_in->nodes[i] = (sg_asset_node){
            .parent = i == first_top || first_top >= count ? SG_NO_INDEX : (uint32_t)first_top,
            .mesh = SG_NO_INDEX,
            .camera = SG_NO_INDEX,
            .light = SG_NO_INDEX,
            .in_scene = true};
    }
    while (sg_has_more(&tops)) {
        uint64_t top = (uint64_t)sg_integer_of(sg_take(&tops));
        if (top < count)
            stand_in->nodes[top].parent = SG_NO_INDEX;
    }
    return true;
}

static bool make_stand_in(const opening *o, sg_model_file *file, const location *where,
                          const char *cause) {
    sgf_access access = access_to(o, where->places[0]);
    access.read = o->opener->read;
    sg_asset *made = file->stand_in =
        sgf_absent_asset(&access, where->name, o->asset->arena.allocator, cause);
    sg_stored *stored = made ? sg_arena_allocate(&made->arena, 1, sizeof *stored) : NULL;
    if (!stored)
        return check_memory(o, false);
    sg_packer copy = {.values.allocator = o->opener->allocator};
    sg_pack_item(&copy, file->entry);
    stored->absent_entry = (sg_item){
        &stored->symbols, sg_keep_packed(&copy, &stored->symbols, &made->arena, o->place.report)};
    sg_free_packer(&copy);
    made->stored = stored;
    made->scene = (uint32_t)sg_integer_of(sg_member(file->entry, "scene"));
    return stored->absent_entry.at && give_nodes(o, made, file->entry);
}

static bool add_lender(const opening *o, sg_model_file *file, sg_item entry) {
    location where;
    sgf_report cause = {SG_OK, ""};
    uint32_t first = 0;
    if (!locate(o, entry, (sg_item){0}, &where))
        return false;
    sg_asset *lender = open_first(o, entry, &where, &cause);
    if (lender)
        sgf_check(&cause, NULL, sg_add_clips(file->asset, lender, &first));
    bool added = lender && cause.status != SG_ERROR_MEMORY && first < file->asset->clips.count;
    sg_asset_release(lender);
    return check_memory(o, cause.status != SG_ERROR_MEMORY) &&
           (added || sg_note(o->asset, o->place.report, SG_PROBLEM_NOTE,
                             "%.200s: %.250s (the clips that were added from it are left out)",
                             where.name, cause.message[0] ? cause.message : "it has no clips"));
}

static bool add_event(const opening *o, const sg_model_file *file, sg_item event) {
    uint32_t clip = sg_matched(&file->clips, (uint64_t)sg_integer_of(sg_member(event, "clip")));
    double time = sg_number_of(sg_member(event, "time"));
    sg_text name = sg_string_of(sg_member(event, "name"));
    if (!(time >= 0))
        return SG_REFUSE(&o->place, "an event's time must not be negative");
    return clip == SG_NO_INDEX ||
           check_memory(o, sg_add_saved_event(file->asset, clip, time, name.text, name.length));
}

static bool match(const opening *o, sg_model_file *file, sg_match_kind kind, sg_matches *matches) {
    sg_item names = sg_member(file->entry, sg_match_keys[kind]);
    /* The node names in a migrated entry may be guesses. Those are used only if the number of nodes
     * has changed. */
    if (kind == SG_MATCH_NODES && sg_is_true(sg_member(file->entry, "guessed")) &&
        sg_count_of(names) == file->asset->node_count)
        names = (sg_item){0};
    return check_memory(o, sg_match(matches, file->asset, kind, names, &o->files->arena));
}

/* Gives a file that has been read again what was added to it, in the same order. `additions` is
 * its entry, or absent if it has them already. */
static bool match_file(const opening *o, sg_model_file *file, sg_item additions) {
    const sg_asset *asset = file->asset;
    for (sg_cursor lenders = sg_enter(sg_member(additions, "lenders")); sg_has_more(&lenders);)
        if (!add_lender(o, file, sg_take(&lenders)))
            return false;
    if (!match(o, file, SG_MATCH_NODES, &file->nodes) ||
        !match(o, file, SG_MATCH_MESHES, &file->meshes) ||
        !match(o, file, SG_MATCH_CLIPS, &file->clips))
        return false;
    for (sg_cursor events = sg_enter(sg_member(additions, "events")); sg_has_more(&events);)
        if (!add_event(o, file, sg_take(&events)))
            return false;
    file->showing = sg_arena_allocate(&o->files->arena, asset->mesh_count, sizeof(uint32_t));
    file->scratch = sg_arena_allocate(&o->files->arena, asset->node_count, sizeof(sg_entity));
    if (!file->showing || !file->scratch)
        return check_memory(o, false);
    memset(file->showing, 0xff, asset->mesh_count * sizeof(uint32_t));
    for (uint32_t node = asset->node_count; node-- > 0;)
        if (asset->nodes[node].use)
            file->showing[asset->nodes[node].mesh] = node;
    return true;
}

/* The game's own load of a prefab's file, with a reference; or NULL. It is never one that names
 * files itself, so no asset can come to hold itself. */
static sg_asset *take_shared(const opening *o, sg_item key) {
    for (sg_cursor pairs = sg_enter(o->shared); sg_has_more(&pairs);) {
        sg_text own = sg_string_of(sg_take(&pairs)), games = sg_string_of(sg_take(&pairs));
        const sg_model_file *file =
            sg_text_equal(own, sg_string_of(key)) ? sg_find_model_file(o->game, games) : NULL;
        if (file && !sg_is_stand_in(file->asset) && !sg_is_saved(file->asset)) {
            sg_asset_retain(file->asset);
            return file->asset;
        }
    }
    return NULL;
}

static bool open_file(const opening *o, sg_model_file *file, const sg_file_entry *listed) {
    location where;
    sgf_report cause = {SG_OK, ""};
    *file = (sg_model_file){.entry = listed->entry};
    if (!locate(o, file->entry, listed->key, &where))
        return false;
    sg_asset *shared = take_shared(o, listed->key);
    file->asset = shared ? shared : open_first(o, file->entry, &where, &cause);
    if (!check_memory(o, file->asset || cause.status != SG_ERROR_MEMORY) ||
        !make_stand_in(o, file, &where,
                       file->asset ? "the file no longer has that mesh" : cause.message))
        return false;
    file->name = file->stand_in->path;
    if (file->asset) {
        const char *loss = sg_first_loss(file->asset->problems);
        file->asset->wants_colliders = sg_is_true(sg_member(file->entry, "colliders"));
        return match_file(o, file, shared ? (sg_item){0} : file->entry) &&
               (!loss || sg_note(o->asset, o->place.report, SG_PROBLEM_NOTE, "%.150s: %.350s",
                                 file->name, loss));
    }
    file->asset = file->stand_in;
    sg_asset_retain(file->asset);
    file->nodes.count = file->asset->node_count;
    return sg_note(o->asset, o->place.report, SG_PROBLEM_NOTE,
                   "%.150s: %.300s (its geometry and clips are left out)", file->name,
                   cause.message);
}

sg_model_file *sg_find_model_file(const sg_asset *asset, sg_text key) {
    uint32_t place = sg_find_file(asset->stored, key);
    return place == SG_NO_INDEX ? NULL : &sg_files_of(asset)->list[place];
}

/* A mesh that has no name is identified by a named node that shows it. */
uint32_t sg_find_mesh(const sg_model_file *file, uint32_t mesh, uint32_t node) {
    if (sg_matched_by_name(&file->meshes, mesh) || !sg_matched_by_name(&file->nodes, node))
        return sg_matched(&file->meshes, mesh);
    uint32_t shown = file->asset->nodes[sg_matched(&file->nodes, node)].mesh;
    return shown != SG_NO_INDEX ? shown : sg_matched(&file->meshes, mesh);
}

static bool read_triangles(const opening *o, uint32_t node, sg_mesh_record mesh,
                           sg_problem_kind kind) {
    const sg_mesh_use *use = sg_mesh_use_of(&mesh);
    sg_geometry_request request = {.read = o->opener->read, .user = o->opener->user};
    sg_status status = use && use->skin ? SG_OK : sg_read_collider_triangles(&mesh, &request);
    const sg_asset_node *owner = node == SG_SIMULATION ? NULL : &o->asset->nodes[node];
    sg_text name =
        owner && owner->name ? (sg_text){owner->name, owner->name_length} : sg_text_of("");
    return status == SG_OK ||
           (check_memory(o, status != SG_ERROR_MEMORY) &&
            sg_note(o->asset, o->place.report, kind,
                    "the mesh collider of '%.*s' cannot get its triangles: %.350s", SG_SHOWN(name),
                    request.message));
}

static bool prepare_collider(const opening *o, uint32_t node, bool colliders) {
    const sg_asset *asset = o->asset;
    sg_item record = sg_is_saved(asset) ? sg_record_of_node(asset->stored, node) : (sg_item){0};
    sg_item collider = sg_stored_fields(record, "collider"),
            mesh = sg_stored_fields(record, "mesh");
    bool is_asked_for = colliders && sg_is_absent(collider) && node != SG_SIMULATION;
    if (!is_asked_for && !sg_is_string(sg_member(collider, "shape"), "mesh"))
        return true;
    bool is_needed = is_asked_for || sg_is_true(sg_member(record, "triangles"));
    sg_problem_kind kind = is_needed ? SG_PROBLEM_LOSS : SG_PROBLEM_NOTE;
    if (node != SG_SIMULATION && asset->nodes[node].use)
        return read_triangles(o, node,
                              (sg_mesh_record){.asset = &o->asset->shared,
                                               .index = asset->nodes[node].mesh,
                                               .node = node},
                              kind);
    const sg_model_file *file =
        sg_is_absent(mesh) ? NULL
                           : sg_find_model_file(asset, sg_string_of(sg_member(mesh, "asset")));
    if (!file || !sg_is_absent(sg_member(mesh, "joints")))
        return true;
    uint32_t index = sg_find_mesh(file, (uint32_t)sg_integer_of(sg_member(mesh, "index")),
                                  (uint32_t)sg_integer_of(sg_member(mesh, "node")));
    sg_asset *source = index == SG_NO_INDEX ? file->stand_in : file->asset;
    return read_triangles(
        o, node, (sg_mesh_record){.asset = &source->shared, .index = index, .node = SG_NO_INDEX},
        kind);
}

static void destroy_files(sg_shared *shared) {
    sg_model_files *files = (sg_model_files *)shared;
    for (uint32_t i = 0; i < files->count; i++) {
        sg_asset_release(files->list[i].asset);
        sg_asset_release(files->list[i].stand_in);
    }
    sg_free_problems(&files->problems);
    sg_arena arena = files->arena;
    sg_arena_clear(&arena);
}

static bool open_files(opening o);

/* The recursion is one level deep, since only the outermost file does this. */
static bool open_prefabs(const opening *o) {
    for (uint32_t i = 0; !o->game && i < o->files->count; i++) {
        const sg_model_file *file = &o->files->list[i];
        sg_item shared = sg_member(file->entry, "models");
        if (sg_kind_of(shared) == SG_LIST && sg_is_saved(file->asset) &&
            !open_files((opening){o->opener, file->asset, .game = o->asset, shared}))
            return false;
    }
    return true;
}

static bool open_all(const opening *o, bool colliders) {
    const sg_asset *asset = o->asset;
    uint32_t count = asset->stored ? asset->stored->file_count : 0;
    o->files->list = sg_arena_allocate(&o->files->arena, count, sizeof(sg_model_file));
    if (!check_memory(o, o->files->list))
        return false;
    o->files->count = count;
    for (uint32_t i = 0; i < count; i++)
        if (!open_file(o, &o->files->list[i], &asset->stored->files[i]))
            return false;
    uint32_t nodes = sg_is_game(asset) ? asset->node_count : asset->scene_size;
    for (uint32_t i = 0; (colliders || sg_is_saved(asset)) && i <= nodes; i++)
        if (!prepare_collider(o, i < nodes ? asset->order[i] : SG_SIMULATION, colliders))
            return false;
    return open_prefabs(o);
}

/* It fills in `files` and `place`. */
static bool open_files(opening o) {
    sg_asset *asset = o.asset;
    if (asset->files)
        return sg_files_of(asset)->is_open ||
               SGF_FAIL(o.opener->report, NULL, "Read asked for the model that it is reading");
    sg_arena arena = {.allocator = asset->arena.allocator};
    o.files = sg_arena_allocate(&arena, 1, sizeof *o.files);
    o.place = (sg_place){asset, SG_NO_INDEX, o.opener->report};
    if (!check_memory(&o, o.files))
        return false;
    *o.files =
        (sg_model_files){{1, destroy_files}, arena, .problems.texts.allocator = arena.allocator};
    asset->files = &o.files->shared;
    o.files->is_open = open_all(&o, asset->wants_colliders);
    if (o.files->is_open)
        return true;
    sg_release_shared(asset->files);
    asset->files = NULL;
    return false;
}

bool sg_open_model_files(const sg_opener *opener, sg_asset *asset) {
    return open_files((opening){opener, .asset = asset});
}

bool sg_reopen_model_files(sg_world *world, sg_asset *asset, sgf_report *report) {
    const sgf_access *access = sgf_access_of(asset);
    if (!sg_is_saved(asset))
        return true;
    if (!asset->files && sgf_borrows_read(asset))
        return SGF_FAIL(report, NULL,
                        "a script loaded it with Read, so a script must instantiate it");
    sg_opener opener = {world, asset->arena.allocator, access->read, access->user,
                        .report = report};
    return sg_open_model_files(&opener, asset);
}
