/* The Lua module "bench_recast": one mesh with the settings of Recast's demo, and Detour on it. */
#include "../yard.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <vector>

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

static dtNavMesh *mesh;
static dtNavMeshQuery *query;
static const dtQueryFilter filter;
static const float reach[3] = {2, 2, 2};

static void require(bool succeeded) {
    if (!succeeded)
        abort();
}

static void open_mesh(rcPolyMesh &polygons, const rcPolyMeshDetail &detail) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = WALKER_HEIGHT;
    params.walkableRadius = WALKER_RADIUS;
    params.walkableClimb = WALKER_STEP;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = polygons.cs;
    params.ch = polygons.ch;
    params.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    dtFreeNavMeshQuery(query);
    dtFreeNavMesh(mesh);
    mesh = dtAllocNavMesh();
    query = dtAllocNavMeshQuery();
    require(dtCreateNavMeshData(&params, &data, &size) &&
            dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)) &&
            dtStatusSucceed(query->init(mesh, 2048)));
}

/* (corners of triangles, cell size) */
static int prepare(lua_State *L) {
    point_list corners = check_points(L, 1);
    const float cs = float(luaL_checknumber(L, 2)), ch = 0.2f;
    const int count = int(corners.count), height = int(ceilf(WALKER_HEIGHT / ch));
    const int climb = int(floorf(WALKER_STEP / ch)), radius = int(ceilf(WALKER_RADIUS / cs));
    std::vector<int> indices(corners.count);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(corners.count / 3);
    float min[3], max[3];
    int width = 0, depth = 0;
    rcCalcBounds(corners.numbers, count, min, max);
    rcCalcGridSize(min, max, cs, &width, &depth);

    rcContext log(false);
    rcHeightfield field;
    rcCompactHeightfield spans;
    rcContourSet contours;
    rcPolyMesh polygons;
    rcPolyMeshDetail *detail = rcAllocPolyMeshDetail();
    rcMarkWalkableTriangles(&log, 45, corners.numbers, count, indices.data(), count / 3,
                            areas.data());
    require(rcCreateHeightfield(&log, field, width, depth, min, max, cs, ch) &&
            rcRasterizeTriangles(&log, corners.numbers, areas.data(), count / 3, field, climb));
    rcFilterLowHangingWalkableObstacles(&log, climb, field);
    rcFilterLedgeSpans(&log, height, climb, field);
    rcFilterWalkableLowHeightSpans(&log, height, field);
    require(rcBuildCompactHeightfield(&log, height, climb, field, spans) &&
            rcErodeWalkableArea(&log, radius, spans) && rcBuildDistanceField(&log, spans) &&
            rcBuildRegions(&log, spans, 0, 8 * 8, 20 * 20) &&
            rcBuildContours(&log, spans, 1.3f, int(12 / cs), contours) &&
            rcBuildPolyMesh(&log, contours, 6, polygons) &&
            rcBuildPolyMeshDetail(&log, polygons, spans, 6 * cs, ch, *detail));
    open_mesh(polygons, *detail);
    rcFreePolyMeshDetail(detail);
    return 0;
}

/* (ends) */
static int paths(lua_State *L) {
    point_list ends = check_points(L, 1);
    double length = 0;
    for (int round = 0; round < PATH_ROUNDS; round++)
        for (const float *pair = ends.numbers; pair < ends.numbers + 3 * ends.count; pair += 6) {
            dtPolyRef first = 0, last = 0, corridor[256];
            float from[3], to[3], corners[3 * 256];
            int polygons = 0, count = 0;
            query->findNearestPoly(pair, reach, &filter, &first, from);
            query->findNearestPoly(pair + 3, reach, &filter, &last, to);
            query->findPath(first, last, from, to, &filter, corridor, &polygons, 256);
            query->findStraightPath(from, to, corridor, polygons, corners, nullptr, nullptr, &count,
                                    256);
            for (int i = 1; round == 0 && i < count && corridor[polygons - 1] == last; i++)
                length += dtVdist(corners + 3 * i - 3, corners + 3 * i);
        }
    return push_result(L, length, PATH_ROUNDS * double(ends.count) / 2);
}

/* (places) */
static int crowd(lua_State *L) {
    point_list places = check_points(L, 1);
    dtCrowd agents;
    require(agents.init(WALKERS, WALKER_RADIUS, mesh));
    dtCrowdAgentParams params = {};
    params.radius = WALKER_RADIUS;
    params.height = WALKER_HEIGHT;
    params.maxAcceleration = 8;
    params.maxSpeed = WALKER_SPEED;
    params.collisionQueryRange = 12 * WALKER_RADIUS;
    params.pathOptimizationRange = 30 * WALKER_RADIUS;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                         DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    size_t trips[WALKERS] = {}, arrivals = 0;
    for (size_t i = 0; i < WALKERS; i++)
        agents.addAgent(places.numbers + 3 * i, &params);
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < WALKERS; i++) {
            if (tick > 0 &&
                dtVdist2D(agents.getAgent(i)->npos, goal_of(places, i, trips[i] - 1)) > ARRIVAL)
                continue;
            arrivals += tick > 0;
            dtPolyRef polygon = 0;
            float goal[3];
            query->findNearestPoly(goal_of(places, i, trips[i]++), reach, &filter, &polygon, goal);
            agents.requestMoveTarget(i, polygon, goal);
        }
        agents.update(TICK, nullptr);
    }
    return push_result(L, double(arrivals), WALKERS * TICKS);
}

extern "C" int luaopen_bench_recast(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"prepare", prepare}, {"paths", paths}, {"crowd", crowd}, {nullptr, nullptr}};
    luaL_newlib(L, functions);
    return 1;
}
