#include "character/walk.h"

#include "character/character.h"
#include "character/slide.h"

/* A move is cut into strides of at most this share of the radius, so that stairs and ledges are
 * met in the same way at any speed. Beyond the most strides they grow longer. */
#define STRIDE 0.25
enum { MOST_STRIDES = 64 };

/* The capsule rolls over an edge whose normal has at least this Y, which is one up to three
 * quarters of the radius above its feet. For a higher step it is lifted first, by a multiple of a
 * little less than that. The lowest lift that works is used, so that it passes under a lintel. */
#define ROLLS_OVER 0.25
#define LIFT 0.7
enum { MOST_LIFTS = 4 };

/* A contact with a normal whose Y is below this ends a jump. A steeper one only deflects it. */
#define CEILING (-0.7)

sg_status sg_open_walker(sg_world *world, sg_slot slot, sg_walker *walker) {
    sg_surroundings *around = &walker->around;
    SG_TRY(sg_open_surroundings(world, slot, around));
    const sg_character_record *record = sg_character_of(world, slot);
    /* A step that was modelled at exactly the limit, in float32, is within it. */
    walker->step_height =
        record->step_height + 1e-3 * around->capsule.radius + 2 * around->capsule.blur;
    walker->least_up = sg_least_normal_y(record->max_slope);
    walker->most_incline = sqrt(1 - walker->least_up * walker->least_up) / walker->least_up;
    walker->gravity = record->gravity;
    walker->vertical_speed = record->vertical_speed;
    /* The second test is for a record that came from a damaged file. */
    bool stands = sg_slot_of(world, record->ground) && record->ground_normal.y > 0.01;
    walker->footing = (sg_footing){stands ? record->ground : SG_NO_ENTITY, record->ground_normal,
                                   sg_vec3_add(sg_lower_center(around), record->foothold)};
    /* A character that stands on top of this one is carried along, and stops only a jump. */
    around->ignores_riders = stands && record->vertical_speed <= 0;
    return SG_OK;
}

/* How far below the end of a stride the ground may be. */
static double ground_reach(const sg_walker *walker, double stride) {
    return walker->step_height + 2 * stride * walker->most_incline;
}

void sg_expect_walk(sg_walker *walker, sg_vec3 motion) {
    double radius = walker->around.capsule.radius, run = fmin(sg_vec3_length(motion), radius);
    double level = run + 0.15 * radius;
    walker->around.margin = (sg_vec3){level, ground_reach(walker, run) + level, level};
}

/* The limits that walls put on the horizontal part of a motion that follows a floor. Under a
 * sloping ceiling, or on a ramp under a level one, the limit is the line where the two planes meet.
 */
static sg_planes level_limits(const sg_planes *walls, sg_vec3 floor) {
    sg_planes limits;
    limits.count = walls->count;
    for (int i = 0; i < walls->count; i++) {
        sg_vec3 wall = walls->normals[i];
        double share = wall.y / floor.y;
        limits.normals[i] =
            sg_vec3_unit((sg_vec3){wall.x - share * floor.x, 0, wall.z - share * floor.z});
    }
    return limits;
}

static bool rolls_over(sg_walker *walker, const sg_collision *hit, sg_vec3 heading) {
    sg_footing footing;
    return sg_is_walkable(walker, hit->normal) ||
           (walker->footing.entity && hit->normal.y >= ROLLS_OVER &&
            sg_can_stand_on(walker, hit, heading, &footing));
}

/* Makes a horizontal motion, rising with floors and sliding along walls. Slopes do not change its
 * level speed. Returns whether it met a wall that a step might clear. */
static bool slide_level(sg_walker *walker, sg_vec3 motion) {
    sg_vec3 floor = walker->footing.entity ? walker->footing.normal : SG_VEC3_Y;
    sg_planes walls;
    walls.count = 0;
    bool met_wall = false;
    for (int i = 0; i < SG_MOST_COLLISIONS; i++) {
        sg_planes limits = level_limits(&walls, floor);
        sg_vec3 allowed = sg_clip_motion(motion, &limits);
        allowed.y = -(allowed.x * floor.x + allowed.z * floor.z) / floor.y;
        sg_collision hit;
        if (!sg_move_capsule(&walker->around, allowed, &hit))
            break;
        motion = sg_vec3_scale(motion, 1 - hit.fraction);
        if (rolls_over(walker, &hit, allowed)) {
            floor = hit.normal;
        } else {
            walls.normals[walls.count++] = hit.normal;
            met_wall |= !hit.is_character;
        }
    }
    return met_wall;
}

/* Drops by up to `depth`, sliding down what is too steep, and returns whether it found ground. */
static bool drop(sg_walker *walker, double depth, sg_vec3 heading, sg_footing *footing) {
    sg_planes planes;
    planes.count = 0;
    for (int i = 0; i < SG_MOST_COLLISIONS; i++) {
        sg_collision hit;
        bool stopped = sg_move_capsule(&walker->around,
                                       sg_clip_motion((sg_vec3){0, -depth, 0}, &planes), &hit);
        if (sg_find_footing(walker, heading, footing))
            return true;
        if (!stopped)
            break;
        depth *= 1 - hit.fraction;
        sg_note_collision(&planes, &hit);
    }
    return false;
}

/* Ends a stride that began at `start` on the ground below, if that is within a step. */
static bool settle(sg_walker *walker, sg_vec3 start, sg_vec3 stride, sg_footing *footing) {
    sg_vec3 end = walker->around.offset;
    double depth = fmax(end.y - start.y, 0) + ground_reach(walker, sg_vec3_length(stride));
    if (drop(walker, depth, stride, footing) && sg_is_step_down(walker, footing))
        return true;
    walker->around.offset = end;
    return false;
}

/* Makes the stride from that height. The lift may slide back from under the lip of a step, and the
 * stride then makes up for that. */
static bool slide_lifted(sg_walker *walker, sg_vec3 start, sg_vec3 stride, double height) {
    sg_surroundings *around = &walker->around;
    around->offset = start;
    sg_slide_to_gain(around, SG_VEC3_Y, height, NULL);
    sg_vec3 back = sg_vec3_sub(start, around->offset);
    return slide_level(walker, (sg_vec3){stride.x + back.x, 0, stride.z + back.z});
}

/* Tries the stride again from higher up, until nothing is in its way. It succeeds if a try ends on
 * a step, and gets further than the capsule is now. Otherwise the capsule stays where it is. */
static bool step_up(sg_walker *walker, sg_vec3 start, sg_vec3 stride, sg_footing *footing) {
    sg_surroundings *around = &walker->around;
    sg_vec3 best = around->offset, heading = sg_vec3_unit(stride);
    double unit = LIFT * around->capsule.radius;
    /* On an edge its feet hang below the point that the step is measured from. */
    double feet = around->capsule.points[0].y + start.y - around->capsule.radius;
    double step_height = walker->step_height + fmax(walker->footing.point.y - feet, 0);
    double highest = fmax(step_height - unit, fmin(step_height, unit));
    int lifts = (int)fmin(ceil(highest / unit), MOST_LIFTS);
    bool stepped = false, met_wall = true;
    for (int lift = 1; lift <= lifts && (met_wall || !stepped); lift++) {
        double to_beat = sg_vec3_dot(best, heading) + 1e-3 * sg_vec3_length(stride);
        sg_footing step;
        met_wall = slide_lifted(walker, start, stride, highest * lift / lifts);
        if (sg_vec3_dot(around->offset, heading) > to_beat &&
            settle(walker, start, stride, &step) && sg_is_step_up(walker, step.point) &&
            sg_vec3_dot(around->offset, heading) > to_beat) {
            stepped = true;
            best = around->offset;
            *footing = step;
        }
    }
    around->offset = best;
    return stepped;
}

static void stride_on_ground(sg_walker *walker, sg_vec3 stride) {
    sg_surroundings *around = &walker->around;
    sg_vec3 start = around->offset;
    sg_footing footing;
    bool stands = (slide_level(walker, stride) && step_up(walker, start, stride, &footing)) ||
                  settle(walker, start, stride, &footing);
    /* It may have slipped back off something. To try that again and again would make it shake. */
    if (stands && sg_vec3_dot(sg_vec3_sub(around->offset, start), stride) < 0) {
        around->offset = start;
        stands = settle(walker, start, stride, &footing);
    }
    walker->footing = stands ? footing : (sg_footing){0};
    walker->vertical_speed = 0;
}

static void rise(sg_walker *walker, double height) {
    sg_planes planes;
    planes.count = 0;
    for (int i = 0; i < SG_MOST_COLLISIONS; i++) {
        sg_vec3 motion = sg_clip_motion((sg_vec3){0, height, 0}, &planes);
        sg_collision hit;
        bool is_free = motion.y >= height * (1 - CEILING * CEILING);
        if (!is_free) {
            walker->vertical_speed = fmin(walker->vertical_speed, 0);
            return;
        }
        if (!sg_move_capsule(&walker->around, motion, &hit))
            return;
        height *= 1 - hit.fraction;
        sg_note_collision(&planes, &hit);
    }
}

/* The mean speed is exact for constant gravity, so a jump is as high at any tick rate. */
static void fly(sg_walker *walker, double dt) {
    double height = (walker->vertical_speed - walker->gravity * dt / 2) * dt;
    walker->vertical_speed -= walker->gravity * dt;
    sg_footing footing;
    if (height > 0) {
        rise(walker, height);
    } else if (drop(walker, -height, SG_VEC3_ZERO, &footing)) {
        walker->footing = footing;
        walker->vertical_speed = 0;
    }
}

void sg_move_walker(sg_walker *walker, sg_vec3 motion, double dt) {
    double needed = ceil(sg_vec3_length(motion) / (STRIDE * walker->around.capsule.radius));
    int strides = (int)fmin(fmax(needed, 1), MOST_STRIDES);
    sg_vec3 stride = sg_vec3_shrink(motion, strides);
    if (walker->vertical_speed > 0 || walker->gravity < 0)
        walker->footing = (sg_footing){0};
    for (int i = 0; i < strides; i++) {
        if (walker->footing.entity)
            stride_on_ground(walker, stride);
        else
            slide_level(walker, stride);
        if (!walker->footing.entity)
            fly(walker, dt / strides);
    }
}
