#include "gltf/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Recurses as deep as glTF's schema, whatever the file holds. */
static void append_place(sgf_report *report, const sgf_value *place) {
    if (!place || !place->parent)
        return;
    append_place(report, place->parent);
    size_t used = strlen(report->message), room = sizeof report->message - used;
    if (place->key)
        snprintf(report->message + used, room, "%s%s", used ? "." : "", place->key);
    else
        snprintf(report->message + used, room, "[%zu]", place->index);
}

void sgf_describe_list(sgf_report *report, const sgf_value *place, const char *format,
                       va_list arguments) {
    report->status = SG_ERROR_FILE;
    report->message[0] = '\0';
    append_place(report, place);
    size_t used = strlen(report->message);
    if (used > 0 && used + 2 < sizeof report->message) {
        report->message[used++] = ':';
        report->message[used++] = ' ';
    }
    sg_format_list(report->message + used, sizeof report->message - used, format, arguments);

    /* Messages quote the file, and end up on terminals. */
    for (char *c = report->message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = '?';
}

void sgf_describe(sgf_report *report, const sgf_value *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sgf_describe_list(report, place, format, arguments);
    va_end(arguments);
}

void sgf_describe_status(sgf_report *report, const sgf_value *place, sg_status status) {
    sgf_describe(report, place, "%s", sg_status_text(status));
    report->status = status;
}
