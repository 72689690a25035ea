/* Skin matrices: each joint's render matrix after its inverse bind matrix. Every processor gives
 * the same bits. */
#ifndef SG_ASSET_SKINNING_H
#define SG_ASSET_SKINNING_H

#include "asset/drawn.h"

/* For a mesh with a skin, of which it writes one a joint. It returns an entity that has no render
 * matrix yet, and then the matrices are of no use, or else SG_NO_ENTITY. */
sg_entity sg_write_skin(const sg_world *world, sg_slot slot, sg_render_matrix *matrices);

#endif
