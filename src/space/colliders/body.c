/* Placing a collider in the world. */
#include "space/colliders/body.h"

#include "core/store/inlining.h"

static double longer(double a, double b) {
    return a > b ? a : b;
}

static void place_round(const sg_collider_record *collider, const sg_matrix *matrix, double blur,
                        sg_convex *shape) {
    double girth = longer(sg_vec3_length(matrix->x), sg_vec3_length(matrix->z)), reach = 0;
    if (collider->shape == SG_SHAPE_SPHERE)
        girth = longer(girth, sg_vec3_length(matrix->y));
    else
        reach = longer(collider->height / 2 - collider->radius, 0);
    sg_vec3 center = sg_matrix_point(sg_collider_center(collider), matrix);
    sg_vec3 arm = sg_vec3_scale(matrix->y, reach);
    sg_make_capsule(shape, sg_vec3_sub(center, arm), sg_vec3_add(center, arm),
                    collider->radius * girth, blur);
}

static void place_box(const sg_world *world, sg_slot slot, const sg_extent *box, sg_vec3 zero,
                      double blur, sg_convex *shape) {
    if (sg_is_exact(world, slot) || sg_node_has(world, slot, SG_NODE_HAS_POST)) {
        sg_matrix matrix = sg_placed_matrix(world, slot);
        matrix.translation = sg_vec3_sub(matrix.translation, zero);
        sg_make_sheared_box(shape, box, &matrix, blur);
        return;
    }
    sg_transform global = sg_node_has(world, slot, SG_NODE_HAS_ROW)
                              ? world->rows.global[world->nodes[slot].place]
                              : sg_local_of(world, slot);
    global.translation = sg_vec3_sub(global.translation, zero);
    sg_make_box(shape, box, &global, blur);
}

static sg_extent own_box(const sg_collider_record *collider) {
    return (sg_extent){sg_collider_center(collider), sg_vec3_scale(collider->size, 0.5)};
}

static sg_status place_mesh(sg_world *world, sg_slot slot, sg_vec3 zero, double blur,
                            sg_body *body) {
    sg_vec3 center = sg_collider_center(sg_collider_of(world, slot));
    sg_matrix matrix = sg_placed_matrix(world, slot);
    matrix.translation = sg_vec3_sub(matrix.translation, zero);
    matrix.translation = sg_matrix_point(center, &matrix);
    body->is_surface = sg_place_surface(world, slot, &matrix, blur, &body->surface);
    if (body->is_surface)
        return sg_matrix_is_finite(&matrix) ? SG_OK : SG_ERROR_NOT_FINITE;

    sg_box drawn = SG_EMPTY_BOX;
    bool in_world = false;
    if (sg_mesh_of(world, slot))
        SG_TRY(sg_mesh_box(world, slot, &drawn, &in_world));
    if (sg_box_is_empty(&drawn))
        return SG_ERROR_NOT_FOUND;
    sg_extent box = sg_extent_between(drawn.min, drawn.max);
    if (in_world) {
        sg_transform shift = SG_TRANSFORM_IDENTITY;
        shift.translation = sg_matrix_vector(center, &matrix);
        box.center = sg_vec3_sub(box.center, zero);
        sg_make_box(&body->convex, &box, &shift, blur);
    } else {
        box.center = sg_vec3_add(box.center, center);
        place_box(world, slot, &box, zero, blur, &body->convex);
    }
    return SG_OK;
}

/* As sg_place_body, but it tells an overflow apart. */
static inline sg_status place(sg_world *world, sg_slot slot, sg_vec3 zero, sg_body *body) {
    const sg_collider_record *collider = sg_collider_of(world, slot);
    double blur = SG_WORLD_BLUR * sg_vec3_largest(zero);
    body->is_surface = false;
    if (collider->shape == SG_SHAPE_BOX) {
        sg_extent box = own_box(collider);
        place_box(world, slot, &box, zero, blur, &body->convex);
    } else if (collider->shape == SG_SHAPE_MESH) {
        SG_TRY(place_mesh(world, slot, zero, blur, body));
    } else {
        sg_matrix matrix = sg_placed_matrix(world, slot);
        matrix.translation = sg_vec3_sub(matrix.translation, zero);
        place_round(collider, &matrix, blur, &body->convex);
    }
    /* The blur is computed from every number of the shape, so it is finite only if they all are. */
    return body->is_surface || isfinite(body->convex.blur) ? SG_OK : SG_ERROR_NOT_FINITE;
}

SG_FLAT sg_status sg_place_body(sg_world *world, sg_slot slot, sg_vec3 zero, sg_body *body) {
    sg_status status = place(world, slot, zero, body);
    return status == SG_ERROR_NOT_FINITE ? SG_ERROR_NOT_FOUND : status;
}

static __attribute__((noinline)) bool measure_any(sg_world *world, sg_slot slot,
                                                  sg_extent *extent) {
    sg_body body;
    sg_status status = place(world, slot, SG_VEC3_ZERO, &body);
    if (status != SG_OK)
        *extent = SG_BOUNDLESS;
    else
        *extent =
            body.is_surface ? sg_surface_extent(&body.surface) : sg_convex_extent(&body.convex);
    /* A move of a joint can give a skin the box that it lacks. */
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    return status != SG_ERROR_NOT_FOUND || (mesh && sg_mesh_is_skinned(mesh));
}

SG_FLAT bool sg_measure_body(void *world, uint32_t slot, sg_extent *extent) {
    const sg_collider_record *collider = sg_collider_of(world, slot);
    if (!collider || !sg_simulates(world, slot))
        return false;
    if (collider->shape != SG_SHAPE_BOX)
        return measure_any(world, slot, extent);
    sg_matrix matrix = sg_placed_matrix(world, slot);
    *extent = sg_extent_placed(own_box(collider), &matrix);
    return true;
}
