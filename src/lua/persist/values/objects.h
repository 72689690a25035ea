/* The library's own objects in a file: groups, models, timers, events and the like.
 *
 * Each is stored as a plain table that describes it, with its `kind`. It is made again from that,
 * once, however many values refer to it. The types are the API's, so the API supplies this. */
#ifndef SG_LUA_PERSIST_VALUES_OBJECTS_H
#define SG_LUA_PERSIST_VALUES_OBJECTS_H

#include "embed/storage.h"
#include "lua/runtime/call.h"

struct sgl_encoder;
struct sgl_decoder;

typedef struct sgl_object_types {
    /* Pushes the description of the value at `index`, or returns false if it has none. */
    bool (*describe)(struct sgl_encoder *encoder, int index);
    /* Pushes the object, or nil if it is gone. The description has no `fields` or `value` yet. */
    void (*make)(struct sgl_decoder *decoder, int description);
    /* Gives it those two, which may refer to the object itself. `stored` is all of the description,
     * as the file has it. */
    void (*complete)(struct sgl_decoder *decoder, int object, int description, sg_item stored);

    /* Pushes a list of the objects that the world needs even if no script holds them. */
    void (*push_needed)(const sgl_call *call);

    /* Pushes the entity of the entity origin at `index`, or returns false if it is none. */
    bool (*unpack_origin)(lua_State *L, int index, unsigned *ignored_parts);
    void (*push_origin)(lua_State *L, int entity, unsigned ignored_parts);
} sgl_object_types;

#endif
