/* Clocks, random bytes and the locale, on Windows. */
#define _CRT_RAND_S
#define WIN32_LEAN_AND_MEAN

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "platform/clock.h"
#include "platform/numbers.h"
#include "platform/random.h"

enum { LONGEST_SLEEP = 1000000 };

double sg_monotonic_seconds(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

void sg_sleep(double seconds) {
    if (seconds > 0)
        Sleep((DWORD)ceil(fmin(seconds, LONGEST_SLEEP) * 1000));
}

bool sg_random_bytes(void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        unsigned number;
        if (rand_s(&number) != 0)
            return false;
        ((unsigned char *)bytes)[i] = (unsigned char)number;
    }
    return true;
}

/* The old msvcrt.dll has no locale for each thread, so there the change reaches them all. It is
 * made only when it must be. */
void sg_begin_plain_numbers(sg_host_locale *host) {
    host->name[0] = '\0';
    if (strcmp(localeconv()->decimal_point, ".") == 0)
        return;
    host->threading = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    (void)snprintf(host->name, sizeof host->name, "%s", setlocale(LC_NUMERIC, NULL));
    (void)setlocale(LC_NUMERIC, "C");
}

void sg_end_plain_numbers(const sg_host_locale *host) {
    if (!host->name[0])
        return;
    (void)setlocale(LC_NUMERIC, host->name);
    if (host->threading != -1)
        _configthreadlocale(host->threading);
}
