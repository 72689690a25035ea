/* The pool of the world's random generator. Its calls are public: see sg_random. */
#ifndef SG_CORE_MOTION_RANDOM_H
#define SG_CORE_MOTION_RANDOM_H

#include "core/store/pool.h"

extern const sg_pool_type sg_random_pool;

#endif
