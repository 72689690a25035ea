/* For the few functions whose cost is mostly the calls that they make. */
#ifndef SG_CORE_STORE_INLINING_H
#define SG_CORE_STORE_INLINING_H

/* Inlines everything that the function calls. It grows the code, so use it only where the
 * benchmark shows a gain. */
#define SG_FLAT __attribute__((flatten))

#endif
