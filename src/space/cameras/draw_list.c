/* The draw list. Its arrays only grow, so a steady frame allocates nothing. */
#include "asset/skinning.h"

typedef struct drawing {
    sg_service service;
    sg_entity *visible;
    sg_draw *draws;
    sg_render_matrix *skins;
    size_t capacity, skin_capacity;
} drawing;

static void release_drawing(sg_world *world, void *service) {
    drawing *self = service;
    SG_RESIZE(&world->allocator, self->visible, 0);
    SG_RESIZE(&world->allocator, self->draws, 0);
    SG_RESIZE(&world->allocator, self->skins, 0);
}

static sg_status find_visible(sg_world *world, sg_entity camera, drawing *self, size_t *count) {
    for (;;) {
        SG_TRY(sg_get_visible(world, camera, self->visible, self->capacity, count));
        if (*count <= self->capacity)
            return SG_OK;
        size_t capacity = sg_grown((uint32_t)*count);
        if (!SG_RESIZE(&world->allocator, self->visible, capacity) ||
            !SG_RESIZE(&world->allocator, self->draws, capacity))
            return SG_ERROR_MEMORY;
        self->capacity = capacity;
    }
}

static sg_status reserve_skins(sg_world *world, drawing *self, size_t count) {
    size_t joints = 0;
    for (size_t i = 0; i < count; i++)
        joints += sg_block_count(sg_mesh_of(world, (sg_slot)self->visible[i])->joints);
    if (joints > self->skin_capacity) {
        if (!SG_RESIZE(&world->allocator, self->skins, joints + joints / 8))
            return SG_ERROR_MEMORY;
        self->skin_capacity = joints + joints / 8;
    }
    return SG_OK;
}

/* A mesh that cannot be read is not tried again in every frame. */
static sg_status find_geometry(const sg_mesh_record *mesh, const sg_geometry **geometry) {
    sg_asset *asset = sg_mesh_asset(mesh);
    const sg_asset_mesh *known = sg_mesh_geometry(mesh);
    if (asset && !(known && known->has_images)) {
        bool is_listed = mesh->index < asset->mesh_count;
        bool *failed = is_listed ? &asset->meshes[mesh->index].has_failed : &asset->has_failed;
        if (!*failed) {
            sg_status status =
                sg_read_mesh_geometry(mesh, &(sg_geometry_request){.with_images = true});
            if (status == SG_ERROR_MEMORY)
                return status;
            *failed = status != SG_OK;
            known = sg_mesh_geometry(mesh);
        }
    }
    *geometry = known ? &known->geometry : NULL;
    return SG_OK;
}

sg_status sg_get_draw_list(sg_world *world, sg_entity camera, const sg_draw **draws,
                           size_t *count) {
    *draws = NULL;
    *count = 0;
    SG_TRY(sg_check_writable(world));
    drawing *self = sg_open_service(world, SG_SERVICE_DRAWING, sizeof *self, release_drawing);
    size_t found = 0, listed = 0, joints = 0;
    if (!self)
        return SG_ERROR_MEMORY;
    SG_TRY(find_visible(world, camera, self, &found));
    SG_TRY(reserve_skins(world, self, found));
    for (size_t i = 0; i < found; i++) {
        sg_entity entity = self->visible[i];
        const sg_mesh_record *mesh = sg_mesh_of(world, (sg_slot)entity);
        sg_draw *draw = &self->draws[listed];
        *draw = (sg_draw){entity, .matrix = sg_get_local_to_world(world, entity)};
        if (!draw->matrix)
            continue;
        if (sg_mesh_skin(mesh)) {
            if (sg_write_skin(world, (sg_slot)entity, &self->skins[joints]) != SG_NO_ENTITY)
                continue;
            draw->skin = (const sg_render_matrix *)&self->skins[joints];
            draw->joint_count = mesh->joints->count;
            joints += draw->joint_count;
        }
        draw->instances = sg_get_instances(world, entity, &draw->instance_count);
        draw->morph_weights = sg_get_morph_weights(world, entity, &draw->morph_count);
        SG_TRY(find_geometry(mesh, &draw->geometry));
        /* A saved level may have more weights than its mesh's file has targets by now. */
        if (draw->geometry && draw->morph_count > sg_mesh_geometry(mesh)->target_count)
            draw->morph_count = sg_mesh_geometry(mesh)->target_count;
        listed++;
    }
    *draws = self->draws;
    *count = listed;
    return SG_OK;
}
