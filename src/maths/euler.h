/* Angles, and rotations as three of them. All are right-handed, about the fixed axes. */
#ifndef SG_MATHS_EULER_H
#define SG_MATHS_EULER_H

#include "maths/quat.h"

#define SG_PI 3.14159265358979323846

/* Whole turns come off first, while that is exact. Two of them, to keep a quaternion's sign. */
static inline double sg_radians(double degrees) {
    return fmod(degrees, 720) / 180 * SG_PI;
}

static inline double sg_degrees(double radians) {
    return radians / SG_PI * 180;
}

/* Roll about Z, then pitch about X, then yaw about Y. */
typedef struct sg_euler {
    double yaw, pitch, roll;
} sg_euler;

sg_quat sg_quat_from_euler(sg_euler angles);

/* Pitch is within a quarter turn, the others within a half. At a pole, roll is 0. */
sg_euler sg_quat_to_euler(sg_quat q);

/* About X, then Y, then Z. Y reads within a quarter turn, and at a pole X reads 0. */
sg_quat sg_quat_from_xyz_angles(sg_vec3 angles);
sg_vec3 sg_quat_to_xyz_angles(sg_quat q);

#endif
