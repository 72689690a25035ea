#include "lua/support/text.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { SHOWN_AT_EACH_END = 60, LONGEST_COMPARED = 48 };

void sgl_add_printable(luaL_Buffer *buffer, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        /* U+0080 to U+009F are control characters too. */
        bool c1 = byte == 0xC2 && i + 1 < length && ((unsigned char)text[i + 1] & 0xE0) == 0x80;
        char escape[sizeof "\\u{9F}"];
        if (c1)
            (void)snprintf(escape, sizeof escape, "\\u{%02X}", (unsigned char)text[++i]);
        else if (byte < ' ' || byte == 0x7F)
            (void)snprintf(escape, sizeof escape, "\\x%02X", byte);
        else {
            luaL_addchar(buffer, text[i]);
            continue;
        }
        luaL_addstring(buffer, escape);
    }
}

static size_t character_start(const char *text, size_t at) {
    for (int back = 0; back < 3 && ((unsigned char)text[at] & 0xC0) == 0x80; back++)
        at--;
    return at;
}

const char *sgl_push_quoted(lua_State *L, const char *text, size_t length) {
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    luaL_addchar(&buffer, '\'');
    size_t tail = 0;
    if (length > (size_t)3 * SHOWN_AT_EACH_END) {
        sgl_add_printable(&buffer, text, character_start(text, SHOWN_AT_EACH_END));
        luaL_addstring(&buffer, " ... ");
        tail = character_start(text, length - SHOWN_AT_EACH_END);
    }
    sgl_add_printable(&buffer, text + tail, length - tail);
    luaL_addchar(&buffer, '\'');
    luaL_pushresult(&buffer);
    return lua_tostring(L, -1);
}

static int least(int a, int b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return (a | ('a' ^ 'A')) == (b | ('a' ^ 'A'));
}

/* The edit distance, ignoring case. A letter left out or added costs less than a wrong one, so
 * that "Pos" is nearer to "Position" than to "Up". */
static int distance(const char *a, const char *b) {
    enum { MISSING = 2, WRONG = 3 };
    int length = least((int)strlen(b), LONGEST_COMPARED);
    int row[LONGEST_COMPARED + 1];
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (int i = 0; a[i] && i < LONGEST_COMPARED; i++) {
        int diagonal = row[0];
        row[0] += MISSING;
        for (int j = 1; j <= length; j++) {
            int replaced = diagonal + (same_letter(a[i], b[j - 1]) ? 0 : WRONG);
            diagonal = row[j];
            row[j] = least(replaced, least(row[j] + MISSING, row[j - 1] + 1));
        }
    }
    return row[length];
}

const char *sgl_push_nearest(lua_State *L, const char *word, int known_index, int *apart) {
    known_index = lua_absindex(L, known_index);
    const char *nearest = NULL;
    *apart = INT_MAX;
    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, known_index); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            continue;
        const char *key = lua_tostring(L, -2);
        /* Other engines' word for it is one that spelling alone would take for "Rotation". */
        int cost = strcmp(key, "Translation") == 0 && distance(word, "Position") == 0
                       ? 0
                       : distance(word, key);
        /* A tie goes by the alphabet, since the order of a table changes from run to run. */
        if (!nearest || cost < *apart || (cost == *apart && strcmp(key, nearest) < 0)) {
            *apart = cost;
            nearest = key;
            lua_copy(L, -2, -3);
        }
    }
    return nearest;
}
