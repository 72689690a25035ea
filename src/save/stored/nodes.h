/* The part of a node's record that goes into the asset's node: its name, transform, origin and
 * options. */
#ifndef SG_SAVE_STORED_NODES_H
#define SG_SAVE_STORED_NODES_H

#include "save/stored/stored.h"

/* Makes the entities of a saved game the asset's nodes. Those in the scene come first, and all are
 * depth first. */
bool sg_read_game_nodes(sg_stored *stored, sg_asset *asset, sgf_report *report);

/* Lays the records over the nodes of the scene, and over all of a game's. */
bool sg_read_node_records(sg_stored *stored, sg_asset *asset, sgf_document *document);

#endif
