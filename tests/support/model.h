/* The scene graph written naively, as an oracle: linked nodes, recursion, matrices for everything,
 * nothing cached, and none of the library's maths. */
#ifndef TESTS_SUPPORT_MODEL_H
#define TESTS_SUPPORT_MODEL_H

#include "scenegraph.h"

enum { OPTION_COUNT = 4 };

typedef struct model_node model_node;

/* What a clone copies. */
typedef struct model_fields {
    const char *name;
    sg_transform local;
    bool has_transform, has_post, options[OPTION_COUNT];
    sg_matrix post;
    model_node *origin;
    unsigned ignored_parts;
    sg_transform *beacon; /* what its origin callback answers, if it has one */
} model_fields;

/* Rows of an affine matrix that multiplies column vectors. */
typedef struct model_matrix {
    double at[3][4];
} model_matrix;

typedef struct model_pose {
    model_matrix rotation, matrix; /* `matrix` holds the translation too */
    double scale[3];
    bool shears;        /* what depends on it is placed by the matrix product */
    double gain, reach; /* bounds on its axes and its translation, which size rounding errors */
} model_pose;

struct model_node {
    sg_entity id;
    model_fields is;
    model_node *parent, *first_child, *next_sibling, *twin;
    bool taken_over, doomed;
    sg_matrix taken;
    enum { HISTORY_NONE, HISTORY_UNSURE, HISTORY_KEPT } history;
    model_pose previous, latest; /* at the last two ticks */
    bool unsure_previous;
    uint64_t visit;
};

/* A `parent` of NULL detaches it. */
void model_attach(model_node *node, model_node *parent);

/* Whether `target` is `from`, or is above it along parent and origin links. */
bool model_reaches(model_node *from, const model_node *target);

const model_node *model_top(const model_node *node);

/* Its origin or else its parent; NULL for a callback. */
const model_node *model_origin_node(const model_node *node);

model_pose model_global(const model_node *node);
model_pose model_origin(const model_node *node);

/* As model_global, with the post matrix. */
model_pose model_drawn(const model_node *node);

/* As model_drawn, with any matrix that was taken over. False if only part of one is followed. */
bool model_rendered(const model_node *node, model_pose *pose);

model_pose model_pose_of(const sg_transform *transform);
model_matrix model_matrix_of(const sg_matrix *matrix);
bool model_is_flat(const model_pose *pose);

/* Whether the `parts` (sg_part bits) agree to within rounding. */
bool model_poses_agree(const model_pose *a, const model_pose *b, unsigned parts);
bool model_matrix_agrees(const model_pose *pose, const model_matrix *matrix, double precision);

#endif
