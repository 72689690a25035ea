#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64
#define _DARWIN_C_SOURCE

#include "platform/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

enum { TEMPORARY_CAPACITY = SG_PATH_CAPACITY + 64, MOST_ATTEMPTS = 10000 };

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

/* With a list of who may use a file, its mode's group bits only bound that list. Without the list
 * they would give the group all that anyone on it had. */
static void keep_access_list(int descriptor, const char *path) {
#ifdef __linux__
    static const char name[] = "system.posix_acl_access";
    char list[4096];
    ssize_t length = getxattr(path, name, list, sizeof list);
    if (length > 0)
        fsetxattr(descriptor, name, list, (size_t)length, 0);
    else
        fremovexattr(descriptor, name); /* the folder may have handed one down */
#else
    (void)descriptor, (void)path;
#endif
}

/* Only root may give a file away; a member may still give it to the group. */
static bool keep_owner(int descriptor, const struct stat *old) {
    return fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
           fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
}

/* `old` is NULL for a new file. */
static int replace(const char *path, const struct stat *old, const void *bytes, size_t length) {
    char folder[SG_PATH_CAPACITY], temporary[TEMPORARY_CAPACITY];
    int error = sg_disk_folder(path, folder);
    if (error)
        return error;
    if (old && access(path, W_OK) != 0)
        return errno;
    int descriptor = create_temporary(folder, old ? 0600 : 0666, temporary);
    if (descriptor < 0)
        return errno;
    if (old) {
        keep_owner(descriptor, old);
        fchmod(descriptor, old->st_mode & 0777);
        keep_access_list(descriptor, path);
    }
    error = write_all(descriptor, bytes, length) ? 0 : errno;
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

int sg_disk_replace(const char *path, const void *bytes, size_t length) {
    char resolved[SG_PATH_CAPACITY];
    struct stat old;
    if (lstat(path, &old) != 0)
        return errno == ENOENT ? replace(path, NULL, bytes, length) : errno;
    if (!realpath(path, resolved) || stat(resolved, &old) != 0)
        return errno;
    return S_ISREG(old.st_mode) ? replace(resolved, &old, bytes, length) : SG_DISK_NOT_REGULAR;
}
