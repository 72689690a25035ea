/* Reading regular files, and keeping a document's references inside its folder. */
#ifndef SGF_FILE_H
#define SGF_FILE_H

#include "gltf/report.h"

#define SGF_PATH_CAPACITY 4096

typedef struct sgf_file {
    bool open;
    int descriptor;
    uint64_t size, device, inode;
} sgf_file;

/* Anything but a regular file is refused, since a pipe or a device can block or never end. */
bool sgf_file_open(sgf_file *file, const char *path, sgf_report *report);

/* Opens what `uri` names, relative to the file at `base`. It must lie under that file's folder,
 * or under the folder `root` if that is not NULL, once all symbolic links are followed. */
bool sgf_file_open_uri(sgf_file *file, const char *base, const char *root, const sgf_value *uri,
                       sgf_report *report);

bool sgf_file_read(const sgf_file *file, uint64_t offset, size_t length, void *bytes,
                   const sgf_value *place, sgf_report *report);

/* Does nothing if it is not open. */
void sgf_file_close(sgf_file *file);

/* Writes the folder that holds `path`. False, with errno set, if it does not fit. */
bool sgf_folder_of(const char *path, char folder[SGF_PATH_CAPACITY]);

#endif
