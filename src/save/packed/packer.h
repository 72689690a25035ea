/* Writing packed values. Once a write fails, all later ones do nothing, so only the end is checked.
 */
#ifndef SG_SAVE_PACKED_PACKER_H
#define SG_SAVE_PACKED_PACKER_H

#include "gltf/write/text.h"
#include "save/packed/packed.h"

/* It starts as zeros, but for the allocator of `values`. */
typedef struct sg_packer {
    sgf_text values, symbol_bytes;
    struct sg_symbol_table *table;
    size_t value_count;
} sg_packer;

void sg_free_packer(sg_packer *out);

/* Whether all that was written is there, and is within the limits of a file. */
bool sg_check_packer(const sg_packer *out, sgf_report *report);

void sg_pack_null(sg_packer *out);
void sg_pack_boolean(sg_packer *out, bool value);
void sg_pack_integer(sg_packer *out, int64_t value);
void sg_pack_real(sg_packer *out, double value);
void sg_pack_reals(sg_packer *out, const double *values, size_t count); /* as a list */
void sg_pack_string(sg_packer *out, sg_text text);

/* A string that is likely to recur. */
void sg_pack_symbol(sg_packer *out, sg_text text);

/* Returns `out`, for the value: sg_pack_real(sg_pack_key(out, "time"), time). */
static inline sg_packer *sg_pack_key(sg_packer *out, const char *key) {
    sg_pack_symbol(out, sg_text_of(key));
    return out;
}

/* Both return the offset of the new value, which sg_close takes after its last part. */
size_t sg_open_list(sg_packer *out);
size_t sg_open_map(sg_packer *out);
void sg_close(sg_packer *out, size_t opened);

/* A list or a map under a key, which is left out if it stays empty. */
typedef struct sg_section {
    size_t key, opened;
} sg_section;

sg_section sg_open_section(sg_packer *out, const char *key, sg_item_kind kind);
void sg_close_section(sg_packer *out, sg_section section);

/* Copies a value of any document. */
void sg_pack_item(sg_packer *out, sg_item item);

/* The symbols of what has been written, good until the next write. */
sg_symbols sg_packer_symbols(const sg_packer *out);

/* Appends the document that sg_unpack reads. `out` holds one value. */
void sg_append_document(sgf_text *text, const sg_packer *out);

/* Copies all that was written to the arena. Returns where the values start, or NULL. */
const unsigned char *sg_keep_packed(const sg_packer *out, sg_symbols *symbols, sg_arena *arena,
                                    sgf_report *report);

#endif
