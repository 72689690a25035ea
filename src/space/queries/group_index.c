#include "space/queries/group_index.h"

#include "space/tree/index.h"

enum {
    FEW_MEMBERS = 32,
    LOG_SIZE = 256,
    SCANS_PER_REFRESH = 4 /* reading all members into the tree costs about this many scans */
};

typedef struct change_log {
    sg_service service;
    sg_feed feed;
    uint64_t end; /* how many have been logged */
    sg_slot slots[LOG_SIZE];
} change_log;

typedef struct group_index {
    sg_tree tree;
    bool in_step;      /* with the group as of `edits`, and the log up to `position` */
    bool has_volatile; /* a member depends on an origin callback */
    uint64_t edits, position;
    uint32_t place_count; /* the tree has no item from here on */
    uint32_t scans;       /* queries answered by a scan since the tree fell behind */
    uint32_t served;      /* queries that the tree answered before that */
} group_index;

static void release_log(sg_world *world, void *service) {
    sg_close_feed(world, &((change_log *)service)->feed);
}

static change_log *open_log(sg_world *world) {
    change_log *log = sg_open_service(world, SG_SERVICE_NEAREST, sizeof *log, release_log);
    if (log && sg_open_feed(world, &log->feed, (sg_feed_topics){.moved = true, .presence = true}))
        return log;
    sg_close_service(world, SG_SERVICE_NEAREST);
    return NULL;
}

static void drain(change_log *log, sg_bitset *changed) {
    if (changed->count == 0)
        return;
    if (changed->count > LOG_SIZE)
        log->end += changed->count;
    else
        SG_BITSET_EACH (slot, changed)
            log->slots[log->end++ % LOG_SIZE] = slot;
    sg_bitset_clear(changed);
}

static void free_group_index(sg_group *group) {
    sg_tree_free(&((group_index *)group->index)->tree, &group->allocator);
    sg_free(&group->allocator, group->index, sizeof(group_index));
    group->index = NULL;
}

static inline bool measure(void *user, uint32_t place, sg_extent *extent) {
    const sg_group *group = user;
    sg_slot slot = place < group->count ? sg_member_slot(group, place) : SG_NO_SLOT;
    if (!slot)
        return false;
    ((group_index *)group->index)->has_volatile |= sg_is_volatile(group->tether.world, slot);
    *extent = (sg_extent){sg_position_of(group->tether.world, slot), SG_VEC3_ZERO};
    return true;
}

static bool read_member(sg_group *group, sg_tree *tree, uint32_t place) {
    sg_extent extent;
    if (measure(group, place, &extent))
        return sg_tree_set(tree, &group->allocator, place, &extent);
    sg_tree_remove(tree, place);
    return true;
}

static bool read_log(sg_group *group, group_index *index, const change_log *log) {
    const sg_world *world = group->tether.world;
    for (uint64_t at = index->position; at < log->end; at++) {
        sg_slot slot = log->slots[at % LOG_SIZE];
        uint32_t found = slot < world->slot_count ? sg_group_find(group, sg_id_of(world, slot)) : 0;
        if (found && !read_member(group, &index->tree, found - 1))
            return false;
    }
    return true;
}

static bool read_all(sg_group *group, group_index *index) {
    sg_tree *tree = &index->tree;
    uint32_t arrivals = 0;
    for (uint32_t place = 0; place < group->count || place < index->place_count; place++) {
        sg_extent extent;
        if (!measure(group, place, &extent))
            sg_tree_remove(tree, place);
        else if (sg_tree_has(tree, place))
            sg_tree_stage(tree, place, &extent);
        else
            arrivals++;
    }
    if (arrivals > tree->count / 4 || !sg_tree_refit(tree, &group->allocator))
        return false;
    for (uint32_t place = 0; arrivals > 0 && place < group->count; place++)
        if (!sg_tree_has(tree, place) && !read_member(group, tree, place))
            return false;
    return true;
}

static bool catch_up(sg_group *group, group_index *index, const change_log *log) {
    bool fit = false;
    if (index->in_step && index->edits == group->edits && log->end - index->position <= LOG_SIZE) {
        fit = read_log(group, index, log);
    } else if (index->served > SCANS_PER_REFRESH ||
               ++index->scans > SCANS_PER_REFRESH * (index->has_volatile ? 16 : 1)) {
        index->scans = index->served = 0;
        index->has_volatile = false;
        fit = index->tree.nodes && read_all(group, index);
    } else {
        return false;
    }
    if (!fit || !sg_tree_maintain(&index->tree, &group->allocator))
        fit = sg_tree_build(&index->tree, &group->allocator, NULL, group->count, measure, group);
    index->edits = group->edits;
    index->position = log->end;
    index->place_count = group->count;
    index->in_step = fit && !index->has_volatile;
    return index->in_step;
}

const sg_tree *sg_get_group_tree(sg_group *group) {
    sg_world *world = group->tether.world;
    if (group->count <= FEW_MEMBERS || world->running_callbacks > 0)
        return NULL;
    change_log *log = (change_log *)world->services[SG_SERVICE_NEAREST];
    if (!log && !(log = open_log(world)))
        return NULL;
    if (!group->index) {
        if (!(group->index = sg_allocate(&group->allocator, sizeof(group_index))))
            return NULL;
        *(group_index *)group->index = (group_index){0};
        group->free_index = free_group_index;
    }
    group_index *index = group->index;
    sg_settle(world);
    drain(log, &log->feed.moved);
    drain(log, &log->feed.presence);
    if ((!index->in_step || index->edits != group->edits || index->position != log->end ||
         index->tree.rebuild) &&
        !catch_up(group, index, log))
        return NULL;
    index->served += index->served <= SCANS_PER_REFRESH;
    return &index->tree;
}
