/* Files, as the system offers them. Each call returns 0 or an error, which is an errno value or one
 * of the two below. On Windows a path is UTF-8, or failing that in the program's code page. A path
 * that a call writes has '/' between its parts on every system. */
#ifndef SG_PLATFORM_DISK_H
#define SG_PLATFORM_DISK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SG_PATH_CAPACITY 4096

#ifdef _WIN32
#define SG_PATH_SEPARATORS "/\\"
#else
#define SG_PATH_SEPARATORS "/"
#endif

enum { SG_DISK_NOT_REGULAR = -1, SG_DISK_TRUNCATED = -2 };

typedef enum sg_disk_kind { SG_DISK_FILE, SG_DISK_FOLDER, SG_DISK_OTHER } sg_disk_kind;

typedef struct sg_disk_status {
    sg_disk_kind kind;
    uint64_t size;
    uint64_t device, inode; /* together, which file it is, by whatever name */
    uint64_t modified;      /* in nanoseconds since 1970 */
    uint64_t changed;       /* moves on with any write, even one that puts the old date back */
} sg_disk_status;

/* Follows symbolic links. It does not disturb a device or a pipe. */
int sg_disk_stat(const char *path, sg_disk_status *status);

/* Opens for reading without blocking, whatever is there. `resolved` says that the path came from
 * sg_disk_resolve, so that a link in its place has been swapped in since, and is refused. */
int sg_disk_open(const char *path, bool resolved, intptr_t *handle, sg_disk_status *status);

int sg_disk_read(intptr_t handle, uint64_t offset, size_t length, void *bytes);

void sg_disk_close(intptr_t handle);

/* A path that names the same place from any working folder. It need not exist. */
int sg_disk_absolute(const char *path, char absolute[SG_PATH_CAPACITY]);

/* The absolute path of something that exists, with every link followed. */
int sg_disk_resolve(const char *path, char resolved[SG_PATH_CAPACITY]);

/* The folder that holds `path`, from its text alone. */
int sg_disk_folder(const char *path, char folder[SG_PATH_CAPACITY]);

/* Writes a temporary file beside it, syncs that, and renames it, so that the file is always whole.
 * A link is followed. An existing file keeps its permissions and, if the process may give a file
 * away, its owner. */
int sg_disk_replace(const char *path, const void *bytes, size_t length);

/* The system's words for an errno value. */
void sg_disk_explain(int error, char *text, size_t capacity);

#endif
