#include "support/model.h"

#include <math.h>

static const double PRECISION = 1e-9;
static const model_matrix IDENTITY = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

void model_attach(model_node *node, model_node *parent) {
    if (node->parent) {
        model_node **link = &node->parent->first_child;
        while (*link != node)
            link = &(*link)->next_sibling;
        *link = node->next_sibling;
    }
    node->parent = parent;
    node->next_sibling = NULL;
    if (parent) {
        model_node **link = &parent->first_child;
        while (*link)
            link = &(*link)->next_sibling;
        *link = node;
    }
}

static bool search(model_node *from, const model_node *target, uint64_t visit) {
    if (!from || from->visit == visit)
        return false;
    from->visit = visit;
    return from == target || search(from->parent, target, visit) ||
           search(from->is.origin, target, visit);
}

bool model_reaches(model_node *from, const model_node *target) {
    static uint64_t visits;
    return search(from, target, ++visits);
}

const model_node *model_top(const model_node *node) {
    return node->parent ? model_top(node->parent) : node;
}

static model_matrix product(const model_matrix *outer, const model_matrix *inner) {
    model_matrix both;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 4; j++)
            both.at[i][j] = outer->at[i][0] * inner->at[0][j] + outer->at[i][1] * inner->at[1][j] +
                            outer->at[i][2] * inner->at[2][j] + (j == 3 ? outer->at[i][3] : 0);
    return both;
}

/* Makes the matrix's axes those of the rotation and scale. */
static void drop_shear(model_pose *pose) {
    pose->shears = false;
    pose->gain = fmax(fabs(pose->scale[0]), fmax(fabs(pose->scale[1]), fabs(pose->scale[2])));
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            pose->matrix.at[i][j] = pose->rotation.at[i][j] * pose->scale[j];
}

model_pose model_pose_of(const sg_transform *transform) {
    sg_vec3 t = transform->translation, s = transform->scale;
    sg_quat q = transform->rotation;
    double x = q.x, y = q.y, z = q.z, w = q.w;
    model_pose pose = {
        .rotation = {{{w * w + x * x - y * y - z * z, 2 * (x * y - w * z), 2 * (x * z + w * y)},
                      {2 * (x * y + w * z), w * w - x * x + y * y - z * z, 2 * (y * z - w * x)},
                      {2 * (x * z - w * y), 2 * (y * z + w * x), w * w - x * x - y * y + z * z}}},
        .matrix = {{{0, 0, 0, t.x}, {0, 0, 0, t.y}, {0, 0, 0, t.z}}},
        .scale = {s.x, s.y, s.z},
        .reach = fabs(t.x) + fabs(t.y) + fabs(t.z)};
    drop_shear(&pose);
    return pose;
}

model_matrix model_matrix_of(const sg_matrix *matrix) {
    sg_vec3 x = matrix->x, y = matrix->y, z = matrix->z, t = matrix->translation;
    return (model_matrix){{{x.x, y.x, z.x, t.x}, {x.y, y.y, z.y, t.y}, {x.z, y.z, z.z, t.z}}};
}

static model_pose placed(const sg_transform *transform, const model_pose *origin) {
    model_pose local = model_pose_of(transform);
    model_pose global = {.matrix = product(&origin->matrix, &local.matrix),
                         .shears = true,
                         .gain = origin->gain * local.gain,
                         .reach = origin->reach + origin->gain * local.reach};
    for (int i = 0; i < 3; i++) {
        global.scale[i] = origin->scale[i] * local.scale[i];
        for (int j = 0; j < 3; j++)
            if ((origin->scale[i] < 0) != (origin->scale[j] < 0))
                local.rotation.at[i][j] *= -1;
    }
    global.rotation = product(&origin->rotation, &local.rotation);
    if (!origin->shears)
        drop_shear(&global);
    return global;
}

static model_pose after_matrix(model_pose pose, const sg_matrix *inner) {
    model_matrix matrix = model_matrix_of(inner);
    pose.matrix = product(&pose.matrix, &matrix);
    pose.shears = true;
    pose.reach += 4 * pose.gain;
    pose.gain *= 1.5;
    return pose;
}

static model_pose identity(void) {
    return (model_pose){IDENTITY, IDENTITY, {1, 1, 1}, false, 1, 0};
}

model_pose model_origin(const model_node *node) {
    if (node->is.beacon)
        return model_pose_of(node->is.beacon);
    const model_node *origin = node->is.origin ? node->is.origin : node->parent;
    if (!origin)
        return identity();
    if (!node->is.origin || !node->is.ignored_parts)
        return model_drawn(origin);
    model_pose pose = model_global(origin);
    if (node->is.ignored_parts & SG_ROTATION)
        pose.rotation = IDENTITY;
    if (node->is.ignored_parts & SG_SCALE)
        pose.scale[0] = pose.scale[1] = pose.scale[2] = 1;
    drop_shear(&pose);
    return pose;
}

model_pose model_global(const model_node *node) {
    model_pose origin = model_origin(node);
    model_pose global = placed(&node->is.local, &origin);
    global.shears |= node->is.options[SG_OPTION_AFFINE];
    return global;
}

model_pose model_drawn(const model_node *node) {
    model_pose global = model_global(node);
    return node->is.has_post ? after_matrix(global, &node->is.post) : global;
}

const model_node *model_origin_node(const model_node *node) {
    if (node->is.beacon)
        return NULL;
    return node->is.origin ? node->is.origin : node->parent;
}

bool model_rendered(const model_node *node, model_pose *pose) {
    const model_node *taken = node;
    while (!taken->taken_over && model_origin_node(taken))
        taken = model_origin_node(taken);
    if (!taken->taken_over) {
        *pose = model_drawn(node);
    } else if (taken == node) {
        *pose = after_matrix(identity(), &node->taken);
    } else {
        if ((node->is.origin && node->is.ignored_parts) ||
            !model_rendered(model_origin_node(node), pose))
            return false;
        *pose = placed(&node->is.local, pose);
        if (node->is.has_post)
            *pose = after_matrix(*pose, &node->is.post);
    }
    return true;
}

bool model_is_flat(const model_pose *pose) {
    return pose->scale[0] == 0 || pose->scale[1] == 0 || pose->scale[2] == 0;
}

static bool near(double a, double b, double tolerance) {
    return fabs(a - b) <= tolerance;
}

bool model_poses_agree(const model_pose *a, const model_pose *b, unsigned parts) {
    double reach = 1 + a->reach + b->reach;
    for (int i = 0; i < 3; i++) {
        if (parts & SG_TRANSLATION &&
            !near(a->matrix.at[i][3], b->matrix.at[i][3], PRECISION * reach))
            return false;
        if (parts & SG_SCALE && !near(a->scale[i], b->scale[i], PRECISION * fabs(a->scale[i])))
            return false;
        for (int j = 0; j < 3; j++)
            if (parts & SG_ROTATION && !near(a->rotation.at[i][j], b->rotation.at[i][j], PRECISION))
                return false;
    }
    return true;
}

bool model_matrix_agrees(const model_pose *pose, const model_matrix *matrix, double precision) {
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 4; j++)
            if (!near(pose->matrix.at[i][j], matrix->at[i][j],
                      precision * (j == 3 ? 1 + pose->reach : pose->gain)))
                return false;
    return true;
}
