#include "core/edit/entity.h"

#include "core/edit/hierarchy.h"
#include "core/edit/origin.h"
#include "core/graph/links.h"
#include "core/graph/names.h"
#include "core/render/render.h"
#include "core/transform/compose.h"
#include "core/transform/pose.h"

static bool reserve_slots(sg_world *world, uint32_t needed) {
    if (needed <= world->slot_capacity)
        return true;
    uint32_t capacity = sg_grown_for(world, needed);
    if (needed > (uint32_t)INT32_MAX || !SG_RESIZE(&world->allocator, world->nodes, capacity) ||
        !sg_bitset_reserve(&world->allocator, &world->callbacks, capacity) ||
        !sg_reserve_feeds(world, capacity) || !sg_render_reserve(world, capacity))
        return false;
    world->slot_capacity = capacity;
    return true;
}

bool sg_entities_init(sg_world *world) {
    if (!reserve_slots(world, 2) || !SG_RESIZE(&world->allocator, world->extras, 1))
        return false;
    world->extras[0] = (sg_extra){0};
    world->extra_count = world->extra_capacity = 1;
    world->nodes[SG_NO_SLOT] = (sg_node){.place = SG_VOID_ROW};
    world->nodes[SG_ROOT_SLOT] = (sg_node){
        .flags = SG_NODE_LIVE | SG_NODE_HAS_ROW | SG_NODE_IN_SCENE | SG_NODE_ACTIVE |
                 SG_NODE_UNBLENDED | (world->face_negative_z ? SG_NODE_FACES_NEGATIVE_Z : 0),
        .place = SG_ROOT_ROW};
    world->slot_count = 2;
    return true;
}

static void free_belongings(sg_world *world, sg_slot slot) {
    sg_release_name(world, slot);
    uint32_t index = world->nodes[slot].extra;
    if (!index)
        return;
    sg_extra *extra = &world->extras[index];
    sg_free(&world->allocator, extra->callback, sizeof *extra->callback);
    sg_hold_matrix(world, &extra->post, NULL);
    sg_hold_matrix(world, &extra->takeover, NULL);
    sg_bitset_remove(&world->callbacks, slot);
    *extra = (sg_extra){.next = world->free_extra};
    world->free_extra = index;
}

void sg_entities_free(sg_world *world) {
    for (sg_slot slot = SG_ROOT_SLOT; slot < world->slot_count; slot++)
        free_belongings(world, slot);
    SG_RESIZE(&world->allocator, world->nodes, 0);
    SG_RESIZE(&world->allocator, world->extras, 0);
    sg_bitset_free(&world->allocator, &world->callbacks);
}

sg_status sg_add_retired_slots(sg_world *world, uint32_t count) {
    if (!reserve_slots(world, count))
        return SG_ERROR_MEMORY;
    for (; world->slot_count < count; world->slot_count++) {
        world->nodes[world->slot_count] = (sg_node){.generation = SG_LAST_GENERATION};
        sg_render_forget(&world->render, world->slot_count);
    }
    return SG_OK;
}

sg_status sg_new_node(sg_world *world, sg_slot parent, uint32_t flags, sg_slot *slot) {
    if (world->entity_count >= world->max_entities)
        return SG_ERROR_LIMIT;
    if (!world->free_slot && !reserve_slots(world, world->slot_count + 1))
        return SG_ERROR_MEMORY;
    if (!(parent > SG_ROOT_SLOT ? sg_reserve_rows(world, 2) : sg_reserve_prop(world)) ||
        !sg_reserve_child_name(world, parent))
        return SG_ERROR_MEMORY;

    uint32_t generation = 0;
    *slot = sg_upcoming_slot(world);
    if (world->free_slot) {
        generation = world->nodes[*slot].generation;
        world->free_slot = world->nodes[*slot].next;
    } else
        world->slot_count++;
    flags |= SG_NODE_LIVE | SG_NODE_UNBLENDED | sg_presence_under(world, parent, flags);
    world->nodes[*slot] = (sg_node){.generation = generation, .flags = flags};
    world->entity_count++;
    world->detached_count += !(flags & SG_NODE_IN_SCENE);
    sg_journal_presence(&world->journal, *slot);
    return SG_OK;
}

void sg_adopt(sg_world *world, sg_slot slot, sg_slot parent, const sg_transform *local) {
    if (parent) {
        sg_ensure_row(world, parent);
        sg_link_child(world, slot, parent);
    }
    sg_store(world, slot, local);
}

void sg_free_node(sg_world *world, sg_slot slot) {
    sg_node *node = &world->nodes[slot];
    if (node->flags & SG_NODE_HAD_RECORD)
        sg_remove_records(world, slot);
    if (sg_first_holding(&world->labels, slot))
        sg_drop_labels(world, slot);
    sg_journal_presence(&world->journal, slot);
    free_belongings(world, slot);
    sg_render_forget(&world->render, slot);
    world->entity_count--;
    world->detached_count -= !(node->flags & SG_NODE_IN_SCENE);
    *node = (sg_node){.generation = node->generation + 1};
    if (node->generation < SG_LAST_GENERATION) {
        node->next = world->free_slot;
        world->free_slot = slot;
    }
}

sg_status sg_create(sg_world *world, sg_entity parent, const char *name, size_t name_length,
                    const sg_transform *local, sg_entity *entity) {
    *entity = SG_NO_ENTITY;
    sg_slot parent_slot = sg_slot_of(world, parent), slot = SG_NO_SLOT;
    SG_TRY(parent ? sg_check_editable(world, parent_slot) : sg_check_writable(world));
    sg_transform stored = SG_TRANSFORM_IDENTITY;
    if (local)
        SG_TRY(sg_take_parts(&stored, local, SG_ALL_PARTS));

    sg_name made;
    if (!sg_make_name(world, name, name_length, &made))
        return SG_ERROR_MEMORY;
    uint32_t flags = (local ? SG_NODE_HAS_TRANSFORM : 0) |
                     (world->face_negative_z ? SG_NODE_FACES_NEGATIVE_Z : 0);
    sg_status status = sg_new_node(world, parent_slot, flags, &slot);
    if (status != SG_OK) {
        sg_drop_name(world, &made);
        return status;
    }
    sg_give_name(world, slot, &made);
    sg_adopt(world, slot, parent_slot, &stored);
    *entity = sg_id_of(world, slot);
    return SG_OK;
}

bool sg_is_valid(const sg_world *world, sg_entity entity) {
    return sg_slot_of(world, entity) != SG_NO_SLOT;
}

sg_status sg_set_has_transform(sg_world *world, sg_entity entity, bool present) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_movable_slot(world, slot));
    if (!present) {
        sg_drop_origin(world, slot);
        sg_write_local(world, slot, &SG_TRANSFORM_IDENTITY, SG_ALL_PARTS);
    }
    sg_node_set(world, slot, SG_NODE_HAS_TRANSFORM, present);
    return SG_OK;
}

static sg_status set_affine(sg_world *world, sg_slot slot, bool on) {
    if (on && !sg_reserve_axes(world))
        return SG_ERROR_MEMORY;
    sg_node_set(world, slot, SG_NODE_AFFINE, on);
    sg_mirror_flags(world, slot);
    if (slot != SG_ROOT_SLOT)
        sg_touch(world, slot);
    else
        SG_EACH_DEPENDENT (top, world, slot)
            sg_touch(world, top);
    return SG_OK;
}

sg_status sg_set_option(sg_world *world, sg_entity entity, sg_option option, bool on) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    if ((unsigned)option > SG_OPTION_INTERPOLATE)
        return SG_ERROR_ARGUMENT;
    if (on == sg_get_option(world, entity, option))
        return SG_OK;
    if (option == SG_OPTION_AFFINE)
        return set_affine(world, slot, on);
    if (option == SG_OPTION_INTERPOLATE)
        return sg_set_immediate(world, slot, !on);
    if (option == SG_OPTION_FACE_NEGATIVE_Z) {
        sg_node_set(world, slot, SG_NODE_FACES_NEGATIVE_Z, on);
        return SG_OK;
    }
    SG_TRY(sg_check_movable_slot(world, slot));
    sg_node_set(world, slot, SG_NODE_DISABLED, !on);
    sg_spread_presence(world, slot);
    return SG_OK;
}

bool sg_get_option(const sg_world *world, sg_entity entity, sg_option option) {
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot)
        return false;
    switch (option) {
    case SG_OPTION_ENABLED:
        return !sg_node_has(world, slot, SG_NODE_DISABLED);
    case SG_OPTION_AFFINE:
        return sg_node_has(world, slot, SG_NODE_AFFINE);
    case SG_OPTION_FACE_NEGATIVE_Z:
        return sg_node_has(world, slot, SG_NODE_FACES_NEGATIVE_Z);
    case SG_OPTION_INTERPOLATE:
        return !sg_is_immediate(world, slot);
    }
    return false;
}
