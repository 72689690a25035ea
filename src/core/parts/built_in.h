/* Finding a built-in component by the name of its class, without Lua. */
#ifndef SG_CORE_PARTS_BUILT_IN_H
#define SG_CORE_PARTS_BUILT_IN_H

#include "core/store/world.h"

/* The type of the entity's record that stands for that class or for a subclass of it, or NULL. */
const sg_pool_type *sg_find_built_in(const sg_world *world, sg_slot slot, const char *class_name);

#endif
