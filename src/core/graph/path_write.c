/* Writing a path. It is known from its last step up, so it is measured, then written backwards. */
#include <string.h>

#include "core/graph/names.h"
#include "core/graph/path.h"
#include "core/store/world.h"

typedef struct writer {
    char *end; /* NULL while measuring */
    size_t length;
} writer;

static void prepend(writer *out, char byte) {
    out->length++;
    if (out->end)
        *(out->end - out->length) = byte;
}

static void prepend_word(writer *out, const char *word) {
    for (size_t i = strlen(word); i-- > 0;)
        prepend(out, word[i]);
}

static void prepend_step(writer *out, const sg_world *world, sg_slot slot) {
    sg_name_key name = sg_key_of(world, slot);
    uint32_t rank = 1;
    for (sg_slot namesake = sg_first_named(world, world->nodes[slot].parent, &name);
         namesake != slot; namesake = sg_next_namesake(world, namesake, &name))
        rank++;
    if (rank > 1 || name.length == 0) {
        prepend(out, ']');
        for (; rank > 0; rank /= 10)
            prepend(out, (char)('0' + rank % 10));
        prepend(out, '[');
    }
    for (size_t i = name.length; i-- > 0;) {
        prepend(out, name.text[i]);
        if (sg_needs_escape(name.text[i]))
            prepend(out, '\\');
    }
}

/* The path that climbs `climbs` times to `fork`, and descends from there to `slot`. */
static void write_path(writer *out, const sg_world *world, size_t climbs, sg_slot fork,
                       sg_slot slot) {
    for (; slot != fork; slot = world->nodes[slot].parent) {
        prepend_step(out, world, slot);
        if (world->nodes[slot].parent != SG_ROOT_SLOT)
            prepend(out, '.');
    }
    for (; climbs > 0; climbs--)
        prepend_word(out, climbs > 1 ? ".[parent]" : "[parent]");
    if (out->length == 0 && fork != SG_ROOT_SLOT)
        prepend_word(out, "[this]");
}

static size_t depth_of(const sg_world *world, sg_slot slot) {
    size_t depth = 0;
    for (; slot; slot = world->nodes[slot].parent)
        depth++;
    return depth;
}

/* The nearest common ancestor, if any, and how far above `from` it is. */
static sg_slot find_fork(const sg_world *world, sg_slot from, sg_slot to, size_t *climbs) {
    size_t from_depth = depth_of(world, from), to_depth = depth_of(world, to);
    for (*climbs = 0; from != to;)
        if (from_depth > to_depth) {
            from = world->nodes[from].parent;
            from_depth--;
            ++*climbs;
        } else {
            to = world->nodes[to].parent;
            to_depth--;
        }
    return from;
}

sg_status sg_get_path(const sg_world *world, sg_entity source, sg_entity entity, char *buffer,
                      size_t capacity, size_t *length) {
    *length = 0;
    sg_slot from = sg_slot_of(world, source), slot = sg_slot_of(world, entity);
    if (!slot || (source && !from))
        return sg_absence(world);
    size_t climbs = 0;
    sg_slot fork = from ? find_fork(world, from, slot, &climbs) : SG_NO_SLOT;
    if (fork <= SG_ROOT_SLOT) {
        if (!sg_node_has(world, slot, SG_NODE_IN_SCENE))
            return SG_ERROR_NOT_FOUND;
        fork = SG_ROOT_SLOT;
        climbs = 0;
    }
    writer measured = {NULL, 0};
    write_path(&measured, world, climbs, fork, slot);
    *length = measured.length;
    if (capacity > measured.length) {
        buffer[measured.length] = '\0';
        write_path(&(writer){buffer + measured.length, 0}, world, climbs, fork, slot);
    }
    return SG_OK;
}
