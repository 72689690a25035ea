/* The core's part of a saved game: written, read into a new world, and played on. */
#include "save/resume.h"

#include <string.h>

#include "core/edit/validate.h"
#include "core/transform/compose.h"
#include "core/transform/pose.h"
#include "gltf/json.h"
#include "save/resume_values.h"
#include "suite.h"
#include "support/heap.h"

static test_heap heap;
static sgf_report report;

static sg_world *new_world(void) {
    sg_world *world = NULL;
    sg_world_options options = {.allocate = heap_allocate, .allocator_user = &heap};
    ck_assert(sg_world_create(&options, &world) == SG_OK);
    return world;
}

static uint32_t draw(uint64_t *seed, uint32_t count) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % count;
}

static sg_entity any_entity(const sg_world *world, uint64_t *seed) {
    return sg_id_of(world, 1 + draw(seed, world->slot_count - 1));
}

/* Some of these calls fail, the same ones in equal worlds. */
static void edit(sg_world *world, uint64_t seed, int steps) {
    while (steps-- > 0) {
        sg_entity a = any_entity(world, &seed), b = any_entity(world, &seed), made = SG_NO_ENTITY;
        double x = draw(&seed, 2000) / 7.0 - 100;
        sg_transform local = {{x, -0.0, 1e-300}, {x, 1, 2, 3}, {1, 2, x}};
        sg_matrix post = sg_matrix_from_transform(&SG_TRANSFORM_IDENTITY);
        sg_light light = sg_default_light(SG_LIGHT_CAPSULE);
        post.y.x = light.intensity = x;
        sg_begin_tick(world, fabs(x));
        switch (draw(&seed, 12)) {
        case 0:
            sg_destroy(world, a);
            break;
        case 1:
            sg_set_parent(world, a, x < -60 ? SG_NO_ENTITY : b, SG_KEEP_GLOBAL);
            break;
        case 2:
            sg_set_origin(world, a, &(sg_origin){b, x < 0 ? SG_SCALE : 0, NULL, NULL},
                          SG_KEEP_LOCAL);
            break;
        case 3:
            if (a != sg_root(world))
                sg_set_option(world, a, (sg_option)draw(&seed, 3), x < 0);
            break;
        case 4:
            sg_set_local_column(world, a, (int)draw(&seed, 10), x);
            break;
        case 5:
            (x < 0 ? sg_set_local_to_world : sg_set_post_matrix)(world, a, &post);
            break;
        case 6:
            sg_set_light(world, a, x < 0 ? NULL : &light);
            break;
        default:
            sg_create(world, a, "\xff long name", draw(&seed, 11), x < -80 ? NULL : &local, &made);
        }
    }
}

typedef struct game {
    sgf_text entities, records;
} game;

static game write_game(const sg_world *world) {
    game saved = {{.allocator = sg_get_allocator(world)}, {.allocator = sg_get_allocator(world)}};
    sg_entity culprit = SG_NO_ENTITY;
    ck_assert(sg_write_entities(world, &saved.entities, &culprit, &report));
    ck_assert(sg_write_records(world, &saved.records, &(sg_shared_list){0}, &report));
    ck_assert(sgf_append_bytes(&saved.entities, "", 1) && sgf_append_bytes(&saved.records, "", 1));
    return saved;
}

static void free_game(game *saved) {
    sgf_free_text(&saved->entities);
    sgf_free_text(&saved->records);
}

static bool read_game(sg_world *world, const char *entities, const char *records) {
    sgf_value first = {.json = sgf_json_load(entities, strlen(entities), 0, NULL)};
    sgf_value second = {.json = sgf_json_load(records, strlen(records), 0, NULL)};
    ck_assert(first.json && second.json);
    bool done = sg_read_entities(world, &first, &report);
    if (done && !sg_read_records(world, &second, &(sg_shared_list){0}, &report)) {
        sg_renew(world);
        done = false;
    }
    json_decref(first.json);
    json_decref(second.json);
    ck_assert_pstr_eq(sg_validate(world), NULL);
    ck_assert(done || (sg_is_new(world) && sg_world_stats(world).entities == 0));
    return done;
}

static void assert_same(sg_world *a, sg_world *b) {
    game first = write_game(a), second = write_game(b);
    ck_assert(!strcmp(first.entities.bytes, second.entities.bytes));
    ck_assert(!strcmp(first.records.bytes, second.records.bytes));
    free_game(&first);
    free_game(&second);
    for (sg_slot slot = SG_ROOT_SLOT; slot < a->slot_count; slot++) {
        sg_transform here = SG_TRANSFORM_IDENTITY, there = SG_TRANSFORM_IDENTITY;
        ck_assert(sg_get_global(a, sg_id_of(a, slot), &here) ==
                      sg_get_global(b, sg_id_of(a, slot), &there) &&
                  sg_same_bits(&here, &there));
    }
}

START_TEST(goes_on_as_the_original_does) {
    sg_world *original = new_world(), *resumed = new_world();
    edit(original, (uint64_t)_i, 600);
    game saved = write_game(original);
    ck_assert_msg(read_game(resumed, saved.entities.bytes, saved.records.bytes), "%s",
                  report.message);
    free_game(&saved);
    ck_assert_uint_gt(resumed->pools[SG_POOL_LIGHT].count, 0);
    assert_same(original, resumed);
    edit(original, 100, 300);
    edit(resumed, 100, 300);
    assert_same(original, resumed);
    sg_world_release(original);
    sg_world_release(resumed);
    ck_assert_uint_eq(heap.bytes, 0);
}
END_TEST

START_TEST(leaves_a_new_world_when_memory_runs_out) {
    sg_world *original = new_world(), *resumed = new_world();
    edit(original, 1, 150);
    game saved = write_game(original);
    size_t grants = 0;
    for (bool done = false; !done; grants++) {
        heap_ration(&heap, grants);
        done = read_game(resumed, saved.entities.bytes, saved.records.bytes);
        heap.drought = 0;
        ck_assert(done || report.status == SG_ERROR_MEMORY);
    }
    ck_assert_uint_gt(grants, 10);
    assert_same(original, resumed);
    free_game(&saved);
    sg_world_release(original);
    sg_world_release(resumed);
    ck_assert_uint_eq(heap.bytes, 0);
}
END_TEST

#define START "{\"serial\":0,\"time\":[0,0,0,0.016666666666666666]"
#define THREE_SLOTS START ",\"slots\":[{\"generation\":0},{\"generation\":0},1]"

static const struct {
    const char *cause, *entities, *records;
} broken[] = {
    {"serial: must be", "{}", "{}"},
    {"FixedStep is 0.5", "{\"serial\":0,\"time\":[0,0,0,0.5]}", "{}"},
    {"time: is no time", "{\"serial\":0,\"time\":[1,0,9,0.016666666666666666]}", "{}"},
    {"Facing is \"-Z\"", START ",\"faces_negative_z\":true}", "{}"},
    {"generation: must be", START ",\"slots\":[{\"generation\":2097152}]}", "{}"},
    {"local: must be", START ",\"slots\":[{\"generation\":0,\"local\":[1]}]}", "{}"},
    {"free[0]: is not free", THREE_SLOTS ",\"free\":[2]}", "{}"},
    {"free[0]: is not free", THREE_SLOTS ",\"free\":[4,4]}", "{}"},
    {"parents[1]: is no entity", THREE_SLOTS ",\"parents\":[2,4]}", "{}"},
    {"parents[2]: is listed", THREE_SLOTS ",\"parents\":[2,3,3,2]}", "{}"},
    {"cycle", THREE_SLOTS ",\"parents\":[2,2]}", "{}"},
    {"cycle", THREE_SLOTS ",\"parents\":[2,3],\"origins\":[3,2,0]}", "{}"},
    {"cannot have", THREE_SLOTS ",\"origins\":[1,2,0]}", "{}"},
    {"knows no \"sound\"", THREE_SLOTS "}", "{\"sound\":[]}"},
    {"does not know", THREE_SLOTS "}", "{\"light\":[[2,{\"glow\":1}]]}"},
    {"second", THREE_SLOTS "}", "{\"light\":[[2,{}],[2,{}]]}"},
    {"is no light", THREE_SLOTS "}", "{\"light\":[[2,{\"intensity\":-1}]]}"},
};

START_TEST(refuses_what_no_world_could_be) {
    sg_world *world = new_world();
    ck_assert(!read_game(world, broken[_i].entities, broken[_i].records));
    ck_assert_msg(strstr(report.message, broken[_i].cause), "%s", report.message);
    sg_world_release(world);
    ck_assert_uint_eq(heap.bytes, 0);
}
END_TEST

SUITE(resume) {
    tcase_add_loop_test(tests, goes_on_as_the_original_does, 0, 8);
    tcase_add_test(tests, leaves_a_new_world_when_memory_runs_out);
    tcase_add_loop_test(tests, refuses_what_no_world_could_be, 0, sizeof broken / sizeof *broken);
}
