#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64
#define _DARWIN_C_SOURCE

#include "platform/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

_Static_assert(SG_PATH_CAPACITY >= PATH_MAX, "realpath needs the room");

static sg_disk_status status_from(const struct stat *found) {
    sg_disk_kind other = S_ISDIR(found->st_mode) ? SG_DISK_FOLDER : SG_DISK_OTHER;
    return (sg_disk_status){
        .kind = S_ISREG(found->st_mode) ? SG_DISK_FILE : other,
        .size = (uint64_t)found->st_size,
        .device = found->st_dev,
        .inode = found->st_ino,
        .modified = (uint64_t)found->st_mtim.tv_sec * 1000000000 + (uint64_t)found->st_mtim.tv_nsec,
        .changed = (uint64_t)found->st_ctim.tv_sec * 1000000000 + (uint64_t)found->st_ctim.tv_nsec,
    };
}

int sg_disk_stat(const char *path, sg_disk_status *status) {
    struct stat found;
    if (stat(path, &found) != 0)
        return errno;
    *status = status_from(&found);
    return 0;
}

int sg_disk_open(const char *path, bool resolved, intptr_t *handle, sg_disk_status *status) {
    int flags = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC | (resolved ? O_NOFOLLOW : 0);
    int descriptor = open(path, flags);
    if (descriptor < 0)
        return errno;
    struct stat found;
    if (fstat(descriptor, &found) != 0) {
        int error = errno;
        close(descriptor);
        return error;
    }
    *handle = descriptor;
    *status = status_from(&found);
    return 0;
}

int sg_disk_read(intptr_t handle, uint64_t offset, size_t length, void *bytes) {
    for (size_t done = 0; done < length;) {
        ssize_t got =
            pread((int)handle, (char *)bytes + done, length - done, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0)
            return SG_DISK_TRUNCATED;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

void sg_disk_close(intptr_t handle) {
    close((int)handle);
}

int sg_disk_absolute(const char *path, char absolute[SG_PATH_CAPACITY]) {
    absolute[0] = '\0';
    if (path[0] != '/' && !getcwd(absolute, SG_PATH_CAPACITY))
        return errno;
    size_t used = strlen(absolute), room = SG_PATH_CAPACITY - used;
    int length = snprintf(absolute + used, room, "%s%s", used > 1 ? "/" : "", path);
    return (size_t)length < room ? 0 : ENAMETOOLONG;
}

int sg_disk_resolve(const char *path, char resolved[SG_PATH_CAPACITY]) {
    return realpath(path, resolved) ? 0 : errno;
}

int sg_disk_folder(const char *path, char folder[SG_PATH_CAPACITY]) {
    const char *slash = strrchr(path, '/');
    size_t length = slash && slash != path ? (size_t)(slash - path) : 1;
    if (length >= SG_PATH_CAPACITY)
        return ENAMETOOLONG;
    memcpy(folder, slash ? path : ".", length);
    folder[length] = '\0';
    return 0;
}

void sg_disk_explain(int error, char *text, size_t capacity) {
    if (strerror_r(error, text, capacity) != 0)
        (void)snprintf(text, capacity, "error %d", error);
}
