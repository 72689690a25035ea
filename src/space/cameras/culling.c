/* Which meshes a camera sees, and the box around a subtree's.
 *
 * Rigid meshes are in an index. Skinned ones move too often for that to pay, so each is tried: by
 * one point inside its box, then by a loose box, and only at the edge of the view by its own. The
 * index has meshes where they are, so those that are drawn elsewhere are tried again afterwards. */
#include "core/graph/links.h"
#include "space/cameras/as_drawn.h"
#include "space/cameras/lens.h"
#include "space/colliders/body.h"
#include "space/tree/index.h"

enum { MOST_PLANES = 6 };

/* A point p, measured from the eye, is inside if dot(normal, p) + offset >= 0 for every plane. */
typedef struct frustum {
    sg_vec3 eye;
    sg_vec3 normals[MOST_PLANES];
    double offsets[MOST_PLANES];
    int count;
} frustum;

static void add_plane(frustum *view, sg_vec3 normal, double offset) {
    view->normals[view->count] = normal;
    view->offsets[view->count++] = offset;
}

static frustum frustum_of(const sg_lens *lens) {
    frustum view = {.eye = lens->eye};
    for (int side = 0; side < 4; side++) {
        /* A little wider, so that rounding never drops what touches a side. */
        double half = fabs(side < 2 ? lens->half_width : lens->half_height) * (1 + 0x1p-40);
        sg_vec3 inward = sg_vec3_scale(side < 2 ? lens->right : lens->up, side % 2 ? -1 : 1);
        if (lens->orthographic)
            add_plane(&view, inward, half);
        else
            add_plane(&view, sg_vec3_add(inward, sg_vec3_scale(lens->forward, half)), 0);
    }
    add_plane(&view, lens->forward, -lens->z_near);
    if (isfinite(lens->z_far))
        add_plane(&view, sg_vec3_negate(lens->forward), lens->z_far);
    return view;
}

/* A turned box is tested as it is, not by a larger one along the axes. */
static bool sees(const frustum *view, sg_box box, sg_matrix matrix) {
    if (sg_box_is_empty(&box))
        return false;
    sg_extent extent = sg_extent_between(box.min, box.max);
    matrix.translation = sg_vec3_sub(matrix.translation, view->eye);
    sg_vec3 center = sg_matrix_point(extent.center, &matrix);
    for (int i = 0; i < view->count; i++) {
        sg_vec3 normal = view->normals[i];
        sg_vec3 slopes = {sg_vec3_dot(normal, matrix.x), sg_vec3_dot(normal, matrix.y),
                          sg_vec3_dot(normal, matrix.z)};
        double reach = sg_vec3_dot(sg_vec3_abs(slopes), extent.half);
        if (!(sg_vec3_dot(normal, center) + view->offsets[i] + reach >= 0))
            return false;
    }
    return true;
}

/* It leaves room for rounding, so that it never contradicts `sees`. */
static sg_verdict judge_extent(const frustum *view, const sg_extent *extent) {
    sg_vec3 center = sg_vec3_sub(extent->center, view->eye);
    double blur = 0x1p-44 * (sg_vec3_largest(center) + sg_vec3_largest(extent->half));
    sg_vec3 half = sg_vec3_add(extent->half, (sg_vec3){blur, blur, blur});
    sg_verdict verdict = SG_INSIDE;
    for (int i = 0; i < view->count; i++) {
        double height = sg_vec3_dot(view->normals[i], center) + view->offsets[i];
        double reach = sg_vec3_dot(sg_vec3_abs(view->normals[i]), half);
        if (height < -reach)
            return SG_OUTSIDE;
        verdict = height > reach ? verdict : SG_ACROSS;
    }
    return verdict;
}

/* One quick test can only prove the mesh visible, and the other only hidden. `likely` chooses which
 * goes first. */
static sg_status sees_skin(sg_world *world, const frustum *view, sg_slot slot, bool likely,
                           bool *seen) {
    sg_box box;
    for (int test = 0; test < 2; test++) {
        *seen = likely == (test == 0);
        sg_extent extent = {0};
        if (*seen) {
            SG_TRY(sg_drawn_skin_point(world, slot, &extent.center));
        } else {
            SG_TRY(sg_drawn_skin_loose_box(world, slot, &box));
            extent = sg_extent_between(box.min, box.max);
        }
        if (judge_extent(view, &extent) == (*seen ? SG_INSIDE : SG_OUTSIDE))
            return SG_OK;
    }
    SG_TRY(sg_drawn_skin_box(world, slot, &box));
    *seen = sees(view, box, SG_MATRIX_IDENTITY);
    return SG_OK;
}

static const sg_mesh_record *shown_mesh(const sg_world *world, sg_slot slot) {
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    return mesh && mesh->visible && sg_simulates(world, slot) ? mesh : NULL;
}

static bool is_skinned(const sg_world *world, sg_slot slot) {
    const sg_mesh_record *mesh = shown_mesh(world, slot);
    return mesh && sg_mesh_is_skinned(mesh);
}

static bool measure(void *world, uint32_t slot, sg_extent *extent) {
    const sg_mesh_record *mesh = shown_mesh(world, slot);
    sg_box box = mesh && !sg_mesh_is_skinned(mesh) ? sg_own_box(mesh) : SG_EMPTY_BOX;
    if (sg_box_is_empty(&box))
        return false;
    sg_matrix matrix = sg_placed_matrix(world, slot);
    *extent = sg_extent_placed(sg_extent_between(box.min, box.max), &matrix);
    return true;
}

static const sg_index_type mesh_index = {SG_SERVICE_CULLING, SG_POOL_MESH,
                                         1U << SG_POOL_MESH, measure,
                                         is_skinned,         .skins_in_tree = false};

typedef struct search {
    sg_world *world;
    frustum view;
    sg_bitset *found;
} search;

static bool sees_rigid(const search *at, sg_slot slot, sg_matrix matrix) {
    return sees(&at->view, sg_own_box(sg_mesh_of(at->world, slot)), matrix);
}

static sg_verdict judge(void *user, const sg_extent *extent) {
    return judge_extent(&((const search *)user)->view, extent);
}

static void visit(void *user, uint32_t slot, bool inside) {
    const search *at = user;
    if (inside || sees_rigid(at, slot, sg_placed_matrix(at->world, slot)))
        sg_bitset_add(at->found, slot);
}

static void retry_if_displaced(const search *at, const sg_index *index, sg_slot slot) {
    sg_matrix matrix;
    if (!sg_bitset_has(&index->held, slot) || !sg_find_drawn_matrix(at->world, slot, &matrix))
        return;
    if (sees_rigid(at, slot, matrix))
        sg_bitset_add(at->found, slot);
    else
        sg_bitset_remove(at->found, slot);
}

static void retry_displaced(const search *at, const sg_index *index) {
    const sg_world *world = at->world;
    if (sg_is_between_ticks(world)) {
        SG_BITSET_EACH (slot, &world->render.blending)
            retry_if_displaced(at, index, slot);
        SG_BITSET_EACH (slot, &world->render.unrecorded)
            retry_if_displaced(at, index, slot);
    }
    SG_BITSET_EACH (top, &world->render.taken_over)
        for (sg_slot slot = top; slot;)
            if (slot != top && sg_bitset_has(&world->render.taken_over, slot)) {
                slot = sg_skip_affected(world, top, slot);
            } else {
                retry_if_displaced(at, index, slot);
                slot = sg_next_affected(world, top, slot);
            }
}

static void append(sg_entity id, sg_entity *entities, size_t capacity, size_t *count) {
    if (*count < capacity)
        entities[*count] = id;
    ++*count;
}

static sg_status try_each(const search *at, sg_entity *entities, size_t capacity, size_t *count) {
    sg_world *world = at->world;
    for (sg_slot slot = 0; slot < world->pools[SG_POOL_MESH].place_capacity; slot++) {
        bool seen = false;
        if (is_skinned(world, slot)) {
            SG_TRY(sees_skin(world, &at->view, slot, true, &seen));
        } else if (shown_mesh(world, slot)) {
            SG_TRY(sg_refresh(world, slot));
            sg_matrix matrix;
            sg_find_drawn_matrix(world, slot, &matrix);
            seen = sees_rigid(at, slot, matrix);
        }
        if (seen)
            append(sg_id_of(world, slot), entities, capacity, count);
    }
    return SG_OK;
}

sg_status sg_get_visible(sg_world *world, sg_entity camera, sg_entity *entities, size_t capacity,
                         size_t *count) {
    *count = 0;
    sg_lens lens;
    sg_index *index = NULL;
    SG_TRY(sg_get_culling_lens(world, camera, &lens));
    SG_TRY(sg_get_index(world, &mesh_index, &index));
    search at = {world, frustum_of(&lens), index ? &index->found : NULL};
    if (!index)
        return world->pools[SG_POOL_MESH].count ? try_each(&at, entities, capacity, count) : SG_OK;

    /* What was seen last time is a good guess. */
    SG_BITSET_EACH (slot, &index->skinned) {
        bool seen = sg_bitset_remove(at.found, slot);
        SG_TRY(sees_skin(world, &at.view, slot, seen, &seen));
        if (seen)
            sg_bitset_add(at.found, slot);
    }
    if (index->skinned.count == 0)
        sg_bitset_clear(at.found);
    SG_BITSET_EACH (slot, at.found)
        if (!sg_bitset_has(&index->skinned, slot))
            sg_bitset_remove(at.found, slot);
    sg_tree_search(&index->tree, &(sg_region){judge, visit, &at});
    retry_displaced(&at, index);
    SG_BITSET_EACH (slot, at.found)
        append(sg_id_of(world, slot), entities, capacity, count);
    return SG_OK;
}

sg_status sg_get_bounds(sg_world *world, sg_entity entity, sg_box *bounds) {
    sg_slot top = sg_slot_of(world, entity);
    if (!top)
        return sg_absence(world);
    sg_box all = SG_EMPTY_BOX;
    SG_EACH_IN_SUBTREE (slot, world, top) {
        sg_box box = SG_EMPTY_BOX;
        bool in_world = true;
        if (sg_mesh_of(world, slot))
            SG_TRY(sg_mesh_box(world, slot, &box, &in_world));
        if (sg_box_is_empty(&box))
            continue;
        if (!in_world) {
            SG_TRY(sg_refresh(world, slot));
            sg_matrix matrix = sg_placed_matrix(world, slot);
            box = sg_box_moved(&box, &matrix);
        }
        if (!sg_box_is_finite(&box))
            return SG_ERROR_NOT_FINITE;
        sg_box_join(&all, box);
    }
    if (sg_box_is_empty(&all))
        return SG_ERROR_NOT_FOUND;
    *bounds = (sg_box){sg_vec3_tidy(all.min), sg_vec3_tidy(all.max)};
    return SG_OK;
}
