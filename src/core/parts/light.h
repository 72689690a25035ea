/* An entity's light. Its record is the public struct. */
#ifndef SG_CORE_PARTS_LIGHT_H
#define SG_CORE_PARTS_LIGHT_H

#include "core/store/world.h"

extern const sg_pool_type sg_light_pool;

#endif
