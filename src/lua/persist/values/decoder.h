/* Making Lua values of what the encoder packed. It recurses as deep as the file nests, which is
 * limited. Everything here raises, with the cause of a refusal in the loading's report.
 *
 * A finalizer may run at any allocation, so entities are known only by their ids. */
#ifndef SG_LUA_PERSIST_VALUES_DECODER_H
#define SG_LUA_PERSIST_VALUES_DECODER_H

#include "embed/storage.h"
#include "lua/persist/values/objects.h"

typedef struct sgl_decoder {
    lua_State *L;
    const sgl_call *call;
    sg_loading *loading;
    const sgl_object_types *types;
    int source;             /* see api/files/files.h */
    uint64_t newest_serial; /* of the world's, before the load */

    sg_place place;
    /* Stack indexes of tables. */
    int components;  /* those of all entries, in the order of the file */
    int classes;     /* by the bytes of a lineage: the metatable of its class's instances */
    int shared, own; /* the scene's `tables`, and those of the record that is being read */
    int objects;     /* those made so far, by place */
    int unfinished;  /* the places of those that lack their `fields` or `value` */
    sg_item *object_list;
    uint32_t object_count, shared_count, own_count;
    unsigned nesting; /* of the objects that are being made */

    /* By node, and last for the simulation entity: where its components are among `components`. */
    struct sgl_span {
        uint32_t first, count;
    } * spans;
} sgl_decoder;

/* Pushes its tables. The members before `place` are set. */
void sgl_open_decoder(sgl_decoder *d);

static inline struct sgl_span *sgl_span_of(const sgl_decoder *d, uint32_t node) {
    return &d->spans[node == SG_SIMULATION ? d->loading->asset->node_count : node];
}

/* Raises, with the place and that cause in the report. */
#define SGL_REFUSE_TO_LOAD(d, ...) (sg_describe_at(&(d)->place, __VA_ARGS__), sgl_stop_loading(d))

/* Raises for what the report says already. */
SGL_RAISES void sgl_stop_loading(const sgl_decoder *d);

static inline void sgl_check_loading(const sgl_decoder *d, bool succeeded) {
    if (!succeeded)
        sgl_stop_loading(d);
}

/* Adds to the load's problems. */
#define SGL_NOTE(d, kind, ...)                                                                     \
    sgl_check_loading(d, sg_note((d)->loading->asset, (d)->loading->report, kind, __VA_ARGS__))

void sgl_push_decoded(sgl_decoder *d, sg_item item);

/* Sets the fields that the item has in the table at `table`, whose metatable stays. */
void sgl_decode_fields(sgl_decoder *d, sg_item item, int table);

/* Decodes the `tables` of a record or of the scene. If `present` is not 0 and `data` refers to one
 * of them, references to that one resolve to the existing table at `present` instead. It then
 * pushes the table that the file had there, and otherwise nil. */
void sgl_decode_tables(sgl_decoder *d, sg_item record, bool is_scene, sg_item data, int present);

/* Makes every object of a game that no value has referred to. */
void sgl_make_all_objects(sgl_decoder *d);

/* Gives the objects that were made their `fields` and `value`. */
void sgl_complete_objects(sgl_decoder *d);

/* Pushes the metatable of the instances of the class that a lineage names. */
void sgl_push_class_metatable(sgl_decoder *d, sg_item lineage);

#endif
