#include "navigation/mesh/tiles.h"

/* Further from zero than this many cells, a double cannot place a voxel. */
#define MAX_DISTANCE 0x1p42

/* The grid's height moves in steps of this many cells, so that it seldom does. */
#define HEIGHT_STEP 1024

static void free_tile(sg_navmesh *mesh, sg_tile *tile) {
    if (tile->data.bytes)
        sg_free(&mesh->world->allocator, tile->data.bytes, tile->data.size);
    SG_RESIZE(&mesh->world->allocator, tile->polygons, 0);
    *tile = (sg_tile){0};
}

static sg_polygon describe(const sg_outline *outline) {
    sg_polygon polygon = {.min = {INFINITY, outline->low, INFINITY},
                          .max = {-INFINITY, outline->high, -INFINITY},
                          .borders = (uint8_t)outline->borders};
    double area = 0;
    for (int i = 0; i < outline->count; i++) {
        const float *a = outline->corners[i], *b = outline->corners[(i + 1) % outline->count];
        area += (double)a[0] * b[2] - (double)b[0] * a[2];
        for (int axis = 0; axis < 3; axis += 2) {
            polygon.min[axis] = fminf(polygon.min[axis], a[axis]);
            polygon.max[axis] = fmaxf(polygon.max[axis], a[axis]);
        }
    }
    polygon.area = (float)fabs(area / 2);
    return polygon;
}

/* Puts a finished tile in the grid. It cannot fail. */
static void place_tile(sg_navmesh *mesh, uint32_t index, sg_tile tile) {
    const sg_grid *grid = &mesh->grid;
    uint32_t first = sg_first_polygon(mesh, index);
    if (tile.data.bytes)
        mesh->recast->add_tile(mesh->detour, &tile.data, first, (int)index % grid->columns,
                               (int)index / grid->columns, (float)(tile.base - grid->corner.y));
    tile.area = 0;
    for (uint32_t i = 0; i < tile.data.polygon_count; i++) {
        sg_outline outline;
        mesh->recast->get_outline(mesh->detour, first + i, &outline);
        tile.polygons[i] = describe(&outline);
        tile.area += tile.polygons[i].area;
    }
    tile.built = true;
    mesh->tiles[index] = tile;
    mesh->unbuilt--;
}

static bool has_ids_for(const sg_navmesh *mesh, const sg_tile *tile) {
    return tile->data.polygon_count <= 1U << mesh->polygon_bits;
}

sg_status sg_need_tile(sg_navmesh *mesh, uint32_t index) {
    if (mesh->tiles[index].built)
        return SG_OK;
    const sg_grid *grid = &mesh->grid;
    int column = (int)index % grid->columns, row = (int)index / grid->columns;
    sg_tile tile = {0};
    SG_TRY(sg_voxelize_tile(mesh, grid->corner.x + column * grid->side,
                            grid->corner.z + row * grid->side, &tile));
    mesh->builds++;
    sg_status status = has_ids_for(mesh, &tile) ? SG_OK : SG_ERROR_TOO_LARGE;
    if (status == SG_OK &&
        !SG_RESIZE(&mesh->world->allocator, tile.polygons, tile.data.polygon_count))
        status = SG_ERROR_MEMORY;
    if (status == SG_OK)
        place_tile(mesh, index, tile);
    else
        free_tile(mesh, &tile);
    return status;
}

sg_status sg_need_all_tiles(sg_navmesh *mesh) {
    for (uint32_t index = 0; mesh->unbuilt > 0; index++)
        SG_TRY(sg_need_tile(mesh, index));
    return SG_OK;
}

int sg_polygon_corners(const sg_navmesh *mesh, uint32_t polygon,
                       sg_vec3 corners[SG_POLYGON_CORNERS]) {
    sg_outline outline;
    mesh->recast->get_outline(mesh->detour, polygon, &outline);
    for (int i = 0; i < outline.count; i++)
        corners[i] = sg_from_cells(mesh, outline.corners[i]);
    return outline.count;
}

sg_status sg_need_neighbours(sg_navmesh *mesh, uint32_t polygon) {
    unsigned borders = sg_polygon_at(mesh, polygon)->borders;
    uint32_t index = sg_tile_of(mesh, polygon), columns = (uint32_t)mesh->grid.columns;
    if (borders & SG_BORDER_MIN_X && index % columns > 0)
        SG_TRY(sg_need_tile(mesh, index - 1));
    if (borders & SG_BORDER_MAX_X && index % columns + 1 < columns)
        SG_TRY(sg_need_tile(mesh, index + 1));
    if (borders & SG_BORDER_MIN_Z && index >= columns)
        SG_TRY(sg_need_tile(mesh, index - columns));
    if (borders & SG_BORDER_MAX_Z && index + columns < sg_tile_count(mesh))
        SG_TRY(sg_need_tile(mesh, index + columns));
    return SG_OK;
}

/* The tiles along one axis whose cells, borders included, reach from `low` to `high`. */
static void tiles_between(const sg_navmesh *mesh, double low, double high, int count, int *first,
                          int *end) {
    double margin = sg_tile_border(mesh) + 0.5, side = mesh->grid.side;
    *first = (int)fmin(fmax(floor((low - margin) / side), 0), count);
    *end = (int)fmax(fmin(floor((high + margin) / side) + 1, count), 0);
}

void sg_drop_tiles_near(void *user, const sg_box *box) {
    sg_navmesh *mesh = user;
    mesh->grid_is_stale = true;
    if (mesh->unbuilt == sg_tile_count(mesh))
        return;
    sg_vec3 min = sg_to_cells(mesh, box->min), max = sg_to_cells(mesh, box->max);
    int first_column, end_column, first_row, end_row;
    tiles_between(mesh, min.x, max.x, mesh->grid.columns, &first_column, &end_column);
    tiles_between(mesh, min.z, max.z, mesh->grid.rows, &first_row, &end_row);
    for (int row = first_row; row < end_row; row++)
        for (int column = first_column; column < end_column; column++) {
            uint32_t index = (uint32_t)(row * mesh->grid.columns + column);
            sg_tile *tile = &mesh->tiles[index];
            if (tile->data.bytes)
                mesh->recast->remove_tile(mesh->detour, sg_first_polygon(mesh, index));
            mesh->unbuilt += tile->built;
            free_tile(mesh, tile);
        }
}

void sg_drop_grid(sg_navmesh *mesh) {
    mesh->recast->close_mesh(mesh->detour);
    for (uint32_t index = 0; index < sg_tile_count(mesh); index++)
        free_tile(mesh, &mesh->tiles[index]);
    SG_RESIZE(&mesh->world->allocator, mesh->tiles, 0);
    mesh->detour = NULL;
    mesh->grid = (sg_grid){0};
    mesh->unbuilt = 0;
    mesh->grid_is_stale = true;
}

static sg_status choose_grid(const sg_navmesh *mesh, sg_grid *grid) {
    sg_vec3 min = sg_vec3_shrink(mesh->level.bounds.min, mesh->cell);
    sg_vec3 max = sg_vec3_shrink(mesh->level.bounds.max, mesh->cell), size = sg_vec3_sub(max, min);
    if (!(sg_vec3_largest(min) <= MAX_DISTANCE && size.x <= SG_MAX_LEVEL_LENGTH &&
          size.z <= SG_MAX_LEVEL_LENGTH && size.y <= SG_MAX_LEVEL_HEIGHT))
        return SG_ERROR_TOO_LARGE;
    for (int side = SG_MIN_TILE_SIDE; side <= SG_MAX_TILE_SIDE; side *= 2) {
        double column = floor(min.x / side), row = floor(min.z / side);
        *grid =
            (sg_grid){{column * side, floor(min.y / HEIGHT_STEP + 0.5) * HEIGHT_STEP, row * side},
                      side,
                      (int)(floor(max.x / side) - column) + 1,
                      (int)(floor(max.z / side) - row) + 1};
        if (grid->columns * grid->rows <= SG_MAX_TILES)
            return SG_OK;
    }
    return SG_ERROR_TOO_LARGE;
}

static void move_tiles(sg_navmesh *mesh, const sg_grid *old_grid, sg_tile *old_tiles) {
    const sg_grid *grid = &mesh->grid;
    sg_vec3 shift = sg_vec3_shrink(sg_vec3_sub(old_grid->corner, grid->corner), grid->side);
    for (int index = 0; index < old_grid->columns * old_grid->rows; index++) {
        int old_row = index / old_grid->columns;
        double column = index % old_grid->columns + shift.x, row = old_row + shift.z;
        sg_tile *tile = &old_tiles[index];
        if (tile->built && old_grid->side == grid->side && has_ids_for(mesh, tile) && column >= 0 &&
            column < grid->columns && row >= 0 && row < grid->rows)
            place_tile(mesh, (uint32_t)(row * grid->columns + column), *tile);
        else
            free_tile(mesh, tile);
    }
}

static sg_status change_grid(sg_navmesh *mesh, const sg_grid *grid) {
    uint32_t count = (uint32_t)(grid->columns * grid->rows);
    int polygon_bits = SG_POLYGON_ID_BITS;
    while ((uint32_t)SG_FIRST_POLYGON >> polygon_bits < count)
        polygon_bits--;
    sg_tile *tiles = NULL, *old_tiles = mesh->tiles;
    sg_detour *detour = mesh->recast->open_mesh(grid->side, polygon_bits);
    if (!detour || !SG_RESIZE(&mesh->world->allocator, tiles, count)) {
        mesh->recast->close_mesh(detour);
        return SG_ERROR_MEMORY;
    }
    memset(tiles, 0, count * sizeof *tiles);
    sg_grid old_grid = mesh->grid;
    mesh->recast->close_mesh(mesh->detour);
    mesh->detour = detour;
    mesh->grid = *grid;
    mesh->polygon_bits = polygon_bits;
    mesh->tiles = tiles;
    mesh->unbuilt = count;
    move_tiles(mesh, &old_grid, old_tiles);
    SG_RESIZE(&mesh->world->allocator, old_tiles, 0);
    return SG_OK;
}

sg_status sg_fit_grid(sg_navmesh *mesh) {
    if (sg_box_is_empty(&mesh->level.bounds)) {
        sg_drop_grid(mesh);
    } else {
        sg_grid grid;
        SG_TRY(choose_grid(mesh, &grid));
        if (!sg_vec3_equal(grid.corner, mesh->grid.corner) || grid.side != mesh->grid.side ||
            grid.columns != mesh->grid.columns || grid.rows != mesh->grid.rows)
            SG_TRY(change_grid(mesh, &grid));
    }
    mesh->grid_is_stale = false;
    return SG_OK;
}
