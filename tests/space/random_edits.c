/* Questions and triggers under seeded random edits, against trying every shape. */
#include "space/colliders.h"
#include "space/colliders/body.h"
#include "support/random.h"

enum { MOST = 120 };

static struct {
    generator random;
    sg_vec3 base;
    sg_entity entities[MOST];
    sg_overlap_event inside[MOST * MOST]; /* what the events have told so far */
    size_t inside_count;
    int hits, events;
} trial;

static sg_entity any(void) {
    return trial.entities[random_below(&trial.random, MOST)];
}

static sg_vec3 somewhere(void) {
    return sg_vec3_add(trial.base, random_vec3(&trial.random, -6, 6));
}

static sg_filter random_filter(void) {
    sg_filter filter = {.triggers = one_in(&trial.random, 2)};
    if (one_in(&trial.random, 3))
        filter = (sg_filter){"red", 3, .triggers = filter.triggers};
    filter.ignore = one_in(&trial.random, 3) ? any() : SG_NO_ENTITY;
    return filter;
}

static void give_collider(sg_entity entity) {
    sg_collider collider = sg_default_collider(random_below(&trial.random, 4));
    collider.size = random_vec3(&trial.random, 0, 4);
    collider.radius = random_between(&trial.random, 0, 1.5);
    collider.center = one_in(&trial.random, 3) ? random_vec3(&trial.random, -1, 1) : SG_VEC3_ZERO;
    collider.trigger = one_in(&trial.random, 3);
    collider.senses = random_filter();
    sg_set_collider(scene.world, entity, &collider);
    sg_mesh mesh = {.visible = !one_in(&trial.random, 5), .has_bounds = !one_in(&trial.random, 5)};
    mesh.max = random_vec3(&trial.random, 0, 3);
    sg_set_mesh(scene.world, entity, &mesh);
}

static void place(sg_entity entity) {
    sg_transform local = random_transform(&trial.random);
    local.translation = sg_get_parent(scene.world, entity) == scene.root
                            ? somewhere()
                            : random_vec3(&trial.random, -2, 2);
    local.scale.y *= !one_in(&trial.random, 20);
    sg_set_local(scene.world, entity, &local, SG_ALL_PARTS);
}

/* Many of these fail, on a dead entity or a cycle, and must then change nothing. */
static void edit(void) {
    sg_world *world = scene.world;
    sg_entity *chosen = &trial.entities[random_below(&trial.random, MOST)], entity = *chosen;
    sg_entity other = one_in(&trial.random, 2) ? any() : scene.root;
    sg_matrix post = random_matrix(&trial.random);
    bool on = !one_in(&trial.random, 3);
    if (!sg_is_valid(world, entity)) {
        *chosen = spawn(sg_is_valid(world, other) ? other : scene.root, "", at(0, 0, 0));
        place(*chosen);
        give_collider(*chosen);
        return;
    }
    switch (random_below(&trial.random, 12)) {
    case 0:
        sg_destroy(world, entity);
        break;
    case 1:
        sg_set_parent(world, entity, on ? other : SG_NO_ENTITY, SG_KEEP_GLOBAL);
        break;
    case 2:
        sg_set_option(world, entity, SG_OPTION_ENABLED, on);
        break;
    case 3:
        sg_set_option(world, entity, SG_OPTION_AFFINE, on);
        break;
    case 4:
        sg_set_post_matrix(world, entity, on ? NULL : &post);
        break;
    case 5:
        sg_set_origin(world, entity, on ? NULL : &(sg_origin){.entity = other}, SG_KEEP_GLOBAL);
        break;
    case 6:
        (on ? sg_add_tag : sg_remove_tag)(world, entity, "red", 3);
        break;
    case 7:
        on ? give_collider(entity) : (void)sg_set_collider(world, entity, NULL);
        break;
    case 8:
        for (int i = 0; !on && i < MOST; i++)
            sg_translate(world, trial.entities[i], SG_SPACE_INERTIAL, (sg_vec3){0.1, 0, i % 3 - 1});
        break;
    default:
        place(entity);
    }
}

typedef struct answers {
    sg_hit ray, ball, resting;
    sg_entity in_sphere[MOST], touching[MOST], visible[MOST];
    size_t in_sphere_count, touching_count, visible_count;
} answers;

typedef struct questions {
    sg_vec3 from, direction;
    double radius;
    sg_filter filter;
    sg_entity entity, camera;
} questions;

static void ask(const questions *asked, answers *got) {
    sg_world *world = scene.world;
    const sg_filter *filter = &asked->filter;
    memset(got, 0, sizeof *got);
    assert_ok(sg_raycast(world, asked->from, asked->direction, INFINITY, filter, &got->ray));
    assert_ok(
        sg_sphere_cast(world, asked->from, asked->radius, asked->direction, 9, filter, &got->ball));
    assert_ok(
        sg_sphere_cast(world, asked->from, asked->radius, SG_VEC3_ZERO, 9, filter, &got->resting));
    assert_ok(sg_overlap_sphere(world, asked->from, 3 * asked->radius, filter, got->in_sphere, MOST,
                                &got->in_sphere_count));
    sg_get_overlaps(world, asked->entity, filter, got->touching, MOST, &got->touching_count);
    assert_ok(sg_get_visible(world, asked->camera, got->visible, MOST, &got->visible_count));
}

/* Inside an origin callback there is no index, and every shape is tried. */
static void check_questions(sg_entity camera) {
    questions asked = {.from = somewhere(), .camera = camera};
    asked.direction = random_vec3(&trial.random, -1, 1);
    asked.radius = random_between(&trial.random, 0, 1);
    asked.filter = random_filter();
    asked.entity = any();
    place(camera);
    static answers tried, indexed;
    scene.world->running_callbacks++;
    ask(&asked, &tried);
    scene.world->running_callbacks--;
    if (one_in(&trial.random, 10))
        heap_ration(&scene.heap, random_below(&trial.random, 4));
    ask(&asked, &indexed);
    scene.heap.drought = 0;
    require(same_bits(&tried, &indexed, sizeof tried), "the index changed an answer");
    require(sg_vec3_is_finite(tried.ray.normal) && sg_vec3_is_finite(tried.ball.normal), "NaN");
    for (size_t i = 1; i < tried.in_sphere_count; i++)
        require(tried.in_sphere[i - 1] < tried.in_sphere[i], "not by id");
    trial.hits += tried.ray.entity != SG_NO_ENTITY;
}

static size_t find_inside(sg_entity trigger, sg_entity other) {
    size_t i = 0;
    while (i < trial.inside_count &&
           (trial.inside[i].trigger != trigger || trial.inside[i].other != other))
        i++;
    return i;
}

static void hear_events(void) {
    size_t count = 0;
    const sg_overlap_event *events = sg_get_overlap_events(scene.world, &count);
    for (size_t i = 0; i < count; i++, trial.events++) {
        size_t at = find_inside(events[i].trigger, events[i].other);
        require(events[i].begins == (at == trial.inside_count), "a begin or an end came twice");
        require(i == 0 || events[i].begins || !events[i - 1].begins, "an end came after a begin");
        if (events[i].begins)
            trial.inside[trial.inside_count++] = events[i];
        else
            trial.inside[at] = trial.inside[--trial.inside_count];
    }
}

static void check_triggers(void) {
    if (one_in(&trial.random, 10))
        heap_ration(&scene.heap, random_below(&trial.random, 4));
    sg_status status = sg_update_overlaps(scene.world);
    scene.heap.drought = 0;
    hear_events();
    if (status == SG_ERROR_MEMORY)
        return;
    assert_ok(status);
    size_t total = 0;
    for (int i = 0; i < MOST; i++) {
        sg_collider collider;
        sg_entity trigger = trial.entities[i], others[MOST];
        size_t count = 0;
        if (sg_get_collider(scene.world, trigger, &collider) && collider.trigger)
            assert_ok(
                sg_get_overlaps(scene.world, trigger, &collider.senses, others, MOST, &count));
        for (size_t j = 0; j < count; j++, total++)
            require(find_inside(trigger, others[j]) < trial.inside_count, "a begin is missing");
    }
    require(total == trial.inside_count, "an end is missing");
}

START_TEST(the_index_and_the_triggers_keep_up) {
    memset(&trial, 0, sizeof trial);
    trial.random = seeded(10 + (uint64_t)_i);
    trial.base = (sg_vec3){_i * 1e9, 0, _i * -2e9};
    sg_entity camera = spawn(scene.root, "", at(0, 0, 0));
    sg_camera lens = sg_default_camera();
    lens.z_far = 12;
    assert_ok(sg_set_camera(scene.world, camera, &lens));
    for (long step = run_length(700, 70000); step > 0; step--) {
        for (uint32_t edits = one_in(&trial.random, 10) ? 40 : 2; edits > 0; edits--)
            edit();
        check_questions(camera);
        if (one_in(&trial.random, 2))
            continue;
        check_triggers();
        for (int calm = one_in(&trial.random, 4) ? 6 : 0; calm > 0; calm--) {
            sg_translate(scene.world, any(), SG_SPACE_INERTIAL, (sg_vec3){0.5, 0, 0});
            check_triggers();
        }
    }
    require(trial.hits > 40 && trial.events > 300, "%d hits, %d events", trial.hits, trial.events);
}
END_TEST

SUITE(space_edits) {
    use_scene(tests);
    tcase_add_loop_test(tests, the_index_and_the_triggers_keep_up, 0, 2);
}
