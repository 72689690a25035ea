/* The level's colliders over one tile, turned into voxels. */
#include <stdlib.h>

#include "character/character.h"
#include "navigation/mesh/tiles.h"
#include "space/colliders/body.h"

/* A face that lies exactly between two voxels must not fill the outer one, whichever way it was
 * rounded. So shapes are lowered by this many cells, and boxes are made that much smaller. */
#define INSET (1.0 / 256)

/* The radius of a ball that covers a cell. */
#define CELL_RADIUS 0.71

typedef struct tile_builder {
    const sg_navmesh *mesh;
    sg_voxels *voxels;
    sg_vec3 corner;   /* of the tile, in cells from the world's zero */
    double low, high; /* the ends of its sides with their borders, in cells from its corner */
    double top;
    double min_normal_y;
} tile_builder;

static sg_vec3 to_tile(const tile_builder *builder, sg_vec3 point) {
    sg_vec3 at = sg_vec3_sub(sg_vec3_shrink(point, builder->mesh->cell), builder->corner);
    return (sg_vec3){at.x, at.y - INSET, at.z};
}

static void store(float *to, sg_vec3 point) {
    to[0] = (float)point.x;
    to[1] = (float)point.y;
    to[2] = (float)point.z;
}

/* Either side of a surface may face up, since meshes have two sides and may be mirrored. */
static float rise_of(const tile_builder *builder, sg_vec3 normal) {
    normal = sg_vec3_abs(normal);
    return normal.y < builder->min_normal_y ? SG_TOO_STEEP
                                            : (float)(fmax(normal.x, normal.z) / normal.y);
}

static float place_triangle(const tile_builder *builder, const sg_vec3 points[3],
                            float corners[9]) {
    for (size_t i = 0; i < 3; i++)
        store(corners + 3 * i, to_tile(builder, points[i]));
    return rise_of(builder, sg_triangle_normal(points));
}

static double add_mesh_triangle(void *user, const sg_convex *triangle, uint64_t piece) {
    (void)piece;
    const tile_builder *builder = user;
    float corners[9], rise = place_triangle(builder, triangle->points, corners);
    builder->mesh->recast->add_triangle(builder->voxels, corners, rise, false);
    return 0;
}

static void add_mesh(tile_builder *builder, const sg_surface *surface) {
    sg_vec3 min = sg_vec3_add(builder->corner, (sg_vec3){builder->low, 0, builder->low});
    sg_vec3 max =
        sg_vec3_add(builder->corner, (sg_vec3){builder->high, builder->top, builder->high});
    double cell = builder->mesh->cell;
    sg_sweep still = {.extent =
                          sg_extent_between(sg_vec3_scale(min, cell), sg_vec3_scale(max, cell))};
    sg_visit_surface(surface, &still, add_mesh_triangle, builder);
}

static void inset_box(const tile_builder *builder, sg_convex_box *box) {
    for (sg_vec3 *axis = box->axes; axis < box->axes + 3; axis++) {
        double length = sg_vec3_length(*axis), inset = INSET * builder->mesh->cell;
        *axis = sg_vec3_scale(*axis, length > inset ? 1 - inset / length : 0);
    }
}

/* Whether the box lies along the axes. If so, it gives its lowest and its highest corner. */
static bool place_block(const tile_builder *builder, const sg_convex_box *box, float corners[6]) {
    sg_vec3 half = SG_VEC3_ZERO;
    for (const sg_vec3 *axis = box->axes; axis < box->axes + 3; axis++) {
        if ((axis->x != 0) + (axis->y != 0) + (axis->z != 0) > 1)
            return false;
        half = sg_vec3_add(half, sg_vec3_abs(*axis));
    }
    store(corners, to_tile(builder, sg_vec3_sub(box->center, half)));
    store(corners + 3, to_tile(builder, sg_vec3_add(box->center, half)));
    return true;
}

/* Whether a box's centre is above the plane of one of its triangles. A flat box has no such face.
 */
static bool faces_down(const sg_vec3 points[3], sg_vec3 center) {
    sg_vec3 normal = sg_triangle_normal(points), inwards = sg_vec3_sub(center, points[0]);
    return sg_vec3_dot(normal, inwards) * normal.y > 1e-6 * sg_vec3_length(inwards);
}

static void add_box(const tile_builder *builder, sg_convex box) {
    const sg_recast *recast = builder->mesh->recast;
    float corners[9];
    inset_box(builder, &box.box);
    if (place_block(builder, &box.box, corners)) {
        recast->add_block(builder->voxels, corners, corners + 3, 0);
        return;
    }
    /* The walkable faces go first: see add_triangle in the shim. */
    for (int i = 0; i < 2 * SG_BOX_TRIANGLES; i++) {
        sg_convex triangle;
        sg_box_triangle(&box, i % SG_BOX_TRIANGLES, &triangle);
        float rise = place_triangle(builder, triangle.points, corners);
        if (faces_down(triangle.points, box.box.center))
            rise = SG_TOO_STEEP;
        if ((rise < 0) == (i >= SG_BOX_TRIANGLES))
            recast->add_triangle(builder->voxels, corners, rise, true);
    }
    recast->end_shape(builder->voxels, true);
}

/* Finds the shape's top and bottom in a cell by sweeping a ball at it from above and below. */
static void add_round_column(const tile_builder *builder, const sg_convex *shape, double x,
                             double z) {
    sg_vec3 above = {x + 0.5, builder->top + 1, z + 0.5}, below = {above.x, -1, above.z};
    sg_contact top, bottom;
    if (!sg_convex_sweep(shape, above, CELL_RADIUS, sg_vec3_negate(SG_VEC3_Y), INFINITY, &top) ||
        !sg_convex_sweep(shape, below, CELL_RADIUS, SG_VEC3_Y, INFINITY, &bottom))
        return;
    above.y -= top.distance + CELL_RADIUS * top.normal.y;
    below.y += bottom.distance - CELL_RADIUS * bottom.normal.y;
    float min[3], max[3];
    store(min, below);
    store(max, above);
    builder->mesh->recast->add_block(builder->voxels, min, max, rise_of(builder, top.normal));
}

static void add_round(const tile_builder *builder, const sg_convex *placed) {
    sg_convex shape;
    sg_make_capsule(&shape, to_tile(builder, placed->points[0]),
                    to_tile(builder, placed->points[1]), placed->radius / builder->mesh->cell, 0);
    sg_extent extent = sg_convex_extent(&shape);
    sg_vec3 min = sg_vec3_sub(extent.center, extent.half);
    sg_vec3 max = sg_vec3_add(extent.center, extent.half);
    for (int z = (int)floor(fmax(min.z + INSET, builder->low));
         z < fmin(max.z - INSET, builder->high); z++)
        for (int x = (int)floor(fmax(min.x + INSET, builder->low));
             x < fmin(max.x - INSET, builder->high); x++)
            add_round_column(builder, &shape, x, z);
}

/* Meshes come first. The rest of the order only has to be the same every time. */
static int compare_shapes(const void *first, const void *second) {
    const sg_level_shape *a = first, *b = second;
    if (!a->mesh != !b->mesh)
        return a->mesh ? -1 : 1;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return (a->slot > b->slot) - (a->slot < b->slot);
}

/* Lists the shapes over the tile in the mesh's scratch, and finds the heights that they span. */
static sg_status list_shapes(sg_navmesh *mesh, tile_builder *builder, size_t *count) {
    double cell = mesh->cell, bottom = INFINITY, top = -INFINITY;
    double min_x = (builder->corner.x + builder->low) * cell,
           max_x = (builder->corner.x + builder->high) * cell;
    double min_z = (builder->corner.z + builder->low) * cell,
           max_z = (builder->corner.z + builder->high) * cell;
    for (uint32_t i = 0; i < mesh->level.count; i++) {
        const sg_box *box = &mesh->level.shapes[i].box;
        if (box->max.x < min_x || box->min.x > max_x || box->max.z < min_z || box->min.z > max_z)
            continue;
        sg_level_shape *shapes =
            sg_reserve_scratch(mesh, SG_SCRATCH_SHAPES, (*count + 1) * sizeof *shapes);
        if (!shapes)
            return SG_ERROR_MEMORY;
        shapes[(*count)++] = mesh->level.shapes[i];
        bottom = fmin(bottom, box->min.y);
        top = fmax(top, box->max.y);
    }
    builder->corner.y = floor(bottom / cell) - 1;
    builder->top = top / cell - builder->corner.y + 1;
    return SG_OK;
}

/* Voxels are a sixteenth of a cell high, or higher where Recast could not count that many. */
static sg_voxel_settings choose_voxels(const sg_navmesh *mesh, double top) {
    double height = mesh->settings.height / mesh->cell, voxel = 1.0 / 16;
    while (top / voxel > SG_MAX_TILE_VOXELS || height / voxel > SG_MAX_WALKER_VOXELS)
        voxel *= 2;
    return (sg_voxel_settings){
        .side = mesh->grid.side,
        .border = sg_tile_border(mesh),
        .radius = sg_radius_in_cells(mesh),
        .voxel_height = (float)voxel,
        .height = (int)fmax(ceil(height / voxel - 1e-6), 1),
        .step = (int)ceil(mesh->settings.step_height / mesh->cell / voxel - 1e-6)};
}

/* Whether the shape is a level box under all of the tile and its border. A wide ground is mostly
 * such tiles, and a search for a goal that cannot be reached visits every one. */
static bool is_plain_floor(const tile_builder *builder, sg_slot slot, float *height) {
    sg_body body;
    float corners[6];
    if (sg_place_body(builder->mesh->world, slot, SG_VEC3_ZERO, &body) != SG_OK ||
        body.is_surface || body.convex.core != SG_CORE_BOX)
        return false;
    inset_box(builder, &body.convex.box);
    if (!place_block(builder, &body.convex.box, corners))
        return false;
    *height = corners[4];
    return fmaxf(corners[0], corners[2]) <= builder->low &&
           fminf(corners[3], corners[5]) >= builder->high;
}

sg_status sg_voxelize_tile(sg_navmesh *mesh, double x, double z, sg_tile *tile) {
    int border = sg_tile_border(mesh);
    tile_builder builder = {mesh,
                            NULL,
                            {x, 0, z},
                            -border,
                            mesh->grid.side + border,
                            .min_normal_y = sg_least_normal_y(mesh->settings.max_slope)};
    size_t count = 0;
    SG_TRY(list_shapes(mesh, &builder, &count));
    if (count == 0)
        return SG_OK;
    sg_level_shape *shapes = mesh->scratch[SG_SCRATCH_SHAPES].items;
    qsort(shapes, count, sizeof *shapes, compare_shapes);
    sg_voxel_settings settings = choose_voxels(mesh, builder.top);
    tile->base = builder.corner.y;
    float height = 0;
    if (count == 1 && is_plain_floor(&builder, shapes->slot, &height))
        return mesh->recast->make_flat_tile(&settings, height, &mesh->world->allocator,
                                            &tile->data);
    builder.voxels = mesh->recast->open_voxels(&settings);
    if (!builder.voxels)
        return SG_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        sg_body body;
        bool placed = sg_place_body(mesh->world, shapes[i].slot, SG_VEC3_ZERO, &body) == SG_OK;
        if (placed && body.is_surface)
            add_mesh(&builder, &body.surface);
        else if (placed && body.convex.core == SG_CORE_BOX)
            add_box(&builder, body.convex);
        else if (placed)
            add_round(&builder, &body.convex);
        if (shapes[i].mesh && (i + 1 == count || !shapes[i + 1].mesh))
            mesh->recast->end_shape(builder.voxels, false);
    }
    return mesh->recast->finish_tile(builder.voxels, &mesh->world->allocator, &tile->data);
}
