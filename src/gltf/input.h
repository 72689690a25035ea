/* Where a file's bytes come from: the disk, or the host's function.
 *
 * A file that is small, or is the host's, is held in memory and known by its content. Any other is
 * read a part at a time, and known by its size and date. */
#ifndef SGF_INPUT_H
#define SGF_INPUT_H

#include "gltf/arena.h"
#include "gltf/file.h"

/* How a document, and the files that it names, are reached. */
typedef struct sgf_access {
    const char *path;
    const char *root; /* a second folder that may be read, or NULL */
    sg_read_fn read;  /* NULL for the disk */
    void *user;
} sgf_access;

/* Fails unless the file at `path`, which a saved file names, is under that file's folder, its root
 * or the working folder. */
bool sgf_check_reach(const sgf_access *saved, const char *path, sgf_report *report);

typedef struct sgf_input {
    const unsigned char *bytes; /* all of them, or NULL if they are in `file` */
    sgf_file file;
    uint64_t size;
    uint64_t stamp; /* changes with the file, and is never 0 */
} sgf_input;

/* Opens what `uri` names, or the document itself if that is NULL. A file of up to `small` bytes
 * goes to the arena. */
bool sgf_input_open(sgf_input *input, const sgf_access *access, const sgf_value *uri, size_t small,
                    sg_arena *arena, sgf_report *report);

static inline bool sgf_input_is_open(const sgf_input *input) {
    return input->bytes || input->file.open;
}

/* A stricter test of sameness than the stamp, for deciding whether a file need be read again. It
 * also changes when a file is replaced by one of the same size and date. It is odd if it comes from
 * the content, and 0 for a file that could not be opened. */
uint64_t sgf_input_fingerprint(const sgf_input *input);

/* Opens the file again, to compare its fingerprint. False also if memory runs out. */
bool sgf_input_is_unchanged(const sgf_access *access, const sgf_value *uri, uint64_t fingerprint,
                            sg_allocator allocator);

bool sgf_input_read(const sgf_input *input, uint64_t offset, size_t length, void *bytes,
                    const sgf_value *place, sgf_report *report);

/* glTF's numbers are little-endian. */
static inline uint32_t sgf_word_at(const unsigned char *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Adds bytes to a hash that tells files apart. It is no defence against a forger. */
uint64_t sgf_hash(uint64_t hash, const void *bytes, size_t length);

#endif
