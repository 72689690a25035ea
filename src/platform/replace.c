#define _XOPEN_SOURCE 700

#include "platform/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/file.h"

enum { TEMPORARY_CAPACITY = SGF_PATH_CAPACITY + 64, MOST_ATTEMPTS = 10000 };

bool sgf_is_occupied(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

/* mkstemp would ignore the umask, which cannot be read without changing it. */
static int create_temporary(const char *folder, mode_t mode, char name[TEMPORARY_CAPACITY]) {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        snprintf(name, TEMPORARY_CAPACITY, "%s/.scenegraph-%ld-%d.tmp", folder, (long)getpid(),
                 attempt);
        int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

static bool write_all(int descriptor, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t written = write(descriptor, bytes + done, length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written < 0 ? 0 : (size_t)written;
    }
    return fsync(descriptor) == 0;
}

/* Makes the new name last through a power cut, where the file system can. */
static void sync_folder(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

/* Returns errno, or 0. `old` is NULL for a new file. */
static int replace(const char *path, const struct stat *old, const void *bytes, size_t length) {
    char folder[SGF_PATH_CAPACITY], temporary[TEMPORARY_CAPACITY];
    mode_t mode = old ? old->st_mode & 0777 : 0666;
    if (!sgf_folder_of(path, folder) || (old && access(path, W_OK) != 0))
        return errno;
    int descriptor = create_temporary(folder, mode, temporary);
    if (descriptor < 0)
        return errno;
    if (old)
        fchmod(descriptor, mode);
    int error = write_all(descriptor, bytes, length) ? 0 : errno;
    if (close(descriptor) != 0 && !error)
        error = errno;
    if (!error && rename(temporary, path) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    else
        sync_folder(folder);
    return error;
}

bool sgf_replace_file(const char *path, const void *bytes, size_t length, sgf_report *report) {
    char resolved[SGF_PATH_CAPACITY];
    struct stat old;
    int error;
    if (lstat(path, &old) != 0)
        error = errno == ENOENT ? replace(path, NULL, bytes, length) : errno;
    else if (!realpath(path, resolved) || stat(resolved, &old) != 0)
        error = errno;
    else if (!S_ISREG(old.st_mode))
        return SGF_FAIL(report, NULL, "is not a regular file");
    else
        error = replace(resolved, &old, bytes, length);
    if (error)
        sgf_describe_errno(report, NULL, "cannot write", error);
    return !error;
}
