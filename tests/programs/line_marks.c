/* The Lua module "line_marks", which notes each line of scenegraph's own Lua that runs. At exit it
 * writes them, as "FILE LINE", to a new file in the folder that SCENEGRAPH_LINES names. A hook set
 * from C is quick, and passes to every coroutine. */
#define _POSIX_C_SOURCE 200809L

#include <stdlib.h>

#include "lua/support/compat.h"

enum { MOST_FILES = 512, MOST_LINES = 4096, NAME_SIZE = 256 };

static struct marked_file {
    char name[NAME_SIZE];
    bool ran[MOST_LINES];
} files[MOST_FILES];
static size_t file_count;

/* A built-in file's chunk is called "=scenegraph.x.y", and one from disk "@.../lua/scenegraph/x".
 */
static const char *own_name(const char *source) {
    static const char built_in[] = "=scenegraph.";
    if (source[0] == '@')
        return strstr(source, "lua/scenegraph/");
    return strncmp(source, built_in, sizeof built_in - 1) == 0 ? source + 1 : NULL;
}

static struct marked_file *file_called(const char *name) {
    static struct marked_file *last = files;
    if (strcmp(last->name, name) == 0)
        return last;
    for (last = files; last < files + file_count; last++)
        if (strcmp(last->name, name) == 0)
            return last;
    if (++file_count == MOST_FILES)
        abort();
    (void)snprintf(last->name, NAME_SIZE, "%s", name);
    return last;
}

static void mark(lua_State *L, lua_Debug *place) {
    const char *name = lua_getinfo(L, "S", place) ? own_name(place->source) : NULL;
    if (name && place->currentline > 0 && place->currentline < MOST_LINES)
        file_called(name)->ran[place->currentline] = true;
}

static void write_marks(void) {
    char path[4096];
    const char *folder = getenv("SCENEGRAPH_LINES");
    if (!folder || file_count == 0)
        return;
    (void)snprintf(path, sizeof path, "%s/XXXXXX", folder);
    int descriptor = mkstemp(path);
    FILE *out = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!out)
        return;
    for (size_t i = 0; i < file_count; i++)
        for (int line = 0; line < MOST_LINES; line++)
            if (files[i].ran[line])
                (void)fprintf(out, "%s %d\n", files[i].name, line);
    (void)fclose(out);
}

__attribute__((visibility("default"))) int luaopen_line_marks(lua_State *L);

int luaopen_line_marks(lua_State *L) {
    lua_sethook(L, mark, LUA_MASKLINE, 0);
    return atexit(write_marks) == 0 ? 0 : luaL_error(L, "cannot write the marks at exit");
}
