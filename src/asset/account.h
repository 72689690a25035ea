/* Memory that counts as a world's for as long as the world lives, and that may outlive it. */
#ifndef SG_ASSET_ACCOUNT_H
#define SG_ASSET_ACCOUNT_H

#include "core/store/world.h"

/* False if there is no memory. The allocator is good while the world, or one of its blocks, is. */
bool sg_open_account(sg_world *world, sg_allocator *allocator);

#endif
