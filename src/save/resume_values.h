/* What writing and reading a saved game share: the names it knows, and its numbers and texts. */
#ifndef SG_SAVE_RESUME_VALUES_H
#define SG_SAVE_RESUME_VALUES_H

#include <string.h>

#include "pools/types.h"
#include "save/resume.h"

/* One value of any sg_field_type. */
typedef union sg_field_value {
    uint64_t u64;
    uint32_t u32;
    uint8_t u8;
    float single;
    double real;
    sg_block *block;
    sg_shared *shared;
} sg_field_value;

/* Whether its items are bare values, which are written without a name. */
static inline bool sg_is_bare(const sg_record_type *type) {
    const sg_field *first = type->fields;
    return first->name && !first[1].name && !strcmp(first->name, "value");
}

/* The options that an entity has on or off, by their names in a file. It ends with a NULL name. */
typedef struct sg_saved_option {
    const char *name;
    sg_option option;
} sg_saved_option;
extern const sg_saved_option sg_saved_options[];

/* A number that JSON cannot hold, and any text, is written as a string of hexadecimal digits. */
void sg_write_double(sgf_text *out, double value);
void sg_write_whole(sgf_text *out, uint64_t value);
void sg_write_bytes(sgf_text *out, const char *bytes, size_t length);
bool sg_read_double(const sgf_value *value, double *number, sgf_report *report);
bool sg_read_whole(const sgf_value *value, uint64_t most, uint64_t *number, sgf_report *report);
bool sg_read_bytes(const sgf_value *value, sg_arena *arena, char **bytes, size_t *length,
                   sgf_report *report);

bool sg_read_live_slot(const sg_world *world, const sgf_value *list, size_t index, sg_slot *slot,
                       sgf_report *report);

/* No type is told, so the records need not be sound. */
void sg_discard_all_records(sg_world *world);

/* Whether nothing that was appended has failed. */
bool sg_check_written(const sgf_text *out, sgf_report *report);

#endif
