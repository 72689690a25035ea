/* The table that describes an entity, for `Spawn`, `entity` and `Clone`. A whole tree is made
 * before any hook runs, and is destroyed again if any part of it is refused. */
#ifndef SG_LUA_API_ENTITY_SPEC_H
#define SG_LUA_API_ENTITY_SPEC_H

#include "lua/runtime/lifecycle.h"

/* The four from SGL_SPEC_DATA on are an entity's contents, which are added in a protected call. */
typedef enum sgl_spec_key {
    SGL_SPEC_PARENT,
    SGL_SPEC_NAME,
    SGL_SPEC_TRANSLATION,
    SGL_SPEC_ROTATION,
    SGL_SPEC_SCALE,
    SGL_SPEC_AFFINE,
    SGL_SPEC_FACING,
    SGL_SPEC_ENABLED,
    SGL_SPEC_DATA,
    SGL_SPEC_TAGS,
    SGL_SPEC_COMPONENTS,
    SGL_SPEC_CHILDREN,
    SGL_SPEC_PLAYING /* for Clone alone */
} sgl_spec_key;

enum { SGL_SPEC_OPTIONS = SG_OPTION_FACE_NEGATIVE_Z + 1 };

typedef struct sgl_spec {
    unsigned given; /* a bit for each key */
    int values;     /* the stack index of the first key's value */
    const char *name;
    size_t name_length;
    sg_transform local;
    unsigned parts;
    bool has_option[SGL_SPEC_OPTIONS], option[SGL_SPEC_OPTIONS];
} sgl_spec;

static inline bool sgl_spec_has(const sgl_spec *spec, sgl_spec_key key) {
    return spec->given >> key & 1;
}

/* Pushes the value of each key. `name` is the argument's. */
void sgl_read_spec_keys(lua_State *L, int index, const char *name, bool cloning, sgl_spec *spec);

/* Gives the entity at index 1 the spec's name, transform and options. */
void sgl_configure(const sgl_call *call, sgl_spec *spec);

/* Gives it the spec's Tags, Components and Children, and its Data too if the entity is `fresh`, not
 * a clone. `table` is the stack index of the spec. */
void sgl_add_contents(const sgl_call *call, const sgl_spec *spec, int table, bool fresh);

/* Runs `complete` on the new subtree at index `top`, which is to leave its components in a batch,
 * and then their hooks. If it raises, the subtree is gone. Returns the subtree to the script. */
int sgl_complete(const sgl_call *call, int top, int argument, sgl_work complete, void *context);

#endif
