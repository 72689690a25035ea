/* Entities, beyond scenegraph.h: edits that tell of each entity that they touch, walks by slot,
 * parts of transforms, groups, watchers, and the records of meshes and cameras. */
#ifndef SG_EMBED_ENTITIES_H
#define SG_EMBED_ENTITIES_H

#include "core/edit/clone.h"
#include "core/edit/entity.h"
#include "core/edit/hierarchy.h"
#include "core/edit/origin.h"
#include "core/graph/brief_path.h"
#include "core/graph/links.h"
#include "core/graph/names.h"
#include "core/graph/path.h"
#include "core/graph/select.h"
#include "core/graph/tags.h"
#include "core/motion/group.h"
#include "core/motion/planar.h"
#include "core/parts/camera.h"
#include "core/parts/provenance.h"
#include "core/transform/compose.h"
#include "core/transform/pose.h"
#include "core/transform/spaces.h"
#include "core/watch/watcher.h"

/* What is at a place below sg_group_places. Unlike sg_group_at, it may give a destroyed entity. */
static inline sg_entity sg_group_member(const sg_group *group, size_t place) {
    return group->members[place];
}

#endif
