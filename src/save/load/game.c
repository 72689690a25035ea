/* Resuming a saved game, as far as the core goes: its time, its entities' ids, and the order of the
 * lists that decide what a world does next. */
#include "save/load/loading.h"

#include <math.h>

#include "core/edit/entity.h"
#include "core/edit/origin.h"
#include "core/transform/compose.h"
#include "pools/types.h"

typedef struct resumer {
    sg_loading *loading;
    sg_world *world;
    sg_place place;
    sg_item game;
} resumer;

static bool check(const resumer *r, sg_status status) {
    return sgf_check(r->place.report, NULL, status);
}

bool sg_is_new_world(const sg_world *world) {
    return world->slot_count == SG_ROOT_SLOT + 1 && world->time.now == 0 &&
           world->time.unspent == 0;
}

static bool read_time(const resumer *r) {
    double clock[4] = {0};
    uint64_t serial = 0;
    bool negative = sg_is_string(sg_member(r->game, "facing"), "-Z");
    if (!sg_read_reals(&r->place, r->game, "time", clock, sizeof clock) ||
        !sg_read_count(&r->place, sg_member(r->game, "serial"), "serial", SG_MOST_SERIALS, &serial))
        return false;
    sg_time time = {
        .now = clock[0], .rounding = clock[1], .unspent = clock[2], .fixed_step = clock[3]};
    if (negative != r->world->face_negative_z)
        return SGF_FAIL(r->place.report, NULL, "it was saved in a world whose Facing is \"%s\"",
                        negative ? "-Z" : "+Z");
    if (time.fixed_step != r->world->time.fixed_step)
        return SGF_FAIL(r->place.report, NULL, "it was saved in a world whose FixedStep is %.17g",
                        time.fixed_step);
    if (time.now < 0 || fabs(time.rounding) > time.now || time.unspent < 0 ||
        time.unspent >= time.fixed_step)
        return SG_REFUSE(&r->place, "time is none that a world could have");
    r->world->time = time;
    r->world->last_serial = serial > r->world->last_serial ? serial : r->world->last_serial;
    return true;
}

/* Makes the id's slot the one that the next entity takes. Each slot can be claimed once. */
static bool claim_slot(const resumer *r, sg_item item) {
    sg_entity id = (sg_entity)sg_integer_of(item);
    sg_slot slot = (sg_slot)id;
    if (slot <= SG_ROOT_SLOT || slot >= r->world->slot_count || id >> 32 >= SG_LAST_GENERATION ||
        r->world->nodes[slot].generation != SG_LAST_GENERATION)
        return SG_REFUSE(&r->place, "an id is out of range, or is given twice");
    r->world->nodes[slot].generation = (uint32_t)(id >> 32);
    r->world->free_slot = slot;
    return true;
}

/* A write to a single rotation column may have left the quaternion off unit length. The setters
 * would normalise it, so it is restored directly. */
static bool read_raw_rotation(const resumer *r, sg_item record, sg_slot slot) {
    sg_transform local = *sg_stored_local(r->world, slot);
    if (!sg_member(record, "raw_rotation").at ||
        !sg_node_has(r->world, slot, SG_NODE_HAS_TRANSFORM))
        return true;
    if (!sg_read_reals(&r->place, record, "raw_rotation", &local.rotation, sizeof local.rotation))
        return false;
    sg_write_local(r->world, slot, &local, SG_ALL_PARTS);
    sg_node_set(r->world, slot, SG_NODE_RAW_ROTATION, !sg_quat_is_unit(local.rotation));
    sg_mirror_flags(r->world, slot);
    return true;
}

static bool create_entity(resumer *r, uint32_t index) {
    const sg_asset *asset = r->loading->asset;
    const sg_asset_node *node = &asset->nodes[index];
    sg_entity *entities = r->loading->entities;
    sg_item record = sg_record_of_node(asset->stored, index);
    sg_entity parent = node->parent != SG_NO_INDEX ? entities[node->parent]
                       : node->in_scene            ? sg_root(r->world)
                                                   : SG_NO_ENTITY;
    sg_matrix drawn;
    r->place.node = index;
    return claim_slot(r, sg_member(record, "id")) &&
           check(r, sg_spawn_node(asset, node, r->world, parent, &entities[index])) &&
           read_raw_rotation(r, record, (sg_slot)entities[index]) &&
           (sg_is_absent(sg_member(record, "drawn")) ||
            (sg_read_reals(&r->place, record, "drawn", &drawn, sizeof drawn) &&
             check(r, sg_set_local_to_world(r->world, entities[index], &drawn))));
}

/* Every slot starts retired, and is then claimed by an entity or by the list of free ids. */
static bool create_slots(resumer *r) {
    sg_world *world = r->world;
    sg_item free_ids = sg_member(r->game, "free");
    uint32_t count = r->loading->asset->node_count;
    uint64_t slots = SG_ROOT_SLOT + 1 + (uint64_t)count + sg_count_of(free_ids) +
                     sg_count_of(sg_member(r->game, "retired"));
    if (!check(r, sg_add_retired_slots(world, (uint32_t)slots)))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!create_entity(r, i))
            return false;
    r->place.node = SG_NO_INDEX;
    sg_slot first = SG_NO_SLOT, *link = &first;
    for (sg_cursor cursor = sg_enter(free_ids); sg_has_more(&cursor);) {
        if (!claim_slot(r, sg_take(&cursor)))
            return false;
        *link = world->free_slot;
        link = &world->nodes[*link].next;
    }
    world->free_slot = first;
    return true;
}

static bool attach_origin(const resumer *r, uint32_t index) {
    const sg_asset_node *node = &r->loading->asset->nodes[index];
    sg_slot slot = (sg_slot)r->loading->entities[index];
    if (node->origin == SG_NO_INDEX || sg_node_has(r->world, slot, SG_NODE_HAS_ORIGIN))
        return true;
    sg_origin origin = {sg_loaded_entity(r->loading, node->origin),
                        .ignored_parts = node->ignored_parts};
    return check(r, sg_attach_origin(r->world, slot, &origin));
}

/* Attaches each origin's followers in their saved order. The asset has been checked for cycles. */
static bool attach_origins(const resumer *r) {
    uint32_t count = r->loading->asset->node_count;
    for (sg_cursor cursor = sg_enter(sg_member(r->game, "followers")); sg_has_more(&cursor);) {
        uint64_t index = (uint64_t)sg_integer_of(sg_take(&cursor));
        if (index < count && !attach_origin(r, (uint32_t)index))
            return false;
    }
    for (uint32_t index = 0; index < count; index++)
        if (!attach_origin(r, index))
            return false;
    return true;
}

bool sg_create_game_entities(sg_loading *loading) {
    resumer r = {loading,
                 loading->world,
                 {loading->asset, SG_NO_INDEX, loading->report},
                 loading->asset->stored->game};
    return read_time(&r) && create_slots(&r) && attach_origins(&r);
}

static void swap_records(sg_pool *pool, uint32_t a, uint32_t b, char *spare) {
    size_t size = pool->type->record.size;
    memcpy(spare, sg_pool_at(pool, a), size);
    memcpy(sg_pool_at(pool, a), sg_pool_at(pool, b), size);
    memcpy(sg_pool_at(pool, b), spare, size);
    sg_slot owner = pool->owners[a];
    pool->owners[a] = pool->owners[b];
    pool->owners[b] = owner;
    pool->places[pool->owners[a]] = a + 1;
    pool->places[owner] = b + 1;
}

/* Puts each pool's records in their saved order. The file lists a pool's owners by slot, unless the
 * pool is in the same order as the entities. */
bool sg_order_pools(const sg_loading *loading) {
    sg_item order = sg_member(loading->asset->stored->game, "order");
    for (const sg_pool_type *const *type = sg_pool_types; *type; type++) {
        sg_pool *pool = &loading->world->pools[(*type)->kind];
        uint32_t placed = 0;
        for (sg_cursor cursor = sg_enter(sg_member(order, (*type)->name)); sg_has_more(&cursor);) {
            uint64_t slot = (uint64_t)sg_integer_of(sg_take(&cursor));
            uint32_t place = slot < pool->place_capacity ? pool->places[slot] : 0;
            if (place > placed + 1)
                swap_records(pool, placed, place - 1, loading->record);
            placed += place > placed;
        }
    }
    return sg_expect(&(sg_place){loading->asset, SG_NO_INDEX, loading->report}, order, SG_MAP,
                     "order");
}

void sg_renew_world(sg_world *world) {
    /* With no follower left to keep in place, destroying needs no memory. */
    for (sg_slot slot = SG_ROOT_SLOT + 1; slot < world->slot_count; slot++)
        sg_drop_origin(world, slot);
    for (sg_slot slot = SG_ROOT_SLOT + 1; slot < world->slot_count; slot++)
        if (sg_node_has(world, slot, SG_NODE_LIVE) && world->nodes[slot].parent <= SG_ROOT_SLOT)
            sg_destroy(world, sg_id_of(world, slot));
    for (sg_feed *feed = world->journal.feeds; feed; feed = feed->next) {
        sg_bitset_clear(&feed->moved);
        sg_bitset_clear(&feed->presence);
        sg_bitset_clear(&feed->edited);
    }
    world->slot_count = SG_ROOT_SLOT + 1;
    world->free_slot = SG_NO_SLOT;
    world->trimmed_at = 0;
    world->time = (sg_time){.fixed_step = world->time.fixed_step};
}
