/* What the runtime keeps for one world, beside the core.
 *
 * Components and activities (tasks, routines, timers and subscriptions) are numbered from 1 and
 * stored in arrays. Their Lua values are in the world's user values under the same numbers, where a
 * vacant place holds false, so those tables stay dense. Closing a world zeroes all of this, and any
 * script can close it: code that has let one run looks its records up again. */
#ifndef SGL_RUNTIME_STATE_H
#define SGL_RUNTIME_STATE_H

#include "embed/world.h"

typedef enum sgl_hook {
    SGL_ON_ADDED,
    SGL_ON_BEGIN,
    SGL_ON_SIMULATE,
    SGL_ON_END,
    SGL_ON_REMOVING,
    SGL_ON_PRE_PHYSICS,
    SGL_ON_POST_PHYSICS,
    SGL_ON_RECEIVE,
    /* The runtime tracks which components have the hooks above. Those below are looked up when they
     * are due, and anything but a function under their name is ignored. */
    SGL_TRACKED_HOOKS,
    SGL_ON_OVERLAP_BEGIN = SGL_TRACKED_HOOKS,
    SGL_ON_OVERLAP_END,
    SGL_ON_CLIP_EVENT,
    SGL_ON_RESUME,
    SGL_HOOKS
} sgl_hook;

enum { SGL_LIFECYCLE_HOOKS = (1 << SGL_ON_PRE_PHYSICS) - 1 };

/* How far a component has come. Each phase is entered and left through one hook. */
typedef enum sgl_phase { SGL_OUTSIDE, SGL_ADDED, SGL_BEGUN, SGL_RUNNING } sgl_phase;

typedef struct sgl_component {
    sg_entity entity; /* none in a vacant record */
    uint64_t added;   /* serials: when it joined its entity, */
    uint64_t began;   /* and when its simulation began, or 0 if that is not under way */
    const struct sgl_class *class;
    const char *address; /* of its table, to prefetch it or to recognise it */
    sg_label label;      /* its class's in this world */
    uint32_t next;       /* on its entity, among the orphans, or among the vacant records */
    uint32_t first_activity;
    uint8_t own_hooks; /* a bit for each tracked hook that is a field of its own */
    uint8_t listed;    /* a bit for each roster that it is on */
    uint8_t phase, target;
    bool removing : 1;  /* RemoveFromEntity is running its end hooks */
    bool orphaned : 1;  /* its entity or its record has gone, and its end hooks are still to come */
    bool intended : 1;  /* its constructor was given this Entity */
    bool adopted : 1;   /* it was made for a record that C had added */
    bool skipped : 1;   /* during a SendDown: the event was consumed above its entity */
    bool resumed : 1;   /* it came from a saved game */
    bool simulated : 1; /* in a game that is being resumed: its OnSimulate had returned */
    bool has_spare_thread : 1;
} sgl_component;

/* A weak reference to a component. It lapses when the component leaves its entity. */
typedef struct sgl_reference {
    uint32_t index;
    uint32_t added; /* the low half of the serial */
} sgl_reference;

/* The sort key of a component or an activity. The lower `rank` goes first, then `began`, then
 * `serial`. */
typedef struct sgl_turn {
    double rank; /* a class's Order, or a due time */
    uint64_t began, serial;
    uint32_t index;
} sgl_turn;

typedef struct sgl_turns {
    sgl_turn *items;
    uint32_t count, capacity;
} sgl_turns;

/* The sorted list of the components that have OnPrePhysics, or OnPostPhysics. An entry whose
 * component has ended stays until the next tick, so no hook can disturb the loop that calls it. */
typedef struct sgl_roster {
    sgl_turns turns;
    bool has_ended;
} sgl_roster;

enum { SGL_ROSTERS = 2 }; /* from SGL_ON_PRE_PHYSICS on */

typedef enum sgl_activity_kind {
    SGL_SIMULATION, /* the task of OnSimulate */
    SGL_TASK,
    SGL_BRANCH, /* a task that Race or Sync started */
    SGL_ROUTINE,
    SGL_TIMER,
    SGL_SUBSCRIPTION
} sgl_activity_kind;

/* Of a task or a routine. */
typedef enum sgl_task_state {
    SGL_TASK_RUNNING,
    SGL_TASK_WAITING, /* for its turn in a tick, once `due` has come and `awaited` is done */
    SGL_TASK_BLOCKED  /* until it is woken */
} sgl_task_state;

typedef enum sgl_queue_name { SGL_SLEEPERS, SGL_READY, SGL_TIMERS, SGL_QUEUES } sgl_queue_name;

typedef struct sgl_links {
    uint32_t next, previous;
} sgl_links;

/* A task, a routine, a timer or a subscription. The fields that a tick reads of a sleeping one come
 * first, so that it costs one cache line. */
typedef struct sgl_activity {
    uint64_t serial; /* 0 in a vacant record */
    double due;      /* the Time at which its wait ends; for a paused timer, the seconds left */
    uint32_t owner;  /* a component, or 0 for the world */
    uint8_t kind, state, queue;
    bool yielded_bare : 1;  /* a task called coroutine.yield, which is a wait for the next tick */
    bool awaits_signal : 1; /* a task's latest wait was for `event` */
    bool repeats_step : 1;  /* a routine's last step is its action, and not SGL_LAST_STEP */
    bool paused : 1;        /* a timer */
    bool has_arguments : 1; /* a timer */
    union {
        struct {                              /* a task or a routine */
            const struct sgl_ticket *awaited; /* what must be done before it resumes, or NULL */
            uint32_t last_tick;               /* in which it ran */
            uint32_t line_place;              /* of a routine's latest turn in either line */
            const void *event;                /* whose signals are queued for it, or NULL */
            uint32_t jumps;                   /* changes at each Go on a routine */
            uint32_t blocker;                 /* the activity among whose waiters it is */
            sgl_links among_waiters;
            uint32_t signals_read, signals_written; /* places in its queue; see signals.h */
        };
        struct { /* a timer, which is due at start + (firings + 1) * period */
            double start, period, firings; /* `period` is 0 for a timer that fires once */
        };
    };
    const char *address; /* of its action, only to be prefetched */
    uint32_t parent;     /* of a branch, which is on its parent's list and not its owner's */
    sgl_links siblings;  /* `next` also links the vacant records */
    uint32_t first_branch, first_waiter;
    uint32_t place; /* in its queue, from 1; 0 if it is in none */
} sgl_activity;

/* The sizes and list heads of the runtime's arrays. A snapshot holds these, and those arrays. */
typedef struct sgl_counts {
    uint32_t component_count, vacant_component, first_orphan, attached_count;
    uint32_t activity_count, vacant_activity, task_count, routine_count;
    uint32_t class_revision;                 /* the last one that the world has followed */
    uint32_t first_activity;                 /* of those that the world owns */
    bool rosters_reordered, tasks_reordered; /* a class's Order may have changed */
} sgl_counts;

typedef struct sgl_runtime {
    struct sgl_shared *shared;
    sgl_counts counts;

    sgl_component *components;
    uint32_t *first_components; /* by slot, as far as has been needed */
    uint32_t component_capacity, slot_capacity;
    sg_bitset receivers; /* the components that have OnReceive */
    sg_bitset arrivals;  /* those that may belong on a roster from the next tick */
    sgl_roster rosters[SGL_ROSTERS];

    /* The batches of the calls under way, innermost last. It has room for every component, so an
     * outermost Destroy or Close needs no memory. */
    sgl_reference *batched;
    uint32_t batched_count, batched_capacity;
    uint32_t departures; /* how many calls are running the end hooks of a subtree that is leaving
                            the scene */
    uint32_t class_count, class_count_after_sweep;
    const struct sgl_class *last_class; /* the last whose label was asked for, and that label */
    sg_label last_label;

    sgl_activity *activities;
    uint32_t activity_capacity;
    sgl_turns queues[SGL_QUEUES]; /* binary heaps */
    sgl_turns line, next_line;    /* the turns of this tick and the next; see schedule.h */
    sg_bitset joiners;            /* waiting tasks and routines that are in none of those yet */

    /* The innermost component that is getting OnOverlapEnd as it is removed. */
    struct sgl_removal *removal;

    uint32_t tick_number;
    bool ticking, resuming_tasks;
    bool whole_dt; /* the script gave this tick's dt as an integer */
    double dt;
    size_t charged_bytes; /* of the core's, which Lua's collector has been told of */
} sgl_runtime;

/* A capacity for `needed` items. Its slack counts towards the bytes of each component. */
static inline uint32_t sgl_grown(uint32_t needed) {
    return needed + needed / 8 + 16;
}

#endif
