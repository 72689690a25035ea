/* scenegraph: entities, transforms, origins and paths for a C game and its Lua scripts.
 *
 * Axes are right-handed: X left, Y up, Z forward. A world belongs to one thread at a time, and
 * worlds share only the assets that you give them. Every call checks its entities, and a call that
 * fails changes nothing.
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

#define SG_VERSION "2.0.0"

/* The SG_VERSION of the library that is linked, which may be newer than this header. */
SG_API const char *sg_version(void);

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
    SG_ERROR_FILE,        /* the file cannot be read or written, or is not valid glTF */
    SG_ERROR_SCRIPTS,     /* the world has script state, which only Lua can save or rewind */
    SG_ERROR_UNSUPPORTED, /* navigation needs Recast, which this build or this host lacks */
    SG_ERROR_TOO_LARGE    /* the level is beyond the limits of navigation */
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

/* A box along the axes, by its two extreme corners. */
typedef struct sg_box {
    sg_vec3 min, max;
} sg_box;

/* Worlds */

typedef struct sg_world sg_world;

/* An id within one world, and the `Id` that scripts see. Destroying an entity does not free its id
 * for another. Only restoring a snapshot does that, for the entities that were made after it. */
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

/* Makes a world with one reference. `options` may be NULL. */
SG_API sg_status sg_world_create(const sg_world_options *options, sg_world **world);

/* Adds a reference to the world. */
SG_API void sg_world_retain(sg_world *world);

/* Drops a reference to the world. The last release frees it. */
SG_API void sg_world_release(sg_world *world);

/* Returns the world's entity counts, its memory use and the vector kernel that it runs. */
SG_API sg_stats sg_world_stats(const sg_world *world);

/* Recomputes, in bulk, the global transforms of what has moved. Reads are right without it; it
 * makes them cheap. */
SG_API sg_status sg_update(sg_world *world);

/* Entities */

typedef enum sg_keep { SG_KEEP_LOCAL, SG_KEEP_GLOBAL } sg_keep;

/* Returns the root, which scripts call the simulation entity. The scene is everything under it. */
SG_API sg_entity sg_root(const sg_world *world);

/* Makes an entity as the last child of `parent`, or outside the scene if that is SG_NO_ENTITY. With
 * `local` NULL it has no transform component until one is set. */
SG_API sg_status sg_create(sg_world *world, sg_entity parent, const char *name, size_t name_length,
                           const sg_transform *local, sg_entity *entity);

/* Destroys the entity and its descendants. An entity whose origin is destroyed goes back to its
 * parent, and keeps its global transform. */
SG_API sg_status sg_destroy(sg_world *world, sg_entity entity);

/* Copies the subtree to outside the scene. Origins inside it point into the copy. A callback
 * origin is not copied, since it need not know the new entity. */
SG_API sg_status sg_clone(sg_world *world, sg_entity entity, sg_entity *copy);

/* Whether the id names a living entity of this world. */
SG_API bool sg_is_valid(const sg_world *world, sg_entity entity);

/* Whether the entity is the root or one of its descendants. */
SG_API bool sg_is_in_scene(const sg_world *world, sg_entity entity);

/* Whether the entity is in the scene, and it and all its ancestors are enabled. */
SG_API bool sg_is_simulating(const sg_world *world, sg_entity entity);

/* Attaches a pointer of the host's to the entity; NULL removes it. The pointer is not part of the
 * world's state: a clone has none, and no file or snapshot holds it. After a restore, an entity
 * that stayed alive keeps its latest pointer, and one that was brought back has none. */
SG_API sg_status sg_set_user_data(sg_world *world, sg_entity entity, void *data);

/* The pointer from sg_set_user_data, or NULL. */
SG_API void *sg_get_user_data(const sg_world *world, sg_entity entity);

/* Makes the entity the last child of `parent`, unless it is a child of it already. SG_NO_ENTITY
 * takes the subtree out of the scene. `keep` says which of its transforms stays the same. */
SG_API sg_status sg_set_parent(sg_world *world, sg_entity entity, sg_entity parent, sg_keep keep);

/* Returns the entity's parent, or SG_NO_ENTITY if it has none. */
SG_API sg_entity sg_get_parent(const sg_world *world, sg_entity entity);

/* Returns the entity's first child, or SG_NO_ENTITY if it has none. */
SG_API sg_entity sg_first_child(const sg_world *world, sg_entity entity);

/* Returns the next child of the entity's parent, or SG_NO_ENTITY after the last. */
SG_API sg_entity sg_next_sibling(const sg_world *world, sg_entity entity);

/* Returns what follows `entity` in a depth-first walk of the subtree of `top`, or SG_NO_ENTITY at
 * the end. Start with `top` as `entity`. */
SG_API sg_entity sg_next_descendant(const sg_world *world, sg_entity top, sg_entity entity);

typedef enum sg_option {
    SG_OPTION_ENABLED,         /* off disables the whole subtree */
    SG_OPTION_AFFINE,          /* what depends on it inherits its full matrix, with shear */
    SG_OPTION_FACE_NEGATIVE_Z, /* forward is -Z, as for glTF's cameras and lights */
    SG_OPTION_INTERPOLATE      /* off draws its local transform unblended; its origin blends */
} sg_option;

/* Turns one of the entity's options on or off. */
SG_API sg_status sg_set_option(sg_world *world, sg_entity entity, sg_option option, bool on);

/* Returns the entity's own setting of an option, whatever its ancestors have. */
SG_API bool sg_get_option(const sg_world *world, sg_entity entity, sg_option option);

/* Names and paths. A name is any bytes. */

/* Renames the entity. The name is copied, and need not be unique. */
SG_API sg_status sg_set_name(sg_world *world, sg_entity entity, const char *name, size_t length);

/* Returns the entity's name, or "" for a dead entity. It is zero-terminated, and good until the
 * world next changes. `length` may be NULL. */
SG_API const char *sg_get_name(const sg_world *world, sg_entity entity, size_t *length);

/* Finds the entity that a path names. A relative path starts at `source`, which may be
 * SG_NO_ENTITY. */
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

/* Gets the entity's transform relative to its origin, which by default is its parent. */
SG_API sg_status sg_get_local(const sg_world *world, sg_entity entity, sg_transform *local);

/* Gets the entity's transform in world space. */
SG_API sg_status sg_get_global(sg_world *world, sg_entity entity, sg_transform *global);

/* Sets the `parts` (sg_part bits) of the local transform. The other parts of `local` are not
 * read. */
SG_API sg_status sg_set_local(sg_world *world, sg_entity entity, const sg_transform *local,
                              unsigned parts);

/* Changes the local transform so that the global one has those `parts` (sg_part bits) of `global`.
 * The other parts of `global` are not read. */
SG_API sg_status sg_set_global(sg_world *world, sg_entity entity, const sg_transform *global,
                               unsigned parts);

/* Gets the matrix that takes the entity's geometry to world space. It includes any inherited shear,
 * and the post matrix. */
SG_API sg_status sg_get_world_matrix(sg_world *world, sg_entity entity, sg_matrix *matrix);

/* Sets a matrix that is applied to the geometry before the entity's own transform. NULL removes
 * it. */
SG_API sg_status sg_set_post_matrix(sg_world *world, sg_entity entity, const sg_matrix *matrix);

/* Gets the entity's post matrix, and returns whether it has one. */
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

/* Makes the entity's local transform relative to `origin`, or for NULL to its parent again. `keep`
 * says which of its transforms stays the same. */
SG_API sg_status sg_set_origin(sg_world *world, sg_entity entity, const sg_origin *origin,
                               sg_keep keep);

/* Gets the origin that was set on the entity. Returns false if it just follows its parent. */
SG_API bool sg_get_origin(const sg_world *world, sg_entity entity, sg_origin *origin);

/* Render matrices */

/* Column-major and 64-byte aligned in the buffer, so it can be read as cglm's mat4. */
typedef float sg_render_matrix[4][4];

typedef struct sg_render_options {
    double alpha;            /* from 0, the tick before last, to 1, now */
    sg_vec3 center;          /* subtracted in float64 */
    sg_entity center_entity; /* used in place of `center` unless SG_NO_ENTITY */
} sg_render_options;

/* Refreshes the render matrices that have changed, and counts them in `written`. `options` and
 * `written` may be NULL. */
SG_API sg_status sg_update_local_to_world(sg_world *world, const sg_render_options *options,
                                          size_t *written);

/* Returns the buffer of all render matrices, which is good until the next sg_update_local_to_world,
 * and NULL before the first. */
SG_API const sg_render_matrix *sg_render_matrices(const sg_world *world, size_t *count);

/* Returns the entity's index in that buffer. It never changes while the entity lives. */
SG_API size_t sg_render_index(sg_entity entity);

/* The entity's matrix in that buffer, or NULL if it has none yet. */
SG_API const sg_render_matrix *sg_get_local_to_world(const sg_world *world, sg_entity entity);

/* Overrides the entity's render matrix with a matrix in world space. NULL ends the override. */
SG_API sg_status sg_set_local_to_world(sg_world *world, sg_entity entity, const sg_matrix *matrix);

/* Marks a teleport: the entity and what depends on it are drawn where they are now, and are not
 * blended from where they were. Their colliders meet no trigger or character on the way. */
SG_API sg_status sg_reset_interpolation(sg_world *world, sg_entity entity);

/* Moving and aiming. Points and directions are in world space unless a space is given. Rotations
 * and directions are normalised. An amount or a rate may not be negative. A call that needs the
 * world gives SG_ERROR_ZERO_SCALE under an origin that has no inverse. */

typedef enum sg_space {
    SG_SPACE_OBJECT,   /* the entity's own axes as drawn, in world units */
    SG_SPACE_INERTIAL, /* its origin's axes and units */
    SG_SPACE_WORLD
} sg_space;

/* Moves the entity by `offset`, which is given in `space`. */
SG_API sg_status sg_translate(sg_world *world, sg_entity entity, sg_space space, sg_vec3 offset);

/* Turns the entity where it stands by `rotation`, whose axis is given in `space`. */
SG_API sg_status sg_rotate(sg_world *world, sg_entity entity, sg_space space, sg_quat rotation);

/* Moves the entity `distance` world units in the direction that it faces. */
SG_API sg_status sg_move_forward(sg_world *world, sg_entity entity, double distance);

/* Moves the entity at most `max_distance` towards `target`, and never overshoots. `remaining`,
 * which may be NULL, gets the distance still to go. */
SG_API sg_status sg_move_towards(sg_world *world, sg_entity entity, sg_vec3 target,
                                 double max_distance, double *remaining);

/* Carries the entity round `pivot`, and turns it as it goes. */
SG_API sg_status sg_rotate_around(sg_world *world, sg_entity entity, sg_vec3 pivot,
                                  sg_quat rotation);

/* Moves the entity smoothly towards `target`, at any frame rate: exp(-rate * dt) of the distance is
 * left. */
SG_API sg_status sg_damp(sg_world *world, sg_entity entity, sg_vec3 target, double rate, double dt);

/* Turns the entity smoothly towards a global rotation: exp(-rate * dt) of the angle is left. */
SG_API sg_status sg_damp_rotation(sg_world *world, sg_entity entity, sg_quat target, double rate,
                                  double dt);

/* Turns the entity to face `target`, with its top towards `up`, or +Y if that is NULL. If the
 * target lies along `up`, the entity keeps its heading. */
SG_API sg_status sg_look_at(sg_world *world, sg_entity entity, sg_vec3 target, const sg_vec3 *up);

/* What a turret turns on. Its angles are measured from where the entity faces when it has no
 * rotation, and a range of a whole turn or more is no limit. */
typedef struct sg_ring {
    sg_vec3 axis; /* in inertial space */
    double min, max;
} sg_ring;

/* Turns the entity at most `max_angle` towards `target`: by the shortest arc, or on `ring` if that
 * is not NULL. `remaining`, which may be NULL, gets the angle still to turn, including any that the
 * ring's limits forbid. */
SG_API sg_status sg_turn_towards(sg_world *world, sg_entity entity, sg_vec3 target,
                                 double max_angle, const sg_ring *ring, double *remaining);

typedef enum sg_side { SG_SIDE_FORWARD, SG_SIDE_RIGHT, SG_SIDE_UP } sg_side;

/* Gets the entity's forward, right or up as a unit direction in world space. It takes
 * SG_OPTION_FACE_NEGATIVE_Z into account. */
SG_API sg_status sg_get_side(sg_world *world, sg_entity entity, sg_side side, sg_vec3 *direction);

typedef enum sg_quantity {
    SG_POINT,
    SG_VECTOR,   /* takes no translation */
    SG_DIRECTION /* a vector that keeps its length */
} sg_quantity;

/* Converts `value` in place from the entity's space to world space, by its world matrix. */
SG_API sg_status sg_to_world(sg_world *world, sg_entity entity, sg_quantity quantity,
                             sg_vec3 *value);

/* Converts `value` in place from world space to the entity's, by the inverse of its world
 * matrix. */
SG_API sg_status sg_from_world(sg_world *world, sg_entity entity, sg_quantity quantity,
                               sg_vec3 *value);

/* Ticks. A frame asks sg_advance how many fixed steps are due, runs sg_tick for each, and draws
 * with the alpha. A host that has work of its own within a tick calls the stages instead, in this
 * order:
 *
 *     sg_begin_tick, sg_update_poses, (gameplay), sg_update_characters, (physics),
 *     sg_update_overlaps, sg_end_tick
 *
 * These calls run no scripts. For a world that has scripts, call its Advance or Tick in Lua, which
 * runs the same stages with the hooks between them. */

enum { SG_MAX_STEPS = 8 };

/* Sets the length of a fixed step in seconds, which must be above zero. It starts as a sixtieth. */
SG_API sg_status sg_set_fixed_step(sg_world *world, double seconds);

/* Returns the length of a fixed step in seconds. */
SG_API double sg_get_fixed_step(const sg_world *world);

/* Adds real time, and gives the steps that fit, dropping any after SG_MAX_STEPS. `alpha`, which may
 * be NULL, gets the fraction of a step that is left over for the next call. */
SG_API sg_status sg_advance(sg_world *world, double seconds, unsigned *steps, double *alpha);

/* Adds `dt` to the world's time, which is the sum of its ticks and does not drift. */
SG_API sg_status sg_begin_tick(sg_world *world, double dt);

/* Poses what is animated: clips first, as sg_animate does, then keyframed movements, then tweens.
 * If memory runs out for one of them, that one waits and the others go on. */
SG_API sg_status sg_update_poses(sg_world *world, double dt);

/* Steers the characters that are walking to a target, and then moves every character. */
SG_API sg_status sg_update_characters(sg_world *world, double dt);

/* Finds what has left and entered each trigger since the last call. The results are in
 * sg_get_overlap_events. */
SG_API sg_status sg_update_overlaps(sg_world *world);

/* Ends a tick: runs sg_update, and then records the poses that interpolation blends. */
SG_API sg_status sg_end_tick(sg_world *world);

/* Runs every stage of a tick. Once the time has advanced, a stage that fails does not stop the
 * later ones, and the first failure is returned. What happened is then in sg_clip_events,
 * sg_get_movement_events, sg_get_walk_events and sg_get_overlap_events. */
SG_API sg_status sg_tick(sg_world *world, double dt);

/* The world's time, in seconds. */
SG_API double sg_get_time(const sg_world *world);

/* Tweens and keyframed movements. sg_update_poses advances those of entities that are simulating.
 * An easing is a name from the manual, such as "ease_in_out"; NULL means "linear". */

/* Parts that a tween takes besides those of sg_part. */
typedef enum sg_tween_part {
    SG_TWEEN_X = 8, /* one axis of the translation */
    SG_TWEEN_Y = 16,
    SG_TWEEN_Z = 32,
    SG_TWEEN_TURN = 64 /* in place of SG_ROTATION: turns by `angle` about `axis` */
} sg_tween_part;

typedef struct sg_tween_target {
    unsigned parts;     /* sg_part and sg_tween_part bits; the other parts are not read */
    sg_transform local; /* the values to end on */
    sg_vec3 axis;       /* in the entity's own space */
    double angle;       /* in radians, and of any size */
} sg_tween_target;

/* Zero in any field selects its default. */
typedef struct sg_tween_options {
    const char *easing;
    double repeat;  /* the passes in all: a whole number or INFINITY. Default 1, or 2 to pingpong */
    bool ping_pong; /* every second pass runs backwards */
} sg_tween_options;

/* Takes parts of the local transform from their present values to the target, and cancels each
 * earlier tween of the entity that shares a part. A tween of 0 seconds takes effect in the call.
 * `tween` gets an id that the world never reuses. `options` and `tween` may be NULL. */
SG_API sg_status sg_tween(sg_world *world, sg_entity entity, const sg_tween_target *target,
                          double seconds, const sg_tween_options *options, uint64_t *tween);

/* The same for a field of a built-in component, named as in Lua: "light_component", "Intensity".
 * `to` has one number, or three for a vector or a colour. SG_ERROR_NOT_FOUND if the entity has no
 * such component, or the component no such field. */
SG_API sg_status sg_tween_field(sg_world *world, sg_entity entity, const char *component,
                                const char *field, const double *to, size_t count, double seconds,
                                const sg_tween_options *options, uint64_t *tween);

typedef struct sg_tween_state {
    double remaining; /* seconds, over all passes */
    bool paused;
} sg_tween_state;

/* Returns whether the tween has neither ended nor been cancelled. `state` may be NULL. */
SG_API bool sg_get_tween(const sg_world *world, sg_entity entity, uint64_t tween,
                         sg_tween_state *state);

/* Pauses or resumes the tween. It does nothing to one that is over. */
SG_API sg_status sg_pause_tween(sg_world *world, sg_entity entity, uint64_t tween, bool paused);

/* Ends the tween, and leaves its values as they are. It does nothing to one that is over. */
SG_API sg_status sg_cancel_tween(sg_world *world, sg_entity entity, uint64_t tween);

typedef struct sg_keyframe {
    unsigned parts; /* sg_part bits; the other parts keep the values that they have */
    sg_transform local;
    double duration; /* the seconds that it takes to get here from the key before */
    const char *easing;
} sg_keyframe;

typedef enum sg_keyframe_mode {
    SG_KEYFRAMES_ONESHOT,
    SG_KEYFRAMES_LOOP,    /* jumps back to the start */
    SG_KEYFRAMES_PINGPONG /* retraces the keys */
} sg_keyframe_mode;

/* Gives the entity a keyframed movement that is not playing, in place of any that it had. NULL for
 * `keys` removes it. */
SG_API sg_status sg_set_keyframes(sg_world *world, sg_entity entity, const sg_keyframe *keys,
                                  size_t count, sg_keyframe_mode mode);

/* Returns the number of the entity's keys, and writes the first `capacity` of them. `mode` may be
 * NULL. A key that a script's function eases has a NULL `easing`. */
SG_API size_t sg_get_keyframes(const sg_world *world, sg_entity entity, sg_keyframe *keys,
                               size_t capacity, sg_keyframe_mode *mode);

/* Resumes a paused movement, or starts from the local transform that the entity has at the next
 * tick. SG_ERROR_NOT_FOUND if the entity has no keys. */
SG_API sg_status sg_play_keyframes(sg_world *world, sg_entity entity);

/* Holds the movement where it is. It does nothing if none is playing. */
SG_API sg_status sg_pause_keyframes(sg_world *world, sg_entity entity);

/* Ends the movement, and puts the entity back where that started. */
SG_API sg_status sg_stop_keyframes(sg_world *world, sg_entity entity);

/* Whether the movement has been played, and has not been paused or stopped, or reached its end. */
SG_API bool sg_is_playing_keyframes(const sg_world *world, sg_entity entity);

typedef enum sg_movement_event_kind {
    SG_MOVEMENT_ENDED,       /* it reached its end */
    SG_MOVEMENT_FAILED,      /* its values were not valid, and were not written; a tween is over */
    SG_MOVEMENT_NEEDS_SCRIPT /* it has a script's easing or fields, which only Lua's Tick applies */
} sg_movement_event_kind;

typedef struct sg_movement_event {
    sg_entity entity;
    uint64_t tween; /* 0 for a keyframed movement */
    sg_movement_event_kind kind;
} sg_movement_event;

/* What happened in the last sg_update_poses, good until the next. */
SG_API const sg_movement_event *sg_get_movement_events(const sg_world *world, size_t *count);

/* Random numbers. They are the same on every system, and are saved and rewound with the world.
 * Scripts draw from the same generator with `world:Random`. */

/* Starts the sequence of that seed. A new world has the seed 0. */
SG_API sg_status sg_seed_random(sg_world *world, uint64_t seed);

/* Draws a number that is at least 0 and less than 1. */
SG_API sg_status sg_random(sg_world *world, double *number);

/* Draws an integer from `low` to `high`, both included. */
SG_API sg_status sg_random_integer(sg_world *world, int64_t low, int64_t high, int64_t *number);

/* Snapshots: copies of a world's state in memory, for rollback. A world that has script state (a
 * script's components, Data, origins, tasks or timers) gives SG_ERROR_SCRIPTS: call its Snapshot
 * and Restore in Lua. */

typedef struct sg_snapshot sg_snapshot;

/* Runs sg_update and takes a snapshot. If `*snapshot` is NULL it makes a new one. Otherwise it
 * refills that one, which must be of this world, and allocates only if the world has grown. */
SG_API sg_status sg_snapshot_take(sg_world *world, sg_snapshot **snapshot);

/* Puts the world back as it was. What was destroyed since is valid again under the same id. What
 * was made since is gone, and its id will be given again. SG_ERROR_NOT_FOUND means that the
 * snapshot is of another world. */
SG_API sg_status sg_snapshot_restore(sg_world *world, const sg_snapshot *snapshot);

/* Frees a snapshot, before or after its world. NULL is allowed. */
SG_API void sg_snapshot_free(sg_snapshot *snapshot);

/* How often the world has been restored, from C or from Lua. When it rises, an id that the host
 * remembers may name another entity; a watcher says which. */
SG_API uint32_t sg_restore_count(const sg_world *world);

/* Groups: ordered sets of entities, for moving or searching many in one call. A member keeps its
 * place (its index) until the group is compacted. A group may outlive its world, and then counts as
 * closed. */

typedef struct sg_group sg_group;

/* Makes an empty group for entities of that world. Free it with sg_group_free. */
SG_API sg_status sg_group_create(sg_world *world, sg_group **group);

/* Frees a group, before or after its world, and leaves its members alive. NULL is allowed. */
SG_API void sg_group_free(sg_group *group);

/* Adds the entity in a new last place. `changed`, which may be NULL, gets false if it was a member
 * already. */
SG_API sg_status sg_group_add(sg_group *group, sg_entity entity, bool *changed);

/* Removes the entity, and leaves its place empty. `changed`, which may be NULL, gets false if it
 * was not a member. */
SG_API sg_status sg_group_remove(sg_group *group, sg_entity entity, bool *changed);

/* Whether the entity is alive and is a member. */
SG_API bool sg_group_contains(const sg_group *group, sg_entity entity);

/* Returns the number of places, including the empty ones that removed or destroyed members left. */
SG_API size_t sg_group_places(const sg_group *group);

/* Returns the member in a place, counted from 0, or SG_NO_ENTITY if the place is empty. */
SG_API sg_entity sg_group_at(const sg_group *group, size_t place);

/* Closes up the empty places. The members keep their order. */
SG_API sg_status sg_group_compact(sg_group *group);

/* Does sg_translate to each enabled member in order, and skips those under a zero scale. If it
 * fails for one member, the others are put back. The next four calls follow the same rules. */
SG_API sg_status sg_group_translate(sg_group *group, sg_space space, sg_vec3 offset);

/* Does sg_rotate to each enabled member. */
SG_API sg_status sg_group_rotate(sg_group *group, sg_space space, sg_quat rotation);

/* Does sg_move_forward to each enabled member. */
SG_API sg_status sg_group_move_forward(sg_group *group, double distance);

/* Does sg_move_towards to each enabled member. */
SG_API sg_status sg_group_move_towards(sg_group *group, sg_vec3 target, double max_distance);

/* Does sg_look_at to each enabled member. */
SG_API sg_status sg_group_look_at(sg_group *group, sg_vec3 target, const sg_vec3 *up);

/* Sets the members' local positions from an array with one for each place, so `count` must be
 * sg_group_places. It skips empty places and disabled members. */
SG_API sg_status sg_group_set_local_positions(sg_group *group, const sg_vec3 *positions,
                                              size_t count);

/* Writes the global position of the member in each place, or zeros for an empty place. `count` must
 * be sg_group_places. */
SG_API sg_status sg_group_get_global_positions(const sg_group *group, sg_vec3 *positions,
                                               size_t count);

/* Finds the enabled member that is closest to a point and no further than `max_distance`. The
 * earlier place wins a tie. If there is none, `nearest` is SG_NO_ENTITY. */
SG_API sg_status sg_group_nearest(sg_group *group, sg_vec3 point, double max_distance,
                                  sg_entity *nearest, double *distance);

/* Counts the enabled members no further than `radius` from a point, and writes the first `capacity`
 * of them, in the order of their places. `entities` may be NULL if that is 0. */
SG_API sg_status sg_group_within(sg_group *group, sg_vec3 point, double radius, sg_entity *entities,
                                 size_t capacity, size_t *count);

/* Watchers keep a physics engine, a renderer or a network in step with the scene, at the cost of
 * what changed. A watcher may outlive its world, and then counts as closed. */

typedef struct sg_watcher sg_watcher;
struct sg_filter;

/* Apply `left` first, then `entered`, then `moved`: after a script rewinds the world, one id can
 * both leave and enter. The arrays are good until the watcher's next call. */
typedef struct sg_changes {
    const sg_entity *moved; /* in the scene, and entered or perhaps at a new global transform */
    const sg_entity *entered, *left;
    size_t moved_count, entered_count, left_count;
} sg_changes;

/* Makes a watcher of the whole scene. Its first poll gives what has changed since this call. */
SG_API sg_status sg_watcher_create(sg_world *world, sg_watcher **watcher);

/* The same, for a watcher of only those entities that themselves have the filter's tag and class.
 * Gaining or losing either counts as entering or leaving. The filter's other fields are not read.
 * The name of a built-in class, such as "collider_component", also finds what C has added. */
SG_API sg_status sg_watcher_create_filtered(sg_world *world, const struct sg_filter *filter,
                                            sg_watcher **watcher);

/* Frees a watcher, before or after its world. NULL is allowed. */
SG_API void sg_watcher_free(sg_watcher *watcher);

/* Runs sg_update, and gives the net changes since the last poll that succeeded. */
SG_API sg_status sg_watcher_poll(sg_watcher *watcher, sg_changes *changes);

/* The last poll's fourth list: entities that were enabled or disabled, directly or from above, or
 * whose collider, mesh, light or camera was added, edited or removed. It has none that entered or
 * left in that poll, and is good until the next. */
SG_API const sg_entity *sg_watcher_changed(const sg_watcher *watcher, size_t *count);

/* Whether a snapshot was restored between the last poll and the one before. */
SG_API bool sg_watcher_saw_restore(const sg_watcher *watcher);

/* Tags and classes. A tag is any bytes. */

/* Gives the entity a tag. It does nothing if the entity has that tag already. */
SG_API sg_status sg_add_tag(sg_world *world, sg_entity entity, const char *tag, size_t length);

/* Takes a tag off the entity. It does nothing if the entity lacks that tag. */
SG_API sg_status sg_remove_tag(sg_world *world, sg_entity entity, const char *tag, size_t length);

/* Whether the entity itself has the tag. Its ancestors' tags do not count. */
SG_API bool sg_has_tag(const sg_world *world, sg_entity entity, const char *tag, size_t length);

/* Returns the entity's tag at `index`, counted from 0 with the newest first, or NULL after the
 * last. It is zero-terminated, and good until the world next changes. `length` may be NULL. */
SG_API const char *sg_get_tag(const sg_world *world, sg_entity entity, size_t index,
                              size_t *length);

/* Counts those with the tag among `top` and its descendants, and writes the first `capacity` of
 * them, depth first. */
SG_API sg_status sg_find_tagged(sg_world *world, sg_entity top, const char *tag, size_t length,
                                sg_entity *entities, size_t capacity, size_t *count);

/* Whether a script gave it a component whose class has that name, or extends one that has. If a
 * script has a class of its own called "character_component" or "navigation_component", the name
 * means that class and not the built-in one. */
SG_API bool sg_has_class(const sg_world *world, sg_entity entity, const char *name, size_t length);

/* Meshes and lights, in glTF's units. Scripts see the same data as components. */

typedef struct sg_mesh {
    bool visible;
    bool has_bounds;
    sg_vec3 min, max; /* in the entity's own space */
    /* Whether culling and queries use `min` and `max` as they are. If not, a mesh from a file gets
     * a box that follows its skin, morphs and instances, and `min` and `max` are only its bounds at
     * rest. sg_set_mesh turns this on when it is given different bounds. */
    bool fixed;
} sg_mesh;

/* Adds or changes the entity's mesh component. NULL removes it. A mesh from a file keeps its
 * geometry. */
SG_API sg_status sg_set_mesh(sg_world *world, sg_entity entity, const sg_mesh *mesh);

/* Gets the entity's mesh component, and returns whether it has one. */
SG_API bool sg_get_mesh(const sg_world *world, sg_entity entity, sg_mesh *mesh);

/* Gets the box, along the world's axes, around the meshes of the entity's subtree.
 * SG_ERROR_NOT_FOUND if none of them has a box. */
SG_API sg_status sg_get_bounds(sg_world *world, sg_entity entity, sg_box *bounds);

typedef enum sg_light_type {
    SG_LIGHT_PLAIN, /* a bare light_component */
    SG_LIGHT_DIRECTIONAL,
    SG_LIGHT_SPHERE, /* glTF's point light */
    SG_LIGHT_SPOT,
    SG_LIGHT_RECT,
    SG_LIGHT_CAPSULE
} sg_light_type;

typedef struct sg_light {
    sg_light_type type;
    double color[3], intensity;
    double range; /* 0 for no limit */
    double source_radius, source_length;
    double width, height;
    double inner_cone_angle, outer_cone_angle;
} sg_light;

/* Returns a white light of that type, with an intensity of 1 and no limit to its range. */
SG_API sg_light sg_default_light(sg_light_type type);

/* Adds or changes the entity's light. NULL removes it. */
SG_API sg_status sg_set_light(sg_world *world, sg_entity entity, const sg_light *light);

/* Gets the entity's light, and returns whether it has one. */
SG_API bool sg_get_light(const sg_world *world, sg_entity entity, sg_light *light);

/* Cameras, in glTF's units. One looks along its entity's forward. */

typedef struct sg_camera {
    bool orthographic;
    double y_fov;
    double aspect_ratio; /* 0 if not given, which counts as 16 to 9 */
    double x_mag, y_mag; /* half the width and height of an orthographic view */
    double z_near;
    double z_far; /* 0 for no far plane */
} sg_camera;

/* Returns a perspective camera with a vertical field of view of 60 degrees, a near plane at 0.1 and
 * no far plane. */
SG_API sg_camera sg_default_camera(void);

/* Adds or changes the entity's camera. NULL removes it. */
SG_API sg_status sg_set_camera(sg_world *world, sg_entity entity, const sg_camera *camera);

/* Gets the entity's camera, and returns whether it has one. */
SG_API bool sg_get_camera(const sg_world *world, sg_entity entity, sg_camera *camera);

/* Gets the view matrix: from the space of the render matrices to the camera's, in which it looks
 * along -Z with +Y up, as in glTF and OpenGL. It has no scale, and agrees with the last
 * sg_update_local_to_world; before the first, with the global transform. Here and below,
 * SG_ERROR_NOT_FOUND means that the entity has no camera. */
SG_API sg_status sg_get_view(sg_world *world, sg_entity camera, sg_render_matrix view);

typedef enum sg_depth_range {
    SG_DEPTH_MINUS_ONE_TO_ONE, /* OpenGL */
    SG_DEPTH_ZERO_TO_ONE       /* Vulkan, Metal, Direct3D and WebGPU */
} sg_depth_range;

/* Gets the camera's projection matrix, for a graphics API with that range of clip-space depth. */
SG_API sg_status sg_get_projection(const sg_world *world, sg_entity camera, sg_depth_range range,
                                   sg_render_matrix projection);

/* Gets the ray through a point of the screen, which runs from 0, 0 at the top left to 1, 1. The ray
 * starts on the near plane, and its direction has unit length. */
SG_API sg_status sg_screen_to_ray(sg_world *world, sg_entity camera, double x, double y,
                                  sg_vec3 *from, sg_vec3 *direction);

/* Projects a point in world space onto the screen. The z of `screen` is the depth along the
 * camera's forward, which is negative behind it. */
SG_API sg_status sg_world_to_screen(sg_world *world, sg_entity camera, sg_vec3 point,
                                    sg_vec3 *screen);

/* As sg_world_to_screen, for an entity's position, with it and the camera as they were last
 * drawn. */
SG_API sg_status sg_drawn_to_screen(sg_world *world, sg_entity camera, sg_entity entity,
                                    sg_vec3 *screen);

/* Counts the visible meshes whose boxes, as they are drawn, reach into the camera's view, and
 * writes the first `capacity` of them, by render index. `entities` may be NULL if that is 0. A box
 * just off a corner of the view may be among them. */
SG_API sg_status sg_get_visible(sg_world *world, sg_entity camera, sg_entity *entities,
                                size_t capacity, size_t *count);

/* Assets: files as they were read, from which any number of models can be made. An asset and the
 * worlds that use it belong to one thread at a time. */

typedef struct sg_asset sg_asset;

typedef struct sg_bytes {
    const void *data;
    size_t size;
} sg_bytes;

/* Gives a whole file, which is copied at once. On failure it may give the cause, as text. */
typedef bool (*sg_read_fn)(void *user, const char *path, sg_bytes *bytes);

/* Zero in any field selects its default. The functions must outlive the asset. */
typedef struct sg_asset_options {
    unsigned scene;   /* from 1; default: the file's own choice */
    const char *root; /* a folder, besides the file's, that may hold its buffers and images */
    sg_read_fn read;  /* used in place of the disk; it must not call this library */
    void *read_user;
    sg_allocate_fn allocate; /* default: realloc and free */
    void *allocator_user;
} sg_asset_options;

/* Reads a .gltf or .glb file into an asset with one reference. `options` may be NULL. `message` is
 * as for sg_load; after a success it is empty, or says what was left out or repaired. */
SG_API sg_status sg_asset_read(const char *path, const sg_asset_options *options, sg_asset **asset,
                               char *message, size_t capacity);

/* Adds a reference to the asset. NULL is allowed. */
SG_API void sg_asset_retain(sg_asset *asset);

/* Drops a reference to the asset. The last release frees it. NULL is allowed. */
SG_API void sg_asset_release(sg_asset *asset);

/* Loading and saving levels, prefabs and games */

/* Adds the nodes of a .gltf or .glb file under `parent`, at rest, with their meshes, cameras and
 * lights. If this library saved the file, it brings back all that needs no Lua: origins, options,
 * tags, built-in components and models. `scene` counts from 1, or is 0 for the file's default.
 * `message` gets the place and cause of a failure, or after a success what was skipped, cut to
 * `capacity`; it may be NULL if that is 0. sg_load_model has more options. */
SG_API sg_status sg_load(sg_world *world, sg_entity parent, const char *path, unsigned scene,
                         char *message, size_t capacity);

/* Zero in any field selects its default. */
typedef struct sg_load_options {
    unsigned scene;   /* from 1; default: the file's own choice */
    const char *root; /* a folder, besides the file's, that may hold the files that it names */
    sg_read_fn read;  /* used in place of the disk; it must outlive what is loaded */
    void *read_user;
    const sg_transform *holder; /* puts the top entities under a new one with this transform */
    bool colliders;             /* gives each mesh that has no collider one of its triangles */
    bool resume;  /* carries on a saved game, in a new world; `parent` must be its root */
    bool partial; /* goes on without what gameplay would miss, such as clips that cannot be read */
} sg_load_options;

/* Loads a file under `parent` as a model, with its clips, as a script's Load does. `model` gets the
 * holder, or else the first top entity. It and `options` may be NULL. `message` is as for sg_load.
 */
SG_API sg_status sg_load_model(sg_world *world, sg_entity parent, const char *path,
                               const sg_load_options *options, sg_entity *model, char *message,
                               size_t capacity);

/* Takes a whole file, or returns false. */
typedef bool (*sg_write_fn)(void *user, const char *path, sg_bytes bytes);

/* Zero in any field selects its default. */
typedef struct sg_save_options {
    sg_write_fn write; /* used in place of the disk */
    void *write_user;
    bool overwrite; /* replaces a file that this library did not write */
    bool resume;    /* saves the game in progress; `top` must be the root */
    bool partial;   /* leaves out references to entities that are not being saved */
} sg_save_options;

/* Saves the subtree of `top` as a prefab, or the whole scene as a level if that is the root. A path
 * that ends in .glb gets the binary form. `options` may be NULL, and `message` is as for sg_load.
 * SG_ERROR_SCRIPTS if the world has script state, which only a script's Save can store. */
SG_API sg_status sg_save(const sg_world *world, sg_entity top, const char *path,
                         const sg_save_options *options, char *message, size_t capacity);

/* Geometry. It is read on first use, and lasts as long as its asset. What a file lacks is NULL. */

typedef enum sg_alpha_mode { SG_ALPHA_OPAQUE, SG_ALPHA_MASK, SG_ALPHA_BLEND } sg_alpha_mode;

typedef struct sg_material {
    const char *name;
    int32_t index; /* the file's, or -1 for glTF's default material */
    double color[4];
    bool double_sided;
    sg_alpha_mode alpha_mode;
    double alpha_cutoff;
    sg_bytes image; /* the base colour's PNG or JPEG */
} sg_material;

/* What a weight of 1 adds to each vertex. */
typedef struct sg_morph_target {
    const float *positions, *normals;
} sg_morph_target;

/* A list of triangles. Every number is finite and every index is in range. */
typedef struct sg_primitive {
    size_t vertex_count, index_count, target_count;
    const float *positions, *normals; /* three numbers a vertex */
    const float *uvs;                 /* two, into the material's image */
    const float *colors;              /* four: red, green, blue and alpha */
    const float *weights;             /* four, which add up to 1 */
    const uint16_t *joints;           /* four */
    const uint32_t *indices;
    const sg_morph_target *targets;
    const sg_material *material; /* never NULL */
} sg_primitive;

typedef struct sg_geometry {
    const sg_primitive *primitives;
    size_t count;
} sg_geometry;

/* The geometry of the entity's mesh. SG_ERROR_NOT_FOUND if it has no mesh from a file. `message` is
 * as for sg_asset_read. */
SG_API sg_status sg_get_geometry(sg_world *world, sg_entity entity, const sg_geometry **geometry,
                                 char *message, size_t capacity);

/* Skins, morphs and instances. Each getter gives NULL and a count of 0 if the mesh has none. Joints
 * and weights are good until the world next changes. */

/* Returns the entities that are the joints of the mesh's skin, in the skin's order. */
SG_API const sg_entity *sg_get_joints(const sg_world *world, sg_entity entity, size_t *count);

/* Returns the mesh's weights, one for each morph target. */
SG_API const double *sg_get_morph_weights(const sg_world *world, sg_entity entity, size_t *count);

/* Sets all the mesh's morph weights. `count` must be the number of its morph targets. */
SG_API sg_status sg_set_morph_weights(sg_world *world, sg_entity entity, const double *weights,
                                      size_t count);

/* Returns the matrices of the mesh's GPU instances, in the entity's space. They last as long as its
 * asset. */
SG_API const sg_render_matrix *sg_get_instances(const sg_world *world, sg_entity entity,
                                                size_t *count);

/* One matrix a joint, which takes a vertex to where sg_update_local_to_world last drew it. The
 * mesh's own transform plays no part. Sets `count`, and writes only if `capacity` is no less.
 * SG_ERROR_NOT_FOUND if there is no skin, or if a joint has no render matrix yet; SG_ERROR_FILE if
 * the file's skin could not be read. */
SG_API sg_status sg_get_skin_matrices(const sg_world *world, sg_entity entity,
                                      sg_render_matrix *matrices, size_t capacity, size_t *count);

/* Names and extras that an entity's file has for it */

/* Which mesh of which file an entity shows. Scripts see it as "<path>#/meshes/<index>". The strings
 * are zero-terminated, and last as long as its asset. */
typedef struct sg_mesh_name {
    const char *path; /* as it was given when the file was loaded */
    uint32_t index;   /* among the file's meshes */
    const char *name; /* the file's own name for it, or "" */
    size_t name_length;
} sg_mesh_name;

/* Gets the name of the entity's mesh. Returns false if it has no mesh from a file. */
SG_API bool sg_get_mesh_name(const sg_world *world, sg_entity entity, sg_mesh_name *name);

typedef enum sg_extras_owner {
    SG_EXTRAS_OF_NODE,
    SG_EXTRAS_OF_MESH,
    SG_EXTRAS_OF_CAMERA,
    SG_EXTRAS_OF_LIGHT,
    SG_EXTRAS_OF_SCENE
} sg_extras_owner;

/* Writes, as JSON, the `extras` that the entity's file has for its node, mesh, camera, light or
 * scene. As snprintf does, it returns the whole length and cuts the text to fit. The length is 0
 * if there are none. `json` may be NULL if `capacity` is 0. */
SG_API size_t sg_get_extras(const sg_world *world, sg_entity entity, sg_extras_owner owner,
                            char *json, size_t capacity);

/* The draw list */

/* One visible entity. It points into the world and its assets, and is good until the world next
 * changes or draws. What the entity lacks is NULL, with a count of 0. */
typedef struct sg_draw {
    sg_entity entity;
    const sg_geometry *geometry;    /* NULL if there is none: sg_get_geometry says why */
    const sg_render_matrix *matrix; /* for the primitives that have no joints */
    const sg_render_matrix *skin;   /* as from sg_get_skin_matrices */
    const sg_render_matrix *instances;
    const double *morph_weights;
    size_t joint_count, instance_count, morph_count;
} sg_draw;

/* Lists what to draw for a camera: the entities that sg_get_visible finds, as the last
 * sg_update_local_to_world placed them. An entity that is newer than that is left out. It reads a
 * mesh's geometry the first time that the mesh is seen. */
SG_API sg_status sg_get_draw_list(sg_world *world, sg_entity camera, const sg_draw **draws,
                                  size_t *count);

/* Colliders and queries. Every answer is about where things are now, and only what is in the scene
 * and enabled is found. A call that lists entities sets `count` to how many there are, and writes
 * the first `capacity` of them; `entities` may be NULL if that is 0. */

typedef enum sg_shape {
    SG_SHAPE_BOX,     /* exact, with shear and mirrors */
    SG_SHAPE_SPHERE,  /* stays round: its radius grows with the longest axis */
    SG_SHAPE_CAPSULE, /* along Y; its radius grows with the longer of X and Z */
    /* The triangles of the entity's mesh, as a surface with two sides. A mesh that is skinned or
     * morphed, or has no geometry, counts as its solid box. */
    SG_SHAPE_MESH
} sg_shape;

/* Which entities count. Zero in any field lets all through, but for `triggers`. */
typedef struct sg_filter {
    const char *tag; /* only those that have it, or are under one that has */
    size_t tag_length;
    const char *class_name; /* the same for a component, as sg_has_class decides */
    size_t class_name_length;
    sg_entity ignore; /* not its subtree */
    bool triggers;    /* triggers too */
} sg_filter;

/* A string that need not be zero-terminated. */
typedef struct sg_text {
    const char *text;
    size_t length;
} sg_text;

/* A filter with lists. All zero lets through everything but triggers. An entity counts as having
 * the tags and components of its ancestors too. */
typedef struct sg_query_filter {
    const sg_text *tags; /* only those that have one of these, unless it is NULL */
    size_t tag_count;
    const sg_text *without; /* none that has one of these tags */
    size_t without_count;
    const sg_entity *ignore; /* none in the subtrees of these */
    size_t ignore_count;
    sg_text class_name; /* only those that have this component, as sg_has_class decides */
    bool triggers;      /* triggers too */
} sg_query_filter;

/* In the entity's own space. No size is negative. */
typedef struct sg_collider {
    sg_shape shape;
    sg_vec3 center;
    sg_vec3 size;  /* of a box, from side to side */
    double radius; /* of a sphere or a capsule */
    double height; /* of a capsule, with its caps */
    bool trigger;
    sg_filter senses; /* what a trigger notices */
} sg_collider;

/* Returns a solid collider of that shape, with a size of 1, a radius of 0.5 and a height of 2. */
SG_API sg_collider sg_default_collider(sg_shape shape);

/* Adds or changes the entity's collider. NULL removes it. A mesh collider reads its mesh's geometry
 * now, so that no query opens a file. */
SG_API sg_status sg_set_collider(sg_world *world, sg_entity entity, const sg_collider *collider);

/* Gets the entity's collider, and returns whether it has one. The filter's text is good until the
 * world next changes. */
SG_API bool sg_get_collider(const sg_world *world, sg_entity entity, sg_collider *collider);

typedef struct sg_hit {
    sg_entity entity; /* SG_NO_ENTITY for a miss; of several at one distance, the lowest id */
    double distance;  /* in world units, whatever the direction's length */
    sg_vec3 normal;   /* at unit length, from the surface towards the ray or the ball */
    double depth;     /* how far a ball is inside the shape as it starts */
} sg_hit;

/* Finds the nearest hit along a ray. A ray that starts inside a solid or on a mesh leaves it
 * without a hit. The exception is a ray that points down into a triangle whose front faces up: it
 * hits at 0, so that a probe from the feet finds the floor. `max_distance` may be INFINITY, and
 * `filter` NULL, here and below. */
SG_API sg_status sg_raycast(sg_world *world, sg_vec3 from, sg_vec3 direction, double max_distance,
                            const sg_filter *filter, sg_hit *hit);

/* Finds the nearest hit of a moving ball. A ball that touches a shape already hits it at 0 if it
 * moves further in, and is free to move along it or away. A zero direction asks for the deepest
 * overlap. */
SG_API sg_status sg_sphere_cast(sg_world *world, sg_vec3 from, double radius, sg_vec3 direction,
                                double max_distance, const sg_filter *filter, sg_hit *hit);

/* As sg_sphere_cast, for the box, sphere or capsule of `entity`, moved from where it is. It never
 * hits that entity's subtree. SG_ERROR_NOT_FOUND if the entity has no collider, and
 * SG_ERROR_ARGUMENT if its collider is a mesh. */
SG_API sg_status sg_shape_cast(sg_world *world, sg_entity entity, sg_vec3 direction,
                               double max_distance, const sg_query_filter *filter, sg_hit *hit);

/* Lists the entities whose colliders overlap a ball, by rising id. */
SG_API sg_status sg_overlap_sphere(sg_world *world, sg_vec3 center, double radius,
                                   const sg_filter *filter, sg_entity *entities, size_t capacity,
                                   size_t *count);

/* Lists the entities whose colliders overlap that of `entity`, by rising id. Two surfaces (see
 * SG_SHAPE_MESH) never overlap. SG_ERROR_NOT_FOUND if `entity` has no collider. */
SG_API sg_status sg_get_overlaps(sg_world *world, sg_entity entity, const sg_filter *filter,
                                 sg_entity *entities, size_t capacity, size_t *count);

/* sg_raycast, for a filter with lists. */
SG_API sg_status sg_raycast_filtered(sg_world *world, sg_vec3 from, sg_vec3 direction,
                                     double max_distance, const sg_query_filter *filter,
                                     sg_hit *hit);

/* sg_sphere_cast, for a filter with lists. */
SG_API sg_status sg_sphere_cast_filtered(sg_world *world, sg_vec3 from, double radius,
                                         sg_vec3 direction, double max_distance,
                                         const sg_query_filter *filter, sg_hit *hit);

/* sg_overlap_sphere, for a filter with lists. */
SG_API sg_status sg_overlap_sphere_filtered(sg_world *world, sg_vec3 center, double radius,
                                            const sg_query_filter *filter, sg_entity *entities,
                                            size_t capacity, size_t *count);

/* sg_get_overlaps, for a filter with lists. */
SG_API sg_status sg_get_overlaps_filtered(sg_world *world, sg_entity entity,
                                          const sg_query_filter *filter, sg_entity *entities,
                                          size_t capacity, size_t *count);

/* The first hit on each entity along a ray, by distance and then by id. Sets `count` to how many
 * there are, and writes the nearest `capacity` of them. */
SG_API sg_status sg_raycast_all(sg_world *world, sg_vec3 from, sg_vec3 direction,
                                double max_distance, const sg_query_filter *filter, sg_hit *hits,
                                size_t capacity, size_t *count);

/* Triggers: colliders that report what enters and leaves them, in sg_update_overlaps. */

/* Makes the entity's collider a trigger that notices what passes `filter`, which is copied and may
 * be NULL. SG_ERROR_NOT_FOUND if it has no collider. sg_get_collider gives the first item of each
 * list, and sg_set_collider keeps the rest of a list unless it changes that item. */
SG_API sg_status sg_set_trigger_filter(sg_world *world, sg_entity entity,
                                       const sg_query_filter *filter);

/* Sets whether triggers notice the collider along the straight line that it has moved between two
 * calls of sg_update_overlaps, and whether it pushes characters however far it moves in a tick.
 * sg_reset_interpolation marks a teleport, which is no such move. SG_ERROR_NOT_FOUND if the entity
 * has no collider. */
SG_API sg_status sg_set_continuous(sg_world *world, sg_entity entity, bool continuous);

/* Whether the entity has a collider that is continuous. */
SG_API bool sg_is_continuous(const sg_world *world, sg_entity entity);

typedef struct sg_overlap_event {
    sg_entity trigger, other; /* in an end, either may be dead */
    bool begins;
} sg_overlap_event;

/* Returns what the last sg_update_overlaps found, good until the next: the ends and then the
 * begins, each sorted by the trigger's id and then the other's. Every begin gets its end. */
SG_API const sg_overlap_event *sg_get_overlap_events(const sg_world *world, size_t *count);

/* Navigation. The solid colliders at or under an entity are the ground that its navigation finds
 * paths on. Nothing is baked, and every answer is about the level as it is now. The queries give
 * SG_ERROR_NOT_FOUND if the entity has no navigation, SG_ERROR_TOO_LARGE for a level beyond the
 * limits in the manual, and SG_ERROR_UNSUPPORTED in a build without Recast. */

/* The walker that the paths are for. */
typedef struct sg_navigation {
    double radius, height;
    double step_height; /* less than `height` */
    double max_slope;   /* in radians */
    /* The detail of the ground; 0 for half of `radius`. At least a 32nd of `radius` and a 254th of
     * `height`. */
    double cell_size;
} sg_navigation;

/* The settings that a script's navigation_component starts with. */
SG_API sg_navigation sg_default_navigation(void);

/* Adds or changes the entity's navigation, and keeps its filter. NULL removes it. */
SG_API sg_status sg_set_navigation(sg_world *world, sg_entity entity,
                                   const sg_navigation *navigation);

/* Gets the settings of the entity's navigation, and returns whether it has one. */
SG_API bool sg_get_navigation(const sg_world *world, sg_entity entity, sg_navigation *navigation);

/* Chooses the colliders that count; NULL for all. Triggers and characters never do. */
SG_API sg_status sg_set_navigation_filter(sg_world *world, sg_entity entity,
                                          const sg_query_filter *filter);

/* Builds the navigation mesh now, say behind a loading screen, so that later queries need not. */
SG_API sg_status sg_prepare_navigation(sg_world *world, sg_entity navigation);

typedef struct sg_path {
    const sg_vec3 *corners; /* from start to end; good until the world next changes or is asked */
    size_t count;           /* 0 if there is no ground within `height` of the start */
    bool reaches;           /* if not, it ends as near to the goal as it can */
} sg_path;

/* Finds the way over the ground between two points. */
SG_API sg_status sg_find_path(sg_world *world, sg_entity navigation, sg_vec3 from, sg_vec3 to,
                              sg_path *path);

/* Finds the nearest point of the ground within `max_distance`, which may be INFINITY. */
SG_API sg_status sg_get_nearest_ground(sg_world *world, sg_entity navigation, sg_vec3 point,
                                       double max_distance, sg_vec3 *nearest, bool *found);

/* Draws a point of the ground with sg_random. Unless `center` is NULL, the point is within `radius`
 * of it, and can be reached from there. */
SG_API sg_status sg_get_random_ground(sg_world *world, sg_entity navigation, const sg_vec3 *center,
                                      double radius, sg_vec3 *point, bool *found);

/* Characters. sg_update_characters walks each one's capsule collider through the other colliders.
 * Up is the world's +Y, and lengths are in world units. Writing its position teleports it. */

typedef struct sg_character {
    sg_vec3 velocity;      /* the horizontal velocity that it wants, in the world; Y is not used */
    double vertical_speed; /* gravity changes it; set it to jump */
    double gravity;
    double step_height; /* it walks up and down steps of this height without leaving the ground */
    double max_slope;   /* in radians, up to pi / 2; it slides down anything steeper */
} sg_character;

/* At rest, with a gravity of 20, steps of 0.35 and slopes of 50 degrees. */
SG_API sg_character sg_default_character(void);

/* Makes the entity a character, or changes its settings; NULL makes it an ordinary entity again. An
 * entity with no collider gets a capsule of radius 0.4 and height 1.8 that stands on its position.
 */
SG_API sg_status sg_set_character(sg_world *world, sg_entity entity, const sg_character *character);

/* Gets the character's settings, and returns whether the entity is a character. */
SG_API bool sg_get_character(const sg_world *world, sg_entity entity, sg_character *character);

/* Sets what it collides with. NULL, the default, means everything but triggers. It never collides
 * with its own subtree. SG_ERROR_NOT_FOUND if the entity is no character. */
SG_API sg_status sg_set_character_filter(sg_world *world, sg_entity entity,
                                         const sg_query_filter *filter);

typedef struct sg_character_state {
    sg_entity ground;        /* what it stands on, or SG_NO_ENTITY */
    sg_vec3 ground_normal;   /* +Y if it has no ground */
    sg_vec3 actual_velocity; /* in the world, with the motion of what carried or pushed it */
} sg_character_state;

/* Gives the results of its last move, and returns whether the entity is a character. */
SG_API bool sg_get_character_state(const sg_world *world, sg_entity entity,
                                   sg_character_state *state);

/* Walks. sg_update_characters steers a character that has one: it sets its velocity, turns it to
 * face the way, steps round other characters, and finds a new way when the level changes. */

/* Zero in any field selects its default. */
typedef struct sg_walk_options {
    sg_vec3 point;        /* where to go, if there is no `target` */
    sg_entity target;     /* an entity to follow */
    double speed;         /* default 3.5 */
    double within;        /* how near is near enough; default 0.1 */
    sg_entity navigation; /* default: the only one in the scene */
} sg_walk_options;

/* Starts a walk in place of any that the character has. `id`, which may be NULL, gets a number that
 * the world never reuses. SG_ERROR_NOT_FOUND if the entity is no character or there is no
 * navigation, and SG_ERROR_ARGUMENT if there are several and none is named. */
SG_API sg_status sg_go_to(sg_world *world, sg_entity character, const sg_walk_options *options,
                          uint64_t *id);

typedef struct sg_walk {
    uint64_t id;
    const sg_vec3 *corners; /* those still ahead; good until the world next changes */
    size_t count;
} sg_walk;

/* Gets the character's walk in progress, and returns whether it has one. */
SG_API bool sg_get_walk(const sg_world *world, sg_entity character, sg_walk *walk);

/* Ends the character's walk, if it has one, and then it stands still. This makes no event. */
SG_API sg_status sg_cancel_walk(sg_world *world, sg_entity character);

typedef struct sg_walk_event {
    sg_entity character;
    uint64_t walk;
    bool arrived; /* false if there is no way, it is stuck, or its target is gone */
} sg_walk_event;

/* The walks that the last sg_update_characters ended, good until the next. */
SG_API const sg_walk_event *sg_get_walk_events(const sg_world *world, size_t *count);

/* Clips. An asset's are numbered from 0, and are shared by all its models. */

/* Returns the number of the asset's clips, including those from sg_add_clips. */
SG_API uint32_t sg_clip_count(const sg_asset *asset);

/* Finds the first clip of that name, or gives SG_ERROR_NOT_FOUND. */
SG_API sg_status sg_find_clip(const sg_asset *asset, const char *name, size_t length,
                              uint32_t *clip);

/* Returns the clip's zero-terminated name, or NULL if there is no such clip. `length` may be
 * NULL. */
SG_API const char *sg_clip_name(const sg_asset *asset, uint32_t clip, size_t *length);

/* Returns the clip's length in seconds, or 0 if there is no such clip. */
SG_API double sg_clip_duration(const sg_asset *asset, uint32_t clip);

/* As sg_get_extras, for a clip's. */
SG_API size_t sg_clip_extras(const sg_asset *asset, uint32_t clip, char *json, size_t capacity);

/* Adds the clips of `lender`, matched to nodes by name, as numbers `first` and up. Adding the same
 * file again adds nothing, and finds the same numbers. It is SG_ERROR_NOT_FOUND if no animated node
 * has a match, and SG_ERROR_CYCLE if `lender` is `asset` or has been given clips itself. */
SG_API sg_status sg_add_clips(sg_asset *asset, sg_asset *lender, uint32_t *first);

/* Adds a named event `time` seconds into the clip, which sg_clip_events reports when a playback
 * passes it. `time` must be within the clip. Adding the same event again does nothing. */
SG_API sg_status sg_add_clip_event(sg_asset *asset, uint32_t clip, double time, const char *name,
                                   size_t length);

/* Models: copies of an asset's scene. A `model` argument may be any of the model's nodes, or its
 * holder: the optional entity that is made to be the parent of its top entities. A clone that has
 * all of a model's top entities is a model too, and starts with nothing playing. */

/* Builds the scene under `parent`, or outside the scene if that is SG_NO_ENTITY. With a `holder`,
 * the top entities go under a new unnamed entity with that transform. `model` gets the holder, or
 * else the first top entity. */
SG_API sg_status sg_instantiate(sg_world *world, sg_asset *asset, sg_entity parent,
                                const sg_transform *holder, sg_entity *model);

/* Returns the asset that the model was made from, or NULL for an entity that belongs to no model.
 * Retain the asset to keep it. */
SG_API sg_asset *sg_model_asset(const sg_world *world, sg_entity model);

/* The entity of the file's node of that index, if it was in the scene and still lives. */
SG_API sg_entity sg_model_node(const sg_world *world, sg_entity model, uint32_t node);

/* Poses the nodes as they are `time` seconds into the clip. */
SG_API sg_status sg_sample(sg_world *world, sg_entity model, uint32_t clip, double time);

/* Playing. A layer plays one thing at a time, laid over the layers below by its weight. */

/* Zero in any field selects its default. */
typedef struct sg_play_options {
    uint32_t layer; /* from 1, the default */
    double speed;   /* default 1; below 0 it plays backwards from the end */
    double weight;  /* up to 1, the default */
    double fade;    /* seconds to blend in and, above layer 1, to blend out at the end */
    sg_entity mask; /* it moves only the nodes at or under this */
    bool loop;
    bool additive; /* it adds the clip's difference from its own first frame */
    bool keep;     /* if the clip is the layer's latest, it goes on and does not restart */
} sg_play_options;

/* Plays a clip on one of the model's layers, in place of what that layer was playing. `options` may
 * be NULL. */
SG_API sg_status sg_play(sg_world *world, sg_entity model, uint32_t clip,
                         const sg_play_options *options);

typedef struct sg_clip_weight {
    uint32_t clip;
    double weight; /* not below 0, and not 0 for all */
} sg_clip_weight;

/* Loops the clips in step, mixed by their shares of the weights. On a layer that is blending
 * already it changes the weights, and restarts nothing. `options` may be NULL. */
SG_API sg_status sg_blend(sg_world *world, sg_entity model, const sg_clip_weight *weights,
                          size_t count, const sg_play_options *options);

/* More options of a playback. Zero turns each off, also in a playback that goes on. */
typedef struct sg_play_extras {
    /* A node of the model. Its horizontal travel and its turn about the vertical are taken out of
     * the pose, and move the model's holder. If that is a character, the travel collides. */
    sg_entity root_motion;
    /* Clips of a blend that run on their own clocks, and do not stretch the shared cycle. */
    const uint32_t *free_clips;
    size_t free_count;
} sg_play_extras;

/* sg_play with more options; `extras` may be NULL. SG_ERROR_ARGUMENT if it has free clips, or if
 * `root_motion` is no node of the model or the model has no holder. */
SG_API sg_status sg_play_extended(sg_world *world, sg_entity model, uint32_t clip,
                                  const sg_play_options *options, const sg_play_extras *extras);

/* sg_blend with more options. If `extras` is NULL, a blend that goes on keeps those that it has. */
SG_API sg_status sg_blend_extended(sg_world *world, sg_entity model, const sg_clip_weight *weights,
                                   size_t count, const sg_play_options *options,
                                   const sg_play_extras *extras);

/* Stops a layer, or all for 0. With no `fade`, layer 1 leaves its pose as it is, and so do all
 * layers together. Otherwise a layer gives way to those below, and layer 1 to the pose at rest. */
SG_API sg_status sg_stop(sg_world *world, sg_entity model, uint32_t layer, double fade);

typedef struct sg_playback {
    uint64_t id;   /* never reused in its world */
    uint32_t clip; /* of a blend, the heaviest, whose `time` it is too */
    double time, speed, weight;
} sg_playback;

/* Gets what the layer is playing, and returns whether it is playing anything. */
SG_API bool sg_get_playback(const sg_world *world, sg_entity model, uint32_t layer,
                            sg_playback *playback);

/* Sets `time`, `speed` and `weight` of what the layer is playing. */
SG_API sg_status sg_set_playback(sg_world *world, sg_entity model, uint32_t layer,
                                 const sg_playback *playback);

/* Advances every playing model by `seconds` and poses it. Root motion moves the model's holder or,
 * if that is a character, is added to its next move. sg_update_poses and a script's `Tick` do all
 * this themselves. If memory runs out for one model, that one waits and the others go on. */
SG_API sg_status sg_animate(sg_world *world, double seconds);

typedef struct sg_clip_event {
    sg_entity model; /* its first top entity */
    uint64_t playback;
    uint32_t layer, clip;
    sg_asset *asset;
    const char *name; /* zero-terminated */
    size_t name_length;
} sg_clip_event;

/* The events that the last sg_animate passed, good until the next. They are ordered by when their
 * models began to play, then by layer, then as they were passed. */
SG_API const sg_clip_event *sg_clip_events(const sg_world *world, size_t *count);

/* Inverse kinematics: turning bones towards a point, after the clips have posed them. */

/* Bends the tip's parent and grandparent so that the tip reaches `target`, or points at it. The
 * middle joint bends towards the point `pole`, or if that is NULL the way that it is bent already.
 * `weight` is from 0 to 1. `left`, which may be NULL, gets the distance that remains. On a model's
 * nodes the effect lasts until the next sg_animate. SG_ERROR_ARGUMENT if there is no such limb. */
SG_API sg_status sg_reach(sg_world *world, sg_entity tip, sg_vec3 target, const sg_vec3 *pole,
                          double weight, double *left);

/* Turns the bone's own `axis`, or if that is NULL its forward, towards `target`: by at most
 * `max_angle`, which may be INFINITY, and then by `weight` of that. It lasts as sg_reach does. */
SG_API sg_status sg_aim(sg_world *world, sg_entity bone, sg_vec3 target, const sg_vec3 *axis,
                        double max_angle, double weight);

/* Lua. A host that calls these links its Lua too, after this library. Other hosts need no Lua. */

struct lua_State;

/* Opens the Lua module; pass it to luaL_requiref. It reads no files. */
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
