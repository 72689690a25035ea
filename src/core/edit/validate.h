/* A check of every invariant of a world, for tests. It takes time in the size of the world. */
#ifndef SG_CORE_EDIT_VALIDATE_H
#define SG_CORE_EDIT_VALIDATE_H

#include "scenegraph.h"

/* NULL if the world is sound, else the invariant that is broken. */
const char *sg_validate(const sg_world *world);

#endif
