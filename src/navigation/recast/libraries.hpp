/* Part of recast.cpp: the libraries' headers. A game's own copy has them on the include path, and
 * an installed one in a folder. */
#ifndef SG_NAVIGATION_RECAST_LIBRARIES_HPP
#define SG_NAVIGATION_RECAST_LIBRARIES_HPP

#if __has_include(<Recast.h>)
#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#else
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>
#endif

#include "navigation/recast/recast.h"

#endif
