/* An entity's camera. Its record is the public struct. */
#ifndef SG_CORE_PARTS_CAMERA_H
#define SG_CORE_PARTS_CAMERA_H

#include "core/store/world.h"

extern const sg_pool_type sg_camera_pool;

#endif
