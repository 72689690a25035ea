#include "save/load/opening.h"

#include "gltf/format.h"
#include "gltf/paths.h"
#include "gltf/read/cache.h"
#include "gltf/read/source.h"
#include "save/packed/packer.h"

bool sg_note(const sg_asset *asset, sgf_report *report, sg_problem_kind kind, const char *format,
             ...) {
    char text[sizeof report->message];
    va_list values;
    va_start(values, format);
    sg_format_list(text, sizeof text, format, values);
    va_end(values);
    return sgf_check_memory(report, sg_add_problem(&sg_files_of(asset)->problems, kind, text));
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

static bool add_place(const sg_opening *o, sg_location *where, const char *base, sg_item item) {
    sg_text path = sg_string_of(item);
    if (sg_is_absent(item))
        return true;
    char *place = where->places[where->count++];
    return (sg_kind_of(item) == SG_STRING && !memchr(path.text, '\0', path.length) &&
            sgf_join_path(base, path.text, path.length, place)) ||
           SG_REFUSE(&o->place, "\"%.*s\" is no path of a model's file", SG_SHOWN(path));
}

bool sg_locate(const sg_opening *o, sg_item entry, sg_item key, sg_location *where) {
    sg_item way = sg_member(entry, "beside"), given = sg_member(entry, "path");
    where->count = 0;
    if (!add_place(o, where, sgf_access_of(o->asset)->path, way) ||
        !add_place(o, where, NULL, sg_is_absent(way) && sg_is_absent(given) ? key : given))
        return false;
    where->name = where->places[where->count - (where->count > 0)];
    return where->count > 0 || SG_REFUSE(&o->place, "a model's file has no path");
}

static sgf_access access_to(const sg_opening *o, const char *path) {
    const sgf_access *own = sgf_access_of(o->asset);
    return (sgf_access){.path = path, .root = own->root};
}

static sg_asset *open_place(const sg_opening *o, const char *path, sgf_reading reading,
                            sgf_report *report) {
    return sgf_check_reach(sgf_access_of(o->asset), path, report)
               ? open_asset(o->opener, access_to(o, path), reading, report)
               : NULL;
}

/* A file that the program has loaded itself is within reach wherever it is, and is read in the way
 * that it was then. A script's Read is only lent, so this load's stands in for it. */
static sg_asset *open_in_use(const sg_opening *o, const char *path, sgf_reading reading,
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

sg_asset *sg_open_located(const sg_opening *o, sg_item entry, const sg_location *where,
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
static bool give_nodes(const sg_opening *o, sg_asset *stand_in, sg_item entry) {
    uint32_t count = sg_count_of(sg_member(entry, sg_match_keys[SG_MATCH_NODES]));
    if (count > SGF_MAX_NODES)
        return SG_REFUSE(&o->place, "a model's nodes are past the limit of %u", SGF_MAX_NODES);
    stand_in->nodes = sg_arena_allocate(&stand_in->arena, count, sizeof *stand_in->nodes);
    stand_in->order = sg_arena_allocate(&stand_in->arena, count, sizeof *stand_in->order);
    if (!stand_in->nodes || !stand_in->order)
        return sgf_check_memory(o->place.report, false);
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

sg_asset *sg_make_stand_in(const sg_opening *o, sg_item entry, const sg_location *where,
                           const char *cause) {
    sgf_access access = access_to(o, where->places[0]);
    access.read = o->opener->read;
    sg_asset *made = sgf_absent_asset(&access, where->name, o->asset->arena.allocator, cause);
    sg_stored *stored = made ? sg_arena_allocate(&made->arena, 1, sizeof *stored) : NULL;
    sgf_check_memory(o->place.report, stored);
    if (stored) {
        sg_packer copy = {.values.allocator = o->opener->allocator};
        sg_pack_item(&copy, entry);
        stored->absent_entry =
            (sg_item){&stored->symbols,
                      sg_keep_packed(&copy, &stored->symbols, &made->arena, o->place.report)};
        sg_free_packer(&copy);
        made->stored = stored;
        made->scene = (uint32_t)sg_integer_of(sg_member(entry, "scene"));
        if (stored->absent_entry.at && give_nodes(o, made, entry))
            return made;
    }
    sg_asset_release(made);
    return NULL;
}

static bool match(const sg_opening *o, sg_model_file *file, sg_match_kind kind,
                  sg_matches *matches) {
    sg_item names = sg_member(file->entry, sg_match_keys[kind]);
    /* The node names in a migrated entry may be guesses. Those are used only if the number of nodes
     * has changed. */
    if (kind == SG_MATCH_NODES && sg_is_true(sg_member(file->entry, "guessed")) &&
        sg_count_of(names) == file->asset->node_count)
        names = (sg_item){0};
    return sgf_check_memory(o->place.report,
                            sg_match(matches, file->asset, kind, names, &o->files->arena));
}

static bool match_file(const sg_opening *o, sg_model_file *file) {
    const sg_asset *asset = file->asset;
    if (!match(o, file, SG_MATCH_NODES, &file->nodes) ||
        !match(o, file, SG_MATCH_MESHES, &file->meshes))
        return false;
    file->showing = sg_arena_allocate(&o->files->arena, asset->mesh_count, sizeof(uint32_t));
    file->scratch = sg_arena_allocate(&o->files->arena, asset->node_count, sizeof(sg_entity));
    if (!file->showing || !file->scratch)
        return sgf_check_memory(o->place.report, false);
    memset(file->showing, 0xff, asset->mesh_count * sizeof(uint32_t));
    for (uint32_t node = asset->node_count; node-- > 0;)
        if (asset->nodes[node].use)
            file->showing[asset->nodes[node].mesh] = node;
    return true;
}

/* The game's own load of a prefab's file, with a reference; or NULL. It is never one that names
 * files itself, so no asset can come to hold itself. */
static sg_asset *take_shared(const sg_opening *o, sg_item key) {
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

static bool open_file(const sg_opening *o, sg_model_file *file, const sg_file_entry *listed) {
    sg_location where;
    sgf_report cause = {SG_OK, ""};
    *file = (sg_model_file){.entry = listed->entry};
    if (!sg_locate(o, file->entry, listed->key, &where))
        return false;
    sg_asset *shared = take_shared(o, listed->key);
    file->asset = shared ? shared : sg_open_located(o, file->entry, &where, &cause);
    if (sgf_check_memory(o->place.report, file->asset || cause.status != SG_ERROR_MEMORY))
        file->stand_in =
            sg_make_stand_in(o, file->entry, &where,
                             file->asset ? "the file no longer has that mesh" : cause.message);
    if (!file->stand_in)
        return false;
    file->name = file->stand_in->path;
    if (file->asset) {
        const char *loss = sg_first_loss(file->asset->problems);
        file->asset->wants_colliders = sg_is_true(sg_member(file->entry, "colliders"));
        return match_file(o, file) && sg_match_clips(o, file, shared) &&
               (!loss || sg_note(o->asset, o->place.report, SG_PROBLEM_NOTE, "%.150s: %.350s",
                                 file->name, loss));
    }
    file->asset = file->stand_in;
    sg_asset_retain(file->asset);
    file->nodes.count = file->asset->node_count;
    return sg_remember_lenders(o, file) &&
           sg_note(o->asset, o->place.report, SG_PROBLEM_NOTE,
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

static bool open_files(sg_opening o);

/* The recursion is one level deep, since only the outermost file does this. */
static bool open_prefabs(const sg_opening *o) {
    for (uint32_t i = 0; !o->game && i < o->files->count; i++) {
        const sg_model_file *file = &o->files->list[i];
        sg_item shared = sg_member(file->entry, "models");
        if (sg_kind_of(shared) == SG_LIST && sg_is_saved(file->asset) &&
            !open_files((sg_opening){o->opener, file->asset, .game = o->asset, shared}))
            return false;
    }
    return true;
}

static bool open_all(const sg_opening *o) {
    const sg_asset *asset = o->asset;
    uint32_t count = asset->stored ? asset->stored->file_count : 0;
    o->files->list = sg_arena_allocate(&o->files->arena, count, sizeof(sg_model_file));
    if (!sgf_check_memory(o->place.report, o->files->list))
        return false;
    o->files->count = count;
    for (uint32_t i = 0; i < count; i++)
        if (!open_file(o, &o->files->list[i], &asset->stored->files[i]))
            return false;
    return sg_prepare_colliders(o) && open_prefabs(o);
}

/* It fills in `files` and `place`. */
static bool open_files(sg_opening o) {
    sg_asset *asset = o.asset;
    if (asset->files)
        return sg_files_of(asset)->is_open ||
               SGF_FAIL(o.opener->report, NULL, "Read asked for the model that it is reading");
    sg_arena arena = {.allocator = asset->arena.allocator};
    o.files = sg_arena_allocate(&arena, 1, sizeof *o.files);
    o.place = (sg_place){asset, SG_NO_INDEX, o.opener->report};
    if (!sgf_check_memory(o.place.report, o.files))
        return false;
    *o.files =
        (sg_model_files){{1, destroy_files}, arena, .problems.texts.allocator = arena.allocator};
    asset->files = &o.files->shared;
    o.files->is_open = open_all(&o);
    if (o.files->is_open)
        return true;
    sg_release_shared(asset->files);
    asset->files = NULL;
    return false;
}

bool sg_open_model_files(const sg_opener *opener, sg_asset *asset) {
    return open_files((sg_opening){opener, .asset = asset});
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
