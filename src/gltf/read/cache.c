#include "gltf/read/cache.h"

#include "gltf/read/source_state.h"

/* `kept` is absolute if the file is on the disk. Either may be NULL. */
static bool is_same_path(const char *kept, const char *given, bool on_disk) {
    char absolute[SG_PATH_CAPACITY];
    if (!kept || !given)
        return kept == given;
    return strcmp(kept, on_disk && sg_disk_absolute(given, absolute) == 0 ? absolute : given) == 0;
}

/* The files that a document names may be opened later, by the function of any load that shares it.
 */
static bool is_same_reader(const sgf_source *source, const sgf_access *access,
                           sgf_reading reading) {
    if (reading.lends_read != source->reading.lends_read)
        return false;
    if (reading.lends_read)
        return !source->names_files || (reading.reader && reading.reader == source->reading.reader);
    return access->read == source->access.read && access->user == source->access.user;
}

static bool is_same_request(const sg_asset *asset, const sgf_access *access, sgf_reading reading) {
    const sgf_source *source = sgf_source_of(asset);
    bool on_disk = !access->read;
    return strcmp(asset->path, access->path) == 0 && reading.scene == source->reading.scene &&
           reading.at_rest == source->reading.at_rest && reading.strict == source->reading.strict &&
           is_same_reader(source, access, reading) &&
           is_same_path(source->access.path, access->path, on_disk) &&
           is_same_path(source->access.root, access->root, on_disk);
}

/* The document, and every buffer and image that has been opened for it since. */
static bool is_unchanged(const sg_asset *asset, const sgf_access *access) {
    const sgf_source *source = sgf_source_of(asset);
    bool same = sgf_input_is_unchanged(access, NULL, source->fingerprint, asset->arena.allocator);
    for (void *at = json_object_iter(source->opened); same && at;
         at = json_object_iter_next(source->opened, at)) {
        sgf_value uri = {.json = json_string(json_object_iter_key(at))};
        uint64_t fingerprint = (uint64_t)json_integer_value(json_object_iter_value(at));
        same =
            uri.json && sgf_input_is_unchanged(access, &uri, fingerprint, asset->arena.allocator);
        json_decref(uri.json);
    }
    return same;
}

/* With a reference, which keeps it while a script's Read runs; or NULL. */
static sg_asset *find_loaded(const sg_world *world, const sgf_access *access, sgf_reading reading,
                             sg_allocator memory) {
    sg_account *account = sg_first_account(world);
    while (account && !(account->shareable && account->source.allocate == memory.allocate &&
                        account->source.user == memory.user &&
                        is_same_request(account->shareable, access, reading)))
        account = account->next;
    sg_asset *asset = account ? account->shareable : NULL;
    sg_asset_retain(asset);
    if (!asset || is_unchanged(asset, access))
        return asset;
    account->shareable = NULL;
    sg_asset_release(asset);
    return NULL;
}

sg_asset *sgf_find_in_use(const sg_world *world, const char *path) {
    for (sg_account *account = sg_first_account(world); account; account = account->next) {
        sg_asset *asset = account->shareable;
        if (asset && (strcmp(asset->path, path) == 0 ||
                      is_same_path(sgf_access_of(asset)->path, path, !sgf_access_of(asset)->read)))
            return asset;
    }
    return NULL;
}

static sg_asset *read_anew(sg_world *world, const sgf_access *access, sgf_reading reading,
                           sg_allocator memory, sgf_report *report) {
    sg_account *account = sg_open_account(world, memory);
    if (!sgf_check_memory(report, account))
        return NULL;
    sg_asset *asset = sgf_read_file(access, sg_account_allocator(account), reading, report);
    if (asset) {
        account->shareable = asset;
        sgf_source_of(asset)->account = account;
    }
    sg_close_account(account);
    return asset;
}

sg_asset *sgf_load_asset(sg_world *world, const sgf_access *access, sg_allocator memory,
                         sgf_reading reading, sgf_report *report) {
    *report = (sgf_report){SG_OK, ""};
    sg_world_retain(world); /* a script's Read may close it */
    sg_asset *original = find_loaded(world, access, reading, memory);
    if (!original)
        original = read_anew(world, access, reading, memory, report);
    sg_world_release(world);
    if (!original)
        return NULL;
    sg_asset *asset = sg_copy_asset(original);
    sg_asset_release(original);
    sgf_check_memory(report, asset);
    return asset;
}
