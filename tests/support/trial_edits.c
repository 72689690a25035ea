/* The edits of a trial. The model says what each call must answer. Where the library works out a
 * local transform, the model takes it and checks where it puts the entity. */
#include <stdlib.h>

#include "core/edit/entity.h"
#include "core/transform/pose.h"
#include "support/trial.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static bool is_root(const trial *run, const model_node *node) {
    return node == run->nodes[0];
}

static bool is_odd(trial *run) {
    return one_in(&run->random, run->plan.oddity);
}

static const char *pick_name(trial *run) {
    static const char *const names[] = {
        "",   "",  "a",    "b",      "c",        "a.b", "a[2]",
        "\\", "]", "\xff", "[this]", "[parent]", "[1]", "a name of some length"};
    return names[random_below(&run->random, COUNT(names))];
}

static model_node *pick_movable(trial *run) {
    return run->nodes[1 + random_below(&run->random, run->count - 1)];
}

static model_node *pick_parent(trial *run) {
    if (one_in(&run->random, 40))
        return NULL;
    if (one_in(&run->random, 6))
        return run->nodes[0];
    return one_in(&run->random, 5) ? run->nodes[run->count - 1] : trial_pick(run);
}

static sg_transform pick_local(trial *run) {
    sg_transform local = random_transform(&run->random);
    if (is_odd(run) && one_in(&run->random, 30))
        local.scale.y = 0;
    return local;
}

static model_node *add_node(trial *run, sg_entity id, model_fields fields, model_node *parent) {
    model_node *node = calloc(1, sizeof *node);
    node->id = id;
    node->is = fields;
    model_attach(node, parent);
    return run->nodes[run->count++] = node;
}

static void adopt_local(const trial *run, model_node *node, const model_pose *wanted,
                        unsigned parts) {
    node->is.local = local_of(node->id);
    model_pose reached = model_global(node);
    trial_require(run, model_poses_agree(wanted, &reached, parts),
                  "the global transform asked for");
}

static void take_parts(sg_transform *to, const sg_transform *from, unsigned parts) {
    if (parts & SG_TRANSLATION)
        to->translation = from->translation;
    if (parts & SG_ROTATION)
        to->rotation = from->rotation;
    if (parts & SG_SCALE)
        to->scale = from->scale;
}

static bool origin_is_flat(const model_node *node) {
    model_pose origin = model_origin(node);
    return model_is_flat(&origin);
}

void trial_spawn(trial *run) {
    model_node *parent = pick_parent(run);
    model_fields is = {.local = at(0, 0, 0),
                       .options = {[SG_OPTION_ENABLED] = true, [SG_OPTION_INTERPOLATE] = true}};
    is.name = pick_name(run);
    is.has_transform = !one_in(&run->random, 8);
    if (is.has_transform)
        is.local = pick_local(run);
    bool full = run->count == run->plan.population;
    sg_entity id = SG_NO_ENTITY;
    TRIAL_CALL(run, full ? SG_ERROR_LIMIT : SG_OK,
               sg_create(scene.world, parent ? parent->id : SG_NO_ENTITY, is.name, strlen(is.name),
                         is.has_transform ? &is.local : NULL, &id));
    if (!full)
        add_node(run, id, is, parent);
}

static uint32_t subtree_size(const model_node *node) {
    uint32_t size = 1;
    for (const model_node *child = node->first_child; child; child = child->next_sibling)
        size += subtree_size(child);
    return size;
}

static void doom(model_node *node) {
    node->doomed = true;
    for (model_node *child = node->first_child; child; child = child->next_sibling)
        doom(child);
}

typedef struct orphan {
    model_node *node;
    sg_transform local;
    model_pose global;
} orphan;

/* All the links change first, since one orphan may be placed by another. */
static void settle_orphans(trial *run) {
    orphan *orphans = malloc(run->count * sizeof *orphans);
    uint32_t count = 0;
    for (uint32_t i = 0; i < run->count; i++) {
        model_node *node = run->nodes[i];
        if (!node->doomed && node->is.origin && node->is.origin->doomed)
            orphans[count++] = (orphan){node, node->is.local, model_global(node)};
    }
    for (uint32_t i = 0; i < count; i++) {
        orphans[i].node->is.origin = NULL;
        orphans[i].node->is.local = local_of(orphans[i].node->id);
    }
    for (const orphan *each = orphans; each < orphans + count; each++) {
        if (origin_is_flat(each->node))
            each->node->is.local = each->local;
        else
            adopt_local(run, each->node, &each->global, SG_ALL_PARTS);
    }
    free(orphans);
}

void trial_destroy(trial *run, model_node *top) {
    if (run->plan.starved)
        heap_ration(&scene.heap, 0);
    assert_ok(sg_destroy(scene.world, top->id));
    scene.heap.drought = 0;
    run->dead = top->id;
    doom(top);
    settle_orphans(run);
    model_attach(top, NULL);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < run->count; i++) {
        model_node *node = run->nodes[i];
        if (node->doomed) {
            trial_require(run, !sg_is_valid(scene.world, node->id),
                          "an entity outlived its parent");
            free(node);
        } else {
            run->nodes[kept++] = node;
        }
    }
    run->count = kept;
}

static void destroy(trial *run) {
    model_node *top = pick_movable(run);
    if (subtree_size(top) <= 3 || one_in(&run->random, 8))
        trial_destroy(run, top);
}

static void add_twins(trial *run, model_node *original, sg_entity id, model_node *parent) {
    original->twin = add_node(run, id, original->is, parent);
    sg_entity next = sg_first_child(scene.world, id);
    for (model_node *child = original->first_child; child; child = child->next_sibling) {
        add_twins(run, child, next, original->twin);
        next = sg_next_sibling(scene.world, next);
    }
}

static void clone_subtree(trial *run) {
    model_node *top = pick_movable(run);
    bool fits = run->count + subtree_size(top) <= run->plan.population;
    sg_entity copy = SG_NO_ENTITY;
    TRIAL_CALL(run, fits ? SG_OK : SG_ERROR_LIMIT, sg_clone(scene.world, top->id, &copy));
    if (!fits)
        return;
    uint32_t first = run->count;
    add_twins(run, top, copy, NULL);
    for (uint32_t i = first; i < run->count; i++) {
        model_node **origin = &run->nodes[i]->is.origin;
        if (*origin && (*origin)->twin)
            *origin = (*origin)->twin;
        run->nodes[i]->is.beacon = NULL;
    }
    for (uint32_t i = 0; i < first; i++)
        run->nodes[i]->twin = NULL;
    TRIAL_CALL(run, SG_OK, sg_set_parent(scene.world, copy, scene.root, SG_KEEP_LOCAL));
    model_attach(run->nodes[first], run->nodes[0]);
}

/* What relinking must answer. `after` is the node with its new links. */
static sg_status relinked(const trial *run, model_node *node, model_node *link,
                          const model_node *after, bool solves) {
    if (is_root(run, node))
        return SG_ERROR_ROOT;
    if (model_reaches(link, node))
        return SG_ERROR_CYCLE;
    return solves && origin_is_flat(after) ? SG_ERROR_ZERO_SCALE : SG_OK;
}

static void reparent(trial *run) {
    model_node *node = trial_pick(run);
    model_node after = *node;
    after.parent = pick_parent(run);
    sg_keep keep = one_in(&run->random, 3) ? SG_KEEP_GLOBAL : SG_KEEP_LOCAL;
    if (after.parent == node->parent)
        return;
    bool solves = keep == SG_KEEP_GLOBAL && !node->is.origin && !node->is.beacon;
    sg_status expected = relinked(run, node, after.parent, &after, solves);
    model_pose before = model_global(node);
    TRIAL_CALL(
        run, expected,
        sg_set_parent(scene.world, node->id, after.parent ? after.parent->id : SG_NO_ENTITY, keep));
    if (expected != SG_OK)
        return;
    unsigned presence = trial_presence(run, node);
    model_attach(node, after.parent);
    trial_note_appearance(run, node, presence);
    if (solves) {
        node->is.has_transform = true;
        adopt_local(run, node, &before, SG_ALL_PARTS);
    }
}

static bool read_beacon(void *user, sg_entity follower, sg_transform *global) {
    *global = *(const sg_transform *)user;
    return sg_is_valid(scene.world, follower);
}

static void change_origin(trial *run) {
    model_node *node = trial_pick(run);
    model_node after = *node;
    after.is.origin = NULL;
    after.is.beacon = NULL;
    sg_origin origin = {0};
    bool sets = one_in(&run->random, 2);
    if (!sets && !node->is.origin && !node->is.beacon)
        return;
    if (sets && is_odd(run) && one_in(&run->random, 5)) {
        after.is.beacon = &run->beacons[random_below(&run->random, BEACON_COUNT)];
        origin = (sg_origin){.callback = read_beacon, .user = after.is.beacon};
    } else if (sets) {
        after.is.origin = trial_pick(run);
        if (is_odd(run) && one_in(&run->random, 2))
            origin.ignored_parts = random_below(&run->random, 8) & (SG_ROTATION | SG_SCALE);
        origin.entity = after.is.origin->id;
        after.is.ignored_parts = origin.ignored_parts;
    }
    sg_keep keep = one_in(&run->random, 3) ? SG_KEEP_GLOBAL : SG_KEEP_LOCAL;
    sg_status expected = relinked(run, node, after.is.origin, &after, keep == SG_KEEP_GLOBAL);
    model_pose before = model_global(node);
    TRIAL_CALL(run, expected, sg_set_origin(scene.world, node->id, sets ? &origin : NULL, keep));
    if (expected != SG_OK)
        return;
    node->is = after.is;
    node->is.has_transform = true;
    if (keep == SG_KEEP_GLOBAL)
        adopt_local(run, node, &before, SG_ALL_PARTS);
}

static void move_node(trial *run, model_node *node) {
    sg_transform local = pick_local(run);
    unsigned parts = 1 + random_below(&run->random, SG_ALL_PARTS);
    TRIAL_CALL(run, SG_OK, sg_set_local(scene.world, node->id, &local, parts));
    take_parts(&node->is.local, &local, parts);
    node->is.has_transform = true;
}

static void move_locally(trial *run) {
    move_node(run, pick_movable(run));
}

void trial_move_top_level(trial *run, uint32_t odds) {
    for (model_node *top = run->nodes[0]->first_child; top; top = top->next_sibling)
        if (one_in(&run->random, odds))
            move_node(run, top);
}

/* Enough at once to fill the vector kernels. */
static void move_top_level(trial *run) {
    if (one_in(&run->random, 8))
        trial_move_top_level(run, 1);
}

static void move_globally(trial *run) {
    model_node *node = pick_movable(run);
    sg_transform global = random_transform(&run->random);
    unsigned parts = 1 + random_below(&run->random, SG_ALL_PARTS);
    bool flat = origin_is_flat(node);
    TRIAL_CALL(run, flat ? SG_ERROR_ZERO_SCALE : SG_OK,
               sg_set_global(scene.world, node->id, &global, parts));
    if (flat)
        return;
    model_pose wanted = model_pose_of(&global);
    sg_transform untouched = node->is.local;
    adopt_local(run, node, &wanted, parts);
    take_parts(&node->is.local, &untouched, ~parts);
    node->is.has_transform = true;
}

static void move_beacon(trial *run) {
    uint32_t which = random_below(&run->random, BEACON_COUNT);
    run->beacons[which] = random_transform(&run->random);
}

static void remove_transform(trial *run) {
    model_node *node = pick_movable(run);
    TRIAL_CALL(run, SG_OK, sg_set_has_transform(scene.world, node->id, false));
    node->is.has_transform = false;
    node->is.local = at(0, 0, 0);
    node->is.origin = NULL;
    node->is.beacon = NULL;
}

static void rename_node(trial *run) {
    model_node *node = pick_movable(run);
    const char *name = pick_name(run);
    TRIAL_CALL(run, SG_OK, sg_set_name(scene.world, node->id, name, strlen(name)));
    node->is.name = name;
}

static void change_option(trial *run) {
    model_node *node = pick_movable(run);
    sg_option option = random_below(&run->random, OPTION_COUNT);
    bool on = one_in(&run->random, 2) && (option != SG_OPTION_AFFINE || is_odd(run));
    TRIAL_CALL(run, SG_OK, sg_set_option(scene.world, node->id, option, on));
    unsigned presence = trial_presence(run, node);
    node->is.options[option] = on;
    trial_note_appearance(run, node, presence);
}

static void change_post_matrix(trial *run) {
    model_node *node = pick_movable(run);
    sg_matrix post = random_matrix(&run->random);
    bool on = one_in(&run->random, 3) && is_odd(run);
    TRIAL_CALL(run, SG_OK, sg_set_post_matrix(scene.world, node->id, on ? &post : NULL));
    node->is.post = post;
    node->is.has_post = on;
    node->is.has_transform = sg_has_transform(scene.world, node->id);
}

static void take_over(trial *run) {
    model_node *node = pick_movable(run);
    sg_matrix taken = random_matrix(&run->random);
    bool on = one_in(&run->random, 4) && is_odd(run);
    TRIAL_CALL(run, SG_OK, sg_set_local_to_world(scene.world, node->id, on ? &taken : NULL));
    node->taken = taken;
    node->taken_over = on;
}

static void teleport(trial *run) {
    model_node *node = pick_movable(run);
    move_node(run, node);
    TRIAL_CALL(run, SG_OK, sg_reset_interpolation(scene.world, node->id));
    trial_note_teleport(run, node);
}

static void misuse(trial *run) {
    sg_entity id = pick_movable(run)->id;
    sg_transform local = at(1, NAN, 1);
    TRIAL_CALL(run, SG_ERROR_NOT_FINITE, sg_set_local(scene.world, id, &local, SG_ALL_PARTS));
    TRIAL_CALL(run, SG_ERROR_ENTITY, sg_destroy(scene.world, run->dead));
    if (run->dead != SG_NO_ENTITY)
        TRIAL_CALL(run, SG_ERROR_ENTITY, sg_set_parent(scene.world, id, run->dead, SG_KEEP_LOCAL));
}

void trial_edit(trial *run) {
    static void (*const edits[])(trial *) = {
        trial_spawn,  trial_spawn,    trial_spawn,        trial_spawn,  destroy,
        destroy,      destroy,        clone_subtree,      reparent,     reparent,
        reparent,     change_origin,  change_origin,      move_locally, move_locally,
        move_locally, move_top_level, move_globally,      move_beacon,  remove_transform,
        rename_node,  change_option,  change_post_matrix, take_over,    teleport,
        misuse};
    if (run->count == 1)
        trial_spawn(run);
    else
        edits[random_below(&run->random, COUNT(edits))](run);
}
