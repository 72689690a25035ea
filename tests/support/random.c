#include "support/random.h"

#include <math.h>
#include <stdlib.h>

generator seeded(uint64_t seed) {
    const char *extra = getenv("SEED");
    return (generator){seed + (extra ? strtoull(extra, NULL, 10) : 0)};
}

long run_length(long quick, long soak) {
    return getenv("SOAK") ? soak : quick;
}

static uint64_t random_bits(generator *random) {
    uint64_t z = random->state += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

uint32_t random_below(generator *random, uint32_t limit) {
    return (uint32_t)(random_bits(random) % limit);
}

bool one_in(generator *random, uint32_t odds) {
    return random_below(random, odds) == 0;
}

double random_between(generator *random, double low, double high) {
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}

sg_vec3 random_vec3(generator *random, double low, double high) {
    double x = random_between(random, low, high);
    double y = random_between(random, low, high);
    double z = random_between(random, low, high);
    return (sg_vec3){x, y, z};
}

static sg_quat random_rotation(generator *random) {
    sg_vec3 v = random_vec3(random, -1, 1);
    double w = random_between(random, -1, 1);
    double length = sqrt(v.x * v.x + v.y * v.y + v.z * v.z + w * w);
    return (sg_quat){v.x / length, v.y / length, v.z / length, w / length};
}

static sg_vec3 random_scale(generator *random) {
    sg_vec3 scale = random_vec3(random, 0.8, 1.25);
    if (one_in(random, 2))
        scale.y = scale.z = scale.x;
    uint32_t mirrors = one_in(random, 4) ? random_below(random, 8) : 0;
    return (sg_vec3){mirrors & 1 ? -scale.x : scale.x, mirrors & 2 ? -scale.y : scale.y,
                     mirrors & 4 ? -scale.z : scale.z};
}

sg_transform random_transform(generator *random) {
    sg_vec3 translation = random_vec3(random, -10, 10);
    sg_quat rotation = random_rotation(random);
    return (sg_transform){translation, rotation, random_scale(random)};
}

sg_matrix random_matrix(generator *random) {
    sg_matrix m;
    m.x = random_vec3(random, -0.2, 0.2);
    m.y = random_vec3(random, -0.2, 0.2);
    m.z = random_vec3(random, -0.2, 0.2);
    m.translation = random_vec3(random, -2, 2);
    m.x.x += 1;
    m.y.y += 1;
    m.z.z += 1;
    return m;
}

/* FNV-1a. */
void hash_bytes(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
}
