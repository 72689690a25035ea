#define _XOPEN_SOURCE 700

#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "gltf/json.h"

_Static_assert(SGF_PATH_CAPACITY >= PATH_MAX, "realpath needs the room");

static bool fail_errno(sgf_report *report, const sgf_value *place, const char *action) {
    int error = errno;
    char named[256];
    if (place && json_is_string(place->json)) {
        snprintf(named, sizeof named, "%s \"%.200s\"", action, json_string_value(place->json));
        action = named;
    }
    sgf_describe_errno(report, place, action, error);
    return false;
}

static bool open_regular(sgf_file *file, const char *path, int flags, const sgf_value *place,
                         sgf_report *report) {
    /* Asked before opening, which alone can disturb a device, and again in case it was swapped. */
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_errno(report, place, "cannot open");
    if (S_ISREG(status.st_mode)) {
        int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC | flags);
        if (descriptor < 0)
            return fail_errno(report, place, "cannot open");
        if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
            *file = (sgf_file){true, descriptor, status.st_size, status.st_dev, status.st_ino};
            return true;
        }
        close(descriptor);
    }
    return SGF_FAIL(report, place, "is %s",
                    S_ISDIR(status.st_mode) ? "a directory, not a file" : "not a regular file");
}

bool sgf_file_open(sgf_file *file, const char *path, sgf_report *report) {
    return open_regular(file, path, 0, NULL, report);
}

bool sgf_folder_of(const char *path, char folder[SGF_PATH_CAPACITY]) {
    const char *slash = strrchr(path, '/');
    size_t length = slash && slash != path ? (size_t)(slash - path) : 1;
    if (length >= SGF_PATH_CAPACITY) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(folder, slash ? path : ".", length);
    folder[length] = '\0';
    return true;
}

static bool has_scheme(const char *uri) {
    return uri[strcspn(uri, ":/\\")] == ':';
}

/* A stray percent sign stands for itself, and Windows exporters write backslashes. */
static bool append_decoded(char path[SGF_PATH_CAPACITY], const sgf_value *uri, sgf_report *report) {
    const char *text = json_string_value(uri->json);
    size_t length = json_string_length(uri->json), start = strlen(path) + 1, used = start;
    path[start - 1] = '/';
    for (size_t i = 0; i < length && used < SGF_PATH_CAPACITY; i++) {
        char c = text[i];
        if (c == '%' && sgf_hex_digit(text[i + 1]) >= 0 && sgf_hex_digit(text[i + 2]) >= 0) {
            c = (char)(sgf_hex_digit(text[i + 1]) * 16 + sgf_hex_digit(text[i + 2]));
            i += 2;
        }
        if (c == '\0')
            return SGF_FAIL(report, uri, "has a zero byte");
        path[used++] = c == '\\' ? '/' : c;
    }
    if (used >= SGF_PATH_CAPACITY)
        return SGF_FAIL(report, uri, "is too long for a file name");
    path[used] = '\0';
    if (path[start] == '/' || has_scheme(text))
        return SGF_FAIL(report, uri, "\"%.200s\" is not a path relative to the file's folder",
                        text);
    return true;
}

static bool is_under(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") ? strlen(folder) : 0;
    return !strncmp(path, folder, length) && (path[length] == '/' || path[length] == '\0');
}

/* Resolves the longest part of `path` that exists, and gives the errno for the whole, or 0. So
 * whether a file outside the folder exists makes no difference to the message. */
static int resolve_nearest(char *path, char resolved[SGF_PATH_CAPACITY]) {
    int error = 0;
    while (!realpath(path, resolved)) {
        error = error ? error : errno;
        char *slash = strrchr(path, '/');
        if (!slash) {
            resolved[0] = '\0';
            break;
        }
        *slash = '\0';
    }
    return error;
}

bool sgf_file_open_uri(sgf_file *file, const char *base, const char *root, const sgf_value *uri,
                       sgf_report *report) {
    char path[SGF_PATH_CAPACITY], folder[SGF_PATH_CAPACITY], resolved[SGF_PATH_CAPACITY];
    if (!sgf_folder_of(base, path) || !realpath(path, folder))
        return fail_errno(report, uri, "cannot open");
    if (!append_decoded(path, uri, report))
        return false;
    int error = resolve_nearest(path, resolved);
    bool allowed = is_under(resolved, folder);
    if (!allowed && root) {
        if (!realpath(root, folder))
            return fail_errno(report, NULL, "cannot open Root");
        allowed = is_under(resolved, folder);
    }
    if (!allowed)
        return SGF_FAIL(report, uri, "\"%.200s\" is outside the file's folder%s",
                        json_string_value(uri->json),
                        root ? " and Root" : "; Root can name a wider one");
    errno = error;
    return error ? fail_errno(report, uri, "cannot open")
                 : open_regular(file, resolved, O_NOFOLLOW, uri, report);
}

bool sgf_file_read(const sgf_file *file, uint64_t offset, size_t length, void *bytes,
                   const sgf_value *place, sgf_report *report) {
    for (size_t done = 0; done < length;) {
        ssize_t got =
            pread(file->descriptor, (char *)bytes + done, length - done, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0)
            return SGF_FAIL(report, place, "the file is truncated");
        else if (errno != EINTR)
            return fail_errno(report, place, "cannot read");
    }
    return true;
}

void sgf_file_close(sgf_file *file) {
    if (file->open)
        close(file->descriptor);
    file->open = false;
}
