/* `sg.particle_system_component`. Only a script's renderer reads it, so it has no record. */
#include "lua/api/builtins/bindings.h"

typedef struct particles {
    double rate, lifetime;
    bool emitting;
} particles;

static const sg_field fields[] = {
    {"effect", .key = "Effect", SG_AS_HANDLE, .optional = true},
    {SG_MEMBER(particles, rate, DOUBLE), "Rate", SG_AS_NUMBER, &sg_not_negative},
    {SG_MEMBER(particles, lifetime, DOUBLE), "Lifetime", SG_AS_NUMBER, &sg_positive},
    {SG_MEMBER(particles, emitting, BOOL), "Emitting", SG_AS_BOOLEAN},
    {.name = NULL}};

static const sg_pool_type type = {
    "particles",
    SG_POOL_KINDS,
    {sizeof(particles), fields},
    .defaults = &(const particles){.rate = 10, .lifetime = 1, .emitting = true},
    .classes = (const char *const[]){"particle_system_component", NULL}};

const sgl_binding sgl_particle_binding = {&type, .has_no_record = true};
