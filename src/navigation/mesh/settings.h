/* A navigation's record: the size of its walkers, and which colliders are its level. */
#ifndef SG_NAVIGATION_MESH_SETTINGS_H
#define SG_NAVIGATION_MESH_SETTINGS_H

#include "space/colliders/filter.h"

typedef struct sg_navigation_record {
    double radius, height, step_height, max_slope;
    double cell_size; /* 0 for half of the radius */
    sg_stored_filter filter;
} sg_navigation_record;

extern const sg_pool_type sg_navigation_pool;

static inline const sg_navigation_record *sg_navigation_of(const sg_world *world, sg_slot slot) {
    return sg_record_of(world, SG_POOL_NAVIGATION, slot);
}

static inline sg_navigation sg_settings_of(const sg_navigation_record *record) {
    return (sg_navigation){record->radius, record->height, record->step_height, record->max_slope,
                           record->cell_size};
}

static inline double sg_cell_size(const sg_navigation *settings) {
    return settings->cell_size > 0 ? settings->cell_size : settings->radius / 2;
}

#endif
