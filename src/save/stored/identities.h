/* The ids by which records refer to nodes. A level numbers the nodes that something refers to, and
 * a saved game has each entity's own id.
 *
 * A tool that duplicates a node copies its id. A reference then means the nearest node with that
 * id: the first in the smallest subtree around the referrer that has one. So a copy's references to
 * its own parts stay inside it, as a clone's do, and all others keep their originals. */
#ifndef SG_SAVE_STORED_IDENTITIES_H
#define SG_SAVE_STORED_IDENTITIES_H

#include "save/stored/stored.h"

/* Lists the ids of the first `count` nodes in the asset's order. */
bool sg_list_identities(sg_stored *stored, sg_asset *asset, uint32_t count, sgf_report *report);

/* The node that the record at `place` means by a reference: SG_SIMULATION for the simulation
 * entity, and SG_NO_INDEX if no node has that id. */
uint32_t sg_identify(const sg_place *place, sg_item reference);

/* Handles a reference to a node that does not exist. That fails as a damaged file, unless another
 * tool may have deleted the node, or the referrer is a game's entity outside the scene. In those
 * cases it notes a problem, and succeeds. */
bool sg_tolerate_dangling(const sg_place *place, sg_item reference, sg_problems *problems);

/* Notes that problem. It fails only for lack of memory. */
bool sg_note_dangling(const sg_place *place, sg_problems *problems);

#endif
