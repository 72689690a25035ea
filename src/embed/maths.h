/* The float64 vectors, rotations and matrices that a binding's value types are made of. */
#ifndef SG_EMBED_MATHS_H
#define SG_EMBED_MATHS_H

#include "maths/euler.h"
#include "maths/matrix.h"
#include "maths/quat.h"
#include "maths/unreal.h"
#include "maths/vec3.h"

#endif
