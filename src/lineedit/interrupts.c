/* Ctrl-C as a Lua error that leaves the world sound.
 *
 * The library's own code must never be cut short, and a tick had better finish. So the error waits
 * until no frame of the library is on the stack. Code that is still running when our patience ends
 * is stuck, or catches the error: then each of its instructions raises, until the library or the
 * prompt has control again.
 *
 * A signal handler can reach the main thread only. Coroutines are reached through a hook that they
 * inherit from it. Counting instructions is slow, so the main thread itself rests on a call hook.
 */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _GNU_SOURCE /* for dladdr */
#include "lineedit.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "lua/support/module.h"

enum { POLL_INSTRUCTIONS = 1000, SEARCHED_LEVELS = 64 };

/* In seconds. Patience halves with each stuck hook, since a thousand may share the fault. */
static const double FIRST_PATIENCE = 1.0;
static const double LEAST_PATIENCE = 0.005;

static lua_State *main_thread;
static const void *library; /* where the module is loaded */
static volatile sig_atomic_t pressed;
static volatile sig_atomic_t armed;

/* How far the answer to the current Ctrl-C has got. */
static struct answer {
    double patience; /* 0 until the hook has seen it */
    double deadline;
    bool asked;   /* the one gentle error was raised */
    bool forcing; /* errors were raised since the library last ran */
} answer;

static void hook(lua_State *L, lua_Debug *event);

/* The hook that was set before ours, such as a debugger's. It still hears of each line. */
static struct {
    lua_Hook hook;
    int mask, count;
} outer;

static void set_hook(lua_State *L, int mask, int instructions) {
    lua_sethook(L, hook, mask | (outer.mask & LUA_MASKLINE), instructions);
}

static void rest(lua_State *L) {
    set_hook(L, L == main_thread ? LUA_MASKCALL : LUA_MASKCOUNT, POLL_INSTRUCTIONS);
}

static void watch(lua_State *L, int instructions) {
    set_hook(L, LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT, instructions);
}

/* Where the file that holds a C function is loaded, or NULL for any other value. */
static const void *home_of(lua_State *L, int index) {
    lua_CFunction function = lua_tocfunction(L, index);
    void *address = NULL;
    memcpy((void *)&address, (const void *)&function, sizeof address);
    Dl_info found;
    return address && dladdr(address, &found) ? found.dli_fbase : NULL;
}

static bool is_library(lua_State *L, lua_Debug *frame) {
    lua_getinfo(L, "Sf", frame);
    const void *home = home_of(L, -1);
    lua_pop(L, 1);
    return home ? home == library
                : strncmp(frame->source, SGL_CHUNK_PREFIX, sizeof SGL_CHUNK_PREFIX - 1) == 0;
}

/* False too for a stack that is too deep to search. */
static bool is_outside_library(lua_State *L, int first_level) {
    lua_Debug frame;
    for (int level = first_level; level < SEARCHED_LEVELS; level++) {
        if (!lua_getstack(L, level, &frame)) {
            return true;
        }
        if (is_library(L, &frame)) {
            return false;
        }
    }
    return false;
}

static void wait_for(double patience) {
    answer.patience = patience > LEAST_PATIENCE ? patience : LEAST_PATIENCE;
    answer.deadline = sge_now() + answer.patience;
    answer.forcing = false;
}

static void raise_interrupted(lua_State *L) {
    lua_pushliteral(L, "interrupted");
    lua_error(L);
}

/* Runs between two instructions, once patience has ended. */
static void force(lua_State *L, lua_Debug *frame) {
    watch(L, 1);
    if (!is_library(L, frame)) {
        answer.forcing = true;
        watch(main_thread, 1); /* to see the library take over from a coroutine */
        raise_interrupted(L);
    }
}

static void hook(lua_State *L, lua_Debug *event) {
    if (event->event == LUA_HOOKLINE) {
        if (outer.hook)
            outer.hook(L, event);
        /* Lua counts down while it traces lines, and may have overwritten the handler's count. */
        if (pressed && armed && answer.patience == 0)
            watch(L, 1);
        return;
    }
    if (!pressed || !armed) {
        if (L != main_thread && (event->event != LUA_HOOKCOUNT || lua_gethookcount(L) == 1)) {
            rest(L);
        }
        return;
    }
    if (answer.patience == 0) {
        wait_for(FIRST_PATIENCE);
    }
    if (answer.forcing && is_library(L, event)) {
        wait_for(answer.patience / 2);
    }
    if (event->event == LUA_HOOKCOUNT) {
        if (sge_now() > answer.deadline) {
            force(L, event);
            return;
        }
        watch(L, POLL_INSTRUCTIONS);
    } else if (!(lua_gethookmask(L) & LUA_MASKRET)) { /* again would restart the count */
        watch(L, POLL_INSTRUCTIONS);
    }
    if (L == main_thread && !answer.asked && is_outside_library(L, event->event != LUA_HOOKCOUNT)) {
        answer.asked = true;
        raise_interrupted(L);
    }
}

static void on_interrupt(int signal_number) {
    (void)signal_number;
    if (armed && !pressed) {
        watch(main_thread, 1); /* Lua allows lua_sethook in a signal handler */
    }
    pressed = true;
}

bool sge_is_interrupted(void) {
    return pressed;
}

bool sge_take_interrupt(void) {
    bool was_pressed = pressed;
    pressed = false;
    return was_pressed;
}

/* Without SA_RESTART, so that a read which waits for the keyboard returns. */
static int catch_interrupts(lua_State *L) {
    main_thread = sgl_lasting_thread(L);
    library = home_of(L, 1);
    struct sigaction action = {.sa_handler = on_interrupt};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    return 0;
}

static int die_on_interrupt(lua_State *L) {
    (void)L;
    (void)signal(SIGINT, SIG_DFL);
    return 0;
}

static int interruptible(lua_State *L) {
    luaL_checkany(L, 1);
    luaL_argcheck(L, L == main_thread && !armed, 1, "interrupts are not being caught here");
    answer = (struct answer){0};
    outer.hook = lua_gethook(L);
    outer.mask = lua_gethookmask(L);
    outer.count = lua_gethookcount(L);
    rest(L);
    armed = true;
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    armed = false;
    lua_sethook(L, outer.hook, outer.mask, outer.count);
    if (sge_take_interrupt()) {
        clearerr(stdout); /* the signal may have cut a write short */
    }
    luaL_checkstack(L, 1, NULL);
    lua_pushboolean(L, status == LUA_OK);
    lua_insert(L, 1);
    return lua_gettop(L);
}

static int take_interrupt(lua_State *L) {
    lua_pushboolean(L, sge_take_interrupt());
    return 1;
}

void sge_open_interrupts(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"catch_interrupts", catch_interrupts},
        {"die_on_interrupt", die_on_interrupt},
        {"interruptible", interruptible},
        {"take_interrupt", take_interrupt},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
