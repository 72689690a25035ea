/* A fresh world for each test, and short ways to fill and inspect it. */
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include <math.h>
#include <string.h>

#include "scenegraph.h"
#include "suite.h"
#include "support/heap.h"

/* Each of Check's assertions writes to a pipe, which is too slow for a loop; these do not. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

#define assert_status(expected, call)                                                              \
    do {                                                                                           \
        sg_status actual_status = (call);                                                          \
        require(actual_status == (expected), "%s gave '%s', not '%s'", #call,                      \
                sg_status_text(actual_status), sg_status_text(expected));                          \
    } while (0)

#define assert_ok(call) assert_status(SG_OK, call)

#define assert_vec3(vector, expected_x, expected_y, expected_z)                                    \
    do {                                                                                           \
        sg_vec3 actual = (vector);                                                                 \
        require(fabs(actual.x - (expected_x)) + fabs(actual.y - (expected_y)) +                    \
                        fabs(actual.z - (expected_z)) <                                            \
                    1e-6,                                                                          \
                "%s is (%g, %g, %g)", #vector, actual.x, actual.y, actual.z);                      \
    } while (0)

#define assert_sound(checked) require_sound(checked, __FILE__, __LINE__)
void require_sound(const sg_world *checked, const char *file, int line);

typedef struct test_scene {
    sg_world *world;
    sg_entity root;
    test_heap heap;
} test_scene;

extern test_scene scene;

/* Opens `scene` before each test. Afterwards it must be sound, and give all its memory back. */
void use_scene(TCase *tests);

/* Replaces the scene's world. */
void reopen_scene(sg_world_options options);

sg_transform at(double x, double y, double z);
sg_quat turn(sg_vec3 axis, double degrees);
sg_entity spawn(sg_entity parent, const char *name, sg_transform local);
void set_local(sg_entity entity, sg_transform local);
void follow(sg_entity follower, sg_entity origin);
sg_transform local_of(sg_entity entity);
sg_transform global_of(sg_entity entity);
bool same_bits(const void *a, const void *b, size_t size);

#endif
