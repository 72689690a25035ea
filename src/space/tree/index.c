#include "space/tree/index.h"

#include "asset/drawn.h"
#include "core/transform/compose.h"

/* Inserting one item costs about as much as building this many from scratch. */
enum { BUILT_PER_INSERT = 3 };

static void release_index(sg_world *world, void *service) {
    sg_index *index = service;
    sg_close_feed(world, &index->feed);
    sg_tree_free(&index->tree, &world->allocator);
    sg_bitset_free(&world->allocator, &index->held);
    sg_bitset_free(&world->allocator, &index->skinned);
    sg_bitset_free(&world->allocator, &index->joints);
    sg_bitset_free(&world->allocator, &index->volatiles);
    sg_bitset_free(&world->allocator, &index->found);
    SG_RESIZE(&world->allocator, index->skins.first, 0);
    SG_RESIZE(&world->allocator, index->skins.links, 0);
}

static sg_index *open_index(sg_world *world, const sg_index_type *type) {
    sg_index *index = sg_open_service(world, type->service, sizeof *index, release_index);
    if (!index)
        return NULL;
    index->type = type;
    if (sg_open_feed(world, &index->feed, (sg_feed_topics){true, true, type->edits}))
        return index;
    sg_close_service(world, type->service);
    return NULL;
}

static bool reserve_sets(sg_world *world, sg_index *index) {
    if (index->slot_capacity >= world->slot_count)
        return true;
    if (!sg_bitset_reserve(&world->allocator, &index->held, world->slot_capacity) ||
        !sg_bitset_reserve(&world->allocator, &index->skinned, world->slot_capacity) ||
        !sg_bitset_reserve(&world->allocator, &index->joints, world->slot_capacity) ||
        !sg_bitset_reserve(&world->allocator, &index->volatiles, world->slot_capacity) ||
        !sg_bitset_reserve(&world->allocator, &index->found, world->slot_capacity))
        return false;
    index->slot_capacity = world->slot_capacity;
    return true;
}

static bool matters(const sg_index *index, sg_slot slot) {
    return sg_bitset_has(&index->held, slot) || sg_bitset_has(&index->joints, slot) ||
           sg_bitset_has(&index->skinned, slot);
}

static void note_if_volatile(const sg_world *world, sg_index *index, sg_slot slot) {
    if (sg_is_volatile(world, slot))
        sg_bitset_add(&index->volatiles, slot);
}

static bool link_joints(sg_world *world, sg_index *index, sg_slot slot) {
    sg_skin_lists *lists = &index->skins;
    const sg_block *joints = sg_mesh_of(world, slot)->joints;
    uint64_t needed = (uint64_t)lists->count + joints->count + 1;
    if (needed > lists->capacity) {
        if (needed > SG_MAX_ENTITIES ||
            !SG_RESIZE(&world->allocator, lists->links, sg_grown((uint32_t)needed)))
            return false;
        lists->capacity = sg_grown((uint32_t)needed);
    }
    if (!SG_RESIZE(&world->allocator, lists->first, index->slot_capacity))
        return false;
    for (uint32_t i = 0; i < joints->count; i++) {
        sg_entity id = SG_ITEMS(const sg_entity, (sg_block *)joints)[i];
        sg_slot joint = (sg_slot)id; /* of a dead one too, which a rewind may bring back */
        if (joint >= world->slot_count)
            continue;
        uint32_t next = sg_bitset_has(&index->joints, joint) ? lists->first[joint] : 0;
        lists->links[lists->first[joint] = ++lists->count] = (sg_skin_link){slot, next};
        sg_bitset_add(&index->joints, joint);
        note_if_volatile(world, index, sg_slot_of(world, id));
    }
    return true;
}

static bool relink_joints(sg_world *world, sg_index *index) {
    sg_bitset_clear(&index->joints);
    index->skins.count = 0;
    if (index->type->skins_in_tree)
        SG_BITSET_EACH (slot, &index->skinned)
            if (!link_joints(world, index, slot))
                return false;
    index->skins.fresh_count = index->skins.count;
    return true;
}

/* Finds out what, besides its own moves, can change an owner's box. Returns whether a skin can. */
static bool note_causes(const sg_world *world, sg_index *index, sg_slot slot) {
    note_if_volatile(world, index, slot);
    bool skinned = sg_simulates(world, slot) && index->type->is_skinned(world, slot);
    if (skinned)
        sg_bitset_add(&index->skinned, slot);
    else
        sg_bitset_remove(&index->skinned, slot);
    return skinned && index->type->skins_in_tree;
}

/* Each word of 64 slots in which a set has a member. Most of what moves may be nothing
 * to an index, and a word at a time passes over that quickly. */
#define EACH_WORD(word, set)                                                                       \
    for (uint32_t word = sg_bitset_next(set, 0) / 64; (word) != SG_BITSET_END / 64;                \
         (word) = sg_bitset_next(set, ((word) + 1) * 64) / 64)

static uint32_t count_common(const sg_bitset *set, const sg_bitset *other) {
    uint32_t count = 0;
    if (other->count > 0)
        EACH_WORD (word, set)
            count += (uint32_t)__builtin_popcountll(set->levels[0][word] & other->levels[0][word]);
    return count;
}

void sg_spread_to_skins(const sg_index *index, sg_bitset *moved) {
    const sg_skin_lists *lists = &index->skins;
    if (index->joints.count > 0)
        EACH_WORD (word, moved)
            for (uint64_t both = moved->levels[0][word] & index->joints.levels[0][word]; both;
                 both &= both - 1)
                for (uint32_t at = lists->first[word * 64 + (uint32_t)__builtin_ctzll(both)]; at;
                     at = lists->links[at].next)
                    sg_bitset_add(moved, lists->links[at].skinned);
}

static bool build(sg_world *world, sg_index *index) {
    const sg_pool *pool = &world->pools[index->type->pool];
    sg_bitset_clear(&index->held);
    sg_bitset_clear(&index->skinned);
    if (!sg_tree_build(&index->tree, &world->allocator, pool->owners, pool->count,
                       index->type->measure, world))
        return false;
    for (uint32_t place = 0; place < pool->count; place++) {
        note_causes(world, index, pool->owners[place]);
        if (sg_tree_has(&index->tree, pool->owners[place]))
            sg_bitset_add(&index->held, pool->owners[place]);
    }
    return relink_joints(world, index);
}

static bool follow_moves(sg_world *world, sg_index *index) {
    sg_tree *tree = &index->tree;
    const sg_bitset *moved = &index->feed.moved;
    bool many = sg_tree_prefers_refit(tree, moved->count) &&
                sg_tree_prefers_refit(tree, count_common(moved, &index->held));
    EACH_WORD (word, moved)
        for (uint64_t both = moved->levels[0][word] & index->held.levels[0][word]; both;
             both &= both - 1) {
            sg_slot slot = word * 64 + (uint32_t)__builtin_ctzll(both);
            sg_extent extent = SG_BOUNDLESS;
            index->type->measure(world, slot, &extent);
            if (many)
                sg_tree_stage(tree, slot, &extent);
            else if (!sg_tree_set(tree, &world->allocator, slot, &extent))
                return false;
        }
    return !many || sg_tree_refit(tree, &world->allocator);
}

/* Returns false if the tree must be built again. */
static bool follow(sg_world *world, sg_index *index) {
    sg_feed *feed = &index->feed;
    SG_BITSET_EACH (slot, &feed->presence) {
        sg_bitset_add(&feed->edited, slot);
        if (sg_bitset_has(&index->joints, slot))
            sg_bitset_add(&feed->moved, slot);
    }
    /* An edit that keeps the item in the tree is a move, and many of those have a faster way. */
    uint32_t arrivals = 0;
    SG_BITSET_EACH (slot, &feed->edited) {
        sg_extent extent;
        if (note_causes(world, index, slot) && !link_joints(world, index, slot))
            return false;
        if (!index->type->measure(world, slot, &extent)) {
            sg_tree_remove(&index->tree, slot);
            sg_bitset_remove(&index->held, slot);
        } else if (sg_tree_has(&index->tree, slot)) {
            sg_bitset_add(&feed->moved, slot);
        } else {
            if (arrivals++ > index->tree.count / BUILT_PER_INSERT + 8 ||
                !sg_tree_set(&index->tree, &world->allocator, slot, &extent))
                return false;
            sg_bitset_add(&index->held, slot);
        }
    }
    if (index->skins.count > 2 * index->skins.fresh_count && !relink_joints(world, index))
        return false;
    if (world->callbacks.count > 0)
        SG_BITSET_EACH (slot, &feed->moved)
            if (matters(index, slot))
                note_if_volatile(world, index, slot);
    sg_spread_to_skins(index, &feed->moved);
    return follow_moves(world, index) && sg_tree_maintain(&index->tree, &world->allocator);
}

void sg_settle(sg_world *world) {
    if (world->rows.moved.count == 0)
        return;
    world->reuses_answers = true;
    sg_update(world);
    world->reuses_answers = false;
}

static void catch_up(sg_world *world, sg_index *index) {
    sg_feed *feed = &index->feed;
    sg_settle(world);
    if (index->built && !index->tree.rebuild && !feed->moved.count && !feed->presence.count &&
        !feed->edited.count)
        return;
    index->built = (index->built && follow(world, index)) || build(world, index);
    sg_bitset_clear(&feed->moved);
    sg_bitset_clear(&feed->presence);
    sg_bitset_clear(&feed->edited);
}

static sg_status ask_origins(sg_world *world, sg_index *index) {
    SG_BITSET_EACH (slot, &index->volatiles)
        if (sg_node_has(world, slot, SG_NODE_LIVE) && matters(index, slot) &&
            sg_is_volatile(world, slot))
            SG_TRY(sg_refresh(world, slot));
        else
            sg_bitset_remove(&index->volatiles, slot);
    return SG_OK;
}

sg_status sg_get_index(sg_world *world, const sg_index_type *type, sg_index **found) {
    *found = NULL;
    if (world->running_callbacks > 0)
        return SG_OK;
    sg_index *index = (sg_index *)world->services[type->service];
    if (world->pools[type->pool].count == 0) {
        sg_close_service(world, type->service);
        return SG_OK;
    }
    index = index ? index : open_index(world, type);
    if (!index || !reserve_sets(world, index))
        return SG_OK;
    catch_up(world, index);
    if (index->volatiles.count > 0) {
        SG_TRY(ask_origins(world, index));
        catch_up(world, index);
    }
    *found = index->built ? index : NULL;
    return SG_OK;
}
