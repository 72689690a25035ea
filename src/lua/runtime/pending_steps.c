/* Stand-ins until each step's own part of the binding defines it. */
#include "lua/module.h"
#include "lua/runtime/steps.h"

#define PENDING(name)                                                                              \
    __attribute__((weak)) void name(const sgl_call *call, void *dt) {                              \
        (void)call, (void)dt;                                                                      \
    }
PENDING(sgl_step_triggers)

__attribute__((weak)) void sgl_end_overlaps(const sgl_call *call, uint32_t component) {
    (void)call, (void)component;
}
