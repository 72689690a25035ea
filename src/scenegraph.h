/* scenegraph: entities, transforms, origins and paths for a C game and its Lua scripts.
 *
 * Axes are right-handed: X left, Y up, Z forward. A world belongs to one thread at a time, and
 * worlds share nothing. Every call checks its entities, and a call that fails changes nothing.
 * A call that returns no status answers zero, false or SG_NO_ENTITY for a dead entity.
 * A NULL world counts as closed; no other pointer may be NULL unless its call says so. */
#ifndef SCENEGRAPH_H
#define SCENEGRAPH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define SG_API __attribute__((visibility("default")))
#else
#define SG_API
#endif

#define SG_VERSION "1.1.0"

typedef enum sg_status {
    SG_OK = 0,
    SG_ERROR_MEMORY,      /* the allocator refused */
    SG_ERROR_LIMIT,       /* the world holds max_entities already */
    SG_ERROR_CLOSED,      /* the world is NULL */
    SG_ERROR_ENTITY,      /* the entity was destroyed, or never existed */
    SG_ERROR_ARGUMENT,    /* out of range, or a rotation or direction of zero length */
    SG_ERROR_NOT_FINITE,  /* NaN or infinity, given or computed */
    SG_ERROR_CYCLE,       /* the entity would reach itself along parent and origin links */
    SG_ERROR_ROOT,        /* the root cannot be moved, disabled or destroyed */
    SG_ERROR_ZERO_SCALE,  /* a space with a zero scale has no inverse */
    SG_ERROR_ORIGIN,      /* an origin callback failed */
    SG_ERROR_ORIGIN_LOOP, /* an origin callback read a transform that depends on itself */
    SG_ERROR_BUSY,        /* an origin callback tried to change the world */
    SG_ERROR_NOT_FOUND,   /* no such entity, path or snapshot */
    SG_ERROR_PATH,        /* the path is malformed */
    SG_ERROR_KERNEL,      /* SCENEGRAPH_KERNEL names no kernel that this processor runs */
    SG_ERROR_FILE         /* the file cannot be read or written, or is not valid glTF */
} sg_status;

/* The cause in a few words, as a static string. */
SG_API const char *sg_status_text(sg_status status);

/* Values */

typedef struct sg_vec3 {
    double x, y, z;
} sg_vec3;

typedef struct sg_quat {
    double x, y, z, w;
} sg_quat;

/* Applied to a point as scale, then rotation, then translation. */
typedef struct sg_transform {
    sg_vec3 translation;
    sg_quat rotation;
    sg_vec3 scale;
} sg_transform;

/* An affine matrix: where the three axes and the zero point land. */
typedef struct sg_matrix {
    sg_vec3 x, y, z, translation;
} sg_matrix;

/* Worlds */

typedef struct sg_world sg_world;

/* An id within one world, never reused. It is the `Id` that scripts see. */
typedef uint64_t sg_entity;
#define SG_NO_ENTITY ((sg_entity)0)

/* As lua_Alloc: frees when new_size is 0, and returns NULL when it cannot allocate. */
typedef void *(*sg_allocate_fn)(void *user, void *block, size_t old_size, size_t new_size);

/* Zero in any field selects its default. */
typedef struct sg_world_options {
    sg_allocate_fn allocate; /* default: realloc and free */
    void *allocator_user;
    uint32_t max_entities; /* default 16,777,216; at most SG_MAX_ENTITIES */
    bool face_negative_z;  /* the facing of new entities; default +Z */
    bool interpolate;      /* keep the poses of the last two ticks for sg_update_local_to_world */
} sg_world_options;
#define SG_MAX_ENTITIES 1073741824

typedef struct sg_stats {
    size_t entities;    /* all but the root */
    size_t detached;    /* those outside the scene */
    size_t bytes;       /* held from the allocator */
    size_t recomposed;  /* by the last sg_update */
    const char *kernel; /* "avx512", "avx2" or "portable" */
} sg_stats;

/* Makes a world with one reference. `options` may be NULL. The last release frees it. */
SG_API sg_status sg_world_create(const sg_world_options *options, sg_world **world);
SG_API void sg_world_retain(sg_world *world);
SG_API void sg_world_release(sg_world *world);
SG_API sg_stats sg_world_stats(const sg_world *world);

/* Recomposes what moved, in bulk. Reads are right without it; it makes them cheap. */
SG_API sg_status sg_update(sg_world *world);

/* Ends a fixed step: sg_update, then records the poses that interpolation blends. */
SG_API sg_status sg_end_tick(sg_world *world);

/* Entities */

typedef enum sg_keep { SG_KEEP_LOCAL, SG_KEEP_GLOBAL } sg_keep;

/* The simulation entity. The scene is everything under it. */
SG_API sg_entity sg_root(const sg_world *world);

/* Adds a last child to `parent`, or an entity outside the scene if that is SG_NO_ENTITY.
 * With `local` NULL it has no transform component until one is set. */
SG_API sg_status sg_create(sg_world *world, sg_entity parent, const char *name, size_t name_length,
                           const sg_transform *local, sg_entity *entity);

/* Destroys the subtree. Followers of a destroyed origin keep their global transform. */
SG_API sg_status sg_destroy(sg_world *world, sg_entity entity);

/* Copies the subtree to outside the scene. Origins inside it point into the copy. A callback
 * origin is not copied, since it need not know the new entity. */
SG_API sg_status sg_clone(sg_world *world, sg_entity entity, sg_entity *copy);

SG_API bool sg_is_valid(const sg_world *world, sg_entity entity);
SG_API bool sg_is_in_scene(const sg_world *world, sg_entity entity);

/* A `parent` of SG_NO_ENTITY takes the subtree out of the scene. */
SG_API sg_status sg_set_parent(sg_world *world, sg_entity entity, sg_entity parent, sg_keep keep);
SG_API sg_entity sg_get_parent(const sg_world *world, sg_entity entity);
SG_API sg_entity sg_first_child(const sg_world *world, sg_entity entity);
SG_API sg_entity sg_next_sibling(const sg_world *world, sg_entity entity);

/* What follows `entity` in a depth-first walk that began at `top` and stays under it. */
SG_API sg_entity sg_next_descendant(const sg_world *world, sg_entity top, sg_entity entity);

typedef enum sg_option {
    SG_OPTION_ENABLED,         /* off parks the subtree */
    SG_OPTION_AFFINE,          /* what depends on it is placed by the matrix product */
    SG_OPTION_FACE_NEGATIVE_Z, /* forward is -Z, as for glTF's cameras and lights */
    SG_OPTION_INTERPOLATE      /* off draws its present local transform on its blended origin */
} sg_option;

SG_API sg_status sg_set_option(sg_world *world, sg_entity entity, sg_option option, bool on);
SG_API bool sg_get_option(const sg_world *world, sg_entity entity, sg_option option);

/* Names and paths. A name is any bytes. */

SG_API sg_status sg_set_name(sg_world *world, sg_entity entity, const char *name, size_t length);

/* Zero-terminated, and good until the world next changes; "" for a dead entity. `length` may be
 * NULL. */
SG_API const char *sg_get_name(const sg_world *world, sg_entity entity, size_t *length);

/* Follows a path. `source` is where a relative one starts; it may be SG_NO_ENTITY. */
SG_API sg_status sg_find(const sg_world *world, sg_entity source, const char *path, size_t length,
                         sg_entity *found);

/* The path from `source` (absolute, for SG_NO_ENTITY) to `entity`. Sets `length`, and writes the
 * path and a zero byte only if `capacity` is larger than that. */
SG_API sg_status sg_get_path(const sg_world *world, sg_entity source, sg_entity entity,
                             char *buffer, size_t capacity, size_t *length);

/* Transforms. A global read is never stale. Setters normalise the rotation. */

typedef enum sg_part {
    SG_TRANSLATION = 1,
    SG_ROTATION = 2,
    SG_SCALE = 4,
    SG_ALL_PARTS = 7
} sg_part;

SG_API sg_status sg_get_local(const sg_world *world, sg_entity entity, sg_transform *local);
SG_API sg_status sg_get_global(sg_world *world, sg_entity entity, sg_transform *global);

/* Set the `parts` (sg_part bits) that are named, and read no other part of the value. */
SG_API sg_status sg_set_local(sg_world *world, sg_entity entity, const sg_transform *local,
                              unsigned parts);
SG_API sg_status sg_set_global(sg_world *world, sg_entity entity, const sg_transform *global,
                               unsigned parts);

/* Where the entity's geometry is drawn: with any inherited shear, and with its post matrix. */
SG_API sg_status sg_get_world_matrix(sg_world *world, sg_entity entity, sg_matrix *matrix);

/* A matrix applied to the geometry before the entity's own transform. NULL removes it. */
SG_API sg_status sg_set_post_matrix(sg_world *world, sg_entity entity, const sg_matrix *matrix);
SG_API bool sg_get_post_matrix(const sg_world *world, sg_entity entity, sg_matrix *matrix);

/* Origins: what an entity's local transform is relative to, in place of its parent. */

/* Gives the origin's global transform, or returns false. It may read the world only. */
typedef bool (*sg_origin_fn)(void *user, sg_entity follower, sg_transform *global);

/* Either an entity or a callback. */
typedef struct sg_origin {
    sg_entity entity;
    unsigned ignored_parts; /* of `entity`: SG_ROTATION, SG_SCALE, both or none */
    sg_origin_fn callback;
    void *user;
} sg_origin;

/* An `origin` of NULL goes back to the parent. */
SG_API sg_status sg_set_origin(sg_world *world, sg_entity entity, const sg_origin *origin,
                               sg_keep keep);
SG_API bool sg_get_origin(const sg_world *world, sg_entity entity, sg_origin *origin);

/* Render matrices */

/* Column-major and 64-byte aligned in the buffer, so it can be read as cglm's mat4. */
typedef float sg_render_matrix[4][4];

typedef struct sg_render_options {
    double alpha;            /* from 0, the tick before last, to 1, now */
    sg_vec3 center;          /* subtracted in float64 */
    sg_entity center_entity; /* used in place of `center` unless SG_NO_ENTITY */
} sg_render_options;

/* Refreshes the matrices that changed and counts them. `options` and `written` may be NULL. */
SG_API sg_status sg_update_local_to_world(sg_world *world, const sg_render_options *options,
                                          size_t *written);

/* The buffer itself, good until the next sg_update_local_to_world; NULL before the first. An
 * entity's place in it is sg_render_index, which never changes while the entity lives. */
SG_API const sg_render_matrix *sg_render_matrices(const sg_world *world, size_t *count);
SG_API size_t sg_render_index(sg_entity entity);

/* The entity's matrix in that buffer, or NULL if it has none yet. */
SG_API const sg_render_matrix *sg_get_local_to_world(const sg_world *world, sg_entity entity);

/* Takes the render matrix over with one in world space. NULL gives it back. */
SG_API sg_status sg_set_local_to_world(sg_world *world, sg_entity entity, const sg_matrix *matrix);

/* After a teleport: the entity and what depends on it are drawn where they are, not blended. */
SG_API sg_status sg_reset_interpolation(sg_world *world, sg_entity entity);

/* Files */

/* Adds the nodes of a .gltf or .glb file under `parent`, at rest, with their meshes, cameras and
 * lights and, if this library saved it, their origins, options and post matrices. `scene` counts
 * from 1, or is 0 for the file's default. `message` gets the place and cause of a failure, cut to
 * `capacity`; it may be NULL if that is 0. */
SG_API sg_status sg_load(sg_world *world, sg_entity parent, const char *path, unsigned scene,
                         char *message, size_t capacity);

#include "staging/core.h"

#include "staging/scene.h"

#include "staging/meshes.h"

#include "staging/space.h"

#include "staging/animation.h"

/* Lua. A host that calls these links Lua 5.4 too, after this library. Other hosts need no Lua. */

struct lua_State;

/* The module, for luaL_requiref. It reads no files. */
SG_API int luaopen_scenegraph(struct lua_State *L);

/* Pushes the script's view of `world`, which holds its own reference. Raises as Lua calls do. */
SG_API void sg_lua_push_world(struct lua_State *L, sg_world *world);

/* The open world at `index`, or NULL. Retain it to keep it: a script may close its view. */
SG_API sg_world *sg_lua_to_world(struct lua_State *L, int index);

/* Pushes the entity of the world at `world_index`, or nil if it is dead. */
SG_API void sg_lua_push_entity(struct lua_State *L, int world_index, sg_entity entity);

/* The live entity at `index`, or SG_NO_ENTITY. */
SG_API sg_entity sg_lua_to_entity(struct lua_State *L, int index);

#ifdef __cplusplus
}
#endif

#endif
