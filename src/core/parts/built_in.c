#include "core/parts/built_in.h"

static bool is_of_class(const sg_pool_type *type, const void *record, const char *name) {
    if (!type->classes)
        return false;
    if (strcmp(type->classes[0], name) == 0)
        return true;
    const sg_field *variant = type->classes[1] ? sg_variant_field(&type->record) : NULL;
    return variant && strcmp(type->classes[sg_get_choice(variant, record)], name) == 0;
}

const sg_pool_type *sg_find_built_in(const sg_world *world, sg_slot slot, const char *class_name) {
    for (const sg_pool *pool = world->pools; pool < world->pools + SG_POOL_KINDS; pool++) {
        const void *record = sg_pool_find(pool, slot);
        if (record && is_of_class(pool->type, record, class_name))
            return pool->type;
    }
    return NULL;
}
