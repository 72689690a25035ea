/* The snapshot calls of the public header. Scripts have their own, in lua/persist/snapshot. */
#include "core/store/scripts.h"
#include "snapshot/snapshot.h"

static bool tell_scripts_of_birth(void *user, sg_entity entity, uint32_t number) {
    SG_EACH_SCRIPTS (view, (const sg_world *)user)
        if (!view->type->note_birth(view, entity, number))
            return false;
    return true;
}

sg_status sg_snapshot_take(sg_world *world, sg_snapshot **snapshot) {
    SG_TRY(sg_check_writable(world));
    if (*snapshot && (*snapshot)->tether.world != world)
        return SG_ERROR_NOT_FOUND;
    SG_TRY(sg_check_no_script_state(world));
    SG_TRY(sg_update(world));
    sg_snapshot *target = *snapshot;
    if (!target) {
        sg_allocator allocator = sg_get_allocator(world);
        if (!(target = sg_allocate(&allocator, sizeof *target)))
            return SG_ERROR_MEMORY;
        *target = (sg_snapshot){.allocator = allocator};
    }
    sg_status status = sg_prepare_snapshot(world, target, tell_scripts_of_birth, world);
    if (status == SG_OK) {
        sg_fill_snapshot(world, target);
        *snapshot = target;
    } else if (!*snapshot)
        sg_snapshot_free(target);
    return status;
}

sg_status sg_snapshot_restore(sg_world *world, const sg_snapshot *snapshot) {
    SG_TRY(sg_check_writable(world));
    if (snapshot->tether.world != world)
        return SG_ERROR_NOT_FOUND;
    SG_TRY(sg_check_no_script_state(world));
    SG_EACH_SCRIPTS (view, world)
        if (!view->type->prepare_restore(view, snapshot))
            return SG_ERROR_MEMORY;
    sg_spares spares;
    SG_TRY(sg_prepare_restore(world, snapshot, &spares));
    sg_restore(world, snapshot, &spares, NULL, NULL);
    SG_EACH_SCRIPTS (view, world)
        view->type->restored(view);
    return SG_OK;
}

void sg_snapshot_free(sg_snapshot *snapshot) {
    if (!snapshot)
        return;
    sg_clear_snapshot(snapshot);
    sg_allocator allocator = snapshot->allocator;
    sg_free(&allocator, snapshot, sizeof *snapshot);
}
