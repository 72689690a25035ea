/* A glTF node cannot shear, so its axes may only come close to ours. Its position is always
 * reached, since each node is baked against what other tools really compute for its parent. */
#include "gltf/write/bake.h"

#include "core/transform/pose.h"
#include "gltf/tolerance.h"

#define ROUNDING 1e-11

/* How far a parent may squash space, or scale it, before its inverse is of no use. */
#define WORST_CONDITION 1e5
#define LARGEST_SCALE 1e30

typedef struct baking {
    sg_matrix wanted; /* in the world, by our rules */
    sg_matrix seen;   /* in the world, by glTF's */
    bool known;       /* `wanted` did not overflow */
    bool has_children;
    bool carries_baked; /* some node under it needs baking */
} baking;

/* A scratch world gives the places that the nodes will have when they are loaded. */
static bool find_wanted(sg_asset *asset, baking *nodes, sgf_report *report) {
    sg_world *world = NULL;
    sg_entity *entities = sgf_allocate(&asset->arena, asset->node_count, sizeof *entities, report);
    if (!entities || !sgf_create_scratch_world(asset, &world, report))
        return false;
    bool done = sgf_spawn(asset, world, entities, report);
    for (uint32_t i = 0; done && i < asset->node_count; i++) {
        sg_frame frame;
        sg_status status = sg_get_frame(world, entities[i], &frame);
        nodes[i].known = status == SG_OK && sg_matrix_is_finite(&frame.matrix);
        if (nodes[i].known)
            nodes[i].wanted = sg_turn_to_aim(&asset->nodes[i], frame.matrix);
        done = status == SG_ERROR_NOT_FINITE || sgf_check(report, NULL, status);
    }
    sg_world_release(world);
    return done;
}

static sg_matrix under(const sg_transform *local, const sg_matrix *parent) {
    sg_matrix own = sg_matrix_from_transform(local);
    return sg_matrix_then(&own, parent);
}

static bool lands_right(const sg_transform *local, const sg_matrix *parent, const baking *node) {
    if (!node->known)
        return true;
    sg_matrix seen = under(local, parent);
    double reach =
        fmax(sg_vec3_largest(node->wanted.translation), sg_vec3_largest(parent->translation));
    sg_vec3 miss = sg_vec3_sub(seen.translation, node->wanted.translation);
    return sgf_axes_agree(&seen, &node->wanted, ROUNDING) && sg_vec3_is_finite(miss) &&
           sg_vec3_largest(miss) <= ROUNDING * reach;
}

static double largest_entry(const sg_matrix *m) {
    return fmax(fmax(sg_vec3_largest(m->x), sg_vec3_largest(m->y)), sg_vec3_largest(m->z));
}

static bool can_carry(const sg_matrix *m) {
    sg_matrix inverse;
    if (!sg_matrix_is_finite(m) || !sg_matrix_invert(m, &inverse))
        return false;
    double grows = largest_entry(m), shrinks = largest_entry(&inverse);
    return grows * shrinks <= WORST_CONDITION && fmax(grows, shrinks) <= LARGEST_SCALE;
}

static sg_transform relative(const sg_matrix *wanted, const sg_matrix *parent,
                             const sg_transform *fallback) {
    sg_matrix inverse;
    sg_transform local = *fallback;
    if (!sg_matrix_is_finite(parent) || !sg_matrix_invert(parent, &inverse))
        return local;
    sg_matrix matrix = sg_matrix_then(wanted, &inverse);
    matrix.translation =
        sg_matrix_vector(sg_vec3_sub(wanted->translation, parent->translation), &inverse);
    if (sg_matrix_is_finite(&matrix))
        sg_matrix_decompose(&matrix, &local);
    return sg_transform_is_finite(&local) ? local : *fallback;
}

/* A unit quaternion of ours can exceed 1 in its last digit, which glTF does not allow. */
static bool clamp_rotation(sg_quat *q) {
    double *parts[] = {&q->x, &q->y, &q->z, &q->w};
    bool changed = false;
    for (size_t i = 0; i < 4; i++) {
        if (fabs(*parts[i]) > 1) {
            *parts[i] = copysign(1, *parts[i]);
            changed = true;
        }
    }
    return changed;
}

/* Returns whether `shown` differs from the local transform. */
static bool bake_node(const sg_transform *local, const sg_matrix *parent, baking *node,
                      sg_transform *shown) {
    bool baked = !lands_right(local, parent, node);
    *shown = baked ? relative(&node->wanted, parent, local) : *local;
    node->seen = under(shown, parent);

    /* A parent with a zero scale could not place its children, so it is written without its own
     * scale. */
    if ((node->carries_baked || (baked && node->has_children)) && !can_carry(&node->seen)) {
        shown->scale = SG_VEC3_ONE;
        node->seen = under(shown, parent);
        baked = true;
    }
    return clamp_rotation(&shown->rotation) || baked;
}

bool sgf_bake(sg_asset *asset, sgf_report *report) {
    baking *nodes = sgf_allocate(&asset->arena, asset->node_count, sizeof *nodes, report);
    sg_transform *shown = sgf_allocate(&asset->arena, asset->node_count, sizeof *shown, report);
    if (!nodes || !shown || !find_wanted(asset, nodes, report))
        return false;
    for (uint32_t i = asset->node_count; i-- > 0;) {
        const sg_asset_node *node = &asset->nodes[i];
        if (node->parent == SG_NO_INDEX)
            continue;
        baking *parent = &nodes[node->parent];
        parent->has_children = true;
        parent->carries_baked |=
            nodes[i].carries_baked || !lands_right(&node->local, &parent->wanted, &nodes[i]);
    }
    const sg_matrix identity = SG_MATRIX_IDENTITY;
    for (uint32_t i = 0; i < asset->node_count; i++) {
        sg_asset_node *node = &asset->nodes[i];
        const sg_matrix *parent =
            node->parent == SG_NO_INDEX ? &identity : &nodes[node->parent].seen;
        if (bake_node(&node->local, parent, &nodes[i], &shown[i]))
            node->shown = &shown[i];
    }
    return true;
}
