/* The order in which a table's keys are packed, so that the same values give the same bytes.
 *
 * Booleans come first, then numbers, entities, other objects and strings. Objects have no order of
 * their own, so they keep the one in which that table first loaded or saved them. */
#ifndef SG_LUA_PERSIST_VALUES_KEYS_H
#define SG_LUA_PERSIST_VALUES_KEYS_H

#include "lua/persist/values/encoder.h"

typedef struct sgl_key {
    enum {
        SGL_BOOLEAN_KEY,
        SGL_NUMBER_KEY,
        SGL_ENTITY_KEY_KIND,
        SGL_OBJECT_KEY,
        SGL_STRING_KEY
    } kind;
    double number;
    int64_t integer; /* tells apart integers that are the same as doubles */
    sg_text text;
    lua_Integer pair; /* the place of the key in the encoder's `pairs`; its value follows */
} sgl_key;

/* Adds the table's keys to the encoder's. With `is_component`, only its own fields, but for those
 * that are keys of `skipped`. */
void sgl_gather_keys(sgl_encoder *e, int table, bool is_component, int skipped);

/* Sorts the gathered keys from `first` on. */
void sgl_sort_keys(sgl_encoder *e, uint32_t first);

/* The key's place in that table's order of objects, from 1. A new one goes last. */
lua_Integer sgl_rank_key(lua_State *L, int table, int key);

#endif
