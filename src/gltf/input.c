#include "gltf/input.h"

#include "gltf/format.h"
#include "gltf/paths.h"

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static inline uint64_t mix_at(uint64_t hash, const unsigned char *bytes) {
    return mix(hash, sgf_word_at(bytes) | (uint64_t)sgf_word_at(bytes + 4) << 32);
}

/* It keeps four independent states, so that one multiplication need not wait for another. */
uint64_t sgf_hash(uint64_t hash, const void *bytes, size_t length) {
    const unsigned char *next = bytes;
    uint64_t a = hash, b = length, c = 1, d = 2;
    for (; length >= 32; next += 32, length -= 32) {
        a = mix_at(a, next);
        b = mix_at(b, next + 8);
        c = mix_at(c, next + 16);
        d = mix_at(d, next + 24);
    }
    hash = mix(mix(mix(mix(0, a), b), c), d);
    for (; length > 0; next++, length--)
        hash = mix(hash, *next);
    return hash;
}

static bool is_under(const char *tidied, const char *folder, size_t length) {
    char prefix[SGF_PATH_CAPACITY + 1];
    if (length >= SGF_PATH_CAPACITY)
        return false;
    sgf_tidy_path(folder, length, prefix);
    length = strlen(prefix);
    const char *rest = tidied + length;
    return !strncmp(tidied, prefix, length) && rest[0] != '/' && strncmp(rest, "../", 3) != 0 &&
           (length > 0 || rest[strcspn(rest, ":/")] != ':');
}

/* The rule that the disk's files obey, for paths that only the host understands. */
static bool check_within(const char *path, const char *base, const char *root,
                         char tidied[SGF_PATH_CAPACITY + 1], const sgf_value *place,
                         sgf_report *report) {
    if (strlen(path) >= SGF_PATH_CAPACITY - 1)
        return SGF_FAIL(report, place, "is too long for a file name");
    sgf_tidy_path(path, strlen(path), tidied);
    return is_under(tidied, base, sgf_folder_length(base)) ||
           (root && is_under(tidied, root, strlen(root))) ||
           SGF_FAIL(report, place, "\"%.200s\" is outside the file's folder%s", path,
                    root ? " and Root" : "; Root can name a wider one");
}

static bool join_uri(const sgf_access *access, const sgf_value *uri, char path[SGF_PATH_CAPACITY],
                     sgf_report *report) {
    char relative[SGF_PATH_CAPACITY], tidied[SGF_PATH_CAPACITY + 1];
    if (!sgf_decode_uri(uri, relative, report))
        return false;
    return sgf_join_path(access->path, relative, strlen(relative), path)
               ? check_within(path, access->path, access->root, tidied, uri, report)
               : SGF_FAIL(report, uri, "is too long for a file name");
}

bool sgf_check_reach(const sgf_access *saved, const char *path, sgf_report *report) {
    char tidied[SGF_PATH_CAPACITY + 1];
    sgf_report ignored;
    if (saved->read)
        return check_within(path, "", NULL, tidied, NULL, &ignored) ||
               check_within(path, saved->path, saved->root, tidied, NULL, report);
    sgf_file file = {0};
    bool is_within = sgf_file_open_within(&file, path, saved->path, saved->root, report);
    sgf_file_close(&file);
    return is_within;
}

static bool ask_host(sgf_input *input, const sgf_access *access, const sgf_value *uri,
                     sg_arena *arena, sgf_report *report) {
    char joined[SGF_PATH_CAPACITY + 1];
    if (uri && !join_uri(access, uri, joined, report))
        return false;
    const char *path = uri ? joined : access->path;
    sg_bytes given = {0};
    if (!access->read(access->user, path, &given)) {
        if (!given.data)
            given = (sg_bytes){"Read has no such file", 21};
        return SGF_FAIL(report, uri, "cannot read \"%.200s\": %.*s", path,
                        given.size < 200 ? (int)given.size : 200, (const char *)given.data);
    }
    unsigned char *copy = sgf_allocate(arena, given.size, 1, report);
    if (copy && given.size > 0)
        memcpy(copy, given.data, given.size);
    input->bytes = copy;
    input->size = given.size;
    return copy != NULL;
}

static bool open_on_disk(sgf_input *input, const sgf_access *access, const sgf_value *uri,
                         size_t small, sg_arena *arena, sgf_report *report) {
    sgf_file *file = &input->file;
    if (!(uri ? sgf_file_open_uri(file, access->path, access->root, uri, report)
              : sgf_file_open(file, access->path, report)))
        return false;
    input->size = file->size;
    if (file->size > small)
        return true;
    unsigned char *bytes = sgf_allocate(arena, (size_t)file->size, 1, report);
    if (bytes && sgf_file_read(file, 0, (size_t)file->size, bytes, uri, report))
        input->bytes = bytes;
    sgf_file_close(file);
    return input->bytes != NULL;
}

bool sgf_input_open(sgf_input *input, const sgf_access *access, const sgf_value *uri, size_t small,
                    sg_arena *arena, sgf_report *report) {
    *input = (sgf_input){0};
    if (!(access->read ? ask_host(input, access, uri, arena, report)
                       : open_on_disk(input, access, uri, small, arena, report)))
        return false;
    input->stamp = input->bytes ? sgf_hash(0, input->bytes, (size_t)input->size)
                                : mix(mix(0, input->size), input->file.modified);
    input->stamp += input->stamp == 0;
    return true;
}

uint64_t sgf_input_fingerprint(const sgf_input *input) {
    const sgf_file *file = &input->file;
    bool from_disk = file->modified != 0 || file->inode != 0;
    if (input->stamp == 0)
        return 0;
    if (input->bytes && (!from_disk || input->size <= SGF_SMALL_FILE_BYTES))
        return input->stamp | 1;
    uint64_t identity = mix(mix(0, file->device), file->inode);
    return mix(mix(mix(identity, file->size), file->modified), file->changed) << 2 | 2;
}

bool sgf_input_is_unchanged(const sgf_access *access, const sgf_value *uri, uint64_t fingerprint,
                            sg_allocator allocator) {
    sg_arena scratch = {.allocator = allocator};
    sgf_report report = {SG_OK, ""};
    sgf_input input;
    sgf_input_open(&input, access, uri, fingerprint & 1 ? SGF_SMALL_FILE_BYTES : 0, &scratch,
                   &report);
    bool same = report.status != SG_ERROR_MEMORY && sgf_input_fingerprint(&input) == fingerprint;
    sgf_file_close(&input.file);
    sg_arena_clear(&scratch);
    return same;
}

bool sgf_input_read(const sgf_input *input, uint64_t offset, size_t length, void *bytes,
                    const sgf_value *place, sgf_report *report) {
    if (!input->bytes)
        return sgf_file_read(&input->file, offset, length, bytes, place, report);
    if (offset > input->size || length > input->size - offset)
        return SGF_FAIL(report, place, "the file is truncated");
    memcpy(bytes, input->bytes + offset, length);
    return true;
}
