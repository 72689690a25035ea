#include "maths/quat.h"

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

sg_quat sg_quat_slerp(sg_quat a, sg_quat b, double t) {
    double side = sg_quat_dot(a, b) < 0 ? -1 : 1;
    /* From the two diagonals, since acos loses half its digits on a small angle. */
    sg_quat difference = mixed(a, 1, b, -side), sum = mixed(a, 1, b, side);
    double angle =
        2 * atan2(sqrt(sg_quat_dot(difference, difference)), sqrt(sg_quat_dot(sum, sum)));
    if (angle == 0 || t == 0)
        return a;
    if (t == 1)
        return b;
    double sine = sin(angle);
    return sg_quat_normalized(
        mixed(a, sin((1 - t) * angle) / sine, b, side * sin(t * angle) / sine));
}
