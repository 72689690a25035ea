#include "asset/problems.h"

#include <string.h>

bool sg_add_problem(sg_problems *problems, sg_problem_kind kind, const char *text) {
    uint32_t of_kind = 0;
    for (uint32_t i = 0; i < problems->count; i++) {
        if (strcmp(problems->items[i].text, text) == 0)
            return true;
        of_kind += problems->items[i].kind == kind;
    }
    if (of_kind > SG_MAX_PROBLEMS)
        return true;
    if (of_kind == SG_MAX_PROBLEMS)
        text = kind == SG_PROBLEM_LOSS ? "more is left out than is listed here"
                                       : "there are more problems than are listed here";
    size_t size = strlen(text) + 1;
    char *copy = SG_RESIZE(&problems->texts.allocator, problems->items, problems->count + 1)
                     ? sg_arena_allocate(&problems->texts, size, 1)
                     : NULL;
    if (copy)
        problems->items[problems->count++] = (sg_problem){memcpy(copy, text, size), kind};
    return copy != NULL;
}

const char *sg_first_loss(const sg_problems *problems) {
    for (uint32_t i = 0; i < problems->count; i++)
        if (problems->items[i].kind == SG_PROBLEM_LOSS)
            return problems->items[i].text;
    return NULL;
}

const char *sg_worst_problem(const sg_problems *problems) {
    const char *loss = sg_first_loss(problems);
    return loss ? loss : problems->count > 0 ? problems->items[0].text : "";
}

void sg_free_problems(sg_problems *problems) {
    SG_RESIZE(&problems->texts.allocator, problems->items, 0);
    sg_arena_clear(&problems->texts);
}
