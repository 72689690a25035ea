#include "navigation/walks/avoidance.h"

#include "character/character.h"
#include "core/graph/links.h"
#include "space/queries/question.h"

/* Seconds for which a walker looks ahead. */
#define HORIZON 0.8

/* Of the two radii together. The rest is room to spare. */
#define CLEARANCE 1.08

/* What a velocity costs, beside 1 for making no headway: for a meeting at once, for differing from
 * the last tick's by the whole speed, and for turning left, so that walkers that meet head on both
 * turn right. Standing still costs more once a walker is blocked, or all would wait for each other.
 */
#define MEETING_COST 2.5
#define CHANGE_COST 0.3
#define LEFT_COST 0.04
#define STANDING_COST 0.3
#define BLOCKED_STANDING_COST 1.0

typedef struct gathering {
    sg_world *world;
    sg_slot slot, target;
    const sg_stance *walker;
    sg_resolved_filter resolved;
    double range;
    sg_neighbours *neighbours;
} gathering;

/* Of two at one distance the lower slot comes first, so the index's order does not matter. */
static void insert(sg_neighbours *neighbours, const sg_neighbour *added) {
    int place = neighbours->count;
    for (; place > 0; place--) {
        const sg_neighbour *before = &neighbours->nearest[place - 1];
        if (before->distance < added->distance ||
            (before->distance == added->distance && before->slot < added->slot))
            break;
        if (place < SG_MAX_NEIGHBOURS)
            neighbours->nearest[place] = *before;
    }
    if (place < SG_MAX_NEIGHBOURS)
        neighbours->nearest[place] = *added;
    neighbours->count += neighbours->count < SG_MAX_NEIGHBOURS;
}

/* What the walker carries goes wherever it goes, and so is never in its way. */
static bool is_carried(const gathering *search, sg_slot slot) {
    const sg_world *world = search->world;
    return sg_character_of(world, slot)->ground == sg_id_of(world, search->slot) ||
           sg_is_part_of(world, slot, search->slot);
}

static bool consider(void *user, uint32_t slot) {
    const gathering *search = user;
    sg_world *world = search->world;
    const sg_character_record *character = sg_character_of(world, slot);
    sg_stance other;
    if (!character || slot == search->slot || slot == search->target || is_carried(search, slot) ||
        sg_get_stance(world, slot, &other) != SG_OK ||
        !sg_passes(world, &search->resolved, slot, sg_collider_of(world, slot)->trigger))
        return true;
    const sg_stance *walker = search->walker;
    double distance = sg_level_distance(walker->feet, other.feet);
    if (distance - other.radius < search->range && other.feet.y < walker->feet.y + walker->height &&
        walker->feet.y < other.feet.y + other.height)
        insert(search->neighbours,
               &(sg_neighbour){sg_level_part(sg_vec3_sub(other.feet, walker->feet)),
                               sg_level_part(character->own_velocity), distance,
                               CLEARANCE * (walker->radius + other.radius), slot,
                               sg_walk_of(world, slot)});
    return true;
}

sg_status sg_find_neighbours(sg_world *world, sg_slot slot, const sg_stance *walker,
                             sg_neighbours *neighbours) {
    const sg_character_record *character = sg_character_of(world, slot);
    const sg_walk_record *walk = sg_walk_of(world, slot);
    neighbours->count = 0;
    neighbours->is_blocked = walk->blocked > 0;
    neighbours->velocity = sg_level_part(character->own_velocity);
    double range = walker->radius + fmax(walk->speed * HORIZON * 0.7, walker->radius);
    gathering search = {world,
                        slot,
                        sg_slot_of(world, walk->target),
                        walker,
                        sg_resolve_stored_filter(&character->filter),
                        range,
                        neighbours};
    sg_question asked;
    SG_TRY(sg_begin_question(world, &asked));
    sg_extent around = {walker->feet, {range, walker->height / 2, range}};
    around.center.y += around.half.y;
    sg_visit_around(&asked, &around, 0, consider, &search);
    return SG_OK;
}

/* From 0, for no meeting within the horizon, to 1 for running into a neighbour at once. */
static double threat(const sg_neighbours *neighbours, sg_vec3 velocity, double speed,
                     double horizon) {
    double worst = 0;
    for (int i = 0; i < neighbours->count; i++) {
        const sg_neighbour *other = &neighbours->nearest[i];
        double x = velocity.x - other->velocity.x, z = velocity.z - other->velocity.z;
        double closing = x * other->offset.x + z * other->offset.z;
        if (closing <= 0)
            continue;
        double squared = x * x + z * z;
        double gap = other->distance * other->distance - other->clearance * other->clearance;
        double root = closing * closing - squared * gap;
        if (root <= 0)
            continue;
        /* A graze matters less than a blow, so a walker that is hemmed in still edges past. */
        root = sqrt(root);
        double seconds = gap > 0 ? (closing - root) / squared : 0;
        double force = (gap > 0 ? root / other->clearance : closing / other->distance) / speed;
        double level = (1 - seconds / horizon) * (force < 0.5 ? 0.25 + 1.5 * force : 1);
        worst = level > worst ? level : worst;
    }
    return worst;
}

/* The velocities to try, as shares of the wanted one: along it, and across it. */
static const double candidates[][2] = {{1, 0},      {0.98, 0.2}, {0.92, 0.39}, {0.8, 0.6},
                                       {0.6, 0.8},  {0.5, 0},    {0.42, 0.27}, {0.28, 0.96},
                                       {0.2, 0.46}, {0, 0},      {0, 0.9},     {-0.4, 0.8}};

sg_vec3 sg_avoid(const sg_neighbours *neighbours, sg_vec3 wanted, double seconds, unsigned sides,
                 unsigned *side) {
    double speed = sqrt(sg_vec3_dot(wanted, wanted)), horizon = fmin(seconds, HORIZON);
    *side = 0;
    if (speed == 0 || threat(neighbours, wanted, speed, horizon) == 0)
        return wanted;
    sg_vec3 left = {wanted.z, 0, -wanted.x}, best = wanted;
    double least = INFINITY;
    double standing_cost = neighbours->is_blocked ? BLOCKED_STANDING_COST : STANDING_COST;
    for (size_t i = 0; i < 2 * (sizeof candidates / sizeof *candidates); i++) {
        double along = candidates[i / 2][0], across = candidates[i / 2][1];
        unsigned turn = across == 0 ? 0 : i % 2 ? SG_LEFT : SG_RIGHT;
        if (turn ? !(sides & turn) : i % 2)
            continue;
        sg_vec3 tried = sg_vec3_add(sg_vec3_scale(wanted, along),
                                    sg_vec3_scale(left, turn == SG_LEFT ? across : -across));
        double cost = 1 - along + 0.2 * across + (turn == SG_LEFT ? LEFT_COST : 0) +
                      standing_cost * (1 - sqrt(along * along + across * across));
        if (cost < least)
            cost += CHANGE_COST * sg_level_distance(tried, neighbours->velocity) / speed;
        if (cost < least)
            cost += MEETING_COST * threat(neighbours, tried, speed, horizon);
        if (cost < least) {
            least = cost;
            best = tried;
            *side = turn;
        }
    }
    return best;
}
