#include "save/stored/stored.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static int by_key(const void *key, const void *file) {
    return sg_compare_texts(*(const sg_text *)key,
                            sg_string_of(((const sg_file_entry *)file)->key));
}

uint32_t sg_find_file(const sg_stored *stored, sg_text key) {
    const sg_file_entry *found = key.length > 0 ? bsearch(&key, stored->files, stored->file_count,
                                                          sizeof *stored->files, by_key)
                                                : NULL;
    return found ? (uint32_t)(found - stored->files) : SG_NO_INDEX;
}

void sg_describe_at(const sg_place *place, const char *format, ...) {
    char cause[sizeof place->report->message];
    va_list values;
    va_start(values, format);
    sg_format_list(cause, sizeof cause, format, values);
    va_end(values);
    if (place->node >= SG_SIMULATION) {
        sgf_describe(place->report, NULL, "extras.scenegraph%s: %s",
                     place->node == SG_SIMULATION ? ".simulation" : "", cause);
        return;
    }
    const sg_asset_node *node = &place->asset->nodes[place->node];
    sg_text name = {node->name ? node->name : "", node->name_length};
    bool is_game = sg_is_game(place->asset);
    sgf_describe(place->report, NULL, "%s[%" PRIu32 "]%s: %s%s%.*s%s",
                 is_game ? "entities" : "nodes", place->node, is_game ? "" : ".extras.scenegraph",
                 cause, name.length > 0 ? " (on '" : "", SG_SHOWN(name),
                 name.length > 0 ? "')" : "");
}

bool sg_expect(const sg_place *place, sg_item item, sg_item_kind kind, const char *name) {
    static const char *const words[] = {"null",     "true or false", "a whole number", "a number",
                                        "a string", "an array",      "an object"};
    sg_item_kind actual = sg_kind_of(item);
    return actual == SG_ABSENT || actual == kind || (actual == SG_INTEGER && kind == SG_REAL) ||
           SG_REFUSE(place, "%s must be %s", name, words[kind]);
}

bool sg_read_flag(const sg_place *place, sg_item owner, const char *key, bool *flag) {
    sg_item item = sg_member(owner, key);
    if (sg_kind_of(item) == SG_BOOLEAN)
        *flag = sg_is_true(item);
    return sg_expect(place, item, SG_BOOLEAN, key);
}

bool sg_read_reals(const sg_place *place, sg_item owner, const char *key, void *reals,
                   size_t size) {
    sg_item item = sg_member(owner, key);
    if (sg_is_absent(item))
        return true;
    double numbers[16];
    size_t count = size / sizeof *numbers;
    bool valid = sg_get_numbers(item, numbers, count);
    for (size_t i = 0; valid && i < count; i++)
        valid = isfinite(numbers[i]);
    if (valid)
        memcpy(reals, numbers, size);
    return valid || SG_REFUSE(place, "%s must be an array of %zu finite numbers", key, count);
}

bool sg_read_count(const sg_place *place, sg_item item, const char *name, uint64_t most,
                   uint64_t *count) {
    *count = (uint64_t)sg_integer_of(item);
    return (sg_kind_of(item) == SG_INTEGER && *count <= most) ||
           SG_REFUSE(place, "%s must be a whole number from 0 to %" PRIu64, name, most);
}
