/* Reading and replacing regular files, and keeping a document's references inside its folder. */
#ifndef SGF_FILE_H
#define SGF_FILE_H

#include "gltf/report.h"
#include "platform/disk.h"

#define SGF_PATH_CAPACITY SG_PATH_CAPACITY

typedef struct sgf_file {
    bool open;
    intptr_t handle;
    uint64_t size, device, inode, modified, changed; /* as in sg_disk_status */
} sgf_file;

/* Anything but a regular file is refused, since a pipe or a device can block or never end. */
bool sgf_file_open(sgf_file *file, const char *path, sgf_report *report);

/* Opens what `uri` names, relative to the file at `base`. It must lie under that file's folder,
 * or under the folder `root` if that is not NULL, once all symbolic links are followed. */
bool sgf_file_open_uri(sgf_file *file, const char *base, const char *root, const sgf_value *uri,
                       sgf_report *report);

/* The same for a plain path, which is absolute or starts from the working folder. It may be
 * under that folder too. */
bool sgf_file_open_within(sgf_file *file, const char *path, const char *base, const char *root,
                          sgf_report *report);

/* The path that `uri`, a string, spells. One that is absolute, or has a scheme, is refused. */
bool sgf_decode_uri(const sgf_value *uri, char relative[SGF_PATH_CAPACITY], sgf_report *report);

bool sgf_file_read(const sgf_file *file, uint64_t offset, size_t length, void *bytes,
                   const sgf_value *place, sgf_report *report);

/* Does nothing if it is not open. */
void sgf_file_close(sgf_file *file);

/* Whether something is at `path` that a save would destroy. An empty file holds nothing. */
bool sgf_is_occupied(const char *path);

/* Leaves the old content or the new, and never a part: see sg_disk_replace. */
bool sgf_replace_file(const char *path, const void *bytes, size_t length, sgf_report *report);

#endif
