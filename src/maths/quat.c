#include "maths/quat.h"

#include "maths/elementary.h"

static sg_quat divided(sg_quat q, double divisor) {
    return (sg_quat){q.x / divisor, q.y / divisor, q.z / divisor, q.w / divisor};
}

static sg_quat mixed(sg_quat a, double of_a, sg_quat b, double of_b) {
    return (sg_quat){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                     a.w * of_a + b.w * of_b};
}

sg_quat sg_quat_rescaled(sg_quat q) {
    if (sg_quat_is_zero(q))
        return SG_QUAT_IDENTITY;
    if (!isnormal(sg_quat_dot(q, q)))
        q = divided(q, fmax(fmax(fabs(q.x), fabs(q.y)), fmax(fabs(q.z), fabs(q.w))));
    return divided(q, sqrt(sg_quat_dot(q, q)));
}

double sg_quat_distance(sg_quat a, sg_quat b) {
    double side = sg_quat_dot(a, b) < 0 ? -1 : 1;
    /* From the two diagonals, since acos loses half its digits on a small angle. */
    sg_quat difference = mixed(a, 1, b, -side), sum = mixed(a, 1, b, side);
    return 4 * sg_atan2(sqrt(sg_quat_dot(difference, difference)), sqrt(sg_quat_dot(sum, sum)));
}

sg_quat sg_quat_slerp(sg_quat a, sg_quat b, double t) {
    double side = sg_quat_dot(a, b) < 0 ? -1 : 1;
    double angle = sg_quat_distance(a, b) / 2;
    if (angle == 0 || t == 0)
        return a;
    if (t == 1)
        return b;
    double sine = sg_sin(angle);
    return sg_quat_normalized(
        mixed(a, sg_sin((1 - t) * angle) / sine, b, side * sg_sin(t * angle) / sine));
}

sg_quat sg_quat_from_axis_angle(sg_vec3 axis, double angle) {
    sg_sine_cosine half = sg_sin_cos(angle / 2);
    sg_vec3 part = sg_vec3_tidy(sg_vec3_scale(axis, half.sine));
    return (sg_quat){part.x, part.y, part.z, half.cosine};
}

double sg_quat_angle(sg_quat q) {
    return 2 * sg_atan2(sg_vec3_length((sg_vec3){q.x, q.y, q.z}), fabs(q.w));
}

sg_vec3 sg_quat_axis(sg_quat q) {
    sg_vec3 axis = sg_vec3_unit((sg_vec3){q.x, q.y, q.z});
    if (sg_vec3_is_zero(axis))
        return SG_VEC3_Y;
    return q.w < 0 ? sg_vec3_negate(axis) : axis;
}

sg_quat sg_quat_from_axes(sg_vec3 x, sg_vec3 y, sg_vec3 z) {
    /* Each form is q times one of its own numbers. The largest of them loses the fewest digits. */
    sg_quat q;
    if (x.x + y.y + z.z > 0)
        q = (sg_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    else if (x.x >= y.y && x.x >= z.z)
        q = (sg_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    else if (y.y >= z.z)
        q = (sg_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    else
        q = (sg_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
    return sg_quat_rescaled(q);
}

sg_quat sg_quat_between(sg_vec3 from, sg_vec3 to, sg_vec3 up) {
    /* The sum keeps its digits between near opposites, where 1 + dot(from, to) has none left. */
    sg_vec3 sum = sg_vec3_add(from, to), axis = sg_vec3_cross(from, sum);
    double w = sg_vec3_dot(sum, sum) / 2;
    if (w < 1e-26) {
        axis = sg_vec3_perpendicular(from, up);
        w = 0;
    }
    return sg_quat_rescaled((sg_quat){axis.x, axis.y, axis.z, w});
}

sg_quat sg_quat_look(sg_vec3 forward, sg_vec3 up, sg_vec3 left) {
    sg_vec3 y = sg_vec3_across(forward, up);
    if (sg_vec3_is_zero(y))
        y = sg_vec3_perpendicular(forward, sg_vec3_unit(sg_vec3_cross(forward, left)));
    return sg_quat_from_axes(sg_vec3_cross(y, forward), y, forward);
}
