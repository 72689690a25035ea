/* Plays the game, and prints a hash of all that has happened after each second of it. Every build
 * must print the same. On each kernel it then plays again, rewinding, saving and resuming as it
 * goes, which must make no difference. It runs in the project's top folder. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game.h"
#include "support/kernels.h"

enum { TICKS = 600, ROLLBACK = 7, FILE_CAPACITY = 1 << 20 };

static const char SAVE_PATH[] = "game.glb";
static char saved[FILE_CAPACITY];
static size_t saved_size;

void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "The game failed at: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

bool read_file(void *user, const char *path, sg_bytes *bytes) {
    static char text[FILE_CAPACITY];
    (void)user;
    if (strcmp(path, SAVE_PATH) == 0) {
        *bytes = (sg_bytes){saved, saved_size};
        return true;
    }
    FILE *file = fopen(path, "rb");
    require(file != NULL, path);
    *bytes = (sg_bytes){text, fread(text, 1, sizeof text, file)};
    return fclose(file) == 0;
}

static bool write_save(void *user, const char *path, sg_bytes bytes) {
    (void)user, (void)path;
    if (bytes.size > sizeof saved)
        return false;
    memcpy(saved, bytes.data, bytes.size);
    saved_size = bytes.size;
    return true;
}

static sg_world *new_world(void) {
    sg_world *world;
    MUST(sg_world_create(NULL, &world));
    return world;
}

/* Replaces the world with a new one that carries on from its saved game. */
static sg_world *resumed(sg_world *world) {
    char message[256];
    sg_save_options saving = {.write = write_save, .resume = true};
    require(!sg_save(world, sg_root(world), SAVE_PATH, &saving, message, sizeof message), message);
    sg_world_release(world);
    world = new_world();
    sg_load_options loading = {.read = read_file, .resume = true};
    require(
        !sg_load_model(world, sg_root(world), SAVE_PATH, &loading, NULL, message, sizeof message),
        message);
    return world;
}

/* Plays some ticks out of turn, as after a wrong guess at a player's input, and takes them back. */
static void mispredict(sg_world *world, const game_cast *cast, int tick) {
    sg_snapshot *snapshot = NULL;
    game_record discarded = {0};
    MUST(sg_snapshot_take(world, &snapshot));
    for (int i = 1; i <= ROLLBACK; i++)
        play_tick(world, cast, tick + 3 * i, &discarded);
    MUST(sg_snapshot_restore(world, snapshot));
    sg_snapshot_free(snapshot);
}

static game_record play(bool interrupted) {
    sg_world *world = new_world();
    game_cast cast = build_level(world);
    game_record record = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        if (interrupted && tick % 53 == 40)
            mispredict(world, &cast, tick);
        if (interrupted && tick % 190 == 105)
            world = resumed(world);
        play_tick(world, &cast, tick, &record);
        if (!interrupted && tick % 60 == 59)
            printf("tick %d: %016" PRIx64 "\n", tick + 1, record.hash);
    }
    sg_world_release(world);
    return record;
}

int main(void) {
    game_record straight = play(false);
    require(straight.arrivals && straight.overlaps && straight.clip_events && straight.movements &&
                straight.hits,
            "every kind of event happens");
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        if (use_kernel(kernel))
            require(play(true).hash == straight.hash, "rewinding and resuming change nothing");
    }
    return EXIT_SUCCESS;
}
