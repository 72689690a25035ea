/* Moving several entities as one edit, with one batch of hooks. */
#include "embed/entities.h"
#include "lua/api/entity/hierarchy.h"
#include "lua/support/arguments.h"

static void put_back(sg_world *core, const sgl_move *moves, size_t count) {
    for (const sgl_move *move = moves + count; move-- > moves;) {
        sg_set_parent(core, move->entity, move->parent, SG_KEEP_LOCAL);
        if (move->next_sibling)
            sg_move_before(core, move->entity, move->next_sibling);
        if (move->had_transform)
            sg_set_local(core, move->entity, &move->local, SG_ALL_PARTS);
        else
            sg_set_has_transform(core, move->entity, false);
    }
}

/* Passes over those that a hook has destroyed. */
static sg_status set_parents(sg_world *core, sgl_move *moves, size_t count, sg_entity parent,
                             sg_keep keep) {
    for (size_t i = 0; i < count; i++) {
        sgl_move *move = &moves[i];
        if (sg_get_local(core, move->entity, &move->local) != SG_OK)
            continue;
        move->parent = sg_get_parent(core, move->entity);
        move->next_sibling = sg_next_sibling(core, move->entity);
        move->had_transform = sg_has_transform(core, move->entity);
        sg_status status = sg_set_parent(core, move->entity, parent, keep);
        if (status != SG_OK) {
            put_back(core, moves, i);
            return status;
        }
    }
    return SG_OK;
}

static int move_within(const sgl_call *call, sgl_move *moves, size_t count, sg_entity parent,
                       sg_keep keep) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    if (!sgl_can_nest(call))
        sgl_refuse_nesting(L);
    SGL_TRY(L, world, set_parents(world->core, moves, count, parent, keep));
    /* They are gathered after the move, when none of the subtrees contains another. */
    sgl_batch batch = sgl_open_batch(world);
    for (size_t i = 0; i < count; i++)
        if (moves[i].matters && !sgl_gather(world, moves[i].entity, false)) {
            sgl_close_batch(world, batch);
            put_back(world->core, moves, count);
            sgl_status_error(L, SG_ERROR_MEMORY);
        }
    sgl_reconcile(call, batch);
    return sgl_finish_call(call, 0);
}

/* Gathers the components under each entity whose move can run hooks. An entity that is under
 * another of them is covered by that one, so no subtree is gathered twice. */
static bool gather_outermost(sgl_world *world, const sgl_move *moves, size_t count) {
    sg_world *core = world->core;
    for (size_t i = 0; i < count; i++) {
        sg_slot top = moves[i].matters ? sg_slot_of(core, moves[i].entity) : SG_NO_SLOT;
        for (sg_slot slot = top; slot;) {
            bool visited = sg_node_has(core, slot, SGL_VISITED);
            sg_node_set(core, slot, SGL_VISITED | (slot == top ? 0 : SGL_COVERED), true);
            slot = visited ? sg_skip_subtree(core, top, slot) : sg_next_in_subtree(core, top, slot);
        }
    }
    bool gathered = true;
    for (size_t i = 0; i < count; i++) {
        sg_slot top = sg_slot_of(core, moves[i].entity);
        if ((sg_node_flags(core, top) & (SGL_VISITED | SGL_COVERED)) != SGL_VISITED)
            continue;
        gathered = gathered && sgl_gather(world, moves[i].entity, false);
        SG_EACH_IN_SUBTREE (slot, core, top)
            sg_node_set(core, slot, SGL_VISITED | SGL_COVERED, false);
    }
    return gathered;
}

int sgl_move_all(const sgl_call *call, sgl_move *moves, sgl_departure *tops, size_t count,
                 sg_entity parent, sg_keep keep) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    bool enabled_only = false;
    for (size_t i = 0; i < count; i++) {
        SGL_TRY(L, world, sg_check_parent(world->core, moves[i].entity, parent, keep));
        moves[i].matters = sgl_move_matters(world, moves[i].entity, parent, &enabled_only);
    }
    if (sg_is_in_scene(world->core, parent))
        return move_within(call, moves, count, parent, keep);

    sgl_batch batch = sgl_open_batch(world);
    sgl_check_batch(call, batch, gather_outermost(world, moves, count));
    /* All are marked, so that a hook cannot start one of them by putting it in the scene. */
    sgl_begin_departure(call, tops, count, SGL_LEAVING, batch);
    bool has_parent = sg_is_valid(world->core, parent);
    sg_status status =
        has_parent ? SGL_CALL(L, world, set_parents(world->core, moves, count, parent, keep))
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
    sgl_move *moves = lua_newuserdatauv(L, count * sizeof *moves, 0);
    sgl_departure *tops = lua_newuserdatauv(L, count * sizeof *tops, 0);
    sgl_writable_self(L);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        tops[i].entity = sgl_check_element(L, "entities", i + 1, self->world);
        moves[i] = (sgl_move){.entity = tops[i].entity};
        lua_pop(L, 1);
    }
    lua_copy(L, 1, 2); /* where an error about a cycle looks for the new parent */
    sgl_call call = sgl_begin_call(L, 1);
    return count ? sgl_move_all(&call, moves, tops, count, self->id, keep) : 0;
}
