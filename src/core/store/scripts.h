/* What the engine asks of the scripts that have a view of a world, and what it tells them.
 *
 * The core never sees Lua, so each Lua state that has a view attaches one of these. None of the
 * functions runs a script or raises. */
#ifndef SG_CORE_STORE_SCRIPTS_H
#define SG_CORE_STORE_SCRIPTS_H

#include "core/store/world.h"

typedef struct sg_scripts sg_scripts;

typedef struct sg_scripts_type {
    /* Whether they keep state that only Lua can save or rewind: components of a script's classes,
     * `Data`, Lua origins, tasks, timers and the like. */
    bool (*has_state)(sg_scripts *scripts);
    /* The playback with that serial is about to go. It is their last chance to read it. */
    void (*ending)(sg_scripts *scripts, uint64_t serial);

    /* For snapshots that C takes and restores, which the scripts' handles must follow. The first
     * two return false if there is no memory. */
    bool (*note_birth)(sg_scripts *scripts, sg_entity entity, uint32_t number);
    bool (*prepare_restore)(sg_scripts *scripts, const sg_snapshot *snapshot);
    void (*restored)(sg_scripts *scripts);
} sg_scripts_type;

struct sg_scripts {
    sg_tether tether; /* in the world's `scripts` */
    const sg_scripts_type *type;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `view` names a new variable. */
#define SG_EACH_SCRIPTS(view, world)                                                               \
    for (sg_scripts *view = (sg_scripts *)(world)->scripts; view;                                  \
         (view) = (sg_scripts *)(view)->tether.next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* SG_ERROR_SCRIPTS if the world has script state, for C's calls that save, snapshot and restore. */
static inline sg_status sg_check_no_script_state(const sg_world *world) {
    SG_EACH_SCRIPTS (view, world)
        if (view->type->has_state(view))
            return SG_ERROR_SCRIPTS;
    return SG_OK;
}

#endif
