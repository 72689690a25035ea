#include "space/shapes/surface_index.h"

static void free_index(void *block, sg_allocator *allocator) {
    sg_surface_index *index = block;
    sg_tree_free(&index->tree, allocator);
    SG_RESIZE(allocator, index->triangles, 0);
    sg_free(allocator, index, sizeof *index);
}

static sg_surface_index *new_index(const sg_index_slot *slot) {
    sg_surface_index *index = sg_allocate(slot->allocator, sizeof *index);
    if (index)
        *index = (sg_surface_index){.box = SG_EMPTY_BOX};
    return index;
}

static const sg_surface_index *keep_index(sg_index_slot *slot, sg_surface_index *index,
                                          bool built) {
    if (built) {
        sg_tree_freeze(&index->tree, slot->allocator);
        index->tree.payload = (const char *)index->triangles;
        index->tree.stride = index->triangles ? sizeof(sg_triangle) / 2 : 0;
        slot->index = index;
        slot->free_index = free_index;
    } else {
        free_index(index, slot->allocator);
    }
    return slot->index;
}

static sg_box box_of(const sg_triangle *of) {
    sg_box box = sg_box_between(sg_corner_of(of, 0), sg_corner_of(of, 1));
    sg_box_add_point(&box, sg_corner_of(of, 2));
    return box;
}

static bool measure_leaf(void *triangles, uint32_t item, sg_extent *extent) {
    const sg_triangle *first = (const sg_triangle *)triangles + item / 2;
    sg_box box = box_of(first);
    sg_box_join(&box, box_of(first + item % 2));
    *extent = sg_extent_between(box.min, box.max);
    return true;
}

static double girth_of(sg_box box) {
    return sg_vec3_dot(sg_vec3_sub(box.max, box.min), SG_VEC3_ONE);
}

static bool lie_close(const sg_triangle pair[2]) {
    sg_box first = box_of(&pair[0]), second = box_of(&pair[1]), both = first;
    sg_box_join(&both, second);
    return girth_of(both) <= 0.75 * (girth_of(first) + girth_of(second));
}

static bool build_over_triangles(sg_surface_index *index, sg_allocator *allocator, uint32_t count) {
    uint32_t *items = NULL, item_count = 0;
    if (!SG_RESIZE(allocator, items, count))
        return false;
    for (uint32_t number = 0; number < count; number++) {
        bool paired = number + 1 < count && lie_close(&index->triangles[number]);
        items[item_count++] = 2 * number + paired;
        number += paired;
    }
    bool built =
        sg_tree_build(&index->tree, allocator, items, item_count, measure_leaf, index->triangles);
    SG_RESIZE(allocator, items, 0);
    return built;
}

size_t sg_count_triangles(const sg_geometry *geometry) {
    size_t count = 0;
    for (size_t i = 0; i < geometry->count; i++)
        count += geometry->primitives[i].index_count / 3;
    return count;
}

const sg_surface_index *sg_triangle_index(sg_asset_mesh *mesh) {
    sg_index_slot *slot = &mesh->triangles;
    if (slot->index)
        return slot->index;
    size_t count = sg_count_triangles(&mesh->geometry), next = 0;
    sg_surface_index *index = count <= SG_MAX_ENTITIES ? new_index(slot) : NULL;
    if (!index)
        return NULL;
    if (!SG_RESIZE(slot->allocator, index->triangles, count))
        return keep_index(slot, index, false);
    for (size_t i = 0; i < mesh->geometry.count; i++) {
        const sg_primitive *primitive = &mesh->geometry.primitives[i];
        for (size_t first = 0; first + 3 <= primitive->index_count; first += 3, next++) {
            index->triangles[next] = sg_triangle_of(primitive, first);
            sg_box_join(&index->box, box_of(&index->triangles[next]));
        }
    }
    return keep_index(slot, index, build_over_triangles(index, slot->allocator, (uint32_t)count));
}

static sg_box instance_box(const sg_surface *surface, uint32_t item) {
    sg_matrix matrix = sg_widened(surface->instances->matrices[item]);
    return sg_box_moved(&((const sg_surface_index *)surface->mesh->triangles.index)->box, &matrix);
}

static bool measure_instance(void *surface, uint32_t item, sg_extent *extent) {
    sg_box box = instance_box(surface, item);
    *extent = sg_extent_between(box.min, box.max);
    return true;
}

const sg_surface_index *sg_instance_index(sg_surface surface) {
    sg_index_slot *slot = &surface.instances->tree;
    if (slot->index)
        return slot->index;
    sg_surface_index *index = sg_triangle_index(surface.mesh) ? new_index(slot) : NULL;
    if (!index)
        return NULL;
    for (uint32_t item = 0; item < surface.instances->count; item++)
        sg_box_join(&index->box, instance_box(&surface, item));
    return keep_index(slot, index,
                      sg_tree_build(&index->tree, slot->allocator, NULL, surface.instances->count,
                                    measure_instance, &surface));
}
