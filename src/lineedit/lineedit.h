/* "scenegraph.lineedit": what the command needs of a terminal and Lua lacks. It is private to the
 * command, and apart from the library, because it owns process-wide things such as SIGINT.
 *
 * Include this first: it selects the POSIX interfaces. Each part adds its functions to the table
 * on top of the stack. lua/scenegraph/cli/system.lua describes them. */
#ifndef SGE_LINEEDIT_H
#define SGE_LINEEDIT_H

#ifndef _XOPEN_SOURCE
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _XOPEN_SOURCE 700
#endif
#define _DARWIN_C_SOURCE

#include <stdbool.h>

#include "lua/support/compat.h"

void sge_open_interrupts(lua_State *L);
void sge_open_input(lua_State *L);
void sge_open_width(lua_State *L);

/* Adds nothing in a build without libedit. */
void sge_open_editor(lua_State *L);

struct editline;
void sge_bind_keys(struct editline *line);

/* Whether Ctrl-C was pressed since it was last taken. */
bool sge_is_interrupted(void);
bool sge_take_interrupt(void);

/* Whether standard input can be read. Ctrl-C or any other signal ends the wait early. */
bool sge_wait_for_input(double seconds);

/* Seconds on a clock that never goes back. */
double sge_now(void);

#endif
