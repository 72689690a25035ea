/* The world's random numbers.
 *
 * The generator is SplitMix64, whose whole state is one counter that starts at the seed. That is a
 * record of the root entity, so it is rewound and saved like any other. A world without the record
 * has the seed 0 and has drawn nothing. */
#include "core/motion/random.h"

#include "core/store/world.h"

typedef struct generator {
    uint64_t state;
} generator;

static const sg_field fields[] = {{SG_MEMBER(generator, state, U64), .running = true},
                                  {.name = NULL}};

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)world, (void)record;
    return slot == SG_ROOT_SLOT;
}

const sg_pool_type sg_random_pool = {"random", SG_POOL_RANDOM,
                                     .record = {sizeof(generator), fields}, .uncopied = true,
                                     .is_sound = is_sound};

static sg_status find_generator(sg_world *world, generator **found) {
    SG_TRY(sg_check_writable(world));
    *found = sg_add_record(world, &sg_random_pool, SG_ROOT_SLOT);
    return *found ? SG_OK : SG_ERROR_MEMORY;
}

static uint64_t next_bits(generator *source) {
    uint64_t bits = source->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

sg_status sg_seed_random(sg_world *world, uint64_t seed) {
    generator *source = NULL;
    SG_TRY(find_generator(world, &source));
    source->state = seed;
    return SG_OK;
}

sg_status sg_random(sg_world *world, double *number) {
    generator *source = NULL;
    SG_TRY(find_generator(world, &source));
    *number = (double)(next_bits(source) >> 11) * 0x1p-53;
    return SG_OK;
}

sg_status sg_random_integer(sg_world *world, int64_t low, int64_t high, int64_t *number) {
    generator *source = NULL;
    if (world && low > high)
        return SG_ERROR_ARGUMENT;
    SG_TRY(find_generator(world, &source));
    /* A remainder would favour the low values, so it draws again until the offset fits. */
    uint64_t span = (uint64_t)high - (uint64_t)low;
    uint64_t mask = span ? UINT64_MAX >> __builtin_clzll(span) : 0;
    uint64_t offset = next_bits(source) & mask;
    while (offset > span)
        offset = next_bits(source) & mask;
    *number = (int64_t)((uint64_t)low + offset);
    return SG_OK;
}
