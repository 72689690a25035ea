#include "support/scene.h"

#include "core/edit/validate.h"

test_scene scene;

void require_sound(const sg_world *checked, const char *file, int line) {
    const char *broken = sg_validate(checked);
    require(!broken, "%s:%d: %s", file, line, broken);
}

static void open_with(sg_world_options options) {
    options.allocate = heap_allocate;
    options.allocator_user = &scene.heap;
    scene.heap = (test_heap){0};
    assert_ok(sg_world_create(&options, &scene.world));
    scene.root = sg_root(scene.world);
}

static void open_scene(void) {
    open_with((sg_world_options){0});
}

static void close_scene(void) {
    assert_sound(scene.world);
    ck_assert_uint_eq(sg_world_stats(scene.world).bytes, scene.heap.bytes);
    sg_world_release(scene.world);
    ck_assert_uint_eq(scene.heap.bytes, 0);
}

void use_scene(TCase *tests) {
    tcase_add_checked_fixture(tests, open_scene, close_scene);
}

void reopen_scene(sg_world_options options) {
    close_scene();
    open_with(options);
}

sg_transform at(double x, double y, double z) {
    return (sg_transform){{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}};
}

sg_quat turn(sg_vec3 axis, double degrees) {
    double half = degrees * acos(-1) / 360;
    return (sg_quat){axis.x * sin(half), axis.y * sin(half), axis.z * sin(half), cos(half)};
}

sg_entity spawn(sg_entity parent, const char *name, sg_transform local) {
    sg_entity entity = SG_NO_ENTITY;
    assert_ok(sg_create(scene.world, parent, name, strlen(name), &local, &entity));
    return entity;
}

void set_local(sg_entity entity, sg_transform local) {
    assert_ok(sg_set_local(scene.world, entity, &local, SG_ALL_PARTS));
}

void follow(sg_entity follower, sg_entity origin) {
    assert_ok(sg_set_origin(scene.world, follower, &(sg_origin){.entity = origin}, SG_KEEP_LOCAL));
}

sg_transform local_of(sg_entity entity) {
    sg_transform local;
    assert_ok(sg_get_local(scene.world, entity, &local));
    return local;
}

sg_transform global_of(sg_entity entity) {
    sg_transform global;
    assert_ok(sg_get_global(scene.world, entity, &global));
    return global;
}

bool same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}
