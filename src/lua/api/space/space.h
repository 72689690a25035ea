/* What the parts of the binding that ask about space share. */
#ifndef SG_LUA_API_SPACE_SPACE_H
#define SG_LUA_API_SPACE_SPACE_H

#include "embed/space.h"
#include "lua/runtime/classes.h"
#include "lua/support/module.h"

/* A distance that is not negative, and may be math.huge. */
double sgl_check_reach(lua_State *L, int index, const char *name);

/* The same, and math.huge if it was left out. */
static inline double sgl_optional_reach(lua_State *L, int index, const char *name) {
    return lua_isnoneornil(L, index) ? INFINITY : sgl_check_reach(L, index, name);
}

/* A filter's keys, in the order in which sgl_read_filter pushes their values. */
extern const char *const sgl_filter_keys[];
enum {
    SGL_FILTER_TAG,
    SGL_FILTER_COMPONENT,
    SGL_FILTER_IGNORE,
    SGL_FILTER_TRIGGERS,
    SGL_FILTER_WITHOUT,
    SGL_FILTER_KEYS
};

/* Lists up to these lengths make no garbage. LuaJIT's stack sets the most. */
enum { SGL_FEW_TAGS = 32, SGL_FEW_IGNORED = 256, SGL_MOST_TAGS = 1000 };

/* A filter that has been read. Its strings and its longer lists are on the Lua stack. */
typedef struct sgl_filter {
    sg_query_filter lists;
    int class; /* its stack index, or 0 */
    sg_text tags[SGL_FEW_TAGS], without[SGL_FEW_TAGS];
    sg_entity ignored[SGL_FEW_IGNORED];
} sgl_filter;

/* Reads a filter, and returns the stack index of its first value. `world` may be NULL for any. */
int sgl_read_filter(lua_State *L, int index, const char *name, const sgl_world *world,
                    sgl_filter *filter);

/* Reads a filter, or nil for none. Index 1 is the world or one of its entities. The result points
 * into `room` and into what this leaves on the stack. Its labels are good until Lua next allocates.
 */
sg_resolved_filter sgl_check_filter(lua_State *L, int index, const char *name, sgl_world *world,
                                    sgl_filter *room);

/* A filter's value may be nil, one item, a list or a view of one. Counting replaces a view with its
 * list, and comes first. Neither call raises or allocates. */
size_t sgl_count_filter_items(lua_State *L, int index);
void sgl_push_filter_item(lua_State *L, int index, size_t item);

/* The spare buffer holds long results, so that they make no garbage. A call takes it while it
 * works, since a finalizer or a Lua origin may make another call. Taking pushes one value, and
 * returns NULL if that is no buffer. Keeping ignores a value that is none. */
void *sgl_take_spare_buffer(lua_State *L);
void sgl_keep_spare_buffer(lua_State *L, int index);

/* Makes a core call that lists entities, and raises if it fails. It is called again, with more
 * room, if they did not all fit. */
typedef void (*sgl_list_fn)(void *user, sg_ids *ids);

/* Makes the call, and returns its entities in the array at `out`, or a new one if that is nil.
 * Index 1 is their world or belongs to it. With an array it makes no garbage. */
int sgl_return_list(lua_State *L, int out, sgl_list_fn list, void *user);

void sgl_open_nearest(lua_State *L);
void sgl_open_all_hits(lua_State *L);
void sgl_open_casts(lua_State *L);
void sgl_open_cameras(lua_State *L);

#endif
