#include "maths/euler.h"

#include "maths/elementary.h"

/* Nearer to a pole than this, rounding alone would divide the turn between yaw and roll. */
#define POLE 1e-12

typedef struct phasor {
    double re, im;
} phasor;

/* The sum of the two phases, from -pi to pi, and never -0. */
static double phase_sum(phasor a, phasor b) {
    return sg_atan2(a.re * b.im + a.im * b.re + 0.0, a.re * b.re - a.im * b.im);
}

sg_quat sg_quat_from_euler(sg_euler angles) {
    sg_quat roll = sg_quat_from_axis_angle(SG_VEC3_Z, angles.roll);
    sg_quat pitch = sg_quat_from_axis_angle(SG_VEC3_X, angles.pitch);
    return sg_quat_then(sg_quat_then(roll, pitch), sg_quat_from_axis_angle(SG_VEC3_Y, angles.yaw));
}

sg_euler sg_quat_to_euler(sg_quat q) {
    /* Their phases are (yaw + roll) / 2 and (yaw - roll) / 2, and each vanishes at one pole. So
     * the angles give q back however near the pole it is, which those from asin do not. */
    phasor sum = {q.w - q.x, q.y + q.z}, difference = {q.w + q.x, q.y - q.z};
    double sum_size = sg_hypot(sum.re, sum.im),
           difference_size = sg_hypot(difference.re, difference.im);
    if (sum_size < POLE)
        return (sg_euler){phase_sum(difference, difference), SG_PI / 2, 0};
    if (difference_size < POLE)
        return (sg_euler){phase_sum(sum, sum), -SG_PI / 2, 0};
    return (sg_euler){phase_sum(sum, difference),
                      sg_atan2(2 * (q.w * q.x - q.y * q.z) + 0.0, sum_size * difference_size),
                      phase_sum(sum, (phasor){difference.re, -difference.im})};
}

/* The order X, Y, Z is the order Z, X, Y with the axes renamed in a cycle. */

sg_quat sg_quat_from_xyz_angles(sg_vec3 angles) {
    sg_quat q = sg_quat_from_euler((sg_euler){angles.z, angles.y, angles.x});
    return (sg_quat){q.z, q.x, q.y, q.w};
}

sg_vec3 sg_quat_to_xyz_angles(sg_quat q) {
    sg_euler angles = sg_quat_to_euler((sg_quat){q.y, q.z, q.x, q.w});
    return (sg_vec3){angles.roll, angles.pitch, angles.yaw};
}
