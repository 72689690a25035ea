#include "pools/types.h"

#include <string.h>

#include "animation/adjustments.h"
#include "animation/model.h"
#include "animation/player.h"
#include "animation/properties.h"
#include "character/character.h"
#include "character/pushers.h"
#include "core/motion/random.h"
#include "core/parts/camera.h"
#include "core/parts/light.h"
#include "core/parts/provenance.h"
#include "core/render/render.h"
#include "movement/keyframes.h"
#include "movement/tween.h"
#include "navigation/mesh/settings.h"
#include "navigation/walks/walk.h"
#include "space/colliders/collider.h"
#include "space/triggers/trails.h"
#include "space/triggers/triggers.h"

// clang-format off
const sg_pool_type *const sg_pool_types[] = {
    &sg_mesh_pool,
    &sg_camera_pool,
    &sg_light_pool,
    &sg_provenance_pool,
    &sg_immediate_pool,
    &sg_keyframes_pool,
    &sg_tweens_pool,
    &sg_model_pool,
    &sg_model_node_pool,
    &sg_player_pool,
    &sg_collider_pool,
    &sg_trigger_pool,
    &sg_overlaps_pool,
    &sg_random_pool,
    &sg_visibility_pool,
    &sg_navigation_pool,
    &sg_character_pool,
    &sg_walk_pool,
    &sg_trail_pool,
    &sg_adjustment_pool,
    &sg_last_pose_pool,
    NULL};
// clang-format on

_Static_assert(sizeof sg_pool_types / sizeof(void *) == SG_POOL_KINDS + 1,
               "every kind of record must be listed");

const sg_pool_type *sg_find_pool_type(const char *name) {
    const sg_pool_type *const *type = sg_pool_types;
    while (*type && strcmp((*type)->name, name) != 0)
        type++;
    return *type;
}
