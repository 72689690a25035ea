#include "character/shove.h"

#include "core/transform/compose.h"

/* The longest row of characters that a push is passed along. */
enum { MOST_SHOVED = 16 };

sg_status sg_write_move(const sg_surroundings *around, double dt) {
    sg_world *world = around->world;
    sg_entity entity = sg_id_of(world, around->slot);
    sg_transform global = {.translation = around->zero};
    SG_TRY(around->status);
    if (!sg_vec3_is_zero(around->offset)) {
        SG_TRY(sg_translate(world, entity, SG_SPACE_WORLD, around->offset));
        SG_TRY(sg_get_global_parts(world, entity, &global, SG_TRANSLATION));
    }
    sg_character_record *record = sg_character_of(world, around->slot);
    record->placed = true;
    record->position = global.translation;
    record->local_position = sg_stored_local(world, around->slot)->translation;
    record->origin = sg_origin_of(world, around->slot);
    record->actual_velocity = sg_add_speed(record->actual_velocity, around->offset, dt);
    return SG_OK;
}

sg_status sg_shove_row(sg_world *world, sg_shove first, sg_exemption exemption, double dt) {
    sg_shove row[MOST_SHOVED + 1] = {first};
    int count = 0;
    sg_surroundings around;
    for (; count < MOST_SHOVED && row[count].character; count++) {
        SG_TRY(sg_open_surroundings(world, (sg_slot)row[count].character, &around));
        around.exemption = exemption;
        sg_slide(&around, row[count].motion, &row[count + 1]);
        SG_TRY(around.status);
    }
    while (count-- > 0) {
        SG_TRY(sg_open_surroundings(world, (sg_slot)row[count].character, &around));
        around.exemption = exemption;
        sg_slide(&around, row[count].motion, NULL);
        SG_TRY(sg_write_move(&around, dt));
    }
    return SG_OK;
}
