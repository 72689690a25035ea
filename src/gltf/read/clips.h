/* Animation: keys in float64, decoded once however many channels and models use them. */
#ifndef SGF_CLIPS_H
#define SGF_CLIPS_H

#include "gltf/read/buffers.h"

typedef enum sgf_interpolation { SGF_STEP, SGF_LINEAR, SGF_CUBIC_SPLINE } sgf_interpolation;

/* The way from one rotation key to the next, worked out ahead so that sampling needs no acos. */
typedef struct sgf_arc {
    double squared_angle;
    double weight; /* angle / sin(angle), negative where the next key must be negated */
} sgf_arc;

typedef struct sgf_channel {
    const double *times;  /* at least one, and never decreasing */
    const double *values; /* for a spline, three a key: in-tangent, value, out-tangent */
    const sgf_arc *arcs;  /* for LINEAR rotations */
    uint32_t key_count;
    uint32_t target; /* its node's place in sgf_clips.targets */
    unsigned char part, interpolation;
    unsigned char unequal_axes; /* that a scale has at any key */
} sgf_channel;

typedef struct sgf_clip {
    const char *name;
    size_t name_length;
    double duration;
    sgf_channel *channels; /* those of one target are together */
    uint32_t channel_count;
} sgf_clip;

typedef struct sgf_clips {
    sgf_clip *list;
    uint32_t count;
    uint32_t *targets; /* the nodes that any clip moves */
    uint32_t target_count;
    uint32_t most_channels; /* of any one clip */
} sgf_clips;

bool sgf_read_clips(sgf_clips *clips, sgf_buffers *buffers, sgf_arena *arena);

/* Between two unit quaternions. */
sgf_arc sgf_measure_arc(sg_quat from, sg_quat to);

/* Writes the parts that the clip gives one target, whose channels begin at `first`, and returns
 * where they end. `cursors` holds a key a channel, where its search begins. */
uint32_t sgf_sample_target(const sgf_clip *clip, uint32_t first, double time, uint32_t *cursors,
                           sg_transform *pose, unsigned *parts);

#endif
