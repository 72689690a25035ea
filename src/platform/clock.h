/* Real time, for tools. Nothing in a simulation may depend on it. */
#ifndef SG_PLATFORM_CLOCK_H
#define SG_PLATFORM_CLOCK_H

/* From an arbitrary start. It never goes back. */
double sg_monotonic_seconds(void);

/* A signal may end it early. It returns at once unless `seconds` is positive. */
void sg_sleep(double seconds);

#endif
