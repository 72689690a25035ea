/* Copying a subtree, with its tags and records. */
#ifndef SG_CORE_EDIT_CLONE_H
#define SG_CORE_EDIT_CLONE_H

#include "core/store/world.h"

/* As sg_clone. With `playing`, the copy's models go on from where the original's are. */
sg_status sg_clone_subtree(sg_world *world, sg_entity entity, bool playing, sg_entity *copy);

/* Gives the entities of a copy the tags and records of their originals. */
sg_status sg_clone_belongings(sg_world *world, sg_slot top, sg_slot top_copy, bool playing);

#endif
