#include "core/graph/names.h"

#include <string.h>

#include "core/store/world.h"

enum {
    LONGEST_SHORT_NAME = SG_NODE_NAME_LENGTH,
    NAME_FLAGS = SG_NODE_NAME_LENGTH | SG_NODE_LONG_NAME
};

typedef struct long_name {
    uint32_t length, hash, references;
    char text[];
} long_name;

static long_name *long_name_in(const char *bytes) {
    long_name *name = NULL;
    memcpy(&name, bytes, sizeof(void *));
    return name;
}

static size_t long_name_size(size_t length) {
    return offsetof(long_name, text) + length + 1;
}

sg_name_key sg_make_key(const sg_world *world, const char *text, size_t size, bool escaped) {
    char start[sizeof(uint64_t)] = {0};
    /* Seeded by an address, so that a file cannot choose names that collide. */
    uint64_t hash = (uintptr_t)world;
    size_t length = 0;
    for (size_t i = 0; i < size; i++, length++) {
        i += escaped && text[i] == '\\';
        if (length < LONGEST_SHORT_NAME)
            start[length] = text[i];
        hash = ((hash << 5 | hash >> 59) ^ (unsigned char)text[i]) * UINT64_C(0x517CC1B727220A95);
    }
    if (length <= LONGEST_SHORT_NAME)
        memcpy(&hash, start, sizeof hash);
    else
        hash >>= 32;
    return (sg_name_key){text, length, escaped, hash};
}

sg_name_key sg_key_of(const sg_world *world, sg_slot slot) {
    const sg_node *node = &world->nodes[slot];
    if (node->flags & SG_NODE_LONG_NAME) {
        const long_name *name = long_name_in(node->name);
        return (sg_name_key){name->text, name->length, false, name->hash};
    }
    sg_name_key key = {node->name, node->flags & SG_NODE_NAME_LENGTH, false, 0};
    memcpy(&key.word, node->name, sizeof key.word);
    return key;
}

bool sg_has_name(const sg_world *world, sg_slot slot, const sg_name_key *key) {
    sg_name_key own = sg_key_of(world, slot);
    if (own.word != key->word || own.length != key->length)
        return false;
    if (own.length <= LONGEST_SHORT_NAME)
        return true;
    if (!key->escaped)
        return memcmp(own.text, key->text, own.length) == 0;
    const char *wanted = key->text;
    for (size_t i = 0; i < own.length; i++) {
        wanted += *wanted == '\\';
        if (own.text[i] != *wanted++)
            return false;
    }
    return true;
}

bool sg_make_name(sg_world *world, const char *text, size_t length, sg_name *name) {
    *name = (sg_name){0};
    if (length <= LONGEST_SHORT_NAME) {
        name->flags = (uint32_t)length;
        for (size_t i = 0; i < length; i++)
            name->bytes[i] = text[i];
        return true;
    }
    long_name *made =
        length < UINT32_MAX ? sg_allocate(&world->allocator, long_name_size(length)) : NULL;
    if (!made)
        return false;
    made->length = (uint32_t)length;
    made->hash = (uint32_t)sg_make_key(world, text, length, false).word;
    made->references = 1;
    memcpy(made->text, text, length);
    made->text[length] = '\0';
    name->flags = SG_NODE_LONG_NAME;
    memcpy(name->bytes, &made, sizeof(void *));
    return true;
}

static sg_name name_of(const sg_world *world, sg_slot slot) {
    sg_name name = {.flags = world->nodes[slot].flags & NAME_FLAGS};
    memcpy(name.bytes, world->nodes[slot].name, sizeof name.bytes);
    return name;
}

sg_name sg_share_name(const sg_world *world, sg_slot slot) {
    sg_name name = name_of(world, slot);
    if (name.flags & SG_NODE_LONG_NAME)
        long_name_in(name.bytes)->references++;
    return name;
}

void sg_drop_name(sg_world *world, const sg_name *name) {
    if (!(name->flags & SG_NODE_LONG_NAME))
        return;
    long_name *held = long_name_in(name->bytes);
    if (--held->references == 0)
        sg_free(&world->allocator, held, long_name_size(held->length));
}

void sg_give_name(sg_world *world, sg_slot slot, const sg_name *name) {
    sg_node *node = &world->nodes[slot];
    node->flags = (node->flags & ~(uint32_t)NAME_FLAGS) | name->flags;
    memcpy(node->name, name->bytes, sizeof node->name);
}

void sg_release_name(sg_world *world, sg_slot slot) {
    sg_name name = name_of(world, slot);
    sg_drop_name(world, &name);
}

sg_status sg_set_name(sg_world *world, sg_entity entity, const char *name, size_t length) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    sg_name made;
    if (!sg_make_name(world, name, length, &made))
        return SG_ERROR_MEMORY;
    if (sg_node_has(world, world->nodes[slot].parent, SG_NODE_WIDE) &&
        !sg_reserve_child_name(world, world->nodes[slot].parent)) {
        sg_drop_name(world, &made);
        return SG_ERROR_MEMORY;
    }
    sg_unindex_name(world, slot);
    sg_release_name(world, slot);
    sg_give_name(world, slot, &made);
    sg_index_name(world, slot);
    return SG_OK;
}

const char *sg_get_name(const sg_world *world, sg_entity entity, size_t *length) {
    sg_slot slot = sg_slot_of(world, entity);
    sg_name_key key = slot ? sg_key_of(world, slot) : (sg_name_key){.text = ""};
    if (length)
        *length = key.length;
    return key.text;
}
