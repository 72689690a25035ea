/* Part of recast.cpp: a heightfield through Recast's stages, into one of Detour's tiles. */
#ifndef SG_NAVIGATION_RECAST_POLYGONS_HPP
#define SG_NAVIGATION_RECAST_POLYGONS_HPP

#include <string.h>

#include <initializer_list>
#include <memory>

#include "navigation/recast/voxels.hpp"

namespace {

/* How far an outline may stray from the cells, and the surface from their tops. */
constexpr float OUTLINE_ERROR = 1.0f, SURFACE_ERROR = 0.5f;

/* As Recast's filter of low obstacles, but it keeps them apart from ground. */
void mark_low_obstacles(rcHeightfield &field, int step) {
    for (int cell = 0; cell < field.width * field.height; cell++)
        for (rcSpan *span = field.spans[cell]; span && span->next; span = span->next)
            if (span->area >= LEVEL_GROUND && span->next->area == RC_NULL_AREA &&
                int(span->next->smax - span->smax) <= step)
                span->next->area = LOW_OBSTACLE;
}

/* Spans are connected up to the steepest slope's rise, so that slopes stay whole however low the
 * step is. This cuts the connections that neither a step nor a span's own slope explains. It
 * returns the span's highest neighbour less its lowest. */
int cut_high_steps(rcCompactHeightfield &spans, int cell, unsigned i, int step) {
    rcCompactSpan &span = spans.spans[i];
    int lowest = span.y, highest = span.y;
    for (int way = 0; way < 4; way++) {
        if (rcGetCon(span, way) == RC_NOT_CONNECTED)
            continue;
        int next = cell + rcGetDirOffsetX(way) + rcGetDirOffsetY(way) * spans.width;
        int other = spans.cells[next].index + rcGetCon(span, way), y = spans.spans[other].y;
        int rise = rcMax(spans.areas[i], spans.areas[other]) - LEVEL_GROUND + 1;
        if (rcAbs(span.y - y) > rcMax(step, rise))
            rcSetCon(span, way, RC_NOT_CONNECTED);
        lowest = rcMin(lowest, y);
        highest = rcMax(highest, y);
    }
    return highest - lowest;
}

/* Recast's ledge filter is left out. It refuses slopes that rise more than a step in two cells, and
 * erosion keeps walkers from ledges without it. */
bool find_ground(sg_voxels *voxels, rcCompactHeightfield &spans) {
    const sg_voxel_settings &settings = voxels->settings;
    int step = settings.step, climb = rcMax(step, voxels->largest_area - LEVEL_GROUND + 1);
    mark_low_obstacles(voxels->field, step);
    rcFilterWalkableLowHeightSpans(&voxels->log, settings.height - 1, voxels->field);
    if (!rcBuildCompactHeightfield(&voxels->log, settings.height, climb, voxels->field, spans))
        return false;
    /* A walker can step over a low obstacle, but not from it to something higher than a step. Such
     * an obstacle is the foot of a steep face. */
    for (int cell = 0; cell < spans.width * spans.height; cell++)
        for (unsigned i = spans.cells[cell].index, end = i + spans.cells[cell].count; i < end;
             i++) {
            bool is_obstacle = spans.areas[i] == LOW_OBSTACLE;
            if ((climb > step || is_obstacle) && cut_high_steps(spans, cell, i, step) > step &&
                is_obstacle)
                spans.areas[i] = RC_NULL_AREA;
        }
    for (int i = 0; i < spans.spanCount; i++)
        spans.areas[i] = spans.areas[i] ? RC_WALKABLE_AREA : RC_NULL_AREA;
    return rcErodeWalkableArea(&voxels->log, settings.radius, spans);
}

/* The partitions that sweep have room for as many runs of spans in a row as the row has cells, and
 * write past it without a check. */
bool can_sweep(const rcCompactHeightfield &spans) {
    for (int row = 0; row < spans.height; row++) {
        int runs = 0;
        for (int cell = row * spans.width; cell < (row + 1) * spans.width; cell++) {
            const rcCompactCell &here = spans.cells[cell];
            for (unsigned i = here.index; i < unsigned(here.index + here.count); i++) {
                int back = rcGetCon(spans.spans[i], 0);
                runs += spans.areas[i] && (back == RC_NOT_CONNECTED ||
                                           !spans.areas[spans.cells[cell - 1].index + back]);
            }
        }
        if (runs + 1 >= spans.width)
            return false;
    }
    return true;
}

/* In order of preference. Layers give the fewest polygons, and edges that match across tiles. */
enum partition { LAYERS, MONOTONE, WATERSHED };

bool make_polygons(sg_voxels *voxels, rcCompactHeightfield &spans, partition how,
                   rcPolyMesh &polygons) {
    rcContext *log = &voxels->log;
    int border = voxels->settings.border;
    rcContourSet contours;
    return (how == LAYERS ? rcBuildLayerRegions(log, spans, border, 0)
            : how == MONOTONE
                ? rcBuildRegionsMonotone(log, spans, border, 0, 0)
                : rcBuildDistanceField(log, spans) && rcBuildRegions(log, spans, border, 0, 400)) &&
           rcBuildContours(log, spans, OUTLINE_ERROR, 0, contours, 0) &&
           (contours.nconts == 0 || rcBuildPolyMesh(log, contours, SG_POLYGON_CORNERS, polygons));
}

/* Detour follows a null pointer for a polygon whose triangles have no edge on its outline. */
bool has_outlines(const rcPolyMeshDetail &detail) {
    for (const unsigned *part = detail.meshes; part < detail.meshes + 4 * detail.nmeshes;
         part += 4) {
        unsigned edges = 0;
        for (unsigned i = part[2]; i < part[2] + part[3]; i++)
            edges |= detail.tris[4 * i + 3];
        if (!edges)
            return false;
    }
    return true;
}

/* Gives the copy room for every link that it can get. With Detour's own estimate, which links are
 * dropped would depend on the order in which its neighbours were added. */
bool copy_tile(const unsigned char *bytes, int size, sg_allocator *allocator, sg_tile_data *tile) {
    const dtMeshHeader *header = reinterpret_cast<const dtMeshHeader *>(bytes);
    size_t links = sizeof *header + 3 * sizeof(float) * size_t(header->vertCount) +
                   sizeof(dtPoly) * size_t(header->polyCount);
    size_t more = sizeof(dtLink) * size_t(header->maxLinkCount / 3);
    auto *copy = static_cast<unsigned char *>(sg_allocate(allocator, size_t(size) + more));
    if (!copy)
        return false;
    memcpy(copy, bytes, links);
    memcpy(copy + links + more, bytes + links, size_t(size) - links);
    reinterpret_cast<dtMeshHeader *>(copy)->maxLinkCount += header->maxLinkCount / 3;
    *tile = {copy, uint32_t(size_t(size) + more), uint32_t(header->polyCount)};
    return true;
}

/* Completes the parameters, which have the polygons. */
bool create_tile(const sg_voxel_settings &settings, dtNavMeshCreateParams &params,
                 sg_allocator *allocator, sg_tile_data *tile) {
    params.cs = 1;
    params.ch = settings.voxel_height;
    params.walkableHeight = float(settings.height) * params.ch;
    /* Generous, since cut_false_links decides. */
    params.walkableClimb = params.walkableHeight / 2;
    unsigned char *bytes = nullptr;
    int size = 0;
    bool made =
        dtCreateNavMeshData(&params, &bytes, &size) && copy_tile(bytes, size, allocator, tile);
    dtFree(bytes);
    return made;
}

sg_status make_flat_tile(const sg_voxel_settings *settings, float height, sg_allocator *allocator,
                         sg_tile_data *tile) {
    const uint16_t s = uint16_t(settings->side),
                   y = uint16_t(ceilf(height / settings->voxel_height));
    const uint16_t corners[] = {0, y, 0, 0, y, s, s, y, s, s, y, 0}, flags = 0;
    const uint16_t square[] = {0, 1, 2, 3, 0x8000, 0x8001, 0x8002, 0x8003}; /* corners; borders */
    dtNavMeshCreateParams params = {};
    params.verts = corners;
    params.vertCount = params.nvp = 4;
    params.polys = square;
    params.polyAreas = &RC_WALKABLE_AREA;
    params.polyFlags = &flags;
    params.polyCount = 1;
    return create_tile(*settings, params, allocator, tile) ? SG_OK : SG_ERROR_MEMORY;
}

bool make_tile(sg_voxels *voxels, const rcCompactHeightfield &spans, const rcPolyMesh &polygons,
               sg_allocator *allocator, sg_tile_data *tile) {
    std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail *)> detail(rcAllocPolyMeshDetail(),
                                                                           rcFreePolyMeshDetail);
    float spacing = 4 + float(voxels->settings.side) / 24;
    if (!rcBuildPolyMeshDetail(&voxels->log, polygons, spans, spacing, SURFACE_ERROR, *detail))
        return false;
    /* Recast lifts these by a voxel. On 64ths of a cell, they stay exact when the tile is placed.
     */
    for (int i = 0; i < 3 * detail->nverts; i++)
        detail->verts[i] = roundf((detail->verts[i] - (i % 3 == 1 ? spans.ch : 0)) * 64) / 64;

    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = has_outlines(*detail) ? detail->meshes : nullptr;
    params.detailVerts = detail->verts;
    params.detailVertsCount = detail->nverts;
    params.detailTris = detail->tris;
    params.detailTriCount = detail->ntris;
    return create_tile(voxels->settings, params, allocator, tile);
}

sg_status finish_tile(sg_voxels *voxels, sg_allocator *allocator, sg_tile_data *tile) {
    std::unique_ptr<sg_voxels> owner(voxels);
    *tile = {};
    rcCompactHeightfield spans;
    if (voxels->failed || !find_ground(voxels, spans))
        return SG_ERROR_MEMORY;
    if (voxels->log.any) /* more floors above each other than Recast can connect */
        return SG_ERROR_TOO_LARGE;
    for (partition how : {LAYERS, MONOTONE, WATERSHED}) {
        rcPolyMesh polygons;
        voxels->log.any = false;
        if ((how != WATERSHED && !can_sweep(spans)) ||
            !make_polygons(voxels, spans, how, polygons) || (how != WATERSHED && voxels->log.any))
            continue;
        return polygons.npolys == 0 || make_tile(voxels, spans, polygons, allocator, tile)
                   ? SG_OK
                   : SG_ERROR_MEMORY;
    }
    return SG_ERROR_TOO_LARGE;
}

} // namespace

#endif
