/* The world's navigation meshes, as a service. */
#include "navigation/mesh/tiles.h"

#if defined(SG_HAVE_RECAST) && defined(SG_WEAK_LIBRARIES)
#pragma weak scenegraph_recast
#endif

static const sg_recast *find_recast(void) {
#ifdef SG_HAVE_RECAST
    return &scenegraph_recast;
#else
    return NULL;
#endif
}

typedef struct navmeshes {
    sg_service service;
    sg_navmesh *first;
} navmeshes;

static void free_navmesh(sg_world *world, sg_navmesh **link) {
    sg_navmesh *mesh = *link;
    *link = mesh->next;
    sg_drop_grid(mesh);
    sg_close_level(world, &mesh->level);
    for (int kind = 0; kind < SG_SCRATCH_KINDS; kind++)
        sg_resize_array(&world->allocator, (void *)&mesh->scratch[kind].items, 0, 8);
    sg_free(&world->allocator, mesh, sizeof *mesh);
}

static void release_navmeshes(sg_world *world, void *service) {
    navmeshes *all = service;
    while (all->first)
        free_navmesh(world, &all->first);
}

/* It also frees the meshes whose navigations a rewind has taken away. */
void sg_drop_navmesh(sg_world *world, sg_slot slot) {
    navmeshes *all = (navmeshes *)world->services[SG_SERVICE_NAVIGATION];
    for (sg_navmesh **link = all ? &all->first : NULL; link && *link;)
        if ((*link)->level.top == slot || !sg_navigation_of(world, (*link)->level.top))
            free_navmesh(world, link);
        else
            link = &(*link)->next;
}

static sg_navmesh *open_navmesh(sg_world *world, sg_slot slot) {
    navmeshes *all = sg_open_service(world, SG_SERVICE_NAVIGATION, sizeof *all, release_navmeshes);
    if (!all)
        return NULL;
    for (sg_navmesh *mesh = all->first; mesh; mesh = mesh->next)
        if (mesh->level.top == slot)
            return mesh;
    sg_drop_navmesh(world, slot);
    sg_navmesh *mesh = sg_allocate(&world->allocator, sizeof *mesh);
    if (!mesh)
        return NULL;
    *mesh = (sg_navmesh){.world = world, .recast = find_recast(), .next = all->first};
    if (sg_open_level(world, &mesh->level, slot))
        return all->first = mesh;
    sg_free(&world->allocator, mesh, sizeof *mesh);
    return NULL;
}

static bool same_settings(const sg_navigation *a, const sg_navigation *b) {
    return a->radius == b->radius && a->height == b->height && a->step_height == b->step_height &&
           a->max_slope == b->max_slope && a->cell_size == b->cell_size;
}

sg_status sg_get_navmesh(sg_world *world, sg_entity entity, sg_navmesh **found) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    if (!sg_navigation_of(world, slot))
        return SG_ERROR_NOT_FOUND;
    if (!find_recast())
        return SG_ERROR_UNSUPPORTED;
    sg_navmesh *mesh = *found = open_navmesh(world, slot);
    if (!mesh)
        return SG_ERROR_MEMORY;
    sg_navigation settings = sg_settings_of(sg_navigation_of(world, slot));
    if (!same_settings(&settings, &mesh->settings)) {
        sg_drop_grid(mesh);
        mesh->settings = settings;
        mesh->cell = sg_cell_size(&settings);
    }
    SG_TRY(sg_follow_level(world, &mesh->level, sg_drop_tiles_near, mesh));
    return mesh->grid_is_stale ? sg_fit_grid(mesh) : SG_OK;
}

uint64_t sg_navmesh_hash(const sg_navmesh *mesh) {
    return sg_hash_numbers(mesh->level.hash, &mesh->settings, sizeof mesh->settings);
}

void *sg_grow_scratch(sg_navmesh *mesh, sg_scratch_kind kind, size_t size) {
    sg_scratch *scratch = &mesh->scratch[kind];
    size = 2 * size + 256;
    if (!sg_resize_array(&mesh->world->allocator, (void *)&scratch->items, size / 8 + 1, 8))
        return NULL;
    scratch->size = size;
    return scratch->items;
}

sg_status sg_prepare_navigation(sg_world *world, sg_entity entity) {
    sg_navmesh *mesh = NULL;
    SG_TRY(sg_get_navmesh(world, entity, &mesh));
    return sg_need_all_tiles(mesh);
}
