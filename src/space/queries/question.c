#include "space/queries/question.h"

static bool follows_skin(const sg_world *world, sg_slot slot) {
    const sg_collider_record *collider = sg_collider_of(world, slot);
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    return collider && collider->shape == SG_SHAPE_MESH && mesh && sg_mesh_is_skinned(mesh);
}

const sg_index_type sg_collider_index = {
    SG_SERVICE_COLLIDERS, SG_POOL_COLLIDER, 1U << SG_POOL_COLLIDER | 1U << SG_POOL_MESH,
    sg_measure_body,      follows_skin,     .skins_in_tree = true};

static void visit_all(const sg_world *world, sg_visit_fn visit, void *user) {
    const sg_pool *pool = &world->pools[SG_POOL_COLLIDER];
    for (uint32_t i = 0; i < pool->count; i++)
        if (sg_simulates(world, pool->owners[i]) && !visit(user, pool->owners[i]))
            return;
}

void sg_visit_around(const sg_question *asked, const sg_extent *extent, double radius,
                     sg_visit_fn visit, void *user) {
    if (asked->index)
        sg_tree_around(&asked->index->tree, extent, radius, visit, user);
    else
        visit_all(asked->world, visit, user);
}

typedef struct approacher {
    sg_approach_fn approach;
    void *user;
} approacher;

static bool approach_each(void *user, uint32_t slot) {
    const approacher *each = user;
    each->approach(each->user, slot);
    return true;
}

void sg_visit_along(const sg_question *asked, const sg_extent *extent, sg_vec3 direction,
                    double limit, sg_approach_fn approach, void *user) {
    if (asked->index && !sg_vec3_is_zero(direction))
        sg_tree_cast(&asked->index->tree, extent, direction, limit, approach, user);
    else
        sg_visit_around(asked, extent, 0, approach_each, &(approacher){approach, user});
}
