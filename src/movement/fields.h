/* The fields that a tween moves, where it moves a component's and not a transform.
 *
 * A field of a built-in component is in a record, and is written here. Any other belongs to a
 * script, so only its name and its values are here, and the binding writes it. */
#ifndef SG_MOVEMENT_FIELDS_H
#define SG_MOVEMENT_FIELDS_H

#include "movement/movement.h"

enum { SG_MOST_TWEENED_FIELDS = 32, SG_MOST_FIELD_NUMBERS = 4 };

/* Saved games hold these numbers. */
typedef enum sg_tweened_kind {
    SG_TWEENED_BUILT_IN,
    SG_TWEENED_NUMBER,
    SG_TWEENED_VECTOR,
    SG_TWEENED_LIST /* of numbers, such as a colour */
} sg_tweened_kind;

typedef struct sg_tweened_field {
    sg_label name;
    uint8_t kind;
    uint8_t count; /* of the numbers in its value */
    double from[SG_MOST_FIELD_NUMBERS], to[SG_MOST_FIELD_NUMBERS];
} sg_tweened_field;

extern const sg_record_type sg_tweened_field_items;

bool sg_are_sound_tweened_fields(const sg_block *fields);
bool sg_has_script_fields(const sg_block *fields);

/* The field of the entity's record that scripts know by that key, if it holds numbers that can be
 * written; else NULL. */
const sg_field *sg_find_tweenable_field(const sg_world *world, sg_slot slot,
                                        const sg_pool_type *type, const char *key);

/* Sets `from` of each built-in field to its present value, and checks that the record would be
 * valid at `to`. `type` is NULL if the entity has no such record. */
sg_status sg_prepare_tweened_fields(sg_world *world, sg_slot slot, const sg_pool_type *type,
                                    sg_block *fields);

/* Gives the field's numbers at that progress. Returns false if one is not finite. */
bool sg_blend_field(const sg_tweened_field *field, sg_progress progress, double *numbers);

/* Writes the built-in fields, each held within its range, since an easing may overshoot. If they
 * would contradict the record's other fields, it writes none and gives SG_ERROR_ARGUMENT. */
sg_status sg_write_tweened_fields(sg_world *world, sg_slot slot, const sg_pool_type *type,
                                  const sg_block *fields, sg_progress progress);

#endif
