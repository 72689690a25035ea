#include "animation/rig.h"

#include <stdio.h>

#include "support/scene.h"

enum { KEYS = 3, MOST_CHANNELS = RIG_CLIPS * RIG_NODES * 3 };

typedef struct file {
    char text[1 << 18];
    size_t length;
    float numbers[(RIG_CLIPS + MOST_CHANNELS * 4) * KEYS];
    size_t count;
    size_t starts[MOST_CHANNELS]; /* of each channel's values */
    unsigned widths[MOST_CHANNELS], channels;
} file;

#define PRINT(f, ...)                                                                              \
    ((f)->length += snprintf((f)->text + (f)->length, sizeof(f)->text - (f)->length, __VA_ARGS__))

static const char *comma(size_t place) {
    return place > 0 ? "," : "";
}

static void add_number(file *f, double number) {
    f->numbers[f->count++] = (float)number;
}

static void write_nodes(file *f) {
    PRINT(f, "\"nodes\": [");
    for (int node = 0; node < RIG_NODES; node++) {
        PRINT(f, "%s{\"name\": \"%d\", \"translation\": [%d, 1, 0]", comma(node), node, node);
        if (2 * node + 2 < RIG_NODES - 1)
            PRINT(f, ", \"children\": [%d, %d]", 2 * node + 1, 2 * node + 2);
        else if (2 * node + 1 < RIG_NODES - 1)
            PRINT(f, ", \"children\": [%d]", 2 * node + 1);
        PRINT(f, "}");
    }
    PRINT(f, "],");
}

/* Scales are even, so that no node is Affine. */
static void write_clip(file *f, generator *random, unsigned clip) {
    static const char *const paths[] = {"rotation", "translation", "scale"};
    unsigned first = f->channels;
    PRINT(f, "%s{\"name\": \"clip %u\", \"channels\": [", comma(clip), clip);
    for (unsigned i = 0; i < RIG_NODES * 3; i++) {
        unsigned part = i % 3;
        if (i > 0 && (clip == 0 ? part > 0 : one_in(random, 2)))
            continue;
        PRINT(f, "%s{\"sampler\": %u, \"target\": {\"node\": %u, \"path\": \"%s\"}}", comma(i),
              f->channels - first, i / 3, paths[part]);
        f->starts[f->channels] = f->count;
        f->widths[f->channels++] = part == 0 ? 4 : 3;
        for (unsigned number = 0; number < KEYS * (part == 0 ? 4 : 3); number++)
            add_number(f, part == 2 && number % 3 > 0 ? f->numbers[f->count - 1]
                                                      : random_between(random, -1, 1));
    }
    PRINT(f, "], \"samplers\": [");
    for (unsigned channel = first; channel < f->channels; channel++)
        PRINT(f, "%s{\"input\": %u, \"output\": %u, \"interpolation\": \"%s\"}",
              comma(channel - first), clip, RIG_CLIPS + channel,
              clip > 0 && one_in(random, 5) ? "STEP" : "LINEAR");
    PRINT(f, "]}");
}

static void write_accessors(file *f) {
    static const char *const format =
        "%s{\"bufferView\": 0, \"componentType\": 5126, \"count\": %d,"
        " \"byteOffset\": %zu, \"type\": \"%s\"}";
    PRINT(f, "\"accessors\": [");
    for (size_t clip = 0; clip < RIG_CLIPS; clip++)
        PRINT(f, format, comma(clip), KEYS, clip * KEYS * sizeof(float), "SCALAR");
    for (unsigned i = 0; i < f->channels; i++)
        PRINT(f, format, ",", KEYS, f->starts[i] * sizeof(float),
              f->widths[i] == 4 ? "VEC4" : "VEC3");
    PRINT(f, "], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": %zu}],", sizeof f->numbers);
    PRINT(f, "\"buffers\": [{\"uri\": \"keys.bin\", \"byteLength\": %zu}]", sizeof f->numbers);
}

static bool read_file(void *user, const char *path, sg_bytes *bytes) {
    const file *f = user;
    *bytes = strstr(path, ".bin") ? (sg_bytes){f->numbers, sizeof f->numbers}
                                  : (sg_bytes){f->text, f->length};
    return true;
}

sg_asset *make_rig(uint64_t seed, test_heap *heap) {
    static file f;
    generator random = seeded(seed);
    memset(&f, 0, sizeof f);
    for (int clip = 0; clip < RIG_CLIPS; clip++)
        for (int key = 0; key < KEYS; key++)
            add_number(&f, (clip + 1.0) * key / (KEYS - 1));
    PRINT(&f, "{\"asset\": {\"version\": \"2.0\"},");
    write_nodes(&f);
    PRINT(&f, "\"animations\": [");
    for (unsigned clip = 0; clip < RIG_CLIPS; clip++)
        write_clip(&f, &random, clip);
    PRINT(&f, "],");
    write_accessors(&f);
    PRINT(&f, "}");
    sg_asset_options options = {
        .read = read_file, .read_user = &f, .allocate = heap_allocate, .allocator_user = heap};
    sg_asset *asset = NULL;
    char message[256];
    sg_status status = sg_asset_read("rig.gltf", &options, &asset, message, sizeof message);
    require(status == SG_OK, "%s", message);
    return asset;
}

void clear_models(void) {
    while (sg_first_child(scene.world, scene.root))
        assert_ok(sg_destroy(scene.world, sg_first_child(scene.world, scene.root)));
    assert_ok(sg_animate(scene.world, 0));
}
