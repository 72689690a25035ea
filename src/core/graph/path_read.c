#include "core/graph/path.h"

#include <string.h>

#include "core/graph/names.h"
#include "core/store/world.h"

typedef struct step {
    enum { CHILD, THIS, PARENT } kind;
    size_t begin, name_end, end;
    bool escaped;
    uint64_t rank; /* among namesakes, from 1 */
} step;

static bool is_word(const char *text, size_t length, const char *word) {
    return length == strlen(word) && memcmp(text, word, length) == 0;
}

/* Reads what stands in brackets at the step's end. Returns what is wrong, or NULL. */
static const char *read_brackets(const char *path, size_t length, step *read) {
    const char *inside = path + read->name_end + 1;
    const char *close = memchr(inside, ']', length - read->name_end - 1);
    read->end = close ? (size_t)(close - path) + 1 : length;
    if (!close)
        return "a '[' is not closed (in a name, write '\\[')";
    if (read->end < length && path[read->end] != '.')
        return "a '.' must follow ']' (in a name, write '\\[')";

    size_t size = (size_t)(close - inside);
    if (read->name_end == read->begin)
        read->kind = is_word(inside, size, "this")     ? THIS
                     : is_word(inside, size, "parent") ? PARENT
                                                       : CHILD;
    if (read->kind != CHILD)
        return NULL;
    for (read->rank = 0; inside < close && *inside >= '0' && *inside <= '9'; inside++)
        if (read->rank <= UINT32_MAX)
            read->rank = read->rank * 10 + (uint64_t)(*inside - '0');
    return inside == close && read->rank > 0
               ? NULL
               : "brackets hold 'this', 'parent' or a number from 1 (in a name, write '\\[')";
}

/* Returns what is wrong with the step that starts at `begin`, or NULL. */
static const char *read_step(const char *path, size_t length, size_t begin, step *read) {
    *read = (step){.kind = CHILD, .begin = begin, .rank = 1};
    size_t at = begin;
    for (; at < length && path[at] != '.' && path[at] != '['; at++) {
        if (path[at] != '\\')
            continue;
        read->escaped = true;
        if (++at == length || !path[at] || !strchr(".[]\\", path[at])) {
            read->end = at < length ? at + 1 : length;
            return "a backslash must be followed by '.', '[' or '\\'";
        }
    }
    read->name_end = read->end = at;
    if (at < length && path[at] == '[')
        return read_brackets(path, length, read);
    return at == begin ? "the step is empty (an unnamed entity is '[1]')" : NULL;
}

static sg_slot take_step(const sg_world *world, sg_slot at, const char *path, const step *taken) {
    if (taken->kind == THIS)
        return at;
    if (taken->kind == PARENT)
        return world->nodes[at].parent == SG_ROOT_SLOT ? SG_NO_SLOT : world->nodes[at].parent;
    sg_name_key key =
        sg_make_key(world, path + taken->begin, taken->name_end - taken->begin, taken->escaped);
    sg_slot child = sg_first_named(world, at, &key);
    for (uint64_t rank = 1; child && rank < taken->rank; rank++)
        child = sg_next_namesake(world, child, &key);
    return child;
}

sg_status sg_follow_path(const sg_world *world, sg_entity source, const char *path, size_t length,
                         sg_entity *found, sg_path_failure *failure) {
    *found = SG_NO_ENTITY;
    sg_slot from = sg_slot_of(world, source), at = SG_ROOT_SLOT;
    if (!world || (source && !from))
        return sg_absence(world);

    size_t begin = length > 0 && path[0] == '.';
    step taken = {.end = 0};
    /* Parsing goes on after a step that finds nothing, so that a malformed path is always reported
     * as malformed. */
    for (size_t number = 1; taken.end < length; number++, begin = taken.end + 1) {
        const char *cause = read_step(path, length, begin, &taken);
        if (cause) {
            *failure = (sg_path_failure){cause, number, begin, taken.end, SG_NO_ENTITY};
            return SG_ERROR_PATH;
        }
        if (number == 1 && (begin > 0 || taken.kind != CHILD))
            at = from;
        else if (!at)
            continue;
        sg_slot next = at ? take_step(world, at, path, &taken) : SG_NO_SLOT;
        if (!next) {
            cause = !at                    ? "a relative path needs a source entity"
                    : taken.kind == PARENT ? "it cannot climb above a top-level entity"
                                           : NULL;
            *failure = (sg_path_failure){cause, number, begin, taken.end, sg_id_of(world, at)};
        }
        at = next;
    }
    *found = sg_id_of(world, at);
    return at ? SG_OK : SG_ERROR_NOT_FOUND;
}

sg_status sg_find(const sg_world *world, sg_entity source, const char *path, size_t length,
                  sg_entity *found) {
    sg_path_failure failure;
    return sg_follow_path(world, source, path, length, found, &failure);
}
