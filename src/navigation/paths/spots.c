#include "navigation/paths/spots.h"

#include <stdlib.h>

/* A point further than this many cells from the grid is brought in to it, for float32's sake. */
#define FAR_AWAY 0x1p18

typedef struct spot_search {
    sg_navmesh *mesh;
    sg_vec3 point;
    float at[3];
    double drop_weight;
    bool searched_only;
    double limit, best; /* squared: a distance, and one with the drop weighted */
    sg_spot *spot;
} spot_search;

static double gap(double at, double min, double max) {
    return at < min ? at - min : at > max ? at - max : 0;
}

static double weigh(const spot_search *search, double x, double drop, double z) {
    return x * x + z * z + drop * drop * (drop > 0 ? search->drop_weight : 1);
}

/* No point of the polygon scores less. */
static double lower_bound(const spot_search *search, const sg_polygon *polygon) {
    sg_vec3 point = search->point;
    return weigh(search, gap(point.x, polygon->min[0], polygon->max[0]),
                 gap(point.y, polygon->min[1], polygon->max[1]),
                 gap(point.z, polygon->min[2], polygon->max[2]));
}

static void try_polygon(spot_search *search, uint32_t polygon) {
    sg_spot spot = {.polygon = polygon};
    search->mesh->recast->get_closest(search->mesh->detour, polygon, search->at, spot.at);
    sg_vec3 offset = sg_vec3_sub(search->point, (sg_vec3){spot.at[0], spot.at[1], spot.at[2]});
    double score = weigh(search, offset.x, offset.y, offset.z);
    if (sg_vec3_dot(offset, offset) <= search->limit &&
        (score < search->best || !search->spot->polygon)) {
        search->best = score;
        *search->spot = spot;
    }
}

static sg_status try_tile(spot_search *search, int column, int row, double drop) {
    sg_navmesh *mesh = search->mesh;
    double side = mesh->grid.side;
    if (weigh(search, gap(search->point.x, column * side, (column + 1) * side), drop,
              gap(search->point.z, row * side, (row + 1) * side)) > search->best)
        return SG_OK;
    uint32_t index = (uint32_t)(row * mesh->grid.columns + column);
    const sg_tile *tile = &mesh->tiles[index];
    if (!tile->built && !search->searched_only)
        SG_TRY(sg_need_tile(mesh, index));
    for (uint32_t i = 0; i < tile->data.polygon_count; i++)
        if ((!search->searched_only || tile->polygons[i].search == mesh->search) &&
            lower_bound(search, &tile->polygons[i]) <= search->best)
            try_polygon(search, sg_first_polygon(mesh, index) + i);
    return SG_OK;
}

/* Tries the tiles in square rings around the point, until no further ring can do better. */
static sg_status try_rings(spot_search *search) {
    const sg_navmesh *mesh = search->mesh;
    const sg_grid *grid = &mesh->grid;
    sg_vec3 point = search->point;
    double side = grid->side;
    double drop = gap(point.y, mesh->level.bounds.min.y / mesh->cell - grid->corner.y - 1,
                      mesh->level.bounds.max.y / mesh->cell - grid->corner.y + 2);
    double off_x = gap(point.x, 0, grid->columns * side - 1);
    double off_z = gap(point.z, 0, grid->rows * side - 1);
    int column = (int)(point.x - off_x) / grid->side, row = (int)(point.z - off_z) / grid->side;
    double inside_x = side / 2 - fabs(point.x - off_x - (column + 0.5) * side);
    double inside_z = side / 2 - fabs(point.z - off_z - (row + 0.5) * side);
    double reach = inside_x < inside_z ? inside_x : inside_z; /* to its tile's border */
    for (int ring = 0; ring < grid->columns || ring < grid->rows; ring++) {
        for (int z = row - ring; z <= row + ring; z++)
            for (int x = column - ring; z >= 0 && z < grid->rows && x <= column + ring;
                 x += abs(z - row) == ring ? 1 : 2 * ring)
                if (x >= 0 && x < grid->columns)
                    SG_TRY(try_tile(search, x, z, drop));
        if (weigh(search, reach + ring * side, drop, 0) > search->best)
            break;
    }
    return SG_OK;
}

sg_status sg_find_spot(sg_navmesh *mesh, sg_vec3 point, double max_distance, sg_spot_rule rule,
                       sg_spot *spot) {
    *spot = (sg_spot){0};
    if (!mesh->tiles)
        return SG_OK;
    sg_vec3 at = sg_to_cells(mesh, point);
    /* The allowance is for rounding to float32. */
    double limit = max_distance / mesh->cell + 1e-3;
    bool is_far = !(sg_vec3_largest(at) <= FAR_AWAY);
    if (is_far) {
        sg_vec3 away = sg_vec3_sub(point, sg_vec3_scale(mesh->grid.corner, mesh->cell));
        at = sg_vec3_scale(sg_vec3_unit(away), FAR_AWAY);
        limit = INFINITY;
    }
    spot_search search = {mesh,
                          at,
                          {(float)at.x, (float)at.y, (float)at.z},
                          .drop_weight = rule == SG_SPOT_NEAREST ? 1 : 0.25,
                          .searched_only = rule == SG_SPOT_SEARCHED,
                          .limit = limit * limit,
                          .best = limit * limit,
                          .spot = spot};
    const sg_box *bounds = &mesh->level.bounds;
    if (is_far && sg_vec3_distance(point, sg_highest(bounds->min, sg_lowest(point, bounds->max))) >
                      max_distance)
        return SG_OK;
    SG_TRY(try_rings(&search));
    if (is_far && sg_vec3_distance(point, sg_from_cells(mesh, spot->at)) > max_distance)
        *spot = (sg_spot){0};
    return SG_OK;
}

sg_vec3 sg_spot_near(const sg_navmesh *mesh, const sg_spot *spot, sg_vec3 point) {
    sg_vec3 at = sg_to_cells(mesh, point), found = sg_from_cells(mesh, spot->at);
    bool in_line =
        sg_vec3_largest(at) <= FAR_AWAY && (float)at.x == spot->at[0] && (float)at.z == spot->at[2];
    return in_line ? (sg_vec3){point.x, found.y, point.z} : found;
}

sg_status sg_get_nearest_ground(sg_world *world, sg_entity navigation, sg_vec3 point,
                                double max_distance, sg_vec3 *nearest, bool *found) {
    *found = false;
    if (!sg_vec3_is_finite(point) || isnan(max_distance))
        return SG_ERROR_NOT_FINITE;
    if (max_distance < 0)
        return SG_ERROR_ARGUMENT;
    sg_navmesh *mesh = NULL;
    sg_spot spot;
    SG_TRY(sg_get_navmesh(world, navigation, &mesh));
    SG_TRY(sg_find_spot(mesh, point, max_distance, SG_SPOT_NEAREST, &spot));
    *found = spot.polygon != 0;
    if (*found)
        *nearest = sg_spot_near(mesh, &spot, point);
    return SG_OK;
}
