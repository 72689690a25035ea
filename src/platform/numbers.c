#include "platform/numbers.h"

int sg_format_list(char *text, size_t capacity, const char *format, va_list values) {
    sg_host_locale host;
    sg_begin_plain_numbers(&host);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): the caller has started it */
    int length = vsnprintf(text, capacity, format, values);
    sg_end_plain_numbers(&host);
    return length;
}

int sg_format(char *text, size_t capacity, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = sg_format_list(text, capacity, format, values);
    va_end(values);
    return length;
}
