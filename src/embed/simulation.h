/* What moves in a tick, beyond scenegraph.h: playbacks, keyframes, tweens, characters and walks. */
#ifndef SG_EMBED_SIMULATION_H
#define SG_EMBED_SIMULATION_H

#include "animation/player.h"
#include "character/character.h"
#include "movement/keyframes.h"
#include "movement/movement.h"
#include "movement/tween.h"
#include "navigation/mesh/settings.h"
#include "navigation/mesh/tiles.h"
#include "navigation/walks/walk.h"

#endif
