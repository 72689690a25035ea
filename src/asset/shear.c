#include "asset/shear.h"

/* Exporters work in float32, and write a uniform scale as 1, 0.99999994, 1.0000001. */
#define FLOAT32_NOISE 1e-6

typedef struct pairs {
    unsigned char stretched; /* by the node's scale, at rest or in a clip */
    unsigned char mixed;     /* by its rotation */
    unsigned char mixed_below;
} pairs;

static bool are_equal(double a, double b) {
    return fabs(a - b) <= FLOAT32_NOISE * fmin(fabs(a), fabs(b));
}

unsigned sg_unequal_axes(sg_vec3 scale) {
    return (are_equal(scale.x, scale.y) ? 0 : SG_AXES_XY) |
           (are_equal(scale.x, scale.z) ? 0 : SG_AXES_XZ) |
           (are_equal(scale.y, scale.z) ? 0 : SG_AXES_YZ);
}

static unsigned mixed_axes(sg_quat rotation) {
    sg_matrix m = sg_matrix_from_transform(&(sg_transform){SG_VEC3_ZERO, rotation, SG_VEC3_ONE});
    return (fabs(m.x.y) + fabs(m.y.x) > FLOAT32_NOISE ? SG_AXES_XY : 0) |
           (fabs(m.x.z) + fabs(m.z.x) > FLOAT32_NOISE ? SG_AXES_XZ : 0) |
           (fabs(m.y.z) + fabs(m.z.y) > FLOAT32_NOISE ? SG_AXES_YZ : 0);
}

static void add_clip(const sg_asset *asset, const sg_clip *clip, pairs *nodes) {
    for (const sg_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++) {
        uint32_t node = asset->clips.targets[c->target].node;
        if (c->part == SG_ROTATION)
            nodes[node].mixed = SG_ALL_AXIS_PAIRS;
        if (c->part == SG_SCALE)
            nodes[node].stretched |=
                c->unequal_axes | sg_unequal_axes(asset->nodes[node].local.scale);
    }
}

bool *sg_find_shearing(const sg_asset *asset, bool in_clips, sg_arena *scratch) {
    pairs *nodes = sg_arena_allocate(scratch, asset->node_count, sizeof *nodes);
    bool *shears = sg_arena_allocate(scratch, asset->node_count, sizeof *shears);
    if (!nodes || !shears)
        return NULL;
    for (uint32_t i = 0; in_clips && i < asset->clips.count; i++)
        add_clip(asset, &asset->clips.list[i], nodes);
    for (uint32_t i = asset->scene_size; i-- > 0;) {
        const sg_asset_node *node = &asset->nodes[asset->order[i]];
        const pairs *own = &nodes[asset->order[i]];
        /* Our rule is exact for mirrors, so a scale at rest counts without its signs. */
        sg_vec3 scale = node->local.scale, size = {fabs(scale.x), fabs(scale.y), fabs(scale.z)};
        shears[asset->order[i]] = own->mixed_below & (own->stretched | sg_unequal_axes(size));
        if (node->parent != SG_NO_INDEX)
            nodes[node->parent].mixed_below |=
                own->mixed_below | own->mixed | mixed_axes(node->local.rotation);
    }
    return shears;
}
