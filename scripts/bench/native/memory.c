/* Builds a scene through the C API, so that no Lua object is counted, and prints its bytes per
 * entity: as the world counts them, and as the growth of the process's resident size.
 * Standard input has the number of entities, then "PARENT NAME" for each, counted from 1. */
#include "scenegraph.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LINE_SIZE 256

static void check(sg_status status) {
    if (status != SG_OK) {
        (void)fprintf(stderr, "memory: %s\n", sg_status_text(status));
        exit(EXIT_FAILURE);
    }
}

/* Without the pages of code, which do not grow with the scene. 0 if the system does not say. */
static double resident_bytes(void) {
    static const char key[] = "RssAnon:";
    char line[LINE_SIZE];
    double kilobytes = 0;
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) {
        return 0;
    }
    while (fgets(line, sizeof line, status)) {
        if (strncmp(line, key, sizeof key - 1) == 0) {
            kilobytes = strtod(line + sizeof key - 1, NULL);
        }
    }
    (void)fclose(status);
    return kilobytes * 1024;
}

static size_t read_line(char line[LINE_SIZE], char **rest) {
    check(fgets(line, LINE_SIZE, stdin) ? SG_OK : SG_ERROR_FILE);
    return strtoul(line, rest, 10);
}

int main(void) {
    char line[LINE_SIZE], *name = NULL;
    size_t count = read_line(line, NULL);
    sg_entity *entities = malloc((count + 1) * sizeof *entities);
    check(entities ? SG_OK : SG_ERROR_MEMORY);
    /* Resident before the first reading. Zeros would let the system put that off. */
    memset(entities, 0xff, (count + 1) * sizeof *entities);
    double before = resident_bytes();

    sg_world *world = NULL;
    check(sg_world_create(NULL, &world));
    entities[0] = sg_root(world);
    sg_transform local = {{1, 2, 3}, {0, 0.6, 0, 0.8}, {1, 1, 1}};
    for (size_t i = 1; i <= count; i++) {
        size_t parent = read_line(line, &name);
        check(parent < i ? SG_OK : SG_ERROR_ARGUMENT);
        name += strspn(name, " ");
        check(sg_create(world, entities[parent], name, strcspn(name, "\n"), &local, &entities[i]));
    }
    /* One frame of use, so that nothing made on demand is left out. */
    check(sg_update(world));
    local.translation.x = 2;
    for (size_t i = 1; i <= count; i++) {
        sg_transform global;
        check(sg_set_local(world, entities[i], &local, SG_TRANSLATION));
        check(sg_get_global(world, entities[i], &global));
    }
    check(sg_update(world));

    printf("counted %f\n", (double)sg_world_stats(world).bytes / (double)count);
    printf("resident %f\n", (resident_bytes() - before) / (double)count);
    sg_world_release(world);
    free(entities);
    return EXIT_SUCCESS;
}
