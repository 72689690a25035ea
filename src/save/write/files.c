/* The list of the model files that records name: where each is, and the names by which its parts
 * are found again. See load/files.h. */
#include "save/write/saver.h"

#include "gltf/paths.h"
#include "gltf/read/source.h"
#include "save/load/files.h"

bool sg_is_worth_naming(const sg_saver *saver, const sg_asset *asset) {
    return asset && (saver->is_game || !sg_is_saved(asset) || asset->mesh_count > 0 ||
                     asset->clips.count > 0);
}

/* The model file's path, relative to the file that is being saved. */
static bool find_way(const sg_saver *saver, sg_saved_file file, char way[SG_PATH_CAPACITY]) {
    const sgf_access *access = file.asset ? sgf_access_of(file.asset) : NULL;
    if (access && access->read)
        return sgf_find_way(saver->path, access->path, way);
    /* A saved file's model may have been found elsewhere than at the path that it is called by. */
    const sg_asset *opened = file.asset ? file.asset->original : NULL;
    if (!saver->on_disk && (!opened || strcmp(opened->path, file.path) == 0))
        return sgf_find_way(saver->path, file.path, way);
    char from[SG_PATH_CAPACITY], to[SG_PATH_CAPACITY];
    if (sg_disk_absolute(saver->path, from) ||
        sg_disk_absolute(access ? access->path : file.path, to))
        return false;
    /* A script's name such as "pack://a.glb" is no place on the disk, and is kept as it is. */
    bool has_scheme = !access && sgf_is_absolute(file.path) && file.path[0] != to[0];
    return !has_scheme && sgf_find_way(from, to, way);
}

/* Separate loads of one file have clips and events of their own, so each gets a key. */
static const char *make_key(sg_saver *saver, sg_saved_file file) {
    char way[SG_PATH_CAPACITY], key[SG_PATH_CAPACITY + 16];
    const char *name = sgf_is_absolute(file.path) && find_way(saver, file, way) ? way : file.path;
    bool is_taken = strchr(name, '#') != NULL;
    for (uint32_t i = 0; !is_taken && i < saver->file_count; i++)
        is_taken = strcmp(saver->files[i].key, name) == 0;
    sg_format(key, sizeof key, "%.4095s#%u", name, (unsigned)saver->file_count + 1);
    if (!is_taken)
        *strrchr(key, '#') = '\0';
    return sgf_copy_text(&saver->arena, key, strlen(key), &saver->report);
}

static const char *add_file(sg_saver *saver, sg_saved_file file) {
    if (saver->file_count == SG_MAX_MODEL_FILES) {
        sgf_describe(&saver->report, NULL, "its models' files are past the limit of %u",
                     SG_MAX_MODEL_FILES);
        return NULL;
    }
    if (saver->file_count == saver->file_capacity) {
        uint32_t capacity = sg_grown(saver->file_count + 1);
        saver->out.values.failed |= !SG_RESIZE(&saver->arena.allocator, saver->files, capacity);
        if (saver->out.values.failed)
            return NULL;
        saver->file_capacity = capacity;
    }
    file.key = make_key(saver, file);
    if (file.key)
        saver->files[saver->file_count++] = file;
    return file.key;
}

/* Records of one asset tend to lie together, so the newest file is tried first. */
const char *sg_file_key_of(sg_saver *saver, const sg_asset *asset, const char *path) {
    const char *key = NULL;
    for (uint32_t i = saver->file_count; !key && i-- > 0;)
        if (saver->files[i].asset == asset && (asset || !strcmp(saver->files[i].path, path)))
            key = saver->files[i].key;
    key = key ? key : add_file(saver, (sg_saved_file){asset, .path = asset ? asset->path : path});
    return key ? key : "";
}

void sg_pack_file(sg_saver *saver, const sg_asset *asset, const char *path) {
    sg_pack_symbol(&saver->out, sg_text_of(sg_file_key_of(saver, asset, path)));
}

/* An absolute path is stored only if no relative path leads to the file. */
static void pack_location(sg_saver *saver, sg_saved_file file) {
    sg_packer *out = &saver->out;
    char way[SG_PATH_CAPACITY];
    bool has_way = find_way(saver, file, way);
    if (!has_way || !sgf_is_absolute(file.path))
        sg_pack_symbol(sg_pack_key(out, "path"), sg_text_of(file.path));
    if (has_way)
        sg_pack_symbol(sg_pack_key(out, "beside"), sg_text_of(way));
    if (file.asset && file.asset->scene > 0)
        sg_pack_integer(sg_pack_key(out, "scene"), file.asset->scene);
}

static void pack_name_list(sg_packer *out, const sg_asset *asset, sg_match_kind kind,
                           uint32_t first, uint32_t end) {
    size_t list = sg_open_list(sg_pack_key(out, sg_match_keys[kind]));
    for (uint32_t i = first; i < end; i++)
        sg_pack_symbol(out, sg_name_in_asset(asset, kind, i));
    sg_close(out, list);
}

static void pack_names(sg_packer *out, const sg_asset *asset) {
    pack_name_list(out, asset, SG_MATCH_NODES, 0, asset->node_count);
    pack_name_list(out, asset, SG_MATCH_MESHES, 0, asset->mesh_count);
    sg_section tops = sg_open_section(out, "tops", SG_LIST);
    for (uint32_t i = 0; i < asset->scene_size; i++)
        if (asset->nodes[asset->order[i]].parent == SG_NO_INDEX)
            sg_pack_integer(out, asset->order[i]);
    sg_close_section(out, tops);
}

static void pack_skins(sg_packer *out, const sg_asset *asset) {
    sg_section skins = sg_open_section(out, "skins", SG_LIST);
    for (uint32_t place = 0; place < asset->skin_count; place++) {
        const sg_asset_skin *skin = &asset->skins[place];
        size_t map = sg_open_map(out), list = sg_open_list(sg_pack_key(out, "nodes"));
        for (uint32_t node = 0; node < asset->node_count; node++)
            if (asset->nodes[node].use && asset->nodes[node].use->skin == skin)
                sg_pack_integer(out, node);
        sg_close(out, list);
        list = sg_open_list(sg_pack_key(out, "joints"));
        for (uint32_t i = 0; i < skin->joint_count; i++)
            sg_pack_integer(out, skin->joints[i]);
        sg_close(out, list);
        sg_close(out, map);
    }
    sg_close_section(out, skins);
}

/* Packs the names and events of the clips from `first` on that came from `lender`, or from the
 * model's own file for NULL. Returns the number of the clip after them. */
static uint32_t pack_clips(sg_packer *out, const sg_asset *asset, const sg_asset *lender,
                           uint32_t first) {
    const sg_clip *clips = asset->clips.list;
    uint32_t end = first;
    while (end < asset->clips.count && clips[end].lender == lender)
        end++;
    pack_name_list(out, asset, SG_MATCH_CLIPS, first, end);
    sg_section events = sg_open_section(out, "events", SG_LIST);
    for (uint32_t i = first; i < end; i++) {
        for (uint32_t k = 0; k < clips[i].cue_count; k++) {
            const sg_cue *cue = &clips[i].cues[k];
            size_t map = sg_open_map(out);
            sg_pack_integer(sg_pack_key(out, "clip"), i - first);
            sg_pack_real(sg_pack_key(out, "time"), cue->time);
            sg_pack_symbol(sg_pack_key(out, "name"), (sg_text){cue->name, cue->name_length});
            sg_close(out, map);
        }
    }
    sg_close_section(out, events);
    return end;
}

/* Copies a stand-in's entry, but for the members that are written afresh. */
static void copy_contents(sg_packer *out, const sg_asset *stand_in) {
    static const char *const afresh[] = {"key",    "path",    "beside", "scene",
                                         "models", "lenders", "absent", NULL};
    sg_item entry = stand_in->stored->absent_entry;
    for (sg_cursor cursor = sg_enter(entry); sg_kind_of(entry) == SG_MAP && sg_has_more(&cursor);) {
        sg_item key = sg_take(&cursor), value = sg_take(&cursor);
        const char *const *skipped = afresh;
        while (*skipped && !sg_is_string(key, *skipped))
            skipped++;
        if (!*skipped) {
            sg_pack_item(out, key);
            sg_pack_item(out, value);
        }
    }
}

/* `clip` is the first that was added from another file. */
static void pack_lenders(sg_saver *saver, const sg_asset *asset, uint32_t clip) {
    sg_packer *out = &saver->out;
    const sg_clips *clips = &asset->clips;
    sg_section lenders = sg_open_section(out, "lenders", SG_LIST);
    for (uint32_t absent = 0; absent < clips->absent_lender_count || clip < clips->count;) {
        bool is_absent =
            absent < clips->absent_lender_count && clips->absent_lenders[absent].first <= clip;
        const sg_asset *lender =
            is_absent ? clips->absent_lenders[absent++].stand_in : clips->list[clip].lender;
        size_t map = sg_open_map(out);
        pack_location(saver, (sg_saved_file){lender, .path = lender->path});
        if (is_absent) {
            sg_pack_boolean(sg_pack_key(out, "absent"), true);
            copy_contents(out, lender);
        } else {
            clip = pack_clips(out, asset, lender, clip);
        }
        sg_close(out, map);
    }
    sg_close_section(out, lenders);
}

static void pack_targets(sg_packer *out, const sg_clips *clips) {
    sg_section targets = sg_open_section(out, "targets", SG_LIST);
    for (uint32_t i = 0; i < clips->target_count; i++) {
        sg_pack_integer(out, clips->targets[i].node);
        sg_pack_integer(out, (int32_t)clips->targets[i].morph);
    }
    sg_close_section(out, targets);
}

/* A prefab's later instances must share the clips of its earlier ones, with what was added to them.
 * This pairs the prefab's keys with the game's, and may add to the list of files. */
static void pack_inner_files(sg_saver *saver, const sg_asset *prefab) {
    const sg_model_files *files = sg_files_of(prefab);
    sg_section models = sg_open_section(&saver->out, "models", SG_LIST);
    for (uint32_t i = 0; files && files->is_open && i < files->count; i++) {
        if (files->list[i].asset->clips.count == 0)
            continue;
        sg_pack_symbol(&saver->out, sg_string_of(prefab->stored->files[i].key));
        sg_pack_file(saver, files->list[i].asset, NULL);
    }
    sg_close_section(&saver->out, models);
}

void sg_pack_files(sg_saver *saver) {
    sg_packer *out = &saver->out;
    sg_section files = sg_open_section(out, "files", SG_LIST);
    for (uint32_t i = 0; i < saver->file_count; i++) {
        const sg_asset *asset = saver->files[i].asset;
        size_t map = sg_open_map(out);
        sg_pack_symbol(sg_pack_key(out, "key"), sg_text_of(saver->files[i].key));
        pack_location(saver, saver->files[i]);
        if (asset && sg_is_stand_in(asset)) {
            copy_contents(out, asset);
            pack_lenders(saver, asset, 0);
        } else if (asset) {
            if (asset->wants_colliders)
                sg_pack_boolean(sg_pack_key(out, "colliders"), true);
            pack_names(out, asset);
            pack_skins(out, asset);
            pack_lenders(saver, asset, pack_clips(out, asset, NULL, 0));
            if (saver->is_game) {
                pack_targets(out, &asset->clips);
                pack_inner_files(saver, asset);
            }
        }
        sg_close(out, map);
    }
    sg_close_section(out, files);
}
