/* What a file that we saved holds beyond glTF's own scene: our records.
 *
 * A node has a record, and so does the scene. docs/format.md lists their members. A saved game has
 * no glTF nodes, so its entities become the asset's nodes, and it can be loaded as a level is.
 *
 * This belongs to the asset, and never changes once it is read. */
#ifndef SG_SAVE_STORED_STORED_H
#define SG_SAVE_STORED_STORED_H

#include "gltf/read/read.h"
#include "save/packed/packed.h"

/* How a node's record begins, which tells it from somebody else's property of the same name. */
#define SG_RECORD_START "{\"version\":"

/* How the `extras` of the document and of its scene begin. Tools drop the first and keep the
 * second. Either makes an earlier release refuse the file. */
#define SG_EXTRAS_START "{\"scenegraph\":{\"version\":3"

/* The name that is written for an unnamed node that has a record, since gltfpack drops nodes that
 * have no name. */
#define SG_UNNAMED "(unnamed)"

/* How a reference names the simulation entity. */
#define SG_ROOT_REFERENCE "simulation"

#define SG_MAX_MODEL_FILES 65536u

/* Serials must stay exact as doubles for as long as a game goes on. */
#define SG_MOST_SERIALS (UINT64_C(1) << 52)

/* How other tools see a byte of a name that is not UTF-8. */
static inline char sg_ascii_or_mark(char byte) {
    return (char)((unsigned char)byte < 0x80 ? byte : '?');
}

/* A model's file, which records name by its key. Without an entry, the key is its path. */
typedef struct sg_file_entry {
    sg_item key, entry;
} sg_file_entry;

typedef struct sg_stored {
    sg_symbols symbols;
    const unsigned char **records; /* by node; NULL for one that has none */
    sg_item scene, simulation;
    sg_item game;     /* absent unless it is a saved game */
    const char *tool; /* another tool that has written the file, or NULL */

    struct sg_identity *identities; /* see identities.h */
    struct sg_extent *extents;
    uint32_t identity_count;

    sg_file_entry *files; /* sorted by key */
    uint32_t file_count;

    sg_item absent_entry; /* all that a stand-in holds: see load/files.h */
} sg_stored;

/* The step of sgf_reading that sets `asset->stored`, if we saved the file. It takes the records
 * out of the document's `extras`. */
bool sg_read_stored(sg_asset *asset, sgf_buffers *buffers);

/* Whether this library saved the file. */
static inline bool sg_is_saved(const sg_asset *asset) {
    return asset->stored && asset->stored->scene.at;
}

static inline bool sg_is_game(const sg_asset *asset) {
    return asset->stored && asset->stored->game.at;
}

/* `node` may be SG_SIMULATION. */
static inline sg_item sg_record_of_node(const sg_stored *stored, uint32_t node) {
    return node == SG_SIMULATION ? stored->simulation
                                 : (sg_item){&stored->symbols, stored->records[node]};
}

/* The fields that a node's record has for one of the core's pools. */
static inline sg_item sg_stored_fields(sg_item record, const char *pool) {
    return sg_member(sg_member(record, "records"), pool);
}

/* The file's place in `stored->files`, or SG_NO_INDEX. */
uint32_t sg_find_file(const sg_stored *stored, sg_text key);

/* The record that is being read, for messages. */
typedef struct sg_place {
    const sg_asset *asset;
    uint32_t node; /* or SG_SIMULATION, or SG_NO_INDEX for the scene */
    sgf_report *report;
} sg_place;

/* Writes "place: cause", with the node's name, to the report. */
void sg_describe_at(const sg_place *place, const char *format, ...) SG_PRINTF(2, 3);
#define SG_REFUSE(place, ...) (sg_describe_at(place, __VA_ARGS__), false)

/* Fails unless the value is absent or of that kind. An integer will do for a real. */
bool sg_expect(const sg_place *place, sg_item item, sg_item_kind kind, const char *name);

/* These accept an absent value, and then leave their result as it was. */
bool sg_read_flag(const sg_place *place, sg_item owner, const char *key, bool *flag);
bool sg_read_reals(const sg_place *place, sg_item owner, const char *key, void *reals, size_t size);

/* A whole number from 0 to `most`. An absent one is refused. */
bool sg_read_count(const sg_place *place, sg_item item, const char *name, uint64_t most,
                   uint64_t *count);

#endif
