/* The compiled calls that place, move and aim entities, and cast rays. */
#include "embed/entities.h"
#include "embed/space.h"
#include "embed/world.h"
#include "lua/compiled/calls.h"

#if SGL_LUAJIT

/* An origin callback may run Lua, which would crash inside an FFI call. So a world that has one is
 * passed to the engine as NULL, which every call refuses. */
static sg_world *core_of(a_world world) {
    return world->core && !sg_has_origin_callbacks(world->core) ? world->core : NULL;
}

/* Whether an engine function succeeds on `self`. */
#define DONE(function, ...) (function(core_of(self->world), self->id, __VA_ARGS__) == SG_OK)

static bool is_amount(double number) {
    return isfinite(number) && number >= 0;
}

/* These three follow sgl_read_vec3, sgl_read_quat and sgl_read_target. */

static bool read_vector(a_vector3 given, sg_vec3 numbers, sg_vec3 *vector) {
    *vector = given ? given->value : numbers;
    return given || sg_vec3_is_finite(numbers);
}

static bool read_rotation(a_rotation given, sg_quat numbers, sg_quat *rotation) {
    if (!given && (!sg_quat_is_finite(numbers) || sg_quat_is_zero(numbers)))
        return false;
    *rotation = given ? given->value : sg_quat_normalized(numbers);
    return true;
}

static bool read_target(a_world world, const void *given, sg_vec3 numbers, sg_vec3 *point) {
    if (!given || *(const sgl_type *const *)given != &sgl_entity_type)
        return read_vector(given, numbers, point);
    an_entity self = given;
    sg_transform global;
    if (self->world != world || !DONE(sg_get_global_parts, &global, SG_TRANSLATION))
        return false;
    *point = global.translation;
    return true;
}

/* Transforms */

#define GET_Local(value, parts) DONE(sg_get_local, value)
#define GET_Global(value, parts) DONE(sg_get_global_parts, value, parts)
#define SET_Local(value, parts) DONE(sg_set_local, value, parts)
#define SET_Global(value, parts) DONE(sg_set_global, value, parts)

#define DEFINE_PART(Space, Part, part, field, as_numbers, as_value, give, ARGUMENT, NUMBERS, read) \
    SG_FLAT static int get_##Space##Part(an_entity self, as_numbers result) {                      \
        sg_transform value;                                                                        \
        if (!GET_##Space(&value, part))                                                            \
            return false;                                                                          \
        *result = value.field;                                                                     \
        return true;                                                                               \
    }                                                                                              \
    static int read_##Space##Part(an_entity self, as_value result) {                               \
        sg_transform value;                                                                        \
        return get_##Space##Part(self, &value.field) && give(result, value.field);                 \
    }                                                                                              \
    SG_FLAT static int set_##Space##Part(an_entity self, ARGUMENT(given)) {                        \
        sg_transform value;                                                                        \
        return read(NUMBERS(given), &value.field) && SET_##Space(&value, part);                    \
    }

#define DEFINE_SPACE(Space)                                                                        \
    DEFINE_PART(Space, Position, SG_TRANSLATION, translation, three_numbers, new_vector3,          \
                sgl_give_vec3, VECTOR, XYZ, read_vector)                                           \
    DEFINE_PART(Space, Rotation, SG_ROTATION, rotation, four_numbers, new_rotation, sgl_give_quat, \
                ROTATION, XYZW, read_rotation)                                                     \
    DEFINE_PART(Space, Scale, SG_SCALE, scale, three_numbers, new_vector3, sgl_give_vec3, VECTOR,  \
                XYZ, read_vector)                                                                  \
    static int get_##Space##Transform(an_entity self, new_transform result) {                      \
        sg_transform value;                                                                        \
        return GET_##Space(&value, SG_ALL_PARTS) && sgl_give_transform(result, &value);            \
    }                                                                                              \
    static int set_##Space##Transform(an_entity self, a_transform given) {                         \
        return SET_##Space(&given->value, SG_ALL_PARTS);                                           \
    }

DEFINE_SPACE(Local)
DEFINE_SPACE(Global)

/* Moving and aiming */

static int translate(an_entity self, a_space space, VECTOR(by)) {
    sg_vec3 offset;
    return read_vector(XYZ(by), &offset) && DONE(sg_translate, (sg_space)space, offset);
}

static int rotate(an_entity self, a_space space, ROTATION(by)) {
    sg_quat rotation;
    return read_rotation(XYZW(by), &rotation) && DONE(sg_rotate, (sg_space)space, rotation);
}

static int rotate_about(an_entity self, a_space space, sg_vec3 axis, double angle) {
    return isfinite(angle) &&
           DONE(sg_rotate, (sg_space)space, sg_quat_from_axis_angle(axis, angle));
}

static int rotate_x(an_entity self, a_space space, double angle) {
    return rotate_about(self, space, SG_VEC3_X, angle);
}

static int rotate_y(an_entity self, a_space space, double angle) {
    return rotate_about(self, space, SG_VEC3_Y, angle);
}

static int rotate_z(an_entity self, a_space space, double angle) {
    return rotate_about(self, space, SG_VEC3_Z, angle);
}

SG_FLAT static int move_forward(an_entity self, double distance) {
    return isfinite(distance) && DONE(sg_move_forward, distance);
}

static int move_towards(an_entity self, TARGET(to), double max_distance, one_number remaining) {
    sg_vec3 target;
    return read_target(self->world, XYZ(to), &target) && is_amount(max_distance) &&
           DONE(sg_move_towards, target, max_distance, remaining);
}

static int damp(an_entity self, TARGET(to), double rate, double dt) {
    sg_vec3 target;
    return read_target(self->world, XYZ(to), &target) && is_amount(rate) && is_amount(dt) &&
           DONE(sg_damp, target, rate, dt);
}

static int look_at(an_entity self, TARGET(to)) {
    sg_vec3 target, up = SG_VEC3_Y;
    return read_target(self->world, XYZ(to), &target) && DONE(sg_look_at, target, &up);
}

static int turn_towards(an_entity self, TARGET(to), double max_angle, one_number remaining) {
    sg_vec3 target;
    return read_target(self->world, XYZ(to), &target) && is_amount(max_angle) &&
           DONE(sg_turn_towards, target, max_angle, NULL, remaining);
}

static int set_euler(an_entity self, double yaw, double pitch, double roll) {
    if (!sg_vec3_is_finite((sg_vec3){yaw, pitch, roll}))
        return false;
    sg_transform local = {.rotation = sg_quat_from_euler((sg_euler){yaw, pitch, roll})};
    return DONE(sg_set_local, &local, SG_ROTATION);
}

static int distance_to(an_entity self, TARGET(to), one_number result) {
    sg_vec3 target;
    return read_target(self->world, XYZ(to), &target) && DONE(sg_get_distance, target, result);
}

static int get_forward(an_entity self, three_numbers result) {
    return DONE(sg_get_side, SG_SIDE_FORWARD, result);
}

static int get_right(an_entity self, three_numbers result) {
    return DONE(sg_get_side, SG_SIDE_RIGHT, result);
}

static int get_up(an_entity self, three_numbers result) {
    return DONE(sg_get_side, SG_SIDE_UP, result);
}

static int is_valid(an_entity self, one_boolean result) {
    *result = sg_is_valid(self->world->core, self->id);
    return true;
}

/* Rays */

static int raycast_within(a_world world, TARGET(from), VECTOR(along), double max_distance,
                          hit_or_nil result) {
    sg_vec3 start, direction;
    sg_hit hit;
    if (!core_of(world) || world->traces || !read_target(world, XYZ(from), &start) ||
        !read_vector(XYZ(along), &direction) ||
        sg_cast(world->core, start, SG_RAY, direction, max_distance, &(sg_resolved_filter){0},
                &hit) != SG_OK)
        return false;
    *result =
        (struct sgl_hit_numbers){(sg_slot)hit.entity, (double)hit.entity, hit.distance, hit.normal};
    return true;
}

static int raycast(a_world world, TARGET(from), VECTOR(along), hit_or_nil result) {
    return raycast_within(world, from, from_x, from_y, from_z, along, along_x, along_y, along_z,
                          INFINITY, result);
}

int sgl_is_handle_of(an_entity handle, double id) {
    return handle->id == (sg_entity)id;
}

#define LIST_PART(Name, as_numbers, as_value, ARGUMENT)                                            \
    SGL_COMPILED("entity call Get" #Name, get_##Name, an_entity, as_numbers),                      \
        SGL_COMPILED("entity get " #Name, read_##Name, an_entity, as_value),                       \
        SGL_COMPILED("entity call Set" #Name, set_##Name, an_entity, ARGUMENT(given)),             \
        SGL_COMPILED("entity set " #Name, set_##Name, an_entity, ARGUMENT(given))

#define LIST_WHOLE(Name)                                                                           \
    SGL_COMPILED("entity call Get" #Name, get_##Name, an_entity, new_transform),                   \
        SGL_COMPILED("entity get " #Name, get_##Name, an_entity, new_transform),                   \
        SGL_COMPILED("entity call Set" #Name, set_##Name, an_entity, a_transform),                 \
        SGL_COMPILED("entity set " #Name, set_##Name, an_entity, a_transform)

const sgl_compiled_call sgl_compiled_entity_calls[] = {
    LIST_PART(LocalPosition, three_numbers, new_vector3, VECTOR),
    LIST_PART(GlobalPosition, three_numbers, new_vector3, VECTOR),
    LIST_PART(LocalRotation, four_numbers, new_rotation, ROTATION),
    LIST_PART(GlobalRotation, four_numbers, new_rotation, ROTATION),
    LIST_PART(LocalScale, three_numbers, new_vector3, VECTOR),
    LIST_PART(GlobalScale, three_numbers, new_vector3, VECTOR),
    LIST_WHOLE(LocalTransform),
    LIST_WHOLE(GlobalTransform),
    SGL_COMPILED("entity call Translate", translate, an_entity, a_space, VECTOR(by)),
    SGL_COMPILED("entity call Rotate", rotate, an_entity, a_space, ROTATION(by)),
    SGL_COMPILED("entity call RotateX", rotate_x, an_entity, a_space, double),
    SGL_COMPILED("entity call RotateY", rotate_y, an_entity, a_space, double),
    SGL_COMPILED("entity call RotateZ", rotate_z, an_entity, a_space, double),
    SGL_COMPILED("entity call MoveForward", move_forward, an_entity, double),
    SGL_COMPILED("entity call MoveTowards", move_towards, an_entity, TARGET(to), double,
                 one_number),
    SGL_COMPILED("entity call Damp", damp, an_entity, TARGET(to), double, double),
    SGL_COMPILED("entity call LookAt", look_at, an_entity, TARGET(to)),
    SGL_COMPILED("entity call TurnTowards", turn_towards, an_entity, TARGET(to), double,
                 one_number),
    SGL_COMPILED("entity call SetEuler", set_euler, an_entity, double, double, double),
    SGL_COMPILED("entity call DistanceTo", distance_to, an_entity, TARGET(to), one_number),
    SGL_COMPILED("entity call GetForward", get_forward, an_entity, three_numbers),
    SGL_COMPILED("entity call GetRight", get_right, an_entity, three_numbers),
    SGL_COMPILED("entity call GetUp", get_up, an_entity, three_numbers),
    SGL_COMPILED("entity call IsValid", is_valid, an_entity, one_boolean),
    SGL_COMPILED("world call Raycast", raycast, a_world, TARGET(from), VECTOR(along), hit_or_nil),
    SGL_COMPILED("world call Raycast", raycast_within, a_world, TARGET(from), VECTOR(along), double,
                 hit_or_nil),
    {NULL, NULL, NULL},
};

#endif
