/* Waiting for standard input, in a way that Ctrl-C or a deadline can end. */
#include "lineedit.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <sys/select.h>
#include <unistd.h>

static const double LONGEST_WAIT = 3600;

/* The signal stays blocked from the test to the wait, so that none is missed between them. */
bool sge_wait_for_input(double seconds) {
    double span = seconds > LONGEST_WAIT ? LONGEST_WAIT : seconds > 0 ? seconds : 0;
    struct timespec limit = {(time_t)span, (long)((span - (double)(time_t)span) * 1e9)};
    sigset_t blocked;
    sigset_t usual;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    sigprocmask(SIG_BLOCK, &blocked, &usual);
    fd_set input;
    FD_ZERO(&input);
    FD_SET(STDIN_FILENO, &input);
    int ready =
        sge_is_interrupted() ? 0 : pselect(STDIN_FILENO + 1, &input, NULL, NULL, &limit, &usual);
    bool failed = ready < 0 && errno != EINTR; /* the read that follows will say why */
    sigprocmask(SIG_SETMASK, &usual, NULL);
    return ready > 0 || failed;
}

static int wait_for_line(lua_State *L) {
    while (!sge_wait_for_input(INFINITY) && !sge_is_interrupted())
        ;
    lua_pushboolean(L, !sge_take_interrupt());
    return 1;
}

static int read_input(lua_State *L) {
    char bytes[4096];
    bool ready = sge_wait_for_input(luaL_checknumber(L, 1));
    if (sge_take_interrupt()) {
        lua_pushboolean(L, false);
        return 1;
    }
    ssize_t count = ready ? read(STDIN_FILENO, bytes, sizeof bytes) : 0;
    if (count < 0 && errno != EINTR)
        return luaL_error(L, "cannot read standard input: %s", strerror(errno));
    if (ready && count == 0)
        return 0;
    lua_pushlstring(L, bytes, count > 0 ? (size_t)count : 0);
    return 1;
}

void sge_open_input(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"wait_for_line", wait_for_line}, {"read_input", read_input}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
