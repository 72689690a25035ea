#include "core/edit/origin.h"

#include "core/edit/entity.h"
#include "core/graph/links.h"
#include "core/transform/compose.h"

static void link_follower(sg_world *world, sg_slot slot, sg_slot origin) {
    sg_extra *own = sg_extra_of(world, slot);
    sg_slot *first = &sg_extra_of(world, origin)->first_follower;
    own->origin = origin;
    own->next_follower = *first;
    if (*first)
        sg_extra_of(world, *first)->previous_follower = slot;
    *first = slot;
}

sg_slot sg_unlink_origin(sg_world *world, sg_slot slot) {
    sg_extra *own = sg_extra_of(world, slot);
    sg_slot origin = own->origin;
    if (origin) {
        if (own->next_follower)
            sg_extra_of(world, own->next_follower)->previous_follower = own->previous_follower;
        if (own->previous_follower)
            sg_extra_of(world, own->previous_follower)->next_follower = own->next_follower;
        else
            sg_extra_of(world, origin)->first_follower = own->next_follower;
    }
    world->origin_count -= sg_node_has(world, slot, SG_NODE_HAS_ORIGIN);
    sg_free(&world->allocator, own->callback, sizeof *own->callback);
    sg_bitset_remove(&world->callbacks, slot);
    own->callback = NULL;
    own->origin = own->next_follower = own->previous_follower = SG_NO_SLOT;
    own->ignored_parts = 0;
    sg_node_set(world, slot, SG_NODE_HAS_ORIGIN, false);
    return origin;
}

void sg_drop_origin(sg_world *world, sg_slot slot) {
    if (!sg_node_has(world, slot, SG_NODE_HAS_ORIGIN))
        return;
    sg_slot former = sg_unlink_origin(world, slot);
    sg_relink(world, slot);
    sg_relax_row(world, former);
}

void sg_drop_callbacks(sg_world *world, const void *user) {
    SG_BITSET_EACH (slot, &world->callbacks)
        if (sg_extra_of(world, slot)->callback->user == user)
            sg_drop_origin(world, slot);
}

static sg_status check_origin(sg_world *world, sg_slot slot, const sg_origin *origin) {
    if (origin->callback)
        return origin->entity || origin->ignored_parts ? SG_ERROR_ARGUMENT : SG_OK;
    if (origin->ignored_parts & ~(unsigned)(SG_ROTATION | SG_SCALE))
        return SG_ERROR_ARGUMENT;
    sg_slot target = sg_slot_of(world, origin->entity);
    return target ? sg_check_link(world, slot, target) : SG_ERROR_ENTITY;
}

static sg_status frame_to_be(sg_world *world, sg_slot slot, const sg_origin *origin,
                             sg_frame *frame) {
    if (!origin)
        return sg_frame_given_by(world, world->nodes[slot].parent, 0, frame);
    if (!origin->callback)
        return sg_frame_given_by(world, (sg_slot)origin->entity, origin->ignored_parts, frame);
    frame->affine = false;
    return sg_ask(world, slot, origin->callback, origin->user, &frame->pose);
}

sg_status sg_attach_origin(sg_world *world, sg_slot slot, const sg_origin *origin) {
    sg_slot target = (sg_slot)origin->entity;
    if (!sg_ensure_extra(world, slot) || (target && !sg_ensure_extra(world, target)) ||
        !sg_reserve_rows(world, 2))
        return SG_ERROR_MEMORY;
    sg_callback_origin *callback = NULL;
    if (origin->callback) {
        callback = sg_allocate(&world->allocator, sizeof *callback);
        if (!callback)
            return SG_ERROR_MEMORY;
        *callback = (sg_callback_origin){origin->callback, origin->user, SG_TRANSFORM_IDENTITY};
    }

    if (target)
        sg_ensure_row(world, target);
    sg_slot former = sg_unlink_origin(world, slot);
    if (target)
        link_follower(world, slot, target);
    else
        sg_bitset_add(&world->callbacks, slot);
    sg_extra_of(world, slot)->callback = callback;
    sg_extra_of(world, slot)->ignored_parts = origin->ignored_parts;
    world->origin_count++;
    sg_node_set(world, slot, SG_NODE_HAS_ORIGIN | SG_NODE_HAS_TRANSFORM, true);
    sg_relink(world, slot);
    sg_relax_row(world, former);
    return SG_OK;
}

sg_status sg_set_origin_at(sg_world *world, sg_entity entity, const sg_origin *origin,
                           const sg_transform *global) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_movable_slot(world, slot));
    if (origin)
        SG_TRY(check_origin(world, slot, origin));
    else if (!sg_node_has(world, slot, SG_NODE_HAS_ORIGIN))
        return SG_OK;

    sg_transform local = SG_TRANSFORM_IDENTITY;
    if (global) {
        sg_frame frame;
        SG_TRY(frame_to_be(world, slot, origin, &frame));
        SG_TRY(sg_local_in_frame(&frame, global, SG_ALL_PARTS, &local));
    }
    if (origin)
        SG_TRY(sg_attach_origin(world, slot, origin));
    else
        sg_drop_origin(world, slot);
    if (global)
        sg_write_local(world, slot, &local, SG_ALL_PARTS);
    return SG_OK;
}

sg_status sg_set_origin(sg_world *world, sg_entity entity, const sg_origin *origin, sg_keep keep) {
    sg_transform global;
    if (keep > SG_KEEP_GLOBAL)
        return SG_ERROR_ARGUMENT;
    if (keep == SG_KEEP_GLOBAL)
        SG_TRY(sg_get_global(world, entity, &global));
    return sg_set_origin_at(world, entity, origin, keep == SG_KEEP_GLOBAL ? &global : NULL);
}

bool sg_get_origin(const sg_world *world, sg_entity entity, sg_origin *origin) {
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot || !sg_node_has(world, slot, SG_NODE_HAS_ORIGIN))
        return false;
    const sg_extra *extra = sg_extra_of(world, slot);
    *origin = (sg_origin){sg_id_of(world, extra->origin), extra->ignored_parts,
                          extra->callback ? extra->callback->callback : NULL,
                          extra->callback ? extra->callback->user : NULL};
    return true;
}
