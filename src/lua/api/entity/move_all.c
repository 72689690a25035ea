/* Moving several entities as one edit, with one batch of hooks. */
#include "core/edit/entity.h"
#include "core/edit/hierarchy.h"
#include "core/graph/links.h"
#include "core/transform/pose.h"
#include "lua/api/entity/hierarchy.h"
#include "lua/support/arguments.h"

static void put_back(sg_world *core, const sgl_mover *movers, size_t count) {
    for (const sgl_mover *mover = movers + count; mover-- > movers;) {
        sg_set_parent(core, mover->entity, mover->parent, SG_KEEP_LOCAL);
        if (mover->next_sibling)
            sg_move_before(core, mover->entity, mover->next_sibling);
        if (mover->had_transform)
            sg_set_local(core, mover->entity, &mover->local, SG_ALL_PARTS);
        else
            sg_set_has_transform(core, mover->entity, false);
    }
}

/* Passes over those that a hook has destroyed. */
static sg_status set_parents(sg_world *core, sgl_mover *movers, size_t count, sg_entity parent,
                             sg_keep keep) {
    for (size_t i = 0; i < count; i++) {
        sgl_mover *mover = &movers[i];
        if (sg_get_local(core, mover->entity, &mover->local) != SG_OK)
            continue;
        mover->parent = sg_get_parent(core, mover->entity);
        mover->next_sibling = sg_next_sibling(core, mover->entity);
        mover->had_transform = sg_has_transform(core, mover->entity);
        sg_status status = sg_set_parent(core, mover->entity, parent, keep);
        if (status != SG_OK) {
            put_back(core, movers, i);
            return status;
        }
    }
    return SG_OK;
}

static int move_within(const sgl_call *call, sgl_mover *movers, size_t count, sg_entity parent,
                       sg_keep keep) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    if (!sgl_can_nest(call))
        sgl_refuse_nesting(L);
    SGL_TRY(L, world, set_parents(world->core, movers, count, parent, keep));
    /* Afterwards, when no subtree holds another. */
    sgl_batch batch = sgl_open_batch(world);
    for (size_t i = 0; i < count; i++)
        if (movers[i].matters && !sgl_gather(world, movers[i].entity, false)) {
            sgl_close_batch(world, batch);
            put_back(world->core, movers, count);
            sgl_status_error(L, SG_ERROR_MEMORY);
        }
    sgl_reconcile(call, batch);
    return sgl_finish_call(call, 0);
}

/* Gathers under those movers that matter and are not under another, visiting each entity twice. */
static bool gather_outermost(sgl_world *world, const sgl_mover *movers, size_t count) {
    sg_world *core = world->core;
    for (size_t i = 0; i < count; i++) {
        sg_slot top = movers[i].matters ? sg_slot_of(core, movers[i].entity) : SG_NO_SLOT;
        for (sg_slot slot = top; slot;) {
            bool visited = sg_node_has(core, slot, SGL_VISITED);
            sg_node_set(core, slot, SGL_VISITED | (slot == top ? 0 : SGL_COVERED), true);
            slot = visited ? sg_skip_subtree(core, top, slot) : sg_next_in_subtree(core, top, slot);
        }
    }
    bool gathered = true;
    for (size_t i = 0; i < count; i++) {
        sg_slot top = sg_slot_of(core, movers[i].entity);
        if ((core->nodes[top].flags & (SGL_VISITED | SGL_COVERED)) != SGL_VISITED)
            continue;
        gathered = gathered && sgl_gather(world, movers[i].entity, false);
        SG_EACH_IN_SUBTREE (slot, core, top)
            sg_node_set(core, slot, SGL_VISITED | SGL_COVERED, false);
    }
    return gathered;
}

int sgl_move_all(const sgl_call *call, sgl_mover *movers, sgl_departure *tops, size_t count,
                 sg_entity parent, sg_keep keep) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    bool awake_only = false;
    for (size_t i = 0; i < count; i++) {
        SGL_TRY(L, world, sg_check_parent(world->core, movers[i].entity, parent, keep));
        movers[i].matters = sgl_move_matters(world, movers[i].entity, parent, &awake_only);
    }
    if (sg_is_in_scene(world->core, parent))
        return move_within(call, movers, count, parent, keep);

    sgl_batch batch = sgl_open_batch(world);
    sgl_check_batch(call, batch, gather_outermost(world, movers, count));
    /* All are marked, so that a hook cannot start one of them by putting it in the scene. */
    sgl_begin_departure(call, tops, count, SGL_LEAVING, batch);
    bool has_parent = sg_is_valid(world->core, parent);
    sg_status status =
        has_parent ? SGL_CALL(L, world, set_parents(world->core, movers, count, parent, keep))
                   : SG_OK;
    bool closed = !world->core;
    sgl_end_departure(call, tops, count);
    if (!has_parent && !closed)
        sgl_error(L, "parent (%s) is destroyed", sgl_push_label(L, world, parent));
    if (status != SG_OK)
        sgl_status_error(L, status);
    return sgl_finish_call(call, 0);
}

int sgl_add_entities(lua_State *L) {
    const sgl_entity *self = sgl_writable_self(L);
    size_t count = lua_rawlen(L, 2);
    sg_keep keep = sgl_check_keep(L, 3);
    sgl_mover *movers = lua_newuserdatauv(L, count * sizeof *movers, 0);
    sgl_departure *tops = lua_newuserdatauv(L, count * sizeof *tops, 0);
    sgl_writable_self(L);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        tops[i].entity = sgl_check_element(L, "entities", i + 1, self->world);
        movers[i] = (sgl_mover){.entity = tops[i].entity};
        lua_pop(L, 1);
    }
    lua_copy(L, 1, 2); /* where an error about a cycle looks for the new parent */
    sgl_call call = sgl_begin_call(L, 1);
    return count ? sgl_move_all(&call, movers, tops, count, self->id, keep) : 0;
}
