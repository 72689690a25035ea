/* How the engine asks whether scripts keep state in a world.
 *
 * Script state is what only Lua can save or rewind: components of a script's classes, `Data`, Lua
 * origins, tasks, timers and the like. The core never sees Lua, so each Lua state that has a view
 * of the world attaches one of these to answer for it. */
#ifndef SG_CORE_STORE_SCRIPTS_H
#define SG_CORE_STORE_SCRIPTS_H

#include "core/store/world.h"

typedef struct sg_scripts {
    sg_tether tether; /* in the world's `scripts` */
    /* It changes nothing, and runs no script. */
    bool (*has_state)(const struct sg_scripts *scripts);
    /* Called just before C restores the snapshot, so that the scripts' handles can follow. Only
     * `preparing` may need memory; it returns false if there is none. */
    bool (*preparing_restore)(struct sg_scripts *scripts, const sg_snapshot *snapshot);
    void (*restoring)(struct sg_scripts *scripts, const sg_snapshot *snapshot);
} sg_scripts;

#define SG_EACH_SCRIPTS(scripts, world)                                                            \
    for (sg_scripts *scripts = (sg_scripts *)(world)->scripts; scripts;                            \
         (scripts) = (sg_scripts *)(scripts)->tether.next)

/* SG_ERROR_SCRIPTS if the world has script state, for C's calls that save, snapshot and restore. */
static inline sg_status sg_check_no_script_state(const sg_world *world) {
    SG_EACH_SCRIPTS(scripts, world)
    if (scripts->has_state(scripts))
        return SG_ERROR_SCRIPTS;
    return SG_OK;
}

#endif
