/* Turns the `mover` and `tween` records of a version 2 saved game into today's. */
#ifndef SG_SAVE_MIGRATE_MOVEMENT_H
#define SG_SAVE_MIGRATE_MOVEMENT_H

#include <jansson.h>
#include <stdbool.h>

/* Edits the game's `records` in place: `mover` becomes `keyframes`, and `tween` becomes `tweens`.
 * Values keep version 2's notation. What is malformed stays so, for the reader to refuse. Returns
 * false if there is no memory.
 *
 * A `keyframes` record gets the run's keys as its own, and a movement that was never played has no
 * record. Both come right when the component's `Keyframes` and `Mode` are applied. */
bool sg_migrate_movement_records(json_t *records);

#endif
