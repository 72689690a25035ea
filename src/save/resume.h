/* The core's part of a saved game, as two JSON texts: the entities, and the records of the pools.
 *
 * What is written is all that decides what a world does next, and nothing of how it is laid out in
 * memory. Records go by the fields that their types list, and fields by name, so any release on any
 * machine can read them. Tags and components are the script's half, which lua/scenegraph/files
 * adds.
 *
 * A text that is read is hostile. It may make a world that no calls would have, but not one that is
 * unsafe: the links are checked here, and each record by its type's `is_sound`. */
#ifndef SG_SAVE_RESUME_H
#define SG_SAVE_RESUME_H

#include "core/store/world.h"
#include "gltf/write/text.h"

/* What records share, such as assets. The text has places in this list, and the caller stores the
 * things themselves. It holds no references. */
typedef struct sg_shared_list {
    sg_shared **items;
    uint32_t count;
} sg_shared_list;

#define SG_MAX_SHARED 65536u

/* `culprit` is the entity whose origin is a callback, which cannot be written. */
bool sg_write_entities(const sg_world *world, sgf_text *out, sg_entity *culprit,
                       sgf_report *report);

/* `shared` starts empty, with room for SG_MAX_SHARED. */
bool sg_write_records(const sg_world *world, sgf_text *out, sg_shared_list *shared,
                      sgf_report *report);

/* Whether it has had no entity, so that no id of it is held anywhere, and no time has passed. */
static inline bool sg_is_new(const sg_world *world) {
    return world->slot_count == SG_ROOT_SLOT + 1 && world->time.now == 0 &&
           world->time.unspent == 0;
}

/* Fills a new world. If it fails, the world is new again. */
bool sg_read_entities(sg_world *world, const sgf_value *entities, sgf_report *report);

/* Replaces all records. A field that is a class's label is no part of a file, and keeps what the
 * entity's record had. If it fails, the world has no records. */
bool sg_read_records(sg_world *world, const sgf_value *records, const sg_shared_list *shared,
                     sgf_report *report);

/* Takes back all that those two did. It needs no memory. */
void sg_renew(sg_world *world);

#endif
