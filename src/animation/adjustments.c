#include "animation/adjustments.h"

#include "animation/model.h"
#include "core/transform/compose.h"

typedef struct adjustment {
    sg_quat original, adjusted;
} adjustment;

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)world;
    return slot != SG_ROOT_SLOT && sg_quat_is_unit(((const adjustment *)record)->original);
}

static const sg_field fields[] = {
    SG_FIELD(adjustment, original, DOUBLE), SG_FIELD(adjustment, adjusted, DOUBLE), {.name = NULL}};

const sg_pool_type sg_adjustment_pool = {"adjustment",
                                         SG_POOL_ADJUSTMENT,
                                         {sizeof(adjustment), fields},
                                         .in_levels = true,
                                         .is_sound = is_sound};

sg_quat sg_unadjusted_rotation(const sg_world *world, sg_slot slot) {
    const adjustment *record = sg_record_of(world, SG_POOL_ADJUSTMENT, slot);
    sg_quat present = sg_local_of(world, slot).rotation;
    return record && sg_quat_equal(present, record->adjusted) ? record->original : present;
}

void sg_note_adjustment(sg_world *world, sg_slot slot, sg_quat original) {
    const sg_node_record *member = sg_record_of(world, SG_POOL_MODEL_NODE, slot);
    if (member && member->node != SG_NO_INDEX)
        *(adjustment *)sg_add_record(world, &sg_adjustment_pool, slot) =
            (adjustment){original, sg_local_of(world, slot).rotation};
}

void sg_undo_adjustments(sg_world *world) {
    const sg_pool *pool = &world->pools[SG_POOL_ADJUSTMENT];
    while (pool->count > 0) {
        sg_slot slot = pool->owners[pool->count - 1];
        sg_transform local = {.rotation = sg_unadjusted_rotation(world, slot)};
        sg_write_local(world, slot, &local, SG_ROTATION);
        sg_remove_record(world, SG_POOL_ADJUSTMENT, slot);
    }
}
