/* Clocks, random bytes and the locale, on POSIX systems. */
#define _POSIX_C_SOURCE 200809L
#define _DARWIN_C_SOURCE

#include <locale.h>
#include <math.h>
#include <stddef.h>
#include <sys/random.h>
#include <time.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "platform/clock.h"
#include "platform/numbers.h"
#include "platform/random.h"

enum { LONGEST_SLEEP = 1000000, MOST_RANDOM_BYTES = 256 };

double sg_monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void sg_sleep(double seconds) {
    if (!(seconds > 0))
        return;
    double whole, fraction = modf(fmin(seconds, LONGEST_SLEEP), &whole);
    nanosleep(&(struct timespec){.tv_sec = (time_t)whole, .tv_nsec = (long)(fraction * 1e9)}, NULL);
}

bool sg_random_bytes(void *bytes, size_t length) {
    for (size_t done = 0; done < length; done += MOST_RANDOM_BYTES) {
        size_t left = length - done;
        if (getentropy((char *)bytes + done, left < MOST_RANDOM_BYTES ? left : MOST_RANDOM_BYTES))
            return false;
    }
    return true;
}

/* glibc and musl keep one "C" locale for good, so asking for it allocates nothing. */
void sg_begin_plain_numbers(sg_host_locale *host) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    host->locale = plain ? uselocale(plain) : NULL;
}

void sg_end_plain_numbers(const sg_host_locale *host) {
    if (host->locale)
        freelocale(uselocale(host->locale));
}
