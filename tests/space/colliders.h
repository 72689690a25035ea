/* Short ways to put colliders in the test's scene, and to ask about them. */
#ifndef TESTS_SPACE_COLLIDERS_H
#define TESTS_SPACE_COLLIDERS_H

#include "maths/vec3.h"
#include "support/scene.h"

static inline sg_entity spawn_shape(sg_entity parent, sg_shape shape, sg_transform local) {
    sg_entity entity = spawn(parent, "", local);
    sg_collider collider = sg_default_collider(shape);
    assert_ok(sg_set_collider(scene.world, entity, &collider));
    return entity;
}

static inline sg_transform scaled(sg_transform transform, double x, double y, double z) {
    transform.scale = (sg_vec3){x, y, z};
    return transform;
}

static inline sg_hit cast_ray(sg_vec3 from, sg_vec3 direction) {
    sg_hit hit;
    assert_ok(sg_raycast(scene.world, from, direction, INFINITY, NULL, &hit));
    return hit;
}

#endif
