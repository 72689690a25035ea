/* Files as they were read: their meshes, skins, clips and extras. */
#ifndef SG_EMBED_ASSETS_H
#define SG_EMBED_ASSETS_H

#include "asset/account.h"
#include "asset/asset.h"
#include "asset/drawn.h"
#include "asset/skinning.h"
#include "gltf/file.h"
#include "gltf/format.h"
#include "gltf/read/source.h"
#include "gltf/write/replace.h"
#include "gltf/write/text.h"

#endif
