/* The bytes behind buffer views. Only what is asked for is read, so vertex data costs nothing and
 * its files need not exist. */
#ifndef SGF_BUFFERS_H
#define SGF_BUFFERS_H

#include "gltf/read/document.h"

enum { SGF_COMPRESSION_COUNT = 2 };

typedef struct sgf_buffers {
    sgf_document *document;
    const char *root; /* a second folder that may be read, or NULL */
    struct sgf_buffer *list;
    sgf_file file; /* the one external file that is open */
    uint32_t file_buffer;
    uint64_t stored_bytes; /* in the distinct files met so far, the document's included */
    bool requires_compression[SGF_COMPRESSION_COUNT];
} sgf_buffers;

/* A part of a buffer that is known to be there. */
typedef struct sgf_view {
    uint32_t buffer;
    uint64_t offset, length, stride; /* the stride is 0 if elements are packed */
} sgf_view;

/* Checks what each buffer claims. Close them even if this fails. */
bool sgf_buffers_open(sgf_buffers *buffers, sgf_document *document, const char *root);
void sgf_buffers_close(sgf_buffers *buffers);

/* The view that the index `reference` names. */
bool sgf_find_view(sgf_buffers *buffers, const sgf_value *reference, sgf_view *view);

/* The range must be inside the view. */
bool sgf_read_view(sgf_buffers *buffers, const sgf_view *view, uint64_t offset, size_t length,
                   unsigned char *bytes);

#endif
