/* Copying a subtree, with its tags and records. */
#ifndef SG_CORE_EDIT_CLONE_H
#define SG_CORE_EDIT_CLONE_H

#include "core/graph/links.h"

/* As sg_clone. With `playing`, the copy's models go on from where the original's are. */
sg_status sg_clone_subtree(sg_world *world, sg_entity entity, bool playing, sg_entity *copy);

/* A copy has its original's shape, so one walk pairs them. */
#define SG_EACH_PAIR(original, copy, world, cloning)                                               \
    for (sg_slot original = (cloning)->top, (copy) = (cloning)->top_copy; original;                \
         (original) = sg_next_in_subtree(world, (cloning)->top, original),                         \
                 (copy) = sg_next_in_subtree(world, (cloning)->top_copy, copy))

/* Gives the entities of a copy the records of their originals: all of them, or none. */
sg_status sg_clone_records(sg_world *world, const sg_cloning *cloning);

#endif
