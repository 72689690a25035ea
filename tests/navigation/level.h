/* Short ways to build a level in the test's scene, and to ask about it. */
#ifndef TESTS_NAVIGATION_LEVEL_H
#define TESTS_NAVIGATION_LEVEL_H

#include "navigation/mesh/navmesh.h"
#include "space/colliders.h"
#include "support/random.h"

/* Makes the root a navigation. */
static inline void navigate_with(sg_navigation settings) {
    assert_ok(sg_set_navigation(scene.world, scene.root, &settings));
}

static inline sg_entity spawn_box(sg_vec3 min, sg_vec3 max) {
    sg_vec3 center = sg_vec3_lerp(min, max, 0.5), size = sg_vec3_sub(max, min);
    return spawn_shape(scene.root, SG_SHAPE_BOX,
                       scaled(at(center.x, center.y, center.z), size.x, size.y, size.z));
}

#define BOX(x0, y0, z0, x1, y1, z1) spawn_box((sg_vec3){x0, y0, z0}, (sg_vec3){x1, y1, z1})

/* A square floor around zero, with its top at 0, and the default navigation. */
static inline sg_entity lay_floor(double half) {
    navigate_with(sg_default_navigation());
    return BOX(-half, -1, -half, half, 0, half);
}

/* A ramp 4 wide around x = 0, whose top rises along z from (0, 0, 0). */
static inline sg_entity spawn_ramp(double degrees, double length) {
    double angle = degrees * 3.14159265358979323846 / 180, c = cos(angle), s = sin(angle);
    sg_transform pose = at(0, length / 2 * s - 0.25 * c, length / 2 * c + 0.25 * s);
    pose.rotation = turn(SG_VEC3_X, -degrees);
    return spawn_shape(scene.root, SG_SHAPE_BOX, scaled(pose, 4, 0.5, length));
}

static inline void move_to(sg_entity entity, sg_vec3 place) {
    assert_ok(
        sg_set_local(scene.world, entity, &(sg_transform){.translation = place}, SG_TRANSLATION));
}

static inline sg_path path_between(sg_vec3 from, sg_vec3 to) {
    sg_path path;
    assert_ok(sg_find_path(scene.world, scene.root, from, to, &path));
    return path;
}

#define PATH(x0, y0, z0, x1, y1, z1) path_between((sg_vec3){x0, y0, z0}, (sg_vec3){x1, y1, z1})

static inline double path_length(sg_path path) {
    double length = 0;
    for (size_t i = 1; i < path.count; i++)
        length += sg_vec3_distance(path.corners[i - 1], path.corners[i]);
    return length;
}

static inline sg_navmesh *scene_navmesh(void) {
    sg_navmesh *mesh = NULL;
    assert_ok(sg_get_navmesh(scene.world, scene.root, &mesh));
    return mesh;
}

/* A box, a ball or a capsule at a random place within `half` of zero, and at a random angle. */
static inline sg_entity spawn_obstacle(generator *random, double half) {
    sg_transform pose = at(0, 0, 0);
    pose.translation = random_vec3(random, -half, half);
    pose.translation.y = random_between(random, 0, 1);
    if (!one_in(random, 3))
        pose.rotation = turn(SG_VEC3_Y, random_between(random, 0, 360));
    pose.scale = random_vec3(random, 0.2, 4);
    pose.scale.y += 1;
    sg_shape shape = one_in(random, 5) ? (sg_shape)(1 + random_below(random, 2)) : SG_SHAPE_BOX;
    return spawn_shape(scene.root, shape, pose);
}

static inline sg_vec3 random_floor_point(generator *random, double half) {
    sg_vec3 point = random_vec3(random, -half, half);
    return (sg_vec3){point.x, 0, point.z};
}

/* Whether this build has Recast. Without it, only the test that says so can run. */
static inline bool has_recast(void) {
    sg_world *world = NULL;
    sg_navigation settings = sg_default_navigation();
    sg_world_create(NULL, &world);
    sg_set_navigation(world, sg_root(world), &settings);
    bool has = sg_prepare_navigation(world, sg_root(world)) != SG_ERROR_UNSUPPORTED;
    sg_world_release(world);
    return has;
}

#endif
