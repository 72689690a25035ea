/* How many columns text takes on a terminal. */
#include "lineedit.h"

#include <locale.h>
#include <wchar.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

/* The command always writes UTF-8, whatever the user's locale is, and wcwidth knows only the
 * characters of the current locale. This one is made once. It is null if the system has none. */
static locale_t utf8_locale(void) {
    static const char *const names[] = {"C.UTF-8", "en_US.UTF-8"}; /* macOS may lack the first */
    static locale_t locale;
    static size_t tried;
    while (!locale && tried < sizeof names / sizeof *names)
        locale = newlocale(LC_CTYPE_MASK, names[tried++], (locale_t)0);
    return locale;
}

/* Takes a code point. A character that the C library does not know counts as one column. */
static int character_width(lua_State *L) {
    wchar_t code = (wchar_t)luaL_checkinteger(L, 1);
    locale_t usual = uselocale(utf8_locale()); /* a null locale changes nothing */
    int width = wcwidth(code);
    uselocale(usual);
    lua_pushinteger(L, width < 0 ? 1 : width);
    return 1;
}

void sge_open_width(lua_State *L) {
    lua_pushcfunction(L, character_width);
    lua_setfield(L, -2, "character_width");
}
