/* The composition rule, written once for a double and for a vector of doubles.
 *
 * A read and every kernel expand these same expressions, with FMA contraction off, so they agree
 * bit for bit. `T` is the number type; the other arguments are structs of it. */
#ifndef SG_MATHS_FORMULAS_H
#define SG_MATHS_FORMULAS_H

/* NOLINTBEGIN(bugprone-macro-parentheses): T names a type. */

/* out = v turned by the unit quaternion q. */
#define SG_FORMULA_ROTATE(T, out, v, q)                                                            \
    do {                                                                                           \
        T cx = (q).y * (v).z - (q).z * (v).y, tx = cx + cx;                                        \
        T cy = (q).z * (v).x - (q).x * (v).z, ty = cy + cy;                                        \
        T cz = (q).x * (v).y - (q).y * (v).x, tz = cz + cz;                                        \
        (out).x = ((v).x + (q).w * tx) + ((q).y * tz - (q).z * ty);                                \
        (out).y = ((v).y + (q).w * ty) + ((q).z * tx - (q).x * tz);                                \
        (out).z = ((v).z + (q).w * tz) + ((q).x * ty - (q).y * tx);                                \
    } while (0)

/* out = the rotation a, then b. `out` is neither of them. */
#define SG_FORMULA_THEN(out, a, b)                                                                 \
    do {                                                                                           \
        (out).x = ((b).w * (a).x + (b).x * (a).w) + ((b).y * (a).z - (b).z * (a).y);               \
        (out).y = ((b).w * (a).y + (b).y * (a).w) + ((b).z * (a).x - (b).x * (a).z);               \
        (out).z = ((b).w * (a).z + (b).z * (a).w) + ((b).x * (a).y - (b).y * (a).x);               \
        (out).w = ((b).w * (a).w - (b).x * (a).x) - ((b).y * (a).y + (b).z * (a).z);               \
    } while (0)

/* out = local * origin, where `mirrored` is local's rotation mirrored by origin's scale. */
#define SG_FORMULA_COMPOSE(T, out, local, mirrored, origin)                                        \
    do {                                                                                           \
        struct {                                                                                   \
            T x, y, z;                                                                             \
        } offset = {(local).translation.x * (origin).scale.x,                                      \
                    (local).translation.y * (origin).scale.y,                                      \
                    (local).translation.z * (origin).scale.z};                                     \
        SG_FORMULA_ROTATE(T, offset, offset, (origin).rotation);                                   \
        (out).translation.x = offset.x + (origin).translation.x;                                   \
        (out).translation.y = offset.y + (origin).translation.y;                                   \
        (out).translation.z = offset.z + (origin).translation.z;                                   \
        SG_FORMULA_THEN((out).rotation, mirrored, (origin).rotation);                              \
        (out).scale.x = (local).scale.x * (origin).scale.x;                                        \
        (out).scale.y = (local).scale.y * (origin).scale.y;                                        \
        (out).scale.z = (local).scale.z * (origin).scale.z;                                        \
    } while (0)

/* out.x, out.y and out.z = the axes of rotation q, scaled by s. */
#define SG_FORMULA_AXES(T, out, q, s)                                                              \
    do {                                                                                           \
        T x2 = (q).x + (q).x, y2 = (q).y + (q).y, z2 = (q).z + (q).z;                              \
        T xx = (q).x * x2, yy = (q).y * y2, zz = (q).z * z2;                                       \
        T xy = (q).x * y2, xz = (q).x * z2, yz = (q).y * z2;                                       \
        T wx = (q).w * x2, wy = (q).w * y2, wz = (q).w * z2;                                       \
        (out).x.x = (1.0 - (yy + zz)) * (s).x;                                                     \
        (out).x.y = (xy + wz) * (s).x;                                                             \
        (out).x.z = (xz - wy) * (s).x;                                                             \
        (out).y.x = (xy - wz) * (s).y;                                                             \
        (out).y.y = (1.0 - (xx + zz)) * (s).y;                                                     \
        (out).y.z = (yz + wx) * (s).y;                                                             \
        (out).z.x = (xz + wy) * (s).z;                                                             \
        (out).z.y = (yz - wx) * (s).z;                                                             \
        (out).z.z = (1.0 - (xx + yy)) * (s).z;                                                     \
    } while (0)

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
