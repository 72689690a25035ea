/* An asset's clips, laid out for sampling. Keys are float64, and are shared by every channel and
 * every model that uses them.
 *
 * Clips move targets: a node's local transform, one of its morph weights, or one of its properties.
 * Clips, targets and events are the one part of an asset that grows after it is read. Nothing is
 * ever taken away or renumbered, so a number in a model's record stays good, in a snapshot too. */
#ifndef SG_ASSET_CLIPS_H
#define SG_ASSET_CLIPS_H

#include <string.h>

#include "scenegraph.h"

/* Beside the bits of sg_part: the only part of a target that is one number, as a morph weight or a
 * property is. */
enum { SG_MORPH = 8 };

/* What else a clip can move on a node. They are numbered past any morph target, and saved games
 * hold these numbers. */
typedef enum sg_property {
    SG_PROPERTY_VISIBLE = 1 << 16, /* 1 or 0 */
    SG_PROPERTY_Y_FOV,             /* from here on, of its camera */
    SG_PROPERTY_ASPECT_RATIO,
    SG_PROPERTY_X_MAG,
    SG_PROPERTY_Y_MAG,
    SG_PROPERTY_Z_NEAR,
    SG_PROPERTY_Z_FAR,
    SG_PROPERTY_RED, /* from here on, of its light */
    SG_PROPERTY_GREEN,
    SG_PROPERTY_BLUE,
    SG_PROPERTY_INTENSITY,
    SG_PROPERTY_RANGE,
    SG_PROPERTY_INNER_CONE,
    SG_PROPERTY_OUTER_CONE,
    SG_PROPERTIES_END
} sg_property;

double *sg_camera_property(sg_camera *camera, sg_property property);
double *sg_light_property(sg_light *light, sg_property property);

typedef union sg_value {
    sg_transform local;
    double weight;
} sg_value;

typedef struct sg_target {
    uint32_t node;
    uint32_t morph; /* a morph target, an sg_property, or SG_NO_INDEX for the transform */
} sg_target;

/* A node's targets come in groups, each of which is numbered consecutively. */
typedef enum sg_target_group {
    SG_GROUP_TRANSFORM,
    SG_GROUP_MORPHS,
    SG_GROUP_VISIBILITY,
    SG_GROUP_CAMERA,
    SG_GROUP_LIGHT,
    SG_TARGET_GROUPS
} sg_target_group;

static inline sg_target_group sg_group_of(sg_target target) {
    if (target.morph < SG_PROPERTY_VISIBLE)
        return SG_GROUP_MORPHS;
    if (target.morph >= SG_PROPERTIES_END)
        return SG_GROUP_TRANSFORM;
    if (target.morph == SG_PROPERTY_VISIBLE)
        return SG_GROUP_VISIBILITY;
    return target.morph < SG_PROPERTY_RED ? SG_GROUP_CAMERA : SG_GROUP_LIGHT;
}

/* Some parts of one target: bits of sg_part, or SG_MORPH. */
typedef struct sg_move {
    uint32_t target, parts;
} sg_move;

/* Parts of targets. Each target comes once, and those with SG_ROTATION come first. */
typedef struct sg_moves {
    const sg_move *items;
    uint32_t count, rotation_count;
} sg_moves;

static inline bool sg_are_same_moves(sg_moves a, sg_moves b) {
    return a.count == b.count &&
           (a.items == b.items || memcmp(a.items, b.items, a.count * sizeof *a.items) == 0);
}

/* The times of keys. They are cut into as many equal stretches as there are keys, so that finding
 * a time takes a step or two, and no memory of the last search. */
typedef struct sg_timeline {
    const double *times;    /* at least one, and never decreasing */
    const uint32_t *before; /* for each stretch, and one more: the number of keys in those before */
    double density;         /* stretches a second */
    uint32_t count;
    bool steps; /* a key holds until the next */
} sg_timeline;

/* For a time from the first key to the last. Even keys fall in the middles of their stretches. */
static inline uint32_t sg_stretch_of(const sg_timeline *line, double time) {
    return (uint32_t)((time - line->times[0]) * line->density + 0.5);
}

/* A rotation key and the way to the next, worked out ahead so that sampling needs no acos. After a
 * fraction t of it, the rotation is start * cos(t * angle) + velocity * sin(t * angle) / angle. */
typedef struct sg_key_arc {
    sg_quat start, velocity;
    double squared_angle;
} sg_key_arc;

/* Up to this squared angle, which is a turn of 72 degrees, shorter series are exact. */
#define SG_GENTLE_ARC 0.4

typedef struct sg_channel {
    const sg_key_arc *arcs; /* for a rotation that is no spline; otherwise NULL */
    /* A spline has three a key: in-tangent, value, out-tangent. A vector after the last can be
     * read, and is zero. */
    const double *values;
    uint32_t timeline, target;
    uint32_t stride; /* from one value to the next */
    unsigned char part;
    unsigned char unequal_axes; /* that a scale has at any key */
    bool spline;
    bool sharp; /* it has an arc past SG_GENTLE_ARC */
} sg_channel;

/* An event of a clip. */
typedef struct sg_cue {
    double time;
    const char *name; /* ends with a zero, and lasts as long as the asset */
    size_t name_length;
    bool is_from_save; /* see sg_add_saved_event */
} sg_cue;

typedef struct sg_clip {
    const char *name; /* ends with a zero */
    size_t name_length;
    double duration;
    sg_channel *channels; /* those with arcs come first */
    const sg_timeline *timelines;
    uint32_t channel_count, arc_channel_count, timeline_count;
    bool sharp; /* some channel is */
    sg_moves moves;
    sg_cue *cues; /* its events: by time, then by age */
    uint32_t cue_count;
    struct sg_asset *lender; /* the asset that it was added from, which it retains, or NULL */
    uint32_t index;          /* among the animations of its file */
} sg_clip;

/* A file whose clips a saved model had been given, and that could not be read again. */
typedef struct sg_absent_lender {
    struct sg_asset *stand_in; /* retained; see save/load/files.h */
    uint32_t first;            /* the number that its first clip would have had */
} sg_absent_lender;

typedef struct sg_clips {
    sg_clip *list;
    sg_target *targets;
    sg_value *rest; /* by target */
    /* By node, the first target of each group plus 1, or 0 if the group has none yet. */
    uint32_t (*targets_of)[SG_TARGET_GROUPS];
    /* The nodes that shear only because of added clips. They are made Affine when a clip plays. */
    uint32_t *shearing;
    uint32_t shearing_count;
    sg_absent_lender *absent_lenders; /* for the next save to remember */
    uint32_t absent_lender_count;
    uint32_t count, target_count, target_capacity;
    uint32_t most_timelines; /* of any one clip */
} sg_clips;

/* Building clips. Each of these returns false if there is no memory. */

/* Makes room for that many more in `list`, all zero. */
bool sg_reserve_clips(struct sg_asset *asset, uint32_t count);

/* Whether the node has the morph target, the camera or the light that this needs. */
bool sg_can_target(const struct sg_asset *asset, sg_target wanted);

/* Its number, or SG_NO_INDEX if no clip has it. `wanted.node` may be SG_NO_INDEX. */
uint32_t sg_find_target(const struct sg_asset *asset, sg_target wanted);

/* Adds an event that a saved file had, at no later than the clip's end. A patched program may have
 * moved it. So when the program adds an event of that name at any other time, that replaces those
 * from the file that it has not added again. */
bool sg_add_saved_event(struct sg_asset *asset, uint32_t clip, double time, const char *name,
                        size_t length);

/* Finds or adds a target that it can have. A whole group is added at once. */
bool sg_claim_target(struct sg_asset *asset, sg_target wanted, uint32_t *target);

/* Sorts the clip's channels, of which no two move the same part, and lists what they move. */
bool sg_finish_clip(struct sg_asset *asset, sg_clip *clip);

/* Fills in `before`, which is all zero, and `density`. */
void sg_index_timeline(sg_timeline *line, uint32_t *before);

/* Between two unit quaternions. */
sg_key_arc sg_measure_key_arc(sg_quat from, sg_quat to);

/* Takes back the clips and targets that were added since there were that many. */
void sg_truncate_clips(struct sg_asset *asset, uint32_t count, uint32_t target_count);

/* Gives an asset with no clips a list of its own of those of `file`, which has no events and no
 * added clips. The keys and channels are shared. */
bool sg_copy_clips(struct sg_asset *asset, const struct sg_asset *file);

void sg_free_clips(struct sg_asset *asset);

#endif
