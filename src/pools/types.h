/* The list of all pool types. Files store whatever is on it, and each type that names a class
 * becomes a built-in component. */
#ifndef SG_POOLS_TYPES_H
#define SG_POOLS_TYPES_H

#include "core/store/pool.h"

/* Each comes after those that its `is_sound` relies on. It ends with NULL. */
extern const sg_pool_type *const sg_pool_types[];

/* NULL if no type has that name. */
const sg_pool_type *sg_find_pool_type(const char *name);

#endif
