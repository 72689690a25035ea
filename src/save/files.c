/* The public calls that read, load and save files. */
#include <stdio.h>

#include "core/store/scripts.h"
#include "gltf/file.h"
#include "gltf/write/replace.h"
#include "save/load/loading.h"
#include "save/write/saver.h"

static sg_status tell(const sgf_report *report, char *message, size_t capacity) {
    if (capacity > 0)
        (void)snprintf(message, capacity, "%s", report->message);
    return report->status;
}

/* Appends a note about what was left out to the message of a call that succeeds. */
static void mention(sgf_report *report, const char *text) {
    size_t used = strlen(report->message);
    (void)snprintf(report->message + used, sizeof report->message - used, "%s%s",
                   used > 0 && text[0] ? "; " : "", text);
}

static void mention_problems(sgf_report *report, const sg_asset *asset) {
    const sg_problems *problems = &sg_files_of(asset)->problems;
    mention(report, sg_worst_problem(asset->problems));
    for (uint32_t i = 0; i < problems->count; i++)
        mention(report, problems->items[i].text);
}

static sg_asset *read_asset(const sg_opener *opener, const char *path, const char *root,
                            sgf_reading reading, bool colliders) {
    sg_asset *asset = sg_open_asset(opener, path, root, reading);
    if (asset)
        asset->wants_colliders = colliders;
    if (asset && sg_open_model_files(opener, asset))
        return asset;
    sg_asset_release(asset);
    return NULL;
}

sg_status sg_asset_read(const char *path, const sg_asset_options *options, sg_asset **asset,
                        char *message, size_t capacity) {
    sg_asset_options given = options ? *options : (sg_asset_options){0};
    sgf_report report = {SG_OK, ""};
    sg_opener opener = {.allocator = {given.allocate ? given.allocate : sg_allocate_from_libc,
                                      .user = given.allocator_user},
                        given.read,
                        given.read_user,
                        .report = &report};
    *asset =
        read_asset(&opener, path, given.root, (sgf_reading){given.scene, .strict = true}, false);
    if (*asset)
        mention_problems(&report, *asset);
    return tell(&report, message, capacity);
}

/* Builds the scene and puts it in place. `model` may be NULL. */
static bool build(sg_loading *loading, bool partial, sg_entity *model) {
    const sg_asset *asset = loading->asset;
    sg_arena scratch = {.allocator = sg_get_allocator(loading->world)};
    loading->entities =
        sgf_allocate(&scratch, asset->node_count, sizeof(sg_entity), loading->report);
    bool done = loading->entities && sg_build_scene(loading) &&
                (partial || !sg_first_loss_of_load(asset) ||
                 SGF_FAIL(loading->report, NULL, "%s; `partial` goes on without it",
                          sg_first_loss_of_load(asset))) &&
                sg_place_scene(loading);
    if (!done)
        sg_take_back_scene(loading);
    else if (model)
        *model = loading->holder || asset->scene_size == 0 ? loading->holder
                                                           : loading->entities[asset->order[0]];
    sg_end_loading(loading);
    sg_arena_clear(&scratch);
    return done;
}

sg_status sg_instantiate(sg_world *world, sg_asset *asset, sg_entity parent,
                         const sg_transform *holder, sg_entity *model) {
    *model = SG_NO_ENTITY;
    SG_TRY(sg_check_writable(world));
    if (parent && !sg_is_valid(world, parent))
        return SG_ERROR_ENTITY;
    sgf_report report = {SG_OK, ""};
    if (sg_reopen_model_files(world, asset, &report))
        build(&(sg_loading){world, asset, &report, .parent = parent, holder, .as_model = true},
              true, model);
    return report.status;
}

/* A component of a built-in class, with no field beyond its record's, needs no Lua. */
static bool needs_lua(sg_item record) {
    for (sg_cursor cursor = sg_enter(sg_member(record, "components")); sg_has_more(&cursor);) {
        sg_item entry = sg_take(&cursor);
        if (sg_kind_of(sg_member(entry, "class")) != SG_STRING || sg_member(entry, "fields").at)
            return true;
    }
    return sg_member(record, "data").at;
}

static void mention_scripts(sgf_report *report, const sg_loading *loading) {
    const sg_asset *asset = loading->asset;
    uint32_t count = 0, first = SG_SIMULATION;
    for (uint32_t place = 0; sg_is_saved(asset) && place <= sg_loaded_count(loading); place++) {
        uint32_t node = sg_loaded_node(loading, place);
        if (needs_lua(sg_record_of_node(asset->stored, node)) && count++ == 0)
            first = node;
    }
    char text[sizeof report->message];
    sg_text name = first == SG_SIMULATION ? sg_text_of("the simulation entity")
                                          : sg_name_in_asset(asset, SG_MATCH_NODES, first);
    sg_format(text, sizeof text,
              "skipped what needs Lua: the Data or components of %u %s, such as '%.*s'",
              (unsigned)count, count == 1 ? "entity" : "entities", SG_SHOWN(name));
    if (count > 0)
        mention(report, text);
    if (loading->resuming && sg_member(asset->stored->scene, "activities").at)
        mention(report, "skipped its timers, subscriptions and routines");
}

static bool load(sg_loading *loading, const char *path, const sg_load_options *options,
                 sg_entity *model) {
    sg_world *world = loading->world;
    sg_opener opener = {world, .read = options->read, options->read_user,
                        .report = loading->report};
    sg_status status = sg_check_editable(world, sg_slot_of(world, loading->parent));
    if (status == SG_OK && options->resume &&
        (loading->parent != sg_root(world) || options->holder || options->colliders))
        status = SG_ERROR_ARGUMENT;
    if (status == SG_OK && options->resume)
        status = sg_check_no_script_state(world);
    if (!sgf_check(loading->report, NULL, status))
        return false;
    opener.allocator = sg_get_allocator(world);
    sgf_reading reading = {options->scene, .at_rest = !loading->as_model && !loading->resuming};
    sg_asset *asset = loading->asset =
        read_asset(&opener, path, options->root, reading, options->colliders);
    bool done = asset && build(loading, options->partial, model);
    if (done) {
        mention_scripts(loading->report, loading);
        mention_problems(loading->report, asset);
    }
    sg_asset_release(asset);
    return done;
}

sg_status sg_load(sg_world *world, sg_entity parent, const char *path, unsigned scene,
                  char *message, size_t capacity) {
    sgf_report report = {SG_OK, ""};
    load(&(sg_loading){world, .report = &report, .parent = parent}, path,
         &(sg_load_options){.scene = scene, .partial = true}, NULL);
    return tell(&report, message, capacity);
}

sg_status sg_load_model(sg_world *world, sg_entity parent, const char *path,
                        const sg_load_options *options, sg_entity *model, char *message,
                        size_t capacity) {
    sg_load_options given = options ? *options : (sg_load_options){0};
    sgf_report report = {SG_OK, ""};
    if (model)
        *model = SG_NO_ENTITY;
    load(&(sg_loading){world, .report = &report, .parent = parent, given.holder,
                       .as_model = !given.resume, given.resume},
         path, &given, model);
    return tell(&report, message, capacity);
}

static bool pack_all(sg_saver *saver, bool partial, sgf_text *bytes) {
    if (!sg_begin_save(saver))
        return false;
    for (uint32_t i = 0; i <= saver->count; i++) {
        if (!sg_begin_record(saver, i < saver->count ? i : SG_SIMULATION, NULL))
            return false;
        sg_end_record(saver);
    }
    const char *loss = sg_first_loss(&saver->losses);
    if (loss && !partial)
        return SGF_FAIL(&saver->report, NULL, "%s; `partial` goes on without it", loss);
    return sg_finish_save(saver, bytes);
}

static bool deliver(sg_saver *saver, const sg_save_options *options, const sgf_text *bytes) {
    if (options->write)
        return options->write(options->write_user, saver->path,
                              (sg_bytes){bytes->bytes, bytes->length}) ||
               SGF_FAIL(&saver->report, NULL, "cannot write: the host's function failed");
    return (options->overwrite || sgf_check_replaceable(saver->path, &saver->report)) &&
           sgf_replace_file(saver->path, bytes->bytes, bytes->length, &saver->report);
}

sg_status sg_save(const sg_world *world, sg_entity top, const char *path,
                  const sg_save_options *options, char *message, size_t capacity) {
    sg_save_options given = options ? *options : (sg_save_options){0};
    sg_saver saver = {world, top, path, given.resume, .on_disk = !given.write};
    sg_status status = !sg_is_valid(world, top)                ? sg_absence(world)
                       : given.resume && top != sg_root(world) ? SG_ERROR_ARGUMENT
                                                               : sg_check_no_script_state(world);
    if (!sgf_check(&saver.report, NULL, status))
        return tell(&saver.report, message, capacity);
    sgf_text bytes = {.allocator = sg_get_allocator(world)};
    if (pack_all(&saver, given.partial, &bytes) && deliver(&saver, &given, &bytes))
        for (uint32_t i = 0; i < saver.losses.count; i++)
            mention(&saver.report, saver.losses.items[i].text);
    sgf_report report = saver.report;
    if (saver.culprit)
        sgf_describe(&report, NULL, "'%.100s': %s", sg_get_name(world, saver.culprit, NULL),
                     saver.report.message);
    sgf_free_text(&bytes);
    sg_free_saver(&saver);
    return tell(&report, message, capacity);
}
