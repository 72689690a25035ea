/* Finding the nodes, meshes and clips of a model again in a file that may have changed. */
#ifndef SG_SAVE_LOAD_MATCHING_H
#define SG_SAVE_LOAD_MATCHING_H

#include "asset/asset.h"
#include "save/packed/packed.h"

typedef enum sg_match_kind { SG_MATCH_NODES, SG_MATCH_MESHES, SG_MATCH_CLIPS } sg_match_kind;

/* The key of that list of names in a file's entry. */
extern const char *const sg_match_keys[];

sg_text sg_name_in_asset(const sg_asset *asset, sg_match_kind kind, uint32_t index);

typedef struct sg_matches {
    uint32_t *indices; /* by the saved index; NULL if no names were saved, so none has moved */
    bool *by_name;     /* by the saved index: its name tells it apart, then and now */
    uint32_t count;
} sg_matches;

/* Matches saved items with present ones by name; items that share a name are paired in order. An
 * unnamed item that is left over keeps its index, if that is free. `names` is the saved list, which
 * may be absent. False if there is no memory. */
bool sg_match(sg_matches *matches, const sg_asset *asset, sg_match_kind kind, sg_item names,
              sg_arena *arena);

/* The present index, or SG_NO_INDEX if it is gone. */
static inline uint32_t sg_matched(const sg_matches *matches, uint64_t saved) {
    return saved >= matches->count ? SG_NO_INDEX
           : matches->indices      ? matches->indices[saved]
                                   : (uint32_t)saved;
}

static inline bool sg_matched_by_name(const sg_matches *matches, uint32_t saved) {
    return saved < matches->count && matches->by_name && matches->by_name[saved];
}

#endif
