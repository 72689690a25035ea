/* The module, and its questions about streams and files. */
#include "lineedit.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80 };

double sge_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static FILE *check_file(lua_State *L) {
    FILE *file = sgl_check_file(L, 1);
    luaL_argcheck(L, file, 1, "the file is closed");
    return file;
}

static int now(lua_State *L) {
    lua_pushnumber(L, sge_now());
    return 1;
}

static int is_terminal(lua_State *L) {
    lua_pushboolean(L, isatty(fileno(check_file(L))));
    return 1;
}

static int columns(lua_State *L) {
    struct winsize size;
    bool known = ioctl(fileno(check_file(L)), TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    lua_pushinteger(L, known ? size.ws_col : USUAL_COLUMNS);
    return 1;
}

static int has_failed(lua_State *L) {
    lua_pushboolean(L, ferror(check_file(L)));
    return 1;
}

static int is_replaceable(lua_State *L) {
    struct stat status;
    bool exists = lstat(luaL_checkstring(L, 1), &status) == 0;
    lua_pushboolean(L, exists ? S_ISREG(status.st_mode) : errno == ENOENT);
    return 1;
}

static int is_file(lua_State *L) {
    struct stat status;
    lua_pushboolean(L, stat(luaL_checkstring(L, 1), &status) == 0 && S_ISREG(status.st_mode));
    return 1;
}

static int report_write_errors(lua_State *L) {
    (void)L;
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return 0;
}

__attribute__((visibility("default"))) int luaopen_scenegraph_lineedit(lua_State *L);

int luaopen_scenegraph_lineedit(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"now", now},
        {"is_terminal", is_terminal},
        {"columns", columns},
        {"has_failed", has_failed},
        {"is_replaceable", is_replaceable},
        {"is_file", is_file},
        {"report_write_errors", report_write_errors},
        {NULL, NULL},
    };
    sgl_check_lua(L);
    luaL_newlib(L, functions);
    sge_open_interrupts(L);
    sge_open_input(L);
    sge_open_width(L);
    sge_open_editor(L);
    return 1;
}
