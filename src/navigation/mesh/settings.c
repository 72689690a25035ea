#include "navigation/mesh/settings.h"

#include <cglm/common.h>

#include "character/character.h"
#include "navigation/mesh/navmesh.h"

/* In cells. With a larger radius a tile's border would outgrow the tile, and a taller walker would
 * span more voxels than Recast can count. */
enum { MAX_RADIUS = 32, MAX_HEIGHT = 254 };

static double derive_cell_size(const void *record) {
    sg_navigation settings = sg_settings_of(record);
    return sg_cell_size(&settings);
}

static const sg_field fields[] = {
    {SG_MEMBER(sg_navigation_record, radius, DOUBLE), "Radius", SG_AS_NUMBER, &sg_positive},
    {SG_MEMBER(sg_navigation_record, height, DOUBLE), "Height", SG_AS_NUMBER, &sg_positive},
    {SG_MEMBER(sg_navigation_record, step_height, DOUBLE), "StepHeight", SG_AS_NUMBER,
     &sg_not_negative},
    {SG_MEMBER(sg_navigation_record, max_slope, DOUBLE), "MaxSlope", SG_AS_NUMBER, &sg_slope_range},
    {SG_MEMBER(sg_navigation_record, cell_size, DOUBLE), "CellSize", SG_AS_NUMBER, &sg_positive,
     .optional = true, .derive = derive_cell_size},
    SG_FILTER_FIELDS(sg_navigation_record, filter, "Filter"),
    {.name = NULL}};

static const sg_navigation_record defaults = {
    .radius = 0.4, .height = 1.8, .step_height = 0.35, .max_slope = 50 * GLM_PI / 180};

static const char *find_conflict(const void *record) {
    sg_navigation settings = sg_settings_of(record);
    double cell = sg_cell_size(&settings);
    return settings.step_height >= settings.height   ? "StepHeight must be less than Height"
           : !(settings.radius / cell <= MAX_RADIUS) ? "Radius must not exceed 32 times CellSize"
           : !(settings.height / cell <= MAX_HEIGHT) ? "Height must not exceed 254 times CellSize"
                                                     : NULL;
}

static const char *const classes[] = {"navigation_component", NULL};

const sg_pool_type sg_navigation_pool = {"navigation",
                                         SG_POOL_NAVIGATION,
                                         {sizeof(sg_navigation_record), fields},
                                         .defaults = &defaults,
                                         .classes = classes,
                                         .find_conflict = find_conflict,
                                         .removing = sg_drop_navmesh};

sg_navigation sg_default_navigation(void) {
    return sg_settings_of(&defaults);
}

static void store_settings(sg_navigation_record *record, const sg_navigation *settings) {
    record->radius = settings->radius;
    record->height = settings->height;
    record->step_height = settings->step_height;
    record->max_slope = settings->max_slope;
    record->cell_size = settings->cell_size;
}

sg_status sg_set_navigation(sg_world *world, sg_entity entity, const sg_navigation *navigation) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    if (!navigation) {
        sg_remove_record(world, SG_POOL_NAVIGATION, slot);
        return SG_OK;
    }
    if (!sg_vec3_is_finite(
            (sg_vec3){navigation->radius, navigation->height, navigation->cell_size}) ||
        !isfinite(navigation->step_height) || !isfinite(navigation->max_slope))
        return SG_ERROR_NOT_FINITE;
    sg_navigation_record checked = defaults;
    store_settings(&checked, navigation);
    if (!sg_is_sound_record(world, &sg_navigation_pool, slot, &checked))
        return SG_ERROR_ARGUMENT;
    sg_navigation_record *record = sg_add_record(world, &sg_navigation_pool, slot);
    if (!record)
        return SG_ERROR_MEMORY;
    store_settings(record, navigation);
    return SG_OK;
}

bool sg_get_navigation(const sg_world *world, sg_entity entity, sg_navigation *navigation) {
    sg_slot slot = sg_slot_of(world, entity);
    const sg_navigation_record *record = slot ? sg_navigation_of(world, slot) : NULL;
    if (record)
        *navigation = sg_settings_of(record);
    return record != NULL;
}

sg_status sg_set_navigation_filter(sg_world *world, sg_entity entity,
                                   const sg_query_filter *filter) {
    return sg_set_record_filter(world, entity, SG_POOL_NAVIGATION,
                                offsetof(sg_navigation_record, filter), filter);
}
