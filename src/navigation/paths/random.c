/* Random points of the ground, spread evenly over its area. */
#include "navigation/paths/search.h"
#include "navigation/paths/spots.h"

/* Points are drawn from the square around the circle, so about one in five misses it. */
enum { MAX_DRAWS = 32 };

/* Each side of the square can add a corner to a polygon. */
enum { MAX_CORNERS = 2 * SG_POLYGON_CORNERS + 4 };

/* The polygons to draw from, which are in the mesh's SG_SCRATCH_POLYGONS. Lengths are in cells. */
typedef struct region {
    sg_navmesh *mesh;
    size_t count;
    sg_vec3 center;
    double radius;
} region;

typedef struct flat_polygon {
    double corners[MAX_CORNERS][2];
    int count;
} flat_polygon;

static uint32_t *polygons_of(const region *within) {
    return within->mesh->scratch[SG_SCRATCH_POLYGONS].items;
}

static sg_status add_polygon(region *within, uint32_t polygon) {
    if (!sg_reserve_scratch(within->mesh, SG_SCRATCH_POLYGONS,
                            (within->count + 1) * sizeof polygon))
        return SG_ERROR_MEMORY;
    polygons_of(within)[within->count++] = polygon;
    sg_polygon_at(within->mesh, polygon)->search = within->mesh->search;
    return SG_OK;
}

static bool is_near(const region *within, const sg_portal *portal) {
    double x = portal->b[0] - portal->a[0], z = portal->b[1] - portal->a[1];
    double to_x = within->center.x - portal->a[0], to_z = within->center.z - portal->a[1];
    double share = fmin(fmax((to_x * x + to_z * z) / (x * x + z * z), 0), 1);
    return sg_vec3_length((sg_vec3){to_x - x * share, 0, to_z - z * share}) <= within->radius;
}

/* Lists what can be reached from a polygon without leaving the circle. */
static sg_status flood(region *within, uint32_t first) {
    sg_navmesh *mesh = within->mesh;
    mesh->search++;
    SG_TRY(add_polygon(within, first));
    for (size_t i = 0; i < within->count; i++) {
        uint32_t polygon = polygons_of(within)[i];
        SG_TRY(sg_need_neighbours(mesh, polygon));
        sg_portal portals[SG_POLYGON_PORTALS];
        int count = mesh->recast->get_portals(mesh->detour, polygon, portals);
        for (const sg_portal *portal = portals; portal < portals + count; portal++)
            if (!sg_was_reached(mesh, portal->polygon) && is_near(within, portal))
                SG_TRY(add_polygon(within, portal->polygon));
    }
    return SG_OK;
}

/* Keeps the part where `sign` times the coordinate on `axis` is at most `limit`. */
static void clip(flat_polygon *polygon, int axis, double sign, double limit) {
    flat_polygon kept = {.count = 0};
    for (int i = 0; i < polygon->count && kept.count + 2 <= MAX_CORNERS; i++) {
        const double *a = polygon->corners[i], *b = polygon->corners[(i + 1) % polygon->count];
        double a_over = sign * a[axis] - limit, b_over = sign * b[axis] - limit;
        if (a_over <= 0)
            memcpy(kept.corners[kept.count++], a, sizeof kept.corners[0]);
        if ((a_over <= 0) == (b_over <= 0))
            continue;
        double *crossing = kept.corners[kept.count++], share = a_over / (a_over - b_over);
        crossing[0] = a[0] + (b[0] - a[0]) * share;
        crossing[1] = a[1] + (b[1] - a[1]) * share;
    }
    *polygon = kept;
}

/* Goes through the region's triangles, cut to the square around its circle, until their areas add
 * up to more than `wanted`. It gives the last one, and returns the sum. */
static double sum_triangles(const region *within, double wanted, uint32_t *polygon,
                            double triangle[3][2]) {
    double sum = 0, center[2] = {within->center.x, within->center.z};
    for (size_t i = 0; i < within->count && sum <= wanted; i++) {
        sg_outline outline;
        within->mesh->recast->get_outline(within->mesh->detour, polygons_of(within)[i], &outline);
        flat_polygon part = {.count = outline.count};
        for (int k = 0; k < 2 * outline.count; k++)
            part.corners[k / 2][k % 2] = outline.corners[k / 2][k % 2 * 2];
        for (int side = 0; side < 4 && isfinite(within->radius); side++) {
            double sign = side < 2 ? 1 : -1;
            clip(&part, side % 2, sign, sign * center[side % 2] + within->radius);
        }
        for (int k = 2; k < part.count && sum <= wanted; k++) {
            const double *a = part.corners[0], *b = part.corners[k - 1], *c = part.corners[k];
            sum += fabs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
            *polygon = polygons_of(within)[i];
            memcpy(triangle[0], a, sizeof triangle[0]);
            memcpy(triangle[1], b, 2 * sizeof triangle[0]);
        }
    }
    return sum;
}

/* Leaves `spot` alone if every draw misses. */
static sg_status draw_spot(const region *within, sg_spot *spot) {
    const sg_navmesh *mesh = within->mesh;
    double corners[3][2] = {{0}};
    sg_spot drawn = {0};
    double area = sum_triangles(within, INFINITY, &drawn.polygon, corners);
    for (int draw = 0; draw < MAX_DRAWS && area > 0; draw++) {
        double shares[3];
        for (int i = 0; i < 3; i++)
            SG_TRY(sg_random(mesh->world, &shares[i]));
        sum_triangles(within, area * shares[0], &drawn.polygon, corners);
        bool folds = shares[1] + shares[2] > 1;
        double u = folds ? 1 - shares[1] : shares[1], v = folds ? 1 - shares[2] : shares[2];
        float point[3] = {0};
        for (size_t axis = 0; axis < 2; axis++)
            point[2 * axis] = (float)(corners[0][axis] * (1 - u - v) + corners[1][axis] * u +
                                      corners[2][axis] * v);
        mesh->recast->get_closest(mesh->detour, drawn.polygon, point, drawn.at);
        sg_vec3 at = {drawn.at[0], drawn.at[1], drawn.at[2]};
        if (sg_vec3_distance(at, within->center) <= within->radius) {
            *spot = drawn;
            break;
        }
    }
    return SG_OK;
}

static sg_status draw_anywhere(sg_navmesh *mesh, sg_spot *spot) {
    SG_TRY(sg_need_all_tiles(mesh));
    double area = 0, share = 0;
    uint32_t most = 0, chosen = 0;
    for (uint32_t i = 0; i < sg_tile_count(mesh); i++) {
        area += mesh->tiles[i].area;
        if (mesh->tiles[i].data.polygon_count > most)
            most = mesh->tiles[i].data.polygon_count;
    }
    if (area == 0)
        return SG_OK;
    /* All that can fail comes before the first draw, which changes the world. */
    if (!sg_reserve_scratch(mesh, SG_SCRATCH_POLYGONS, most * sizeof(uint32_t)))
        return SG_ERROR_MEMORY;
    SG_TRY(sg_random(mesh->world, &share));
    double wanted = area * share;
    for (uint32_t i = 0; i < sg_tile_count(mesh) && wanted >= 0; i++) {
        wanted -= mesh->tiles[i].area;
        chosen = mesh->tiles[i].area > 0 ? i : chosen;
    }
    region tile = {mesh, mesh->tiles[chosen].data.polygon_count, SG_VEC3_ZERO, INFINITY};
    for (uint32_t i = 0; i < tile.count; i++)
        polygons_of(&tile)[i] = sg_first_polygon(mesh, chosen) + i;
    return draw_spot(&tile, spot);
}

/* If no draw hits, as with a radius of zero, the ground under the centre will do. */
static sg_status draw_around(sg_navmesh *mesh, sg_vec3 center, double radius, sg_spot *spot) {
    SG_TRY(sg_find_spot(mesh, center, mesh->settings.height, SG_SPOT_UNDERFOOT, spot));
    if (!spot->polygon)
        return SG_OK;
    region circle = {mesh, 0, sg_to_cells(mesh, center), radius / mesh->cell};
    SG_TRY(flood(&circle, spot->polygon));
    sg_vec3 offset = sg_vec3_sub(sg_spot_near(mesh, spot, center), center);
    if (sg_vec3_length((sg_vec3){offset.x, 0, offset.z}) > radius)
        spot->polygon = 0;
    return draw_spot(&circle, spot);
}

sg_status sg_get_random_ground(sg_world *world, sg_entity navigation, const sg_vec3 *center,
                               double radius, sg_vec3 *point, bool *found) {
    *found = false;
    if (center && (!sg_vec3_is_finite(*center) || isnan(radius)))
        return SG_ERROR_NOT_FINITE;
    if (center && radius < 0)
        return SG_ERROR_ARGUMENT;
    sg_navmesh *mesh = NULL;
    sg_spot spot = {0};
    SG_TRY(sg_get_navmesh(world, navigation, &mesh));
    SG_TRY(center ? draw_around(mesh, *center, radius, &spot) : draw_anywhere(mesh, &spot));
    *found = spot.polygon != 0;
    if (*found)
        *point = center ? sg_spot_near(mesh, &spot, *center) : sg_from_cells(mesh, spot.at);
    return SG_OK;
}
