#include <string.h>

#include "core/store/world.h"

bool sg_is_sound_record(const sg_world *world, const sg_pool_type *type, sg_slot slot,
                        const void *record) {
    return sg_fields_are_valid(&type->record, record) &&
           !(type->find_conflict && type->find_conflict(record)) &&
           (!type->is_sound || type->is_sound(world, slot, record));
}

void sg_default_record(const sg_pool_type *type, void *record) {
    if (type->defaults)
        memcpy(record, type->defaults, type->record.size);
    else
        memset(record, 0, type->record.size);
}

static bool reserve_places(sg_world *world, sg_pool *pool) {
    uint32_t had = pool->place_capacity;
    if (had >= world->slot_count)
        return true;
    if (!SG_RESIZE(&world->allocator, pool->places, world->slot_capacity))
        return false;
    pool->place_capacity = world->slot_capacity;
    memset(pool->places + had, 0, (pool->place_capacity - had) * sizeof *pool->places);
    return true;
}

bool sg_reserve_records(sg_world *world, const sg_pool_type *type, uint32_t more) {
    sg_pool *pool = &world->pools[type->kind];
    pool->type = type;
    if (more > pool->capacity - pool->count) {
        uint32_t capacity = sg_grown(pool->count + more);
        if (!SG_RESIZE(&world->allocator, pool->owners, capacity) ||
            !sg_resize_array(&world->allocator, (void *)&pool->records, capacity,
                             type->record.size))
            return false;
        pool->capacity = capacity;
    }
    return reserve_places(world, pool);
}

void *sg_add_record(sg_world *world, const sg_pool_type *type, sg_slot slot) {
    sg_pool *pool = &world->pools[type->kind];
    void *record = sg_pool_find(pool, slot);
    if (!record) {
        if (!sg_reserve_records(world, type, 1))
            return NULL;
        record = memset(sg_pool_at(pool, pool->count), 0, type->record.size);
        pool->owners[pool->count] = slot;
        pool->places[slot] = ++pool->count;
        sg_node_set(world, slot, SG_NODE_HAD_RECORD, true);
    }
    sg_journal_edited(&world->journal, slot, type->kind);
    return record;
}

void sg_remove_record(sg_world *world, sg_pool_kind kind, sg_slot slot) {
    sg_pool *pool = &world->pools[kind];
    if (sg_pool_find(pool, slot) && pool->type->removing)
        pool->type->removing(world, slot);
    sg_discard_record(world, kind, slot);
}

void sg_discard_record(sg_world *world, sg_pool_kind kind, sg_slot slot) {
    sg_pool *pool = &world->pools[kind];
    void *record = sg_pool_find(pool, slot);
    if (!record)
        return;
    sg_release_records(world, &pool->type->record, record, 1);
    uint32_t place = pool->places[slot] - 1, last = --pool->count;
    memmove(record, sg_pool_at(pool, last), pool->type->record.size);
    pool->owners[place] = pool->owners[last];
    pool->places[pool->owners[place]] = place + 1;
    pool->places[slot] = 0;
    sg_journal_edited(&world->journal, slot, kind);
}

void sg_move_record(sg_world *world, sg_pool_kind kind, sg_slot from, sg_slot to) {
    sg_pool *pool = &world->pools[kind];
    pool->places[to] = pool->places[from];
    pool->places[from] = 0;
    pool->owners[pool->places[to] - 1] = to;
    sg_node_set(world, to, SG_NODE_HAD_RECORD, true);
    sg_journal_edited(&world->journal, from, kind);
    sg_journal_edited(&world->journal, to, kind);
}

void sg_remove_records(sg_world *world, sg_slot slot) {
    for (sg_pool_kind kind = 0; kind < SG_POOL_KINDS; kind++)
        if (world->pools[kind].count > 0)
            sg_remove_record(world, kind, slot);
}

sg_status sg_set_plain_record(sg_world *world, const sg_pool_type *type, sg_entity entity,
                              const void *record) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    if (!record) {
        sg_remove_record(world, type->kind, slot);
        return SG_OK;
    }
    if (!sg_is_sound_record(world, type, slot, record))
        return SG_ERROR_ARGUMENT;
    void *stored = sg_add_record(world, type, slot);
    if (stored)
        sg_copy_fields(&type->record, stored, record);
    return stored ? SG_OK : SG_ERROR_MEMORY;
}

bool sg_get_plain_record(const sg_world *world, sg_pool_kind kind, sg_entity entity, void *record) {
    sg_slot slot = sg_slot_of(world, entity);
    const void *stored = slot ? sg_record_of(world, kind, slot) : NULL;
    if (stored)
        memcpy(record, stored, world->pools[kind].type->record.size);
    return stored != NULL;
}

void *sg_open_service(sg_world *world, sg_service_kind kind, size_t size,
                      void (*release)(sg_world *world, void *service)) {
    sg_service *service = world->services[kind];
    if (!service && (service = sg_allocate(&world->allocator, size))) {
        memset(service, 0, size);
        *service = (sg_service){release, size};
        world->services[kind] = service;
    }
    return service;
}

void sg_close_service(sg_world *world, sg_service_kind kind) {
    sg_service *service = world->services[kind];
    if (!service)
        return;
    service->release(world, service);
    sg_free(&world->allocator, service, service->size);
    world->services[kind] = NULL;
}

void sg_pools_free(sg_world *world) {
    for (sg_service_kind kind = 0; kind < SG_SERVICE_KINDS; kind++)
        sg_close_service(world, kind);
    for (sg_pool *pool = world->pools; pool < world->pools + SG_POOL_KINDS; pool++) {
        if (pool->count > 0)
            sg_release_records(world, &pool->type->record, pool->records, pool->count);
        SG_RESIZE(&world->allocator, pool->records, 0);
        SG_RESIZE(&world->allocator, pool->owners, 0);
        SG_RESIZE(&world->allocator, pool->places, 0);
    }
}
