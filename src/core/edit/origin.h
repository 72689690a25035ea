/* Origins: what the rest of the library needs beyond scenegraph.h. */
#ifndef SG_CORE_EDIT_ORIGIN_H
#define SG_CORE_EDIT_ORIGIN_H

#include "core/store/node.h"

/* As sg_set_origin, leaving the entity at `global`, or keeping its local transform for NULL. */
sg_status sg_set_origin_at(sg_world *world, sg_entity entity, const sg_origin *origin,
                           const sg_transform *global);

/* Links to an origin that is known to be valid and to close no loop. */
sg_status sg_attach_origin(sg_world *world, sg_slot slot, const sg_origin *origin);

/* Forgets the origin, and returns its entity if it had one. The rows are left to the caller. */
sg_slot sg_unlink_origin(sg_world *world, sg_slot slot);

/* Goes back to the parent, keeping the local transform. It cannot fail. */
void sg_drop_origin(sg_world *world, sg_slot slot);

/* Drops every callback origin with that `user`, which is about to go away. */
void sg_drop_callbacks(sg_world *world, const void *user);

#endif
