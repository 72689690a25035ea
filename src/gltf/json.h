/* Parsing JSON within the limits, and reading values of the types that glTF expects. */
#ifndef SGF_JSON_H
#define SGF_JSON_H

#include "core/parts/mesh.h"
#include "gltf/report.h"

/* Whether the text is within the limits. It allocates nothing, and leaves syntax to the parser. */
bool sgf_json_fits(const char *text, size_t length, sgf_report *report);

/* The caller owns the result, which is an object. The text may be changed. */
json_t *sgf_json_parse(char *text, size_t length, sgf_report *report);

/* The same, and says whether a huge integer or half a surrogate pair had to be rewritten. */
json_t *sgf_json_parse_mended(char *text, size_t length, bool *mended, sgf_report *report);

/* json_dump_callback, kept from the host's locale, which would garble its numbers. Nothing else may
 * call jansson's parser or writer. `write` must not run a script. */
bool sgf_json_dump(const json_t *json, json_dump_callback_t write, void *user, size_t flags);

/* Absent unless the parent is an object, or an array, that has it. */
sgf_value sgf_member(const sgf_value *object, const char *key);
sgf_value sgf_element(const sgf_value *array, size_t index);

bool sgf_is_text(const sgf_value *value, const char *text);

/* Fails if the value is absent. */
bool sgf_require(const sgf_value *value, sgf_report *report);

/* Each of these accepts an absent value, and then leaves its result as it was. */
bool sgf_read_object(const sgf_value *value, sgf_report *report);
bool sgf_read_array(const sgf_value *value, size_t *count, sgf_report *report);
bool sgf_read_string(const sgf_value *value, const char **text, size_t *length, sgf_report *report);
bool sgf_read_flag(const sgf_value *value, bool *flag, sgf_report *report);
bool sgf_read_numbers(const sgf_value *value, size_t count, double *numbers, sgf_report *report);
bool sgf_read_vec3(const sgf_value *value, sg_vec3 *vector, sgf_report *report);
bool sgf_read_size(const sgf_value *value, uint64_t most, uint64_t *size, sgf_report *report);

/* An index into the array `list`. */
bool sgf_read_index(const sgf_value *value, const sgf_value *list, uint32_t *index,
                    sgf_report *report);

/* The object in `list` that a required index refers to. */
bool sgf_follow(const sgf_value *value, const sgf_value *list, sgf_value *object,
                sgf_report *report);

/* The value of a hexadecimal digit, or -1. */
int sgf_hex_digit(char digit);

#endif
