#include "core/parts/provenance.h"

static const sg_field fields[] = {SG_SHARED_FIELD(sg_provenance, asset),
                                  SG_FIELD(sg_provenance, camera, U32),
                                  SG_FIELD(sg_provenance, light, U32),
                                  {.name = NULL}};

const sg_pool_type sg_provenance_pool = {
    "provenance", SG_POOL_PROVENANCE, .record = {sizeof(sg_provenance), fields}, .in_levels = true};

void sg_forget_camera_source(sg_world *world, sg_slot slot) {
    sg_provenance *provenance = sg_record_of(world, SG_POOL_PROVENANCE, slot);
    if (provenance)
        provenance->camera = SG_NO_INDEX;
}

void sg_forget_light_source(sg_world *world, sg_slot slot) {
    sg_provenance *provenance = sg_record_of(world, SG_POOL_PROVENANCE, slot);
    if (provenance)
        provenance->light = SG_NO_INDEX;
}
