/* The bytes behind buffer views. A buffer is opened when something in it is asked for, so the files
 * of the others need not exist. At most one of them is open on the disk at a time. */
#ifndef SGF_BUFFERS_H
#define SGF_BUFFERS_H

#include "gltf/read/data/document.h"

enum { SGF_MAX_STRIDE = 256 };

typedef struct sgf_buffers {
    sgf_document *document;
    struct sgf_buffer *list;
    struct sgf_buffer *on_disk;     /* the one that is open there, or NULL */
    uint64_t *stamps;               /* by buffer: its file's when it was first seen, or 0 */
    const unsigned char **unpacked; /* by view, for those that are compressed */
    uint64_t file_bytes;            /* in the distinct files met so far, the document's included */
    uint64_t unpacked_bytes;
    /* What the limits grow with: the files, and a share of what was unpacked. */
    uint64_t stored_bytes;
    bool lacks_decoder; /* a view was refused because this build cannot unpack it */
    bool lacks_file;    /* a file could not be read, which a later attempt may find mended */
    bool requires_meshopt;
} sgf_buffers;

/* A part of a buffer that is known to be there. */
typedef struct sgf_view {
    uint32_t buffer;
    uint64_t offset, length, stride; /* the stride is 0 if elements are packed */
    const unsigned char *unpacked;   /* stands for the buffer and the offset, unless NULL */
} sgf_view;

/* Checks each buffer's declared size and source. A false declaration counts as a loss, and fails
 * whatever reads that buffer. Close the buffers even if this fails. They can be read again after
 * closing. */
bool sgf_buffers_open(sgf_buffers *buffers, sgf_document *document, uint64_t *stamps);
void sgf_buffers_close(sgf_buffers *buffers);

/* Stamps the files on the disk that nothing has read, so that a later change is noticed. */
bool sgf_stamp_buffers(sgf_buffers *buffers);

/* The range that `owner` gives by its buffer, byteOffset and byteLength. It is not opened. */
bool sgf_find_range(sgf_buffers *buffers, const sgf_value *owner, sgf_view *view);
bool sgf_has_data(const sgf_buffers *buffers, uint32_t buffer);

/* Whether it only repeats compressed data, for readers that lack meshopt. It need not exist. */
bool sgf_is_fallback(const sgf_buffers *buffers, uint32_t buffer);

bool sgf_open_buffer(sgf_buffers *buffers, uint32_t buffer);

/* The view that the index `reference` names, opened, and unpacked if need be. */
bool sgf_find_view(sgf_buffers *buffers, const sgf_value *reference, sgf_view *view);

/* A range inside the view: where it is in memory, or else copied to `spare`. NULL on failure. */
const unsigned char *sgf_read_view(sgf_buffers *buffers, const sgf_view *view, uint64_t offset,
                                   size_t length, unsigned char *spare);

#endif
