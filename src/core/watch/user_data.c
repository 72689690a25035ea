/* The host's pointers on entities.
 *
 * They are kept beside the world's state, so no clone, file or snapshot has them. A restore must
 * not revive one, since the host frees what it points to when the entity goes. So a pointer counts
 * only while its entity's id matches and the feed has not marked the slot as reborn. */
#include "core/store/world.h"

typedef struct attachment {
    sg_entity entity;
    void *data;
} attachment;

typedef struct user_data {
    sg_service service;
    sg_feed feed;
    attachment *by_slot;
    uint32_t capacity;
} user_data;

static void release_user_data(sg_world *world, void *service) {
    user_data *table = service;
    sg_close_feed(world, &table->feed);
    SG_RESIZE(&world->allocator, table->by_slot, 0);
}

static user_data *ensure_user_data(sg_world *world) {
    user_data *table = (user_data *)world->services[SG_SERVICE_USER_DATA];
    if (table)
        return table;
    table = sg_open_service(world, SG_SERVICE_USER_DATA, sizeof *table, release_user_data);
    if (table && sg_open_feed(world, &table->feed, (sg_feed_topics){.presence = true}))
        return table;
    sg_close_service(world, SG_SERVICE_USER_DATA);
    return NULL;
}

sg_status sg_set_user_data(sg_world *world, sg_entity entity, void *data) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    if (data == sg_get_user_data(world, entity))
        return SG_OK;
    user_data *table = ensure_user_data(world);
    if (!table)
        return SG_ERROR_MEMORY;
    if (slot >= table->capacity) {
        if (!SG_RESIZE(&world->allocator, table->by_slot, world->slot_capacity))
            return SG_ERROR_MEMORY;
        memset(table->by_slot + table->capacity, 0,
               (world->slot_capacity - table->capacity) * sizeof(attachment));
        table->capacity = world->slot_capacity;
    }
    table->by_slot[slot] = (attachment){entity, data};
    sg_bitset_remove(&table->feed.reborn, slot);
    return SG_OK;
}

void *sg_get_user_data(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    const user_data *table = slot ? (const user_data *)world->services[SG_SERVICE_USER_DATA] : NULL;
    if (!table || slot >= table->capacity || table->by_slot[slot].entity != entity ||
        sg_bitset_has(&table->feed.reborn, slot))
        return NULL;
    return table->by_slot[slot].data;
}
