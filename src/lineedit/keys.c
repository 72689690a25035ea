/* What the special keys do in the editor. libedit types out the tail of a sequence that it does not
 * know, so every sequence that terminals send is bound, if only to nothing. */
#include "lineedit.h"

#ifdef SG_HAVE_LIBEDIT

#include <histedit.h>

/* A key is "ESC [ number ~" or "ESC [ 1 ; modifiers letter". Modifiers count from 2, for Shift. */
enum { LAST_NUMBER = 34, SHIFT = 2, LAST_MODIFIERS = 16 };

static void bind(EditLine *line, const char *command, const char *format, int first, int second) {
    char sequence[16];
    (void)snprintf(sequence, sizeof sequence, format, first, second);
    el_set(line, EL_BIND, sequence, command, NULL);
}

static const char *command_of_number(int number) {
    if (number == 1 || number == 7)
        return "ed-move-to-beg";
    if (number == 4 || number == 8)
        return "ed-move-to-end";
    return number == 3 ? "ed-delete-next-char" : "ed-ignore";
}

static const char *command_of_letter(int letter, int modifiers) {
    switch (letter) {
    case 'A':
        return "ed-prev-history";
    case 'B':
        return "ed-next-history";
    case 'C':
        return modifiers > SHIFT ? "em-next-word" : "ed-next-char";
    case 'D':
        return modifiers > SHIFT ? "ed-prev-word" : "ed-prev-char";
    case 'F':
        return "ed-move-to-end";
    case 'H':
        return "ed-move-to-beg";
    default:
        return "ed-ignore";
    }
}

void sge_bind_keys(EditLine *line) {
    for (int number = 1; number <= LAST_NUMBER; number++) {
        bind(line, command_of_number(number), "\033[%d~", number, 0);
        for (int modifiers = SHIFT; modifiers <= LAST_MODIFIERS; modifiers++)
            bind(line, command_of_number(number), "\033[%d;%d~", number, modifiers);
    }
    for (const char *letter = "ABCDEFHPQRSZ"; *letter; letter++) {
        bind(line, command_of_letter(*letter, 0), "\033[%c", *letter, 0);
        bind(line, command_of_letter(*letter, 0), "\033O%c", *letter, 0);
        for (int modifiers = SHIFT; modifiers <= LAST_MODIFIERS; modifiers++)
            bind(line, command_of_letter(*letter, modifiers), "\033[1;%d%c", modifiers, *letter);
    }
    static const char *const others[][2] = {
        {"^R", "em-inc-search-prev"},
        {"^W", "ed-delete-prev-word"},
        {"\033[3;5~", "em-delete-next-word"}, /* Ctrl-Delete */
        {"\033Oc", "em-next-word"},           /* rxvt's Ctrl-Right and Ctrl-Left */
        {"\033Od", "ed-prev-word"},
        {"\033[200~", "ed-ignore"}, /* the marks around pasted text */
        {"\033[201~", "ed-ignore"},
    };
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        el_set(line, EL_BIND, others[i][0], others[i][1], NULL);
}

#endif
