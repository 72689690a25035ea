#include "core/graph/brief_path.h"

#include <string.h>

#include "core/graph/names.h"

bool sg_has_cheap_path(const sg_world *world, sg_slot slot) {
    int steps = 256;
    for (; world->nodes[slot].parent && steps-- > 0; slot = world->nodes[slot].parent) {
        sg_name_key name = sg_key_of(world, slot);
        for (sg_slot other = sg_first_named(world, world->nodes[slot].parent, &name);
             other != slot && steps > 0; steps--)
            other = sg_next_namesake(world, other, &name);
    }
    return steps > 0;
}

/* Writes the text just before `start`, if it fits after `limit`. */
static bool prepend(char **start, const char *limit, const char *text, size_t length) {
    if ((size_t)(*start - limit) < length)
        return false;
    memcpy(*start -= length, text, length);
    return true;
}

static bool prepend_name(char **start, const char *limit, const char *name, size_t length) {
    static const char digits[] = "0123456789ABCDEF";
    bool fits = length > 0 || prepend(start, limit, "(unnamed)", strlen("(unnamed)"));
    while (fits && length-- > 0) {
        unsigned char byte = (unsigned char)name[length];
        const char control[] = {'\\', 'x', digits[byte / 16], digits[byte % 16]};
        if (byte < ' ' || byte == 0x7F)
            fits = prepend(start, limit, control, sizeof control);
        else if (byte == '.' || byte == '[' || byte == '\\')
            fits = prepend(start, limit, (const char[]){'\\', (char)byte}, 2);
        else
            fits = prepend(start, limit, name + length, 1);
    }
    return fits;
}

void sg_write_brief_path(const sg_world *world, sg_entity id, char path[SG_BRIEF_PATH]) {
    static const char cut[] = "'... ";
    sg_slot slot = sg_slot_of(world, id);
    char *end = path + SG_BRIEF_PATH, *start = end, *limit = path + strlen(cut);
    path[0] = '\0';
    if (!slot)
        return;
    bool fits = prepend(&start, limit, "'", 2);
    for (bool last = true; fits && slot > SG_ROOT_SLOT; slot = world->nodes[slot].parent) {
        size_t length = 0;
        const char *name = sg_get_name(world, sg_id_of(world, slot), &length);
        fits =
            (last || prepend(&start, limit, ".", 1)) && prepend_name(&start, limit, name, length);
        last = false;
    }
    while (!fits && (*start & 0xC0) == 0x80) /* the rest of a character that was cut */
        start++;
    prepend(&start, path, cut, fits ? 1 : strlen(cut));
    memmove(path, start, (size_t)(end - start));
}
