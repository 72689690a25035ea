/* Numbers as text, with '.' for the decimal point whatever locale the host has chosen. */
#ifndef SG_PLATFORM_NUMBERS_H
#define SG_PLATFORM_NUMBERS_H

#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

/* MinGW checks formats against Microsoft's printf unless told which one is in use. */
#if defined(__MINGW_PRINTF_FORMAT)
#define SG_PRINTF(text, first) __attribute__((format(__MINGW_PRINTF_FORMAT, text, first)))
#elif defined(__GNUC__)
#define SG_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define SG_PRINTF(text, first)
#endif

/* What sg_end_plain_numbers needs to put the host's locale back. */
typedef struct sg_host_locale {
    void *locale;
    int threading;
    char name[256];
} sg_host_locale;

/* Between these two, the C library reads and writes numbers on this thread as in the "C" locale.
 * They are for calls into jansson. No script may run between them, and no Lua error be raised. */
void sg_begin_plain_numbers(sg_host_locale *host);
void sg_end_plain_numbers(const sg_host_locale *host);

/* snprintf and vsnprintf. */
int sg_format(char *text, size_t capacity, const char *format, ...) SG_PRINTF(3, 4);
int sg_format_list(char *text, size_t capacity, const char *format, va_list values) SG_PRINTF(3, 0);

#endif
