#include "space/surface.h"

/* A matrix that stretches one way this many times as much as another is not worth inverting. */
#define LOPSIDED 1e6

typedef struct triangle {
    float corners[3][3];
} triangle;

/* Of a mesh's triangles, or of its instances. */
typedef struct shared_index {
    sg_tree tree;
    sg_box box;
    triangle *triangles; /* copied, so that a hit costs one trip to memory */
} shared_index;

static void free_index(void *block, sg_allocator *allocator) {
    shared_index *index = block;
    sg_tree_free(&index->tree, allocator);
    SG_RESIZE(allocator, index->triangles, 0);
    sg_free(allocator, index, sizeof *index);
}

static shared_index *new_index(const sg_index_slot *slot) {
    shared_index *index = sg_allocate(slot->allocator, sizeof *index);
    if (index)
        *index = (shared_index){.box = SG_EMPTY_BOX};
    return index;
}

static const shared_index *keep_index(sg_index_slot *slot, shared_index *index, bool built) {
    if (built) {
        sg_tree_freeze(&index->tree, slot->allocator);
        slot->index = index;
        slot->free_index = free_index;
    } else {
        free_index(index, slot->allocator);
    }
    return slot->index;
}

static triangle triangle_of(const sg_primitive *primitive, size_t first) {
    triangle made;
    for (size_t i = 0; i < 3; i++)
        memcpy(made.corners[i], primitive->positions + (size_t)3 * primitive->indices[first + i],
               sizeof made.corners[i]);
    return made;
}

static sg_vec3 corner_of(const triangle *of, int i) {
    return (sg_vec3){of->corners[i][0], of->corners[i][1], of->corners[i][2]};
}

static sg_box box_of(const triangle *of) {
    sg_box box = sg_box_between(corner_of(of, 0), corner_of(of, 1));
    sg_box_add_point(&box, corner_of(of, 2));
    return box;
}

static bool measure_triangle(void *triangles, uint32_t item, sg_extent *extent) {
    sg_box box = box_of((const triangle *)triangles + item);
    *extent = sg_extent_between(box.min, box.max);
    return true;
}

static size_t count_triangles(const sg_geometry *geometry) {
    size_t count = 0;
    for (size_t i = 0; i < geometry->count; i++)
        count += geometry->primitives[i].index_count / 3;
    return count;
}

static const shared_index *triangle_index(sg_asset_mesh *mesh) {
    sg_index_slot *slot = &mesh->triangles;
    if (slot->index)
        return slot->index;
    size_t count = count_triangles(&mesh->geometry), next = 0;
    shared_index *index = count <= SG_MAX_ENTITIES ? new_index(slot) : NULL;
    if (!index)
        return NULL;
    if (!SG_RESIZE(slot->allocator, index->triangles, count))
        return keep_index(slot, index, false);
    for (size_t i = 0; i < mesh->geometry.count; i++) {
        const sg_primitive *primitive = &mesh->geometry.primitives[i];
        for (size_t first = 0; first + 3 <= primitive->index_count; first += 3, next++) {
            index->triangles[next] = triangle_of(primitive, first);
            sg_box_join(&index->box, box_of(&index->triangles[next]));
        }
    }
    return keep_index(slot, index,
                      sg_tree_build(&index->tree, slot->allocator, NULL, (uint32_t)count,
                                    measure_triangle, index->triangles));
}

static sg_box instance_box(const sg_surface *surface, uint32_t item) {
    sg_matrix matrix = sg_widened(surface->instances->matrices[item]);
    return sg_box_moved(&((const shared_index *)surface->mesh->triangles.index)->box, &matrix);
}

static bool measure_instance(void *surface, uint32_t item, sg_extent *extent) {
    sg_box box = instance_box(surface, item);
    *extent = sg_extent_between(box.min, box.max);
    return true;
}

static const shared_index *instance_index(sg_surface surface) {
    sg_index_slot *slot = &surface.instances->tree;
    if (slot->index)
        return slot->index;
    shared_index *index = triangle_index(surface.mesh) ? new_index(slot) : NULL;
    if (!index)
        return NULL;
    for (uint32_t item = 0; item < surface.instances->count; item++)
        sg_box_join(&index->box, instance_box(&surface, item));
    return keep_index(slot, index,
                      sg_tree_build(&index->tree, slot->allocator, NULL, surface.instances->count,
                                    measure_instance, &surface));
}

static const shared_index *outer_index(const sg_surface *surface) {
    return surface->instances ? instance_index(*surface) : triangle_index(surface->mesh);
}

bool sg_place_surface(const sg_world *world, sg_slot slot, const sg_matrix *matrix, double blur,
                      sg_surface *surface) {
    const sg_mesh_record *record = sg_mesh_of(world, slot);
    sg_asset_mesh *mesh = record && !sg_mesh_is_deformed(record) ? sg_mesh_geometry(record) : NULL;
    if (!mesh || (!mesh->triangles.index && count_triangles(&mesh->geometry) == 0))
        return false;
    *surface = (sg_surface){mesh, sg_mesh_instances(record), *matrix, blur};
    return !surface->instances || surface->instances->count > 0;
}

void sg_index_surface(const sg_world *world, sg_slot slot) {
    sg_surface surface;
    if (sg_place_surface(world, slot, &SG_MATRIX_IDENTITY, 0, &surface))
        outer_index(&surface);
}

sg_extent sg_surface_extent(const sg_surface *surface) {
    const shared_index *index = outer_index(surface);
    if (!index)
        return SG_BOUNDLESS;
    return sg_extent_placed(sg_extent_between(index->box.min, index->box.max), &surface->matrix);
}

/* A sweep through one tree, whose boxes `matrix` brings into the sweep's space. */
typedef struct search {
    sg_sweep *sweep; /* its limit shrinks */
    sg_matrix matrix;
    double blur;
    sg_approach_fn approach;
    const sg_surface *surface;
    const triangle *triangles;
    uint64_t first_piece;
    sg_piece_fn visit;
    void *user;
} search;

static bool visit_item(void *user, uint32_t item) {
    search *at = user;
    return at->sweep->limit != SG_STOP && at->approach(at, item) != SG_STOP;
}

static void visit_judged(void *user, uint32_t item, bool inside) {
    (void)inside;
    visit_item(user, item);
}

static sg_verdict judge(void *user, const sg_extent *extent) {
    const search *at = user;
    const sg_sweep *sweep = at->sweep;
    sg_extent box = sg_extent_placed(*extent, &at->matrix);
    sg_vec3 offset = sg_vec3_sub(box.center, sweep->extent.center);
    sg_vec3 reach = sg_vec3_add(box.half, sweep->extent.half);
    double blur = at->blur + 0x1p-40 * (sg_vec3_largest(offset) + sg_vec3_largest(reach));
    double axes[3][3] = {{offset.x, reach.x + blur, sweep->direction.x},
                         {offset.y, reach.y + blur, sweep->direction.y},
                         {offset.z, reach.z + blur, sweep->direction.z}};
    double enter = 0, leave = sweep->limit;
    for (int i = 0; i < 3; i++) {
        double middle = axes[i][0], speed = axes[i][2], half = copysign(axes[i][1], speed);
        if (speed == 0 && fabs(middle) > axes[i][1])
            return SG_OUTSIDE;
        if (speed != 0) {
            enter = fmax(enter, (middle - half) / speed);
            leave = fmin(leave, (middle + half) / speed);
        }
    }
    return enter > leave ? SG_OUTSIDE : SG_ACROSS;
}

static double largest_entry(const sg_matrix *m) {
    return sg_vec3_largest(
        (sg_vec3){sg_vec3_largest(m->x), sg_vec3_largest(m->y), sg_vec3_largest(m->z)});
}

static void search_tree(search *at, const sg_tree *tree) {
    sg_matrix inverse;
    if (!sg_matrix_invert(&at->matrix, &inverse) ||
        !(largest_entry(&at->matrix) * largest_entry(&inverse) < LOPSIDED)) {
        sg_tree_search(tree, &(sg_region){judge, visit_judged, at});
        return;
    }
    sg_extent extent = at->sweep->extent;
    extent.half = sg_vec3_add(extent.half, (sg_vec3){at->blur, at->blur, at->blur});
    extent = sg_extent_placed(extent, &inverse);
    sg_vec3 direction = sg_matrix_vector(at->sweep->direction, &inverse);
    if (sg_vec3_is_zero(direction))
        sg_tree_around(tree, &extent, 0, visit_item, at);
    else
        sg_tree_cast(tree, &extent, direction, at->sweep->limit, at->approach, at);
}

static double try_triangle(search *at, const triangle *tried, uint64_t number) {
    sg_convex shape;
    sg_make_triangle(&shape, sg_matrix_point(corner_of(tried, 0), &at->matrix),
                     sg_matrix_point(corner_of(tried, 1), &at->matrix),
                     sg_matrix_point(corner_of(tried, 2), &at->matrix), at->surface->blur);
    if (isfinite(shape.blur))
        at->sweep->limit = at->visit(at->user, &shape, at->first_piece + number);
    return at->sweep->limit;
}

static double approach_triangle(void *user, uint32_t item) {
    search *at = user;
    return try_triangle(at, &at->triangles[item], item);
}

static void search_triangles(search *at) {
    const shared_index *index = triangle_index(at->surface->mesh);
    if (index) {
        at->triangles = index->triangles;
        at->approach = approach_triangle;
        search_tree(at, &index->tree);
        return;
    }
    const sg_geometry *geometry = &at->surface->mesh->geometry;
    for (size_t i = 0, number = 0; i < geometry->count; i++)
        for (size_t first = 0; first + 3 <= geometry->primitives[i].index_count; first += 3) {
            triangle tried = triangle_of(&geometry->primitives[i], first);
            if (try_triangle(at, &tried, number++) == SG_STOP)
                return;
        }
}

static double blur_under(const sg_surface *surface, const sg_matrix *matrix) {
    return surface->blur + 0x1p-40 * sg_vec3_largest(matrix->translation);
}

static double approach_instance(void *user, uint32_t item) {
    search inner = *(const search *)user;
    sg_matrix own = sg_widened(inner.surface->instances->matrices[item]);
    inner.matrix = sg_matrix_then(&own, &inner.surface->matrix);
    inner.blur = blur_under(inner.surface, &inner.matrix);
    inner.first_piece = (uint64_t)item << 32;
    search_triangles(&inner);
    return inner.sweep->limit;
}

void sg_visit_surface(const sg_surface *surface, const sg_sweep *sweep, sg_piece_fn visit,
                      void *user) {
    sg_sweep shrinking = *sweep;
    search at = {.sweep = &shrinking,
                 .matrix = surface->matrix,
                 .blur = blur_under(surface, &surface->matrix),
                 .approach = approach_instance,
                 .surface = surface,
                 .visit = visit,
                 .user = user};
    if (!surface->instances) {
        search_triangles(&at);
        return;
    }
    const shared_index *index = instance_index(*surface);
    if (index)
        search_tree(&at, &index->tree);
    for (uint32_t item = 0; !index && item < surface->instances->count; item++)
        visit_item(&at, item);
}
