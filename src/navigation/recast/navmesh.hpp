/* Part of recast.cpp: Detour's mesh of tiles, and its questions about polygons. */
#ifndef SG_NAVIGATION_RECAST_NAVMESH_HPP
#define SG_NAVIGATION_RECAST_NAVMESH_HPP

#include <math.h>

#include <new>
#include <tuple>
#include <utility>

#include "navigation/recast/libraries.hpp"

static_assert(sizeof(dtPolyRef) == sizeof(uint32_t), "Detour must be built without DT_POLYREF64");

struct sg_detour {
    dtNavMesh tiles;
    dtNavMeshQuery query;
};

namespace {

sg_detour *open_mesh(int side, int polygon_bits) {
    sg_detour *mesh = new (std::nothrow) sg_detour;
    dtNavMeshParams params = {
        {}, float(side), float(side), SG_FIRST_POLYGON >> polygon_bits, 1 << polygon_bits};
    const int nodes = 4; /* the least: no query that is used here searches */
    if (mesh && dtStatusSucceed(mesh->tiles.init(&params)) &&
        dtStatusSucceed(mesh->query.init(&mesh->tiles, nodes)))
        return mesh;
    delete mesh;
    return nullptr;
}

void close_mesh(sg_detour *mesh) {
    delete mesh;
}

void get_closest(const sg_detour *mesh, uint32_t polygon, const float point[3], float closest[3]) {
    mesh->query.closestPointOnPoly(polygon, point, closest, nullptr);
}

inline sg_portal portal_of(const dtMeshTile *tile, const dtPoly *poly, const dtLink &link) {
    const float *a = &tile->verts[3 * poly->verts[link.edge]];
    const float *b =
        &tile->verts[3 * poly->verts[link.edge + 1 < poly->vertCount ? link.edge + 1 : 0]];
    if (link.side == 0xff || (link.bmin == 0 && link.bmax == 255))
        return {link.ref, {a[0], a[2]}, {b[0], b[2]}};
    float from = link.bmin / 255.0f, to = link.bmax / 255.0f, x = b[0] - a[0], z = b[2] - a[2];
    return {link.ref, {a[0] + x * from, a[2] + z * from}, {a[0] + x * to, a[2] + z * to}};
}

/* Detour links two tiles' edges by the heights of their ends alone. An edge that runs up stairs and
 * along a landing can then be linked to the floor below, so this checks the surfaces themselves. */
void cut_false_links(const sg_detour *mesh, dtMeshTile *tile) {
    dtPolyRef polygon = mesh->tiles.getPolyRefBase(tile);
    for (dtPoly *poly = tile->polys; poly < tile->polys + tile->header->polyCount;
         poly++, polygon++)
        for (unsigned *next = &poly->firstLink; *next != DT_NULL_LINK;) {
            dtLink &link = tile->links[*next];
            float here[3] = {}, there[3] = {};
            if (link.side != 0xff) {
                sg_portal portal = portal_of(tile, poly, link);
                float middle[3] = {(portal.a[0] + portal.b[0]) / 2, 0,
                                   (portal.a[1] + portal.b[1]) / 2};
                get_closest(mesh, polygon, middle, here);
                get_closest(mesh, link.ref, middle, there);
            }
            if (dtAbs(here[1] - there[1]) <= 0.75f * tile->header->walkableHeight) {
                next = &link.next;
                continue;
            }
            unsigned freed = *next;
            *next = link.next;
            link.next = tile->linksFreeList;
            tile->linksFreeList = freed;
        }
}

/* Detour leaves a polygon's links in the order in which its neighbours were added. */
void sort_links(dtMeshTile *tile) {
    for (dtPoly *poly = tile->polys; poly < tile->polys + tile->header->polyCount; poly++) {
        unsigned rest = poly->firstLink;
        poly->firstLink = DT_NULL_LINK;
        while (rest != DT_NULL_LINK) {
            dtLink &link = tile->links[rest];
            unsigned *place = &poly->firstLink;
            while (*place != DT_NULL_LINK &&
                   std::tie(tile->links[*place].edge, tile->links[*place].ref) <
                       std::tie(link.edge, link.ref))
                place = &tile->links[*place].next;
            rest = std::exchange(link.next, std::exchange(*place, rest));
        }
    }
}

void shift(float *points, int count, const float offset[3]) {
    for (int i = 0; i < 3 * count; i++)
        points[i] += offset[i % 3];
}

void add_tile(sg_detour *mesh, const sg_tile_data *data, uint32_t first, int column, int row,
              float base) {
    dtMeshHeader *header = reinterpret_cast<dtMeshHeader *>(data->bytes);
    float side = mesh->tiles.getParams()->tileWidth, offset[3];
    const float corner[3] = {float(column) * side, base, float(row) * side};
    dtVsub(offset, corner, header->bmin);
    dtVcopy(header->bmin, corner);
    header->x = column;
    header->y = row;
    shift(reinterpret_cast<float *>(header + 1), header->vertCount, offset);
    mesh->tiles.addTile(data->bytes, int(data->size), 0, first, nullptr);
    shift(mesh->tiles.getTileByRef(first)->detailVerts, header->detailVertCount, offset);

    static const int around[5][2] = {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (const int *step : around)
        if (const dtMeshTile *tile = mesh->tiles.getTileAt(column + step[0], row + step[1], 0)) {
            cut_false_links(mesh, const_cast<dtMeshTile *>(tile));
            sort_links(const_cast<dtMeshTile *>(tile));
        }
}

void remove_tile(sg_detour *mesh, uint32_t first) {
    mesh->tiles.removeTile(first, nullptr, nullptr);
}

void get_outline(const sg_detour *mesh, uint32_t polygon, sg_outline *outline) {
    const dtMeshTile *tile = nullptr;
    const dtPoly *poly = nullptr;
    mesh->tiles.getTileAndPolyByRefUnsafe(polygon, &tile, &poly);
    *outline = {{}, INFINITY, -INFINITY, poly->vertCount, 0};
    const dtPolyDetail &detail = tile->detailMeshes[poly - tile->polys];
    for (int i = 0; i < poly->vertCount + detail.vertCount; i++) {
        const float *point = i < poly->vertCount
                                 ? &tile->verts[3 * poly->verts[i]]
                                 : &tile->detailVerts[3 * (detail.vertBase + i - poly->vertCount)];
        outline->low = dtMin(outline->low, point[1]);
        outline->high = dtMax(outline->high, point[1]);
        if (i >= poly->vertCount)
            continue;
        dtVcopy(outline->corners[i], point);
        if (poly->neis[i] & DT_EXT_LINK)
            outline->borders |= 1U << (poly->neis[i] & 0xff) / 2;
    }
}

int get_portals(const sg_detour *mesh, uint32_t polygon, sg_portal *portals) {
    const dtMeshTile *tile = nullptr;
    const dtPoly *poly = nullptr;
    mesh->tiles.getTileAndPolyByRefUnsafe(polygon, &tile, &poly);
    int count = 0;
    for (unsigned i = poly->firstLink; i != DT_NULL_LINK; i = tile->links[i].next)
        portals[count++] = portal_of(tile, poly, tile->links[i]);
    return count;
}

int pull_string(const sg_detour *mesh, const float from[3], const float to[3],
                const uint32_t *corridor, int length, float *corners, uint32_t *polygons) {
    int count = 0;
    mesh->query.findStraightPath(from, to, corridor, length, corners, nullptr, polygons, &count,
                                 length + 2);
    return count;
}

} // namespace

#endif
