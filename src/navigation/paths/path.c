#include "navigation/paths/path.h"

#include "navigation/paths/search.h"
#include "navigation/paths/spots.h"

/* In cells: a smaller bend is no corner, and a smaller saving no shortcut. */
#define NEGLIGIBLE 0.02

/* The corners are the first items of the mesh's SG_SCRATCH_SPOTS. */
static sg_spot *spots_of(const sg_navmesh *mesh) {
    return mesh->scratch[SG_SCRATCH_SPOTS].items;
}

/* Appends the shortest line through the polygons that the last search took to `to`. */
static sg_status append_line(sg_navmesh *mesh, sg_spot from, sg_spot to, size_t *count) {
    const sg_search_node *nodes = sg_search_nodes(mesh);
    uint32_t last = sg_polygon_at(mesh, to.polygon)->node;
    size_t length = 1;
    for (uint32_t node = last; node; node = nodes[node].parent)
        length++;
    size_t room = length + 2;
    uint32_t *corridor = sg_reserve_scratch(mesh, SG_SCRATCH_POLYGONS, 2 * room * sizeof *corridor);
    float *corners = sg_reserve_scratch(mesh, SG_SCRATCH_STRING, 3 * room * sizeof *corners);
    sg_spot *spots = sg_reserve_scratch(mesh, SG_SCRATCH_SPOTS, (*count + room) * sizeof *spots);
    if (!corridor || !corners || !spots)
        return SG_ERROR_MEMORY;
    uint32_t *entered = corridor + room, *step = corridor + length;
    for (uint32_t node = last; step > corridor; node = nodes[node].parent)
        *--step = nodes[node].polygon;
    int found = mesh->recast->pull_string(mesh->detour, from.at, to.at, corridor, (int)length,
                                          corners, entered);
    spots[(*count)++] = from;
    for (int i = 1; i + 1 < found; i++) {
        const float *at = corners + 3 * i;
        spots[(*count)++] = (sg_spot){{at[0], at[1], at[2]}, entered[i] ? entered[i] : to.polygon};
    }
    spots[(*count)++] = to;
    return SG_OK;
}

static double length_of(const sg_spot *spots, size_t count) {
    double length = 0;
    for (size_t i = 1; i < count; i++) {
        double x = spots[i].at[0] - spots[i - 1].at[0], z = spots[i].at[2] - spots[i - 1].at[2];
        length += sqrt(x * x + z * z);
    }
    return length;
}

static bool is_on_border(const sg_navmesh *mesh, float coordinate) {
    int whole = (int)coordinate;
    return (float)whole == coordinate && (whole & (mesh->grid.side - 1)) == 0;
}

/* Replaces the corner at `place` if a search between its two neighbours finds a shorter way. */
static sg_status try_shortcut(sg_navmesh *mesh, size_t place, size_t *count, bool *taken) {
    sg_spot from = spots_of(mesh)[place - 1], to = spots_of(mesh)[place + 1];
    size_t end = *count;
    SG_TRY(sg_search_polygons(mesh, &from, &to));
    if (!sg_was_reached(mesh, to.polygon))
        return SG_OK;
    SG_TRY(append_line(mesh, from, to, &end));
    size_t added = end - *count, after = *count - place - 2;
    sg_spot *spots = sg_reserve_scratch(mesh, SG_SCRATCH_SPOTS, (end + after) * sizeof *spots);
    if (!spots)
        return SG_ERROR_MEMORY;
    *taken = length_of(spots + *count, added) < length_of(spots + place - 1, 3) - NEGLIGIBLE;
    if (*taken) {
        memcpy(spots + end, spots + place + 2, after * sizeof *spots);
        memmove(spots + place - 1, spots + *count, (added + after) * sizeof *spots);
        *count = place - 1 + added + after;
    }
    return SG_OK;
}

/* A search aims at the goal even while it goes round something. So it can pass a corner of the
 * tiles on the wrong side, and the line then bends there with nothing in its way. */
static sg_status take_shortcuts(sg_navmesh *mesh, size_t *count) {
    size_t tries = *count > 3 ? 4 * *count : 0;
    for (size_t place = 1; place + 1 < *count && tries > 0;) {
        const float *at = spots_of(mesh)[place].at;
        bool taken = false;
        if (is_on_border(mesh, at[0]) || is_on_border(mesh, at[2])) {
            SG_TRY(try_shortcut(mesh, place, count, &taken));
            tries--;
        }
        place = !taken ? place + 1 : place > 1 ? place - 1 : 1;
    }
    return SG_OK;
}

static bool is_corner(const float *before, const float *at, const float *after) {
    double in_x = at[0] - before[0], in_z = at[2] - before[2];
    double out_x = after[0] - at[0], out_z = after[2] - at[2];
    double bend = in_x * out_z - in_z * out_x, x = in_x + out_x, z = in_z + out_z;
    return in_x * out_x + in_z * out_z < 0 ||
           bend * bend > NEGLIGIBLE * NEGLIGIBLE * (x * x + z * z);
}

static sg_status list_corners(sg_navmesh *mesh, size_t count, sg_vec3 from, sg_vec3 to,
                              sg_path *path) {
    sg_vec3 *corners = sg_reserve_scratch(mesh, SG_SCRATCH_CORNERS, count * sizeof *corners);
    if (!corners)
        return SG_ERROR_MEMORY;
    const sg_spot *spots = spots_of(mesh), *last = spots;
    corners[path->count++] = sg_spot_near(mesh, spots, from);
    for (const sg_spot *spot = spots + 1; spot + 1 < spots + count; spot++)
        if (is_corner(last->at, spot->at, spot[1].at)) {
            corners[path->count++] = sg_from_cells(mesh, spot->at);
            last = spot;
        }
    corners[path->count++] = sg_spot_near(mesh, &spots[count - 1], to);
    path->corners = corners;
    return SG_OK;
}

/* The ground stops a radius short of walls and ledges, and up to a cell more. A point in that
 * margin counts as reached, as does one within a walker's height of the ground. */
static bool is_at(const sg_navmesh *mesh, sg_vec3 end, sg_vec3 to) {
    sg_vec3 offset = sg_vec3_sub(to, end);
    double margin = (sg_radius_in_cells(mesh) + 1.5) * mesh->cell;
    return offset.x * offset.x + offset.z * offset.z <= margin * margin &&
           fabs(offset.y) <= mesh->settings.height;
}

sg_status sg_find_path_on(sg_navmesh *mesh, sg_vec3 from, sg_vec3 to, sg_path *path) {
    *path = (sg_path){0};
    sg_spot start, end;
    SG_TRY(sg_find_spot(mesh, from, mesh->settings.height, SG_SPOT_UNDERFOOT, &start));
    if (!start.polygon)
        return SG_OK;
    SG_TRY(sg_find_spot(mesh, to, INFINITY, SG_SPOT_UNDERFOOT, &end));
    SG_TRY(sg_search_polygons(mesh, &start, &end));
    bool connected = sg_was_reached(mesh, end.polygon);
    if (!connected) {
        SG_TRY(sg_find_spot(mesh, to, INFINITY, SG_SPOT_SEARCHED, &end));
        SG_TRY(sg_search_polygons(mesh, &start, &end));
    }
    size_t count = 0;
    SG_TRY(append_line(mesh, start, end, &count));
    SG_TRY(take_shortcuts(mesh, &count));
    SG_TRY(list_corners(mesh, count, from, to, path));
    path->reaches = connected && is_at(mesh, path->corners[path->count - 1], to);
    return SG_OK;
}

sg_status sg_find_path(sg_world *world, sg_entity navigation, sg_vec3 from, sg_vec3 to,
                       sg_path *path) {
    *path = (sg_path){0};
    if (!sg_vec3_is_finite(from) || !sg_vec3_is_finite(to))
        return SG_ERROR_NOT_FINITE;
    sg_navmesh *mesh = NULL;
    SG_TRY(sg_get_navmesh(world, navigation, &mesh));
    return sg_find_path_on(mesh, from, to, path);
}
