/* Colliders and queries, beyond scenegraph.h: filters that can name a class, lists that grow, and
 * the overlaps that triggers keep. */
#ifndef SG_EMBED_SPACE_H
#define SG_EMBED_SPACE_H

#include "space/cameras/lens.h"
#include "space/colliders/body.h"
#include "space/colliders/collider.h"
#include "space/colliders/filter.h"
#include "space/queries/ids.h"
#include "space/queries/query.h"
#include "space/shapes/surface.h"
#include "space/triggers/triggers.h"

#endif
