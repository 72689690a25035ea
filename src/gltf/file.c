#include "gltf/file.h"

#include <stdio.h>
#include <string.h>

#include "gltf/json.h"

/* `error` is one of platform/disk.h. */
static bool fail(sgf_report *report, const sgf_value *place, const char *action, int error) {
    if (error == SG_DISK_NOT_REGULAR)
        return SGF_FAIL(report, place, "is not a regular file");
    if (error == SG_DISK_TRUNCATED)
        return SGF_FAIL(report, place, "the file is truncated");
    char cause[128];
    sg_disk_explain(error, cause, sizeof cause);
    if (place && json_is_string(place->json))
        return SGF_FAIL(report, place, "%s \"%.200s\": %s", action, json_string_value(place->json),
                        cause);
    return SGF_FAIL(report, place, "%s: %s", action, cause);
}

static bool open_regular(sgf_file *file, const char *path, bool resolved, const sgf_value *place,
                         sgf_report *report) {
    /* Asked before opening, which alone can disturb a device, and again in case it was swapped. */
    sg_disk_status status;
    intptr_t handle = 0;
    int error = sg_disk_stat(path, &status);
    if (!error && status.kind == SG_DISK_FILE) {
        error = sg_disk_open(path, resolved, &handle, &status);
        if (!error && status.kind != SG_DISK_FILE)
            sg_disk_close(handle);
    }
    if (!error && status.kind == SG_DISK_FOLDER)
        return SGF_FAIL(report, place, "is a directory, not a file");
    if (error || status.kind != SG_DISK_FILE)
        return fail(report, place, "cannot open", error ? error : SG_DISK_NOT_REGULAR);
    *file = (sgf_file){true,         handle,          status.size,   status.device,
                       status.inode, status.modified, status.changed};
    return true;
}

bool sgf_file_open(sgf_file *file, const char *path, sgf_report *report) {
    return open_regular(file, path, false, NULL, report);
}

static bool has_scheme(const char *uri) {
    return uri[strcspn(uri, ":/\\")] == ':';
}

/* A stray percent sign stands for itself, and Windows exporters write backslashes. */
bool sgf_decode_uri(const sgf_value *uri, char relative[SGF_PATH_CAPACITY], sgf_report *report) {
    const char *text = json_string_value(uri->json);
    size_t length = json_string_length(uri->json), used = 0;
    for (size_t i = 0; i < length && used < SGF_PATH_CAPACITY; i++) {
        char c = text[i];
        if (c == '%' && sgf_hex_digit(text[i + 1]) >= 0 && sgf_hex_digit(text[i + 2]) >= 0) {
            c = (char)(sgf_hex_digit(text[i + 1]) * 16 + sgf_hex_digit(text[i + 2]));
            i += 2;
        }
        if (c == '\0')
            return SGF_FAIL(report, uri, "has a zero byte");
        relative[used++] = c == '\\' ? '/' : c;
    }
    if (used >= SGF_PATH_CAPACITY)
        return SGF_FAIL(report, uri, "is too long for a file name");
    relative[used] = '\0';
    if (relative[0] == '/' || has_scheme(text))
        return SGF_FAIL(report, uri, "\"%.200s\" is not a path relative to the file's folder",
                        text);
    return true;
}

static bool is_same_place(const char *one, const char *other) {
    sg_disk_status a, b;
    return !sg_disk_stat(one, &a) && !sg_disk_stat(other, &b) && a.inode != 0 &&
           a.inode == b.inode && a.device == b.device;
}

/* Both are resolved. Where names ignore case, two spellings can still be one folder. */
static bool is_under(char *path, const char *folder) {
    size_t length = strlen(folder);
    length -= folder[length - 1] == '/';
    if (strlen(path) < length || (path[length] != '/' && path[length] != '\0'))
        return false;
    if (!strncmp(path, folder, length))
        return true;
    char separator = path[length];
    path[length] = '\0';
    bool same = is_same_place(path, folder);
    path[length] = separator;
    return same;
}

/* Resolves the longest part of `path` that exists, and gives the error for the whole, or 0. So
 * whether a file outside the folder exists makes no difference to the message. */
static int resolve_nearest(char *path, char resolved[SGF_PATH_CAPACITY]) {
    int whole = sg_disk_resolve(path, resolved);
    for (int error = whole; error; error = sg_disk_resolve(path, resolved)) {
        char *slash = strrchr(path, '/');
        if (!slash) {
            resolved[0] = '\0';
            break;
        }
        *slash = '\0';
    }
    return whole;
}

/* Opens `path`, which it overwrites. A message calls it `name`, at `place` if it is a URI. Any
 * other path may be under the working folder too. */
static bool open_confined(sgf_file *file, char *path, const char *base, const char *root,
                          const char *name, const sgf_value *place, sgf_report *report) {
    char folder[SGF_PATH_CAPACITY], resolved[SGF_PATH_CAPACITY];
    int error = sg_disk_folder(base, resolved);
    if (!error)
        error = sg_disk_resolve(resolved, folder);
    if (error)
        return fail(report, place, "cannot open", error);
    int missing = resolve_nearest(path, resolved);
    bool allowed = is_under(resolved, folder) ||
                   (!place && !sg_disk_resolve(".", folder) && is_under(resolved, folder));
    if (!allowed && root) {
        error = sg_disk_resolve(root, folder);
        if (error)
            return fail(report, NULL, "cannot open Root", error);
        allowed = is_under(resolved, folder);
    }
    if (!allowed)
        return SGF_FAIL(report, place, "\"%.200s\" is outside the file's folder%s", name,
                        root ? " and Root" : "; Root can name a wider one");
    return missing ? fail(report, place, "cannot open", missing)
                   : open_regular(file, resolved, true, place, report);
}

bool sgf_file_open_uri(sgf_file *file, const char *base, const char *root, const sgf_value *uri,
                       sgf_report *report) {
    char path[SGF_PATH_CAPACITY], relative[SGF_PATH_CAPACITY];
    int error = sg_disk_folder(base, path);
    if (error)
        return fail(report, uri, "cannot open", error);
    if (!sgf_decode_uri(uri, relative, report))
        return false;
    size_t used = strlen(path), room = sizeof path - used;
    if ((size_t)snprintf(path + used, room, "/%s", relative) >= room)
        return SGF_FAIL(report, uri, "is too long for a file name");
    return open_confined(file, path, base, root, json_string_value(uri->json), uri, report);
}

bool sgf_file_open_within(sgf_file *file, const char *path, const char *base, const char *root,
                          sgf_report *report) {
    char absolute[SGF_PATH_CAPACITY];
    int error = sg_disk_absolute(path, absolute);
    return error ? fail(report, NULL, "cannot open", error)
                 : open_confined(file, absolute, base, root, path, NULL, report);
}

bool sgf_file_read(const sgf_file *file, uint64_t offset, size_t length, void *bytes,
                   const sgf_value *place, sgf_report *report) {
    int error = sg_disk_read(file->handle, offset, length, bytes);
    return !error || fail(report, place, "cannot read", error);
}

void sgf_file_close(sgf_file *file) {
    if (file->open)
        sg_disk_close(file->handle);
    file->open = false;
}

bool sgf_is_occupied(const char *path) {
    sg_disk_status status;
    return !sg_disk_stat(path, &status) && status.kind == SG_DISK_FILE && status.size > 0;
}

bool sgf_replace_file(const char *path, const void *bytes, size_t length, sgf_report *report) {
    int error = sg_disk_replace(path, bytes, length);
    return !error || fail(report, NULL, "cannot write", error);
}
