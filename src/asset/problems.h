/* What was repaired in a file, or left out of it, in the order in which it was found.
 *
 * The list only grows. Geometry is read on first use, so it can grow after the file has loaded. */
#ifndef SG_ASSET_PROBLEMS_H
#define SG_ASSET_PROBLEMS_H

#include "asset/arena.h"

typedef enum sg_problem_kind {
    SG_PROBLEM_NOTE, /* a repair, or something that only a renderer would miss */
    SG_PROBLEM_LOSS  /* gameplay would miss it, so Load fails unless it is Partial */
} sg_problem_kind;

/* Of each kind. One more entry then says that there were others. */
enum { SG_MAX_PROBLEMS = 32 };

typedef struct sg_problem {
    const char *text; /* "place: cause (outcome)", without the file's path */
    sg_problem_kind kind;
} sg_problem;

typedef struct sg_problems {
    sg_problem *items;
    uint32_t count;
    sg_arena texts;
} sg_problems;

/* Copies the text, unless it is listed already. False if there is no memory. */
bool sg_add_problem(sg_problems *problems, sg_problem_kind kind, const char *text);

/* NULL if there is none. */
const char *sg_first_loss(const sg_problems *problems);

/* The first loss, or else the first note, or else "". */
const char *sg_worst_problem(const sg_problems *problems);

void sg_free_problems(sg_problems *problems);

#endif
