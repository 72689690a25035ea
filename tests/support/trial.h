/* A world and its model, taken through the same random calls. */
#ifndef TESTS_SUPPORT_TRIAL_H
#define TESTS_SUPPORT_TRIAL_H

#include "support/model.h"
#include "support/random.h"
#include "support/scene.h"

typedef struct trial_plan {
    uint64_t seed;
    long steps;
    uint32_t population;  /* the most entities, the root included */
    uint32_t oddity;      /* 1 in this many calls may add an origin, shear or a zero scale */
    uint32_t update_odds; /* an update follows 1 in this many steps */
    uint32_t read_odds;   /* likewise a read */
    bool lazy;            /* leave the updates out, and change nothing else */
    bool starved;         /* each allocation of each call fails before it succeeds */
    bool interpolate;
    bool watched; /* a watcher is polled now and then, and checked */
} trial_plan;

enum { BEACON_COUNT = 3 };

typedef struct trial {
    trial_plan plan;
    generator random;
    model_node **nodes; /* the root first */
    uint32_t count;
    sg_entity dead;
    sg_transform beacons[BEACON_COUNT];
    long step;
    uint64_t hash;
    sg_watcher *watcher;
    struct trial_mirror *mirror; /* by slot: what the watcher has reported */
    size_t mirrored;
} trial;

/* Runs on `scene`, which it reopens. Returns a hash of every number that was read. */
uint64_t run_trial(trial_plan plan);

/* Makes one random edit to both. */
void trial_edit(trial *run);
void trial_spawn(trial *run);
void trial_destroy(trial *run, model_node *top);

/* Moves 1 in `odds` of the top-level entities. */
void trial_move_top_level(trial *run, uint32_t odds);

/* Refreshes the render matrices and checks them. */
void trial_render(trial *run);

void trial_start_watching(trial *run);
void trial_stop_watching(trial *run);
void trial_poll(trial *run);

/* These tell the model what interpolation will blend. `before` is an earlier trial_presence. */
void trial_record_tick(trial *run);
void trial_note_teleport(trial *run, const model_node *top);
void trial_note_appearance(trial *run, model_node *top, unsigned before);
unsigned trial_presence(const trial *run, const model_node *node);

void trial_check_node(trial *run, const model_node *node);
void trial_check_all(trial *run);

model_node *trial_pick(trial *run);
bool trial_in_scene(const trial *run, const model_node *node);

#define trial_require(run, condition, what)                                                        \
    require(condition, "seed %llu, step %ld: %s", (unsigned long long)(run)->plan.seed,            \
            (run)->step, what)

/* The attempts at one call. */
typedef struct trial_attempts {
    size_t grants, bytes;
} trial_attempts;

void trial_begin_attempt(trial *run, trial_attempts *attempts);
bool trial_should_retry(trial *run, trial_attempts *attempts, sg_status status);

/* Makes a call before the model changes, so that the two agree each time it runs out of memory. */
#define TRIAL_CALL(run, expected, call)                                                            \
    do {                                                                                           \
        trial_attempts attempts = {0};                                                             \
        sg_status outcome;                                                                         \
        do {                                                                                       \
            trial_begin_attempt(run, &attempts);                                                   \
            outcome = (call);                                                                      \
        } while (trial_should_retry(run, &attempts, outcome));                                     \
        trial_require(run, outcome == (expected), sg_status_text(outcome));                        \
    } while (0)

#endif
