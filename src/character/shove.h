/* Writing a character's move back to the world, and passing a push along to others. */
#ifndef SG_CHARACTER_SHOVE_H
#define SG_CHARACTER_SHOVE_H

#include "character/character.h"
#include "character/slide.h"

static inline sg_entity sg_origin_of(const sg_world *world, sg_slot slot) {
    sg_slot origin = sg_origin_slot(world, slot);
    return origin ? sg_id_of(world, origin) : SG_NO_ENTITY;
}

/* Adds the velocity of a move by `offset` in `dt`, unless the sum would overflow. */
static inline sg_vec3 sg_add_speed(sg_vec3 velocity, sg_vec3 offset, double dt) {
    sg_vec3 sum = sg_vec3_add(velocity, sg_vec3_shrink(offset, dt));
    return sg_vec3_is_finite(sum) ? sum : velocity;
}

/* Writes the capsule's offset to the entity. One that has not moved is not touched. */
sg_status sg_write_move(const sg_surroundings *around, double dt);

/* Passes a push along a row of characters. Each moves as far as those beyond it make room. */
sg_status sg_shove_row(sg_world *world, sg_shove first, sg_exemption exemption, double dt);

#endif
