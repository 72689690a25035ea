/* Bytes that nobody can guess, from the system. */
#ifndef SG_PLATFORM_RANDOM_H
#define SG_PLATFORM_RANDOM_H

#include <stdbool.h>
#include <stddef.h>

/* False if the system has none to give. */
bool sg_random_bytes(void *bytes, size_t length);

#endif
