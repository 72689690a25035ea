/* Packed values to and from JSON. What JSON cannot hold is written in hexadecimal digits:
 * {"$bytes": "ff00"} for a string that is not UTF-8, and {"$float": ...} for infinity or NaN. */
#ifndef SG_SAVE_PACKED_AS_JSON_H
#define SG_SAVE_PACKED_AS_JSON_H

#include "save/packed/packer.h"

/* The keys of its maps must be UTF-8. See sgf_append_real for the locale. */
void sg_append_as_json(sgf_text *text, sg_item item);

/* Appends ,"key":value for each member of a map. */
void sg_append_members(sgf_text *text, sg_item map);

void sg_pack_json(sg_packer *out, json_t *json);

/* The 64 bits that a string of 16 hexadecimal digits spells, or false. */
bool sg_decode_bits(const json_t *digits, uint64_t *bits);

#endif
