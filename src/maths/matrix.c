#include "maths/matrix.h"

#include <float.h>

/* A determinant this small beside its own terms is what rounding left of zero. */
#define FLAT (64 * DBL_EPSILON)

/* Axes this near to square count as square, so a matrix that has been float32 has no shear. */
#define SQUARE 1e-6

static sg_matrix transposed(const sg_matrix *m) {
    return (sg_matrix){
        {m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}, SG_VEC3_ZERO};
}

/* Brings a huge or tiny v near unit size by a power of two, which is exact. Returns the divisor. */
static double balance(sg_vec3 *v) {
    double size = sg_vec3_largest(*v);
    if (size > 1e-20 && size < 1e20)
        return 1;
    int exponent;
    (void)frexp(size, &exponent);
    double divisor = ldexp(0.5, exponent);
    *v = sg_vec3_shrink(*v, divisor);
    return divisor;
}

static sg_vec3 balance_axes(sg_matrix *m) {
    return (sg_vec3){balance(&m->x), balance(&m->y), balance(&m->z)};
}

/* The determinant's six terms, added without their signs. */
static double determinant_bound(const sg_matrix *m) {
    sg_vec3 y = sg_vec3_abs(m->y), z = sg_vec3_abs(m->z);
    sg_vec3 minors = {y.y * z.z + y.z * z.y, y.z * z.x + y.x * z.z, y.x * z.y + y.y * z.x};
    return sg_vec3_dot(sg_vec3_abs(m->x), minors);
}

bool sg_matrix_invert(const sg_matrix *m, sg_matrix *inverse) {
    if (!sg_matrix_is_finite(m))
        return false;
    /* With the sizes of the columns and then the rows taken out, no product below overflows. */
    sg_matrix columns = *m;
    sg_vec3 column_sizes = balance_axes(&columns);
    sg_matrix rows = transposed(&columns);
    sg_vec3 row_sizes = balance_axes(&rows);

    sg_vec3 x = sg_vec3_cross(rows.y, rows.z), y = sg_vec3_cross(rows.z, rows.x),
            z = sg_vec3_cross(rows.x, rows.y);
    double determinant = sg_vec3_dot(rows.x, x);
    if (fabs(determinant) <= FLAT * determinant_bound(&rows))
        return false;

    sg_matrix result = {sg_vec3_div(sg_vec3_shrink(x, determinant * row_sizes.x), column_sizes),
                        sg_vec3_div(sg_vec3_shrink(y, determinant * row_sizes.y), column_sizes),
                        sg_vec3_div(sg_vec3_shrink(z, determinant * row_sizes.z), column_sizes),
                        SG_VEC3_ZERO};
    result.translation = sg_vec3_negate(sg_matrix_vector(m->translation, &result));
    if (!sg_matrix_is_finite(&result))
        return false;
    *inverse = result;
    return true;
}

/* Of three unit axes, the one whose reversal leaves the smallest rotation. */
static int mirror_axis(const sg_vec3 axes[3]) {
    if (axes[0].x <= axes[1].y && axes[0].x <= axes[2].z)
        return 0;
    return axes[1].y <= axes[2].z ? 1 : 2;
}

/* The rotation that best follows three unit or zero axes, trusting the longer ones first. */
static sg_quat fit_rotation(const sg_vec3 axes[3], const double lengths[3]) {
    static const sg_vec3 unturned[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int first = lengths[1] > lengths[0] ? 1 : 0;
    if (lengths[2] > lengths[first])
        first = 2;
    if (lengths[first] == 0)
        return SG_QUAT_IDENTITY;

    int next = (first + 1) % 3, last = (first + 2) % 3;
    sg_vec3 square[3];
    square[first] = axes[first];
    square[next] = sg_vec3_across(axes[first], axes[next]);
    square[last] = sg_vec3_across(axes[first], axes[last]);
    bool has_next = !sg_vec3_is_zero(square[next]), has_last = !sg_vec3_is_zero(square[last]);
    if (!has_next && !has_last)
        return sg_quat_between(unturned[first], axes[first], unturned[next]);
    if (has_next && (!has_last || lengths[next] >= lengths[last]))
        square[last] = sg_vec3_cross(square[first], square[next]);
    else
        square[next] = sg_vec3_cross(square[last], square[first]);
    return sg_quat_from_axes(square[0], square[1], square[2]);
}

static bool follows(sg_vec3 axis, sg_vec3 fitted) {
    return sg_vec3_is_zero(axis) || sg_vec3_distance(axis, fitted) <= SQUARE;
}

bool sg_matrix_decompose(const sg_matrix *m, sg_transform *transform) {
    sg_vec3 axes[3] = {m->x, m->y, m->z};
    double lengths[3], scale[3];
    bool fits = true;
    for (int i = 0; i < 3; i++) {
        lengths[i] = sg_vec3_length(axes[i]);
        fits = fits && isfinite(lengths[i]);
        scale[i] = fmin(lengths[i], DBL_MAX);
        axes[i] = sg_vec3_unit(axes[i]);
    }
    if (sg_vec3_dot(axes[0], sg_vec3_cross(axes[1], axes[2])) < -FLAT) {
        int mirror = mirror_axis(axes);
        axes[mirror] = sg_vec3_negate(axes[mirror]);
        scale[mirror] = -scale[mirror];
    }
    sg_quat rotation = sg_quat_tidy(fit_rotation(axes, lengths));
    *transform = (sg_transform){m->translation, rotation, {scale[0], scale[1], scale[2]}};
    return fits && follows(axes[0], sg_quat_rotate(SG_VEC3_X, rotation)) &&
           follows(axes[1], sg_quat_rotate(SG_VEC3_Y, rotation)) &&
           follows(axes[2], sg_quat_rotate(SG_VEC3_Z, rotation));
}
