/* Clips. An asset's are numbered from 0, and are shared by all its models. */

SG_API uint32_t sg_clip_count(const sg_asset *asset);

/* The first clip of that name. */
SG_API sg_status sg_find_clip(const sg_asset *asset, const char *name, size_t length,
                              uint32_t *clip);

/* Zero-terminated, or NULL if there is no such clip. `length` may be NULL. */
SG_API const char *sg_clip_name(const sg_asset *asset, uint32_t clip, size_t *length);
SG_API double sg_clip_duration(const sg_asset *asset, uint32_t clip);

/* Adds the clips of `lender`, matched to nodes by name, as numbers `first` and up. Adding the same
 * file again adds nothing, and finds the same numbers. It is SG_ERROR_NOT_FOUND if no animated node
 * has a match, and SG_ERROR_CYCLE if `lender` is `asset` or has been given clips itself. */
SG_API sg_status sg_add_clips(sg_asset *asset, sg_asset *lender, uint32_t *first);

/* `time` is within the clip. Adding an event twice adds one. */
SG_API sg_status sg_add_clip_event(sg_asset *asset, uint32_t clip, double time, const char *name,
                                   size_t length);

/* Models: copies of an asset's scene. Any of a model's nodes stands for it, as does its holder. A
 * clone that holds all of a model's top entities is a model too, and is stopped. */

/* Builds the scene under `parent`, or outside the scene if that is SG_NO_ENTITY. With a `holder`,
 * the top entities go under a new unnamed entity with that transform. `model` gets the holder, or
 * else the first top entity. */
SG_API sg_status sg_instantiate(sg_world *world, sg_asset *asset, sg_entity parent,
                                const sg_transform *holder, sg_entity *model);

/* NULL for an entity that belongs to no model. Retain it to keep it. */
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

/* `options` may be NULL. */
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

/* Stops a layer, or all for 0. With no `fade`, layer 1 leaves its pose as it is, and so do all
 * layers together. Otherwise a layer gives way to those below, and layer 1 to the pose at rest. */
SG_API sg_status sg_stop(sg_world *world, sg_entity model, uint32_t layer, double fade);

typedef struct sg_playback {
    uint64_t id;   /* never reused in its world */
    uint32_t clip; /* of a blend, the heaviest, whose `time` it is too */
    double time, speed, weight;
} sg_playback;

/* Returns whether the layer is playing. */
SG_API bool sg_get_playback(const sg_world *world, sg_entity model, uint32_t layer,
                            sg_playback *playback);

/* Sets `time`, `speed` and `weight` of what the layer is playing. */
SG_API sg_status sg_set_playback(sg_world *world, sg_entity model, uint32_t layer,
                                 const sg_playback *playback);

/* Moves every playing model on, and poses it. A script's `Tick` does this itself. If memory runs
 * out for one model, that one waits and the others go on. */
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
