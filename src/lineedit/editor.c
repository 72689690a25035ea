/* Line editing, history and completion through libedit. This uses histedit.h, because libedit's
 * readline() would clash with the GNU one that the Lua interpreter may have. */
#include "lineedit.h"

#ifdef SG_HAVE_LIBEDIT

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <wchar.h>

#include <histedit.h>

#define EDITOR_TYPE "scenegraph.editor"

enum { HISTORY_LINES = 1000 };
enum { USER_VALUE_COMPLETE = 1, USER_VALUE_HISTORY_PATH, USER_VALUE_IDLE, USER_VALUE_COUNT = 3 };

typedef struct editor {
    EditLine *line;
    History *history;
    /* These hold during a read, which has the editor at index 1 of `reader`. */
    lua_State *reader;
    const char *prompt;
    bool cancelled;
} editor;

static editor *editor_of(EditLine *line) {
    void *self = NULL;
    el_get(line, EL_CLIENTDATA, &self);
    return self;
}

static const char *get_prompt(EditLine *line) {
    return editor_of(line)->prompt;
}

static unsigned char cancel_line(EditLine *line, int key) {
    (void)key;
    editor_of(line)->cancelled = true;
    return CC_NEWLINE;
}

/* Takes the Lua function and the line; gives the text to insert and the text to list. */
static int ask_for_completion(lua_State *L) {
    const LineInfo *typed = lua_touserdata(L, 2);
    lua_settop(L, 1);
    lua_pushlstring(L, typed->buffer, (size_t)(typed->cursor - typed->buffer));
    lua_call(L, 1, 2);
    return 2;
}

/* No error may unwind through libedit, which holds the terminal in raw mode. */
static unsigned char complete(EditLine *line, int key) {
    (void)key;
    lua_State *L = editor_of(line)->reader;
    int top = lua_gettop(L);
    unsigned char outcome = CC_REFRESH_BEEP;
    lua_pushcfunction(L, ask_for_completion);
    lua_getiuservalue(L, 1, USER_VALUE_COMPLETE);
    lua_pushlightuserdata(L, (void *)el_line(line));
    if (lua_pcall(L, 2, 2, 0) == LUA_OK) {
        if (lua_type(L, -2) == LUA_TSTRING && el_insertstr(line, lua_tostring(L, -2)) == 0) {
            outcome = CC_REFRESH;
        } else if (lua_type(L, -1) == LUA_TSTRING) {
            printf("\n%s\n", lua_tostring(L, -1));
            outcome = CC_REDISPLAY;
        }
    }
    lua_settop(L, top);
    return outcome;
}

/* Calls the idle function until a key comes. False for Ctrl-C. */
static bool idle_until_key(editor *self) {
    lua_State *L = self->reader;
    for (;;) {
        int top = lua_gettop(L);
        lua_getiuservalue(L, 1, USER_VALUE_IDLE);
        bool goes_on = lua_pcall(L, 0, 2, 0) == LUA_OK && lua_toboolean(L, -2);
        double seconds = goes_on ? lua_tonumber(L, -2) : 0;
        if (goes_on && lua_toboolean(L, -1))
            el_set(self->line, EL_REFRESH);
        lua_settop(L, top);
        (void)fflush(stdout);
        bool ready = goes_on && sge_wait_for_input(seconds);
        self->cancelled = !goes_on || sge_take_interrupt();
        if (ready || self->cancelled)
            return !self->cancelled;
    }
}

/* In place of libedit's own reader, which blocks. Bytes that make no character are dropped. */
static int read_key_when_idle(EditLine *line, wchar_t *key) {
    mbstate_t state = {0};
    for (char byte = 0; idle_until_key(editor_of(line));) {
        ssize_t count = read(STDIN_FILENO, &byte, 1);
        if (count <= 0)
            return (int)count;
        size_t used = mbrtowc(key, &byte, 1, &state);
        if (used <= 1)
            return 1;
        if (used == (size_t)-1)
            state = (mbstate_t){0};
    }
    return -1;
}

/* `path` may be NULL, or name no file yet. */
static History *load_history(const char *path) {
    History *lines = history_init();
    if (lines) {
        HistEvent event;
        history(lines, &event, H_SETSIZE, HISTORY_LINES);
        history(lines, &event, H_SETUNIQUE, 1);
        if (path) {
            history(lines, &event, H_LOAD, path);
        }
    }
    return lines;
}

static editor *check_editor(lua_State *L) {
    editor *self = luaL_checkudata(L, 1, EDITOR_TYPE);
    luaL_argcheck(L, self->line, 1, "the editor is closed");
    return self;
}

/* The file is read again for each line, so that two prompts do not erase each other's lines. */
static int remember(lua_State *L) {
    editor *self = check_editor(L);
    const char *text = luaL_checkstring(L, 2);
    HistEvent event;
    history(self->history, &event, H_ENTER, text);

    lua_getiuservalue(L, 1, USER_VALUE_HISTORY_PATH);
    const char *path = lua_tostring(L, -1);
    History *saved = path ? load_history(path) : NULL;
    if (saved) {
        history(saved, &event, H_ENTER, text);
        history(saved, &event, H_SAVE, path);
        history_end(saved);
    }
    return 0;
}

static int read_line(lua_State *L) {
    editor *self = check_editor(L);
    self->prompt = luaL_checkstring(L, 2);
    self->reader = L;
    self->cancelled = false;
    sge_take_interrupt();

    int length = 0;
    el_resize(self->line);
    el_set(self->line, EL_PREP_TERM, 1); /* before the prompt shows, or early keys are cooked */
    const char *text = el_gets(self->line, &length);
    if (sge_take_interrupt() || self->cancelled) {
        lua_pushboolean(L, false);
    } else {
        lua_pushstring(L, length > 0 ? text : NULL);
    }
    return 1;
}

static int close_editor(lua_State *L) {
    editor *self = luaL_checkudata(L, 1, EDITOR_TYPE);
    if (self->line) {
        el_end(self->line);
    }
    if (self->history) {
        history_end(self->history);
    }
    *self = (editor){0};
    return 0;
}

static void configure(editor *self, bool idles) {
    EditLine *line = self->line;
    el_set(line, EL_CLIENTDATA, self);
    el_set(line, EL_PROMPT, get_prompt);
    el_set(line, EL_EDITOR, "emacs");
    el_set(line, EL_SIGNAL, !idles);
    el_set(line, EL_HIST, history, self->history);
    el_set(line, EL_ADDFN, "sg-complete", "Complete a name or a path", complete);
    el_set(line, EL_ADDFN, "sg-cancel", "Drop the input", cancel_line);
    sge_bind_keys(line);
    el_source(line, NULL);

    /* After ~/.editrc, since choosing a key map there forgets these. While a line is edited,
     * Ctrl-C is a key, so it stays in order with the keys around it. But only a signal can
     * stop an idle function that is stuck. */
    if (idles)
        el_set(line, EL_GETCFN, read_key_when_idle);
    else
        el_set(line, EL_SETTY, "-d", "-intr", NULL);
    el_set(line, EL_BIND, "^C", "sg-cancel", NULL);
    el_set(line, EL_BIND, "^I", "sg-complete", NULL);
}

/* In the C locale libedit drops every key outside ASCII. */
static void choose_locale(void) {
    if (!setlocale(LC_CTYPE, "") || MB_CUR_MAX == 1) {
        (void)setlocale(LC_CTYPE, "C.UTF-8");
    }
}

static int new_editor(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"read", read_line}, {"remember", remember}, {"__gc", close_editor}, {NULL, NULL}};
    luaL_checktype(L, 1, LUA_TFUNCTION);
    const char *history_path = luaL_optstring(L, 2, NULL);
    lua_settop(L, 3);

    editor *self = lua_newuserdatauv(L, sizeof *self, USER_VALUE_COUNT);
    *self = (editor){.prompt = ""};
    if (luaL_newmetatable(L, EDITOR_TYPE)) {
        luaL_setfuncs(L, methods, 0);
        lua_pushvalue(L, -1);
        lua_setfield(L, -2, "__index");
    }
    lua_setmetatable(L, -2);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, USER_VALUE_COMPLETE);
    lua_pushvalue(L, 2);
    lua_setiuservalue(L, -2, USER_VALUE_HISTORY_PATH);

    lua_pushvalue(L, 3);
    lua_setiuservalue(L, -2, USER_VALUE_IDLE);

    choose_locale();
    self->history = load_history(history_path);
    self->line = el_init("scenegraph", stdin, stdout, stderr);
    if (!self->history || !self->line) {
        return luaL_error(L, "not enough memory");
    }
    configure(self, !lua_isnil(L, 3));
    return 1;
}

void sge_open_editor(lua_State *L) {
    lua_pushcfunction(L, new_editor);
    lua_setfield(L, -2, "new_editor");
}

#else

void sge_open_editor(lua_State *L) {
    (void)L;
}

#endif
