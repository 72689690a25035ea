/* Each input is used as a path, and as a name whose path must lead back to it. */
#include "fuzz.h"

#include <string.h>

#include "scenegraph.h"

static sg_entity add(sg_world *world, sg_entity parent, const char *name, size_t length) {
    sg_entity entity;
    if (sg_create(world, parent, name, length, NULL, &entity) != SG_OK)
        report_finding("cannot create an entity");
    return entity;
}

static void check_way_back(const sg_world *world, sg_entity source, sg_entity entity) {
    size_t length = 0;
    char none;
    if (sg_get_path(world, source, entity, &none, 0, &length) != SG_OK)
        report_finding("an entity of the scene has no path");
    char *path = malloc(length + 1);
    sg_entity found = SG_NO_ENTITY;
    if (!path || sg_get_path(world, source, entity, path, length + 1, &length) != SG_OK ||
        sg_find(world, source, path, length, &found) != SG_OK || found != entity)
        report_finding("an entity's path does not find it");
    free(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"Car",      "Wheel",    "Wheel", "",
                                        "Cube.001", "[parent]", "a\\b"};
    const char *text = (const char *)data;
    sg_world *world;
    if (sg_world_create(NULL, &world) != SG_OK)
        report_finding("cannot create a world");
    sg_entity car = add(world, sg_root(world), "Car", 3), last = car;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        add(world, sg_root(world), names[i], strlen(names[i]));
        last = add(world, i % 3 ? car : last, names[i], strlen(names[i]));
    }

    sg_entity sources[] = {SG_NO_ENTITY, car, last};
    sg_entity named[] = {add(world, sg_root(world), text, size), add(world, car, text, size)};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        sg_entity found;
        if (sg_find(world, sources[i], text, size, &found) == SG_OK)
            check_way_back(world, sources[i], found);
        check_way_back(world, sources[i], named[0]);
        check_way_back(world, sources[i], named[1]);
    }
    sg_world_release(world);
    return 0;
}
