#include "core/store/world.h"

#include <stdlib.h>

#include "core/edit/entity.h"
#include "core/graph/names.h"
#include "core/kernels/kernel.h"
#include "core/render/render.h"
#include "core/store/changes.h"

enum { DEFAULT_MAX_ENTITIES = 1 << 24 };

const char *sg_version(void) {
    return SG_VERSION;
}

const char *sg_status_text(sg_status status) {
    static const char *const texts[] = {
        [SG_OK] = "no error",
        [SG_ERROR_MEMORY] = "not enough memory",
        [SG_ERROR_LIMIT] = "the world is at its limit of entities (MaxEntities)",
        [SG_ERROR_CLOSED] = "the world is closed",
        [SG_ERROR_ENTITY] = "the entity is destroyed",
        [SG_ERROR_ARGUMENT] = "an argument is out of range",
        [SG_ERROR_NOT_FINITE] = "a number is not finite (NaN or infinity)",
        [SG_ERROR_CYCLE] = "that would close a cycle of parent and origin links",
        [SG_ERROR_ROOT] = "the simulation entity cannot be moved, disabled, copied or destroyed",
        [SG_ERROR_ZERO_SCALE] = "a zero scale leaves that space without an inverse",
        [SG_ERROR_ORIGIN] = "an origin failed to give its transform",
        [SG_ERROR_ORIGIN_LOOP] = "an origin's transform depends on itself, in a loop",
        [SG_ERROR_BUSY] = "an origin may read the world but not change it",
        [SG_ERROR_NOT_FOUND] = "not found",
        [SG_ERROR_PATH] = "the path is malformed",
        [SG_ERROR_KERNEL] = "SCENEGRAPH_KERNEL names no kernel that this processor runs",
        [SG_ERROR_FILE] = "the file cannot be read or written, or is not valid glTF",
        [SG_ERROR_UNSUPPORTED] = "navigation needs Recast, which was not built or linked in",
        [SG_ERROR_TOO_LARGE] = "the level is too large or too intricate for its CellSize",
        [SG_ERROR_SCRIPTS] = "the world has script state, which only Lua can save or rewind"};
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}

void *sg_allocate_from_libc(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user, (void)old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

sg_status sg_world_create(const sg_world_options *options, sg_world **world) {
    sg_world_options chosen = options ? *options : (sg_world_options){0};
    *world = NULL;
    if (chosen.max_entities > SG_MAX_ENTITIES)
        return SG_ERROR_ARGUMENT;
    const sg_kernel *kernel = sg_choose_kernel(getenv("SCENEGRAPH_KERNEL"));
    if (!kernel)
        return SG_ERROR_KERNEL;

    sg_allocator allocator = {chosen.allocate ? chosen.allocate : sg_allocate_from_libc,
                              chosen.allocator_user, 0};
    sg_world *made = sg_allocate(&allocator, sizeof *made);
    if (!made)
        return SG_ERROR_MEMORY;
    *made = (sg_world){
        .clock = SG_FIRST_CLOCK,
        .clean_clock = SG_FIRST_CLOCK,
        .render.interpolate = chosen.interpolate,
        .time.fixed_step = 1.0 / 60,
        .kernel = kernel,
        .allocator = allocator,
        .max_entities = chosen.max_entities ? chosen.max_entities : DEFAULT_MAX_ENTITIES,
        .references = 1,
        .face_negative_z = chosen.face_negative_z,
    };
    if (!sg_entities_init(made) || !sg_rows_init(made)) {
        sg_world_release(made);
        return SG_ERROR_MEMORY;
    }
    *world = made;
    return SG_OK;
}

void sg_world_retain(sg_world *world) {
    if (world)
        world->references++;
}

void sg_world_release(sg_world *world) {
    if (!world || --world->references > 0)
        return;
    sg_pools_free(world);
    while (world->groups)
        sg_cut(world->groups);
    while (world->watchers)
        sg_cut(world->watchers);
    sg_labels_free(world);
    while (world->journal.feeds)
        sg_close_feed(world, world->journal.feeds);
    SG_RESIZE(&world->allocator, world->copies, 0);
    sg_entities_free(world);
    sg_rows_free(world);
    sg_names_free(world);
    sg_render_free(world);
    sg_list_free(&world->allocator, &world->cycle_search.climbed);
    sg_list_free(&world->allocator, &world->cycle_search.descended);
    sg_allocator allocator = world->allocator;
    sg_free(&allocator, world, sizeof *world);
}

sg_stats sg_world_stats(const sg_world *world) {
    if (!world)
        return (sg_stats){.kernel = ""};
    return (sg_stats){world->entity_count, world->detached_count, world->allocator.bytes,
                      world->last_recomposed, world->kernel->name};
}

uint32_t sg_restore_count(const sg_world *world) {
    return world ? world->journal.rewinds : 0;
}

sg_entity sg_root(const sg_world *world) {
    return world ? SG_ROOT_SLOT : SG_NO_ENTITY;
}
