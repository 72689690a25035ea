#include "space/shapes/surface.h"

#include "core/store/inlining.h"
#include "space/shapes/surface_index.h"

/* Under a matrix that is flatter than these allow, a search brings each box into the world. */
#define MOST_STRETCH 1e6
#define MOST_SHEAR 1e3

static const sg_surface_index *outer_index(const sg_surface *surface) {
    return surface->instances ? sg_instance_index(*surface) : sg_triangle_index(surface->mesh);
}

bool sg_place_surface(const sg_world *world, sg_slot slot, const sg_matrix *matrix, double blur,
                      sg_surface *surface) {
    const sg_mesh_record *record = sg_mesh_of(world, slot);
    sg_asset_mesh *mesh = record && !sg_mesh_is_deformed(record) ? sg_mesh_geometry(record) : NULL;
    if (!mesh || (!mesh->triangles.index && sg_count_triangles(&mesh->geometry) == 0))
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
    const sg_surface_index *index = outer_index(surface);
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
    const sg_triangle *triangles;
    bool mirrored; /* two corners change places, so that a triangle keeps its front */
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

static sg_vec3 column_sizes(const sg_matrix *m) {
    return (sg_vec3){sg_vec3_largest(m->x), sg_vec3_largest(m->y), sg_vec3_largest(m->z)};
}

/* False unless the inverse is more exact than a tree's padding. */
static bool invert_well(const sg_matrix *m, sg_matrix *inverse) {
    sg_vec3 x = sg_vec3_cross(m->y, m->z), y = sg_vec3_cross(m->z, m->x);
    sg_vec3 z = sg_vec3_cross(m->x, m->y), sizes = column_sizes(m);
    double volume = sg_vec3_dot(m->x, x), share = 1 / volume;
    *inverse = (sg_matrix){sg_vec3_scale((sg_vec3){x.x, y.x, z.x}, share),
                           sg_vec3_scale((sg_vec3){x.y, y.y, z.y}, share),
                           sg_vec3_scale((sg_vec3){x.z, y.z, z.z}, share), SG_VEC3_ZERO};
    inverse->translation = sg_vec3_negate(sg_matrix_vector(m->translation, inverse));
    return isnormal(volume) && sizes.x * sizes.y * sizes.z < MOST_SHEAR * fabs(volume) &&
           sg_vec3_largest(sizes) * sg_vec3_largest(column_sizes(inverse)) < MOST_STRETCH;
}

static void search_tree(search *at, const sg_tree *tree) {
    sg_matrix inverse;
    if (!invert_well(&at->matrix, &inverse)) {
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

static double try_triangle(search *at, const sg_triangle *tried, uint64_t number) {
    sg_convex shape;
    sg_make_triangle(&shape, sg_matrix_point(sg_corner_of(tried, 0), &at->matrix),
                     sg_matrix_point(sg_corner_of(tried, 1 + at->mirrored), &at->matrix),
                     sg_matrix_point(sg_corner_of(tried, 2 - at->mirrored), &at->matrix),
                     at->surface->blur);
    if (isfinite(shape.blur))
        at->sweep->limit = at->visit(at->user, &shape, at->first_piece + number);
    return at->sweep->limit;
}

SG_FLAT static double approach_leaf(void *user, uint32_t item) {
    search *at = user;
    uint32_t first = item / 2, last = first + item % 2;
    for (uint32_t number = first; number <= last && at->sweep->limit != SG_STOP; number++)
        try_triangle(at, &at->triangles[number], number);
    return at->sweep->limit;
}

SG_FLAT static void search_triangles(search *at) {
    const sg_surface_index *index = sg_triangle_index(at->surface->mesh);
    at->mirrored = sg_vec3_dot(at->matrix.x, sg_vec3_cross(at->matrix.y, at->matrix.z)) < 0;
    if (index) {
        at->triangles = index->triangles;
        at->approach = approach_leaf;
        search_tree(at, &index->tree);
        return;
    }
    const sg_geometry *geometry = &at->surface->mesh->geometry;
    for (size_t i = 0, number = 0; i < geometry->count; i++)
        for (size_t first = 0; first + 3 <= geometry->primitives[i].index_count; first += 3) {
            sg_triangle tried = sg_triangle_of(&geometry->primitives[i], first);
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
    const sg_surface_index *index = sg_instance_index(*surface);
    if (index)
        search_tree(&at, &index->tree);
    for (uint32_t item = 0; !index && item < surface->instances->count; item++)
        visit_item(&at, item);
}
