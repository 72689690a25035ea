/* Why a file was refused. A function that fails fills in its report and returns false or NULL. */
#ifndef SGF_REPORT_H
#define SGF_REPORT_H

#include <jansson.h>
#include <stdarg.h>

#include "platform/numbers.h"
#include "scenegraph.h"

typedef struct sgf_report {
    sg_status status;
    char message[512];
} sgf_report;

/* A JSON value that knows its place, such as nodes[12].children[0]. It must not outlive `parent`.
 */
typedef struct sgf_value {
    json_t *json; /* NULL if absent or null */
    const struct sgf_value *parent;
    const char *key; /* NULL for an element of an array */
    size_t index;
} sgf_value;

/* Writes "place: cause". `place` may be NULL. */
void sgf_describe(sgf_report *report, const sgf_value *place, const char *format, ...)
    SG_PRINTF(3, 4);
void sgf_describe_list(sgf_report *report, const sgf_value *place, const char *format,
                       va_list arguments) SG_PRINTF(3, 0);

/* A macro, so that the compiler and the analyser see that it is false. */
#define SGF_FAIL(report, place, ...) (sgf_describe(report, place, __VA_ARGS__), false)

void sgf_describe_status(sgf_report *report, const sgf_value *place, sg_status status);

/* Whether a core call succeeded. */
static inline bool sgf_check(sgf_report *report, const sgf_value *place, sg_status status) {
    if (status != SG_OK)
        sgf_describe_status(report, place, status);
    return status == SG_OK;
}

/* Whether an allocation succeeded. */
static inline bool sgf_check_memory(sgf_report *report, bool got) {
    if (!got)
        sgf_describe_status(report, NULL, SG_ERROR_MEMORY);
    return got;
}

#endif
