/* The binding of src/gltf. lua/scenegraph/files builds Load, Save and models on it. */
#ifndef SG_LUA_PERSIST_FILES_FILES_H
#define SG_LUA_PERSIST_FILES_FILES_H

#include "asset/asset.h"
#include "gltf/read/read.h"
#include "gltf/write/text.h"
#include "lua/support/object.h"

/* Made closed, and given its memory afterwards, so that an error leaks nothing. */
typedef struct sgl_asset {
    const sgl_type *type;
    bool ready; /* false again once finalized, after which another finalizer may still reach it */
    sg_asset *asset;       /* with a reference */
    sgf_document document; /* only while it is being read */
    sgf_report report;
} sgl_asset;

extern const sgl_type sgl_asset_type;

/* Pushes a new userdata, and returns it for sgl_hold_asset. Making it may run a finalizer, so an
 * asset is looked up afterwards. */
sgl_asset *sgl_push_empty_asset(lua_State *L);
void sgl_hold_asset(sgl_asset *self, sg_asset *asset);

/* Calls a script's Read for the reader. It never raises, but the script can do anything, so the
 * caller holds references and no pointer into a world. */
typedef struct sgl_reader {
    lua_State *L;
    int function;
} sgl_reader;

bool sgl_read_file(void *reader, const char *path, sg_bytes *bytes);

/* Pushes what sgl_read_file needs, for the function at `index`. */
sgl_reader sgl_push_reader(lua_State *L, int index);

void sgl_open_assets(lua_State *L);
void sgl_open_saving(lua_State *L);
void sgl_open_games(lua_State *L);
void sgl_open_sorting(lua_State *L);
void sgl_open_weights(lua_State *L);

/* Arrays become lists, objects tables, and null nil. */
void sgl_push_json(lua_State *L, json_t *json);

/* The reverse, for a tree in which a table with a [1] is a list. It neither raises nor allocates in
 * Lua, so no finalizer runs. NULL if memory runs out. */
json_t *sgl_to_json(lua_State *L, int index);

/* Pushes what owns an empty text, so that an error leaks nothing. */
sgf_text *sgl_push_text(lua_State *L);
void sgl_push_and_free_text(lua_State *L, sgf_text *text);

/* Pushes nil and the report's message, and returns 2. */
int sgl_push_failure(lua_State *L, const sgf_report *report);

#endif
