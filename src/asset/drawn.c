#include "asset/drawn.h"

#include <stdio.h>

#include "core/store/inlining.h"
#include "core/transform/compose.h"

sg_status sg_read_mesh_geometry(const sg_mesh_record *mesh, sg_geometry_request *request) {
    sg_asset *asset = sg_mesh_asset(mesh);
    const sg_asset_mesh *known = sg_mesh_geometry(mesh);
    request->message[0] = '\0';
    if (known && (known->has_images || !request->with_images))
        return SG_OK;
    if (!asset) {
        snprintf(request->message, sizeof request->message, "it is no mesh of a loaded file");
        return SG_ERROR_NOT_FOUND;
    }
    request->mesh = mesh->index;
    return asset->source->read_geometry(sg_original_of(asset), request);
}

sg_status sg_read_collider_triangles(const sg_mesh_record *mesh, sg_geometry_request *request) {
    request->with_images = false;
    request->message[0] = '\0';
    return mesh->joints ? SG_OK : sg_read_mesh_geometry(mesh, request);
}

static sg_box finite_or_empty(sg_box box) {
    return sg_box_is_finite(&box) ? box : SG_EMPTY_BOX;
}

/* Around what the morphs add to a vertex. False if they add nothing. */
static bool find_morphing(const sg_mesh_record *mesh, const sg_asset_mesh *shape, sg_box *added) {
    bool any = false;
    *added = (sg_box){SG_VEC3_ZERO, SG_VEC3_ZERO};
    for (uint32_t i = 0; i < sg_block_count(mesh->weights) && i < shape->target_count; i++) {
        double weight = SG_ITEMS(double, mesh->weights)[i];
        const sg_box *target = &shape->target_boxes[i];
        if (weight == 0)
            continue;
        *added = sg_box_sum(*added, sg_box_between(sg_vec3_scale(target->min, weight),
                                                   sg_vec3_scale(target->max, weight)));
        any = true;
    }
    return any;
}

sg_box sg_own_box(const sg_mesh_record *mesh) {
    const sg_mesh_use *use = mesh->fixed ? NULL : sg_mesh_use_of(mesh);
    if (!use)
        return mesh->has_bounds ? mesh->bounds : SG_EMPTY_BOX;
    sg_box added;
    const sg_instances *instances = use->instances;
    if (!find_morphing(mesh, use->mesh, &added) || sg_box_is_empty(&use->mesh->box))
        return instances ? instances->box : use->mesh->box;
    sg_box one = sg_box_sum(use->mesh->box, added);
    return finite_or_empty(instances ? sg_box_around_instances(instances, &one) : one);
}

sg_box sg_box_around_instances(const sg_instances *instances, const sg_box *one) {
    sg_box all = SG_EMPTY_BOX;
    for (uint32_t i = 0; i < instances->count && !sg_box_is_empty(one); i++) {
        sg_matrix matrix = sg_widened(instances->matrices[i]);
        sg_box_join(&all, sg_box_moved(one, &matrix));
    }
    return finite_or_empty(all);
}

static sg_status find_world_matrix(sg_world *world, sg_slot slot, sg_matrix *matrix) {
    sg_transform spare;
    SG_TRY(sg_refresh(world, slot));
    *matrix = sg_own_matrix(world, slot, sg_global_of(world, slot, &spare));
    if (sg_node_has(world, slot, SG_NODE_HAS_POST))
        *matrix = sg_with_post(world, slot, *matrix);
    return SG_OK;
}

/* A skinned mesh, while its box is worked out. Callbacks cannot edit, so the pointers hold. */
typedef struct rig {
    sg_world *world;
    sg_slot slot;
    const sg_entity *joints;
    const sg_mesh_use *use;
    uint32_t box_count;
    sg_box added;
    bool is_morphed;
} rig;

static rig rig_of(sg_world *world, sg_slot slot) {
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    rig r = {world, slot, SG_ITEMS(sg_entity, mesh->joints),
             .use = sg_mesh_asset(mesh)->nodes[mesh->node].use};
    r.box_count = sg_count_joint_boxes(r.use);
    r.is_morphed = find_morphing(mesh, r.use->mesh, &r.added);
    return r;
}

static sg_status place_joint_box(const rig *r, uint32_t place, sg_box *box) {
    sg_joint_box own = sg_joint_box_at(r->use, place);
    sg_slot joint = sg_slot_of(r->world, r->joints[own.joint]);
    sg_matrix matrix, undo = sg_widened(r->use->skin->inverse_binds[own.joint]);
    SG_TRY(find_world_matrix(r->world, joint ? joint : r->slot, &matrix));
    if (joint)
        matrix = sg_matrix_then(&undo, &matrix);
    if (r->is_morphed)
        own.box = sg_box_sum(own.box, r->added);
    *box = sg_box_moved(&own.box, &matrix);
    return SG_OK;
}

static sg_status find_skin_box(const rig *r, sg_box *box) {
    sg_box all = SG_EMPTY_BOX, part;
    for (uint32_t i = 0; i < r->box_count; i++) {
        SG_TRY(place_joint_box(r, i, &part));
        sg_box_join(&all, part);
    }
    if (r->use->mesh->has_rigid_part && r->box_count > 0) {
        sg_matrix matrix;
        SG_TRY(find_world_matrix(r->world, r->slot, &matrix));
        part = sg_box_sum(r->use->mesh->box, r->added);
        sg_box_join(&all, sg_box_moved(&part, &matrix));
    }
    *box = finite_or_empty(all);
    return SG_OK;
}

sg_status sg_mesh_box(sg_world *world, sg_slot slot, sg_box *box, bool *in_world) {
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    *in_world = sg_mesh_is_skinned(mesh);
    if (!*in_world) {
        *box = sg_own_box(mesh);
        return SG_OK;
    }
    rig r = rig_of(world, slot);
    return find_skin_box(&r, box);
}

SG_FLAT sg_status sg_skin_point(sg_world *world, sg_slot slot, sg_vec3 *point) {
    rig r = rig_of(world, slot);
    *point = (sg_vec3){NAN, NAN, NAN};
    if (r.box_count == 0)
        return SG_OK;
    sg_joint_box own = sg_joint_box_at(r.use, 0);
    sg_slot joint = sg_slot_of(world, r.joints[own.joint]);
    sg_matrix matrix, undo = sg_widened(r.use->skin->inverse_binds[own.joint]);
    SG_TRY(find_world_matrix(world, joint ? joint : slot, &matrix));
    own.box = sg_box_sum(own.box, r.added);
    sg_vec3 middle = sg_vec3_scale(sg_vec3_add(own.box.min, own.box.max), 0.5);
    *point = sg_matrix_point(joint ? sg_matrix_point(middle, &undo) : middle, &matrix);
    return SG_OK;
}

/* The joints' positions, and as far around them as any of their boxes can reach. */
sg_status sg_skin_loose_box(sg_world *world, sg_slot slot, sg_box *box) {
    rig r = rig_of(world, slot);
    if (r.is_morphed || r.use->mesh->has_rigid_part || !isfinite(r.use->reach))
        return find_skin_box(&r, box);
    sg_box places = SG_EMPTY_BOX;
    sg_vec3 most = SG_VEC3_ZERO;
    const sg_joint_box *own = r.use->mesh->joint_boxes;
    const sg_rows *rows = &world->rows;
    /* No call interrupts this loop, so its boxes stay in registers. */
    for (uint32_t i = 0; i < r.box_count; i++) {
        const sg_node *joint = &world->nodes[sg_slot_of(world, r.joints[own ? own[i].joint : i])];
        if ((joint->flags & (SG_NODE_HAS_ROW | SG_NODE_HAS_POST)) != SG_NODE_HAS_ROW ||
            (rows->flags[joint->place] & (SG_ROW_EXACT | SG_ROW_DIRTY | SG_ROW_VOLATILE)) ||
            world->clock != world->clean_clock)
            return find_skin_box(&r, box);
        const sg_transform *global = &rows->global[joint->place];
        places.min = sg_lowest(places.min, global->translation);
        places.max = sg_highest(places.max, global->translation);
        most = sg_highest(most, sg_vec3_abs(global->scale));
    }
    double reach = r.use->reach * sg_vec3_largest(most);
    *box = sg_box_sum(places, (sg_box){{-reach, -reach, -reach}, {reach, reach, reach}});
    return sg_box_is_finite(box) ? SG_OK : find_skin_box(&r, box);
}
