/* An asset as a Lua value, and reading files through a script's Read. */
#ifndef SG_LUA_PERSIST_ASSETS_H
#define SG_LUA_PERSIST_ASSETS_H

#include "embed/assets.h"
#include "lua/support/object.h"

/* Made empty, and given its asset afterwards, so that an error leaks nothing. */
typedef struct sgl_asset {
    const sgl_type *type;
    /* The userdata holds a reference. It is NULL again after its __gc, when another finalizer may
     * still use the userdata. */
    sg_asset *asset;
} sgl_asset;

extern const sgl_type sgl_asset_type;

/* Pushes a new userdata, and returns it for sgl_hold_asset. Making it may run a finalizer, so an
 * asset is looked up afterwards. */
sgl_asset *sgl_push_empty_asset(lua_State *L);
void sgl_hold_asset(sgl_asset *self, sg_asset *asset);

/* The asset of the userdata at `index`. It raises if that has none. */
sg_asset *sgl_check_asset(lua_State *L, int index);

struct sgl_world;

/* Tells the collector what the world's files have gained in memory since the last call. It cannot
 * see that memory, and would otherwise let dropped assets pile up. */
void sgl_charge_for_assets(lua_State *L, const struct sgl_world *world);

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

#endif
