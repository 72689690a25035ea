/* Building a replacement for a worn tree in slices, so that no frame pays for all of it.
 *
 * The old tree stays in use, and notes in `stale` each item that changes. The work has three
 * phases: copy the leaves, arrange them from the top down, and apply what is stale. The last runs
 * faster than edits arrive, and when nothing is stale the trees change places. */
#include "space/tree/node.h"

/* Work is counted in steps, each about the time that a partition takes over one entry. */
enum {
    STEPS_PER_CHANGE = 32,
    STEPS_PER_SLICE = 200, /* without any change, so that the work ends when the edits do */
    STEPS_TO_COPY = 4,
    STEPS_TO_BUILD = 40,
    STEPS_TO_APPLY = 20,
    LARGE_BATCH = 4, /* changes count only up to this fraction of the items */
    SHORT_RUN = 256, /* is built in one piece; a longer one is cut by this many samples */
    MOST_TASKS = SG_TREE_MAX_HEIGHT / 2
};

/* A run that is to fill `lanes` places from `place` on. */
typedef struct task {
    sg_tree_run run;
    uint32_t place, lanes, level, cuts;
} task;

typedef struct sg_tree_rebuild {
    sg_tree tree;
    int64_t steps; /* that may still be taken */
    sg_tree_entry *entries;
    uint32_t entry_capacity, next_item;
    bool copied;

    task tasks[MOST_TASKS + 1];
    uint32_t task_count;
    sg_tree_cut cut; /* of the last task, with its partition's progress */
    uint32_t done, below;
} rebuild;

void sg_tree_cancel_rebuild(sg_tree *tree, sg_allocator *allocator) {
    if (!tree->rebuild)
        return;
    sg_tree_free(&tree->rebuild->tree, allocator);
    SG_RESIZE(allocator, tree->rebuild->entries, 0);
    sg_free(allocator, tree->rebuild, sizeof(rebuild));
    sg_bitset_free(allocator, &tree->stale);
    tree->rebuild = NULL;
}

bool sg_tree_begin_rebuild(sg_tree *tree, sg_allocator *allocator) {
    rebuild *work = tree->rebuild = sg_allocate(allocator, sizeof *work);
    if (!work)
        return false;
    *work = (rebuild){.tree.anchor = tree->anchor, .entry_capacity = sg_grown(tree->count)};
    /* Room for as many nodes as the worn tree has spares the new one a copy as it grows. */
    return SG_RESIZE(allocator, work->entries, work->entry_capacity) &&
           sg_bitset_reserve(allocator, &tree->stale, tree->item_capacity) &&
           sg_tree_reserve_nodes(&work->tree, allocator, tree->node_count);
}

static sg_tree_box box_of(const sg_tree *tree, uint32_t item) {
    uint32_t place = tree->places[item] - 1;
    return sg_lane_box(&tree->nodes[place / SG_LANES], place % SG_LANES);
}

static bool copy_leaves(sg_tree *old, sg_allocator *allocator, rebuild *work) {
    sg_tree *tree = &work->tree;
    for (; work->next_item < old->item_capacity; work->next_item++) {
        uint32_t item = work->next_item;
        if ((work->steps -= sg_tree_has(old, item) ? STEPS_TO_COPY : 1) <= 0)
            return true;
        sg_bitset_remove(&old->stale, item);
        if (sg_tree_has(old, item) && tree->count == work->entry_capacity)
            sg_bitset_add(&old->stale, item);
        else if (sg_tree_has(old, item))
            work->entries[tree->count++] = (sg_tree_entry){box_of(old, item), SG_LEAF | item};
    }
    work->copied = true;
    sg_tree_new_node(tree);
    work->tasks[work->task_count++] = (task){{work->entries, tree->count}, .lanes = SG_LANES};
    return tree->count > SHORT_RUN && sg_tree_reserve_items(tree, allocator, old->item_capacity);
}

static bool build_short_run(sg_tree *tree, sg_allocator *allocator, const task *job) {
    sg_tree_entry made = *job->run.first;
    if (job->run.count > 1 && !sg_tree_build_node(tree, allocator, job->run, job->level + 1, &made))
        return false;
    sg_tree_link(tree, job->place, &made);
    sg_tree_fit_above(tree, job->place / SG_LANES);
    for (uint32_t index = job->place / SG_LANES;; index = tree->nodes[index].above / SG_LANES) {
        sg_tree_node *node = &tree->nodes[index];
        node->built = sg_tree_box_girth(sg_node_box(node));
        node->limit = SG_TREE_STRETCH * node->built;
        if (index == 0)
            return true;
    }
}

/* Gives a long run that has one place a node of its own there. */
static bool add_node(sg_tree *tree, sg_allocator *allocator, task *job) {
    if (!sg_tree_reserve_nodes(tree, allocator, 1))
        return false;
    uint32_t index = sg_tree_new_node(tree);
    sg_tree_link(tree, job->place, &(sg_tree_entry){SG_NO_BOX, index});
    *job = (task){job->run, index * SG_LANES, SG_LANES, job->level + 1, job->cuts};
    return true;
}

static sg_tree_cut choose_cut(sg_tree_run all) {
    sg_tree_entry samples[SHORT_RUN];
    for (uint64_t i = 0; i < SHORT_RUN; i++)
        samples[i] = all.first[i * all.count / SHORT_RUN];
    return sg_tree_choose_cut((sg_tree_run){samples, SHORT_RUN});
}

/* Partitions some more of the last task's run. When that is done, each side becomes a task. */
static void divide(rebuild *work, task *job) {
    sg_tree_run all = job->run;
    if (work->done == 0) {
        work->cut = choose_cut(all);
        work->steps -= 2 * (int64_t)SHORT_RUN;
    }
    uint32_t end = all.count - work->done > SHORT_RUN ? work->done + SHORT_RUN : all.count;
    work->below =
        sg_tree_partition((sg_tree_run){all.first, end}, work->cut, work->done, work->below);
    work->steps -= end - work->done;
    work->done = end;
    if (end < all.count)
        return;
    uint32_t first = work->below > 0 && work->below < end ? work->below : end / 2;
    uint32_t lanes = job->lanes / 2, place = job->place;
    work->done = work->below = 0;
    *job =
        (task){{all.first + first, end - first}, place + lanes, lanes, job->level, job->cuts + 1};
    work->tasks[work->task_count++] =
        (task){{all.first, first}, place, lanes, job->level, job->cuts};
}

static bool arrange(sg_allocator *allocator, rebuild *work) {
    sg_tree *tree = &work->tree;
    while (work->task_count > 0 && work->steps > 0) {
        task *job = &work->tasks[work->task_count - 1];
        if (job->run.count <= SHORT_RUN) {
            work->steps -= (int64_t)job->run.count * STEPS_TO_BUILD;
            work->task_count--;
            if (!build_short_run(tree, allocator, job))
                return false;
        } else if (job->cuts == MOST_TASKS ||
                   (job->lanes == 1 && !add_node(tree, allocator, job))) {
            return false;
        } else {
            divide(work, job);
        }
    }
    if (work->task_count == 0) {
        tree->wear.built_cost = (double)tree->node_count / (tree->count + 1);
        SG_RESIZE(allocator, work->entries, 0);
    }
    return true;
}

static bool apply_stale(sg_tree *old, sg_allocator *allocator, rebuild *work, uint64_t changes) {
    sg_tree *tree = &work->tree;
    /* After a batch that moved most items, a pass over all costs about what that batch did. */
    if (changes > old->count / LARGE_BATCH) {
        SG_BITSET_EACH (item, &old->stale)
            if (sg_tree_has(old, item) && sg_tree_has(tree, item)) {
                sg_tree_stage_box(tree, item, box_of(old, item));
                sg_bitset_remove(&old->stale, item);
            }
        if (!sg_tree_refit(tree, allocator))
            return false;
    }
    /* It goes round the items in turn, or those that change in every frame would hold it up. */
    for (; old->stale.count > 0 && work->steps > 0; work->steps -= STEPS_TO_APPLY) {
        uint32_t item = sg_bitset_next(&old->stale, work->next_item);
        item = work->next_item = item != SG_BITSET_END ? item : sg_bitset_next(&old->stale, 0);
        sg_bitset_remove(&old->stale, item);
        if (!sg_tree_has(old, item))
            sg_tree_remove(tree, item);
        else if (!sg_tree_set_box(tree, allocator, item, box_of(old, item)))
            return false;
    }
    return true;
}

bool sg_tree_continue_rebuild(sg_tree *tree, sg_allocator *allocator, uint64_t changes) {
    rebuild *work = tree->rebuild;
    uint64_t counted = changes < tree->count / LARGE_BATCH ? changes : tree->count / LARGE_BATCH;
    work->steps += (int64_t)counted * STEPS_PER_CHANGE + STEPS_PER_SLICE;
    if (!work->copied && !copy_leaves(tree, allocator, work))
        return false;
    if (work->task_count > 0 && !arrange(allocator, work))
        return false;
    if (work->entries)
        return true;
    if (!apply_stale(tree, allocator, work, changes))
        return false;
    if (tree->stale.count == 0) {
        sg_tree fresh = work->tree;
        work->tree = (sg_tree){0};
        sg_tree_free(tree, allocator);
        *tree = fresh;
        tree->wear.changes = 0;
    }
    return true;
}
