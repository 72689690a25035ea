/* Composing every dirty row, and what depends on it, when the rows are in no useful order.
 *
 * It is a topological sort that peels the rows off in layers: the leaves, then the rows that have
 * become leaves, and so on. Taken backwards, each layer depends on earlier ones alone. Finding that
 * order reads four bytes a row, where a wave (wave.h) would read every node, and knowing it ahead
 * lets the transforms be prefetched. */
#ifndef SG_CORE_TRANSFORM_PEEL_H
#define SG_CORE_TRANSFORM_PEEL_H

#include "scenegraph.h"

void sg_peel(sg_world *world);

#endif
