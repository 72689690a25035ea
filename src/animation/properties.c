#include "animation/properties.h"

#include <float.h>

#include <cglm/common.h>

#include "animation/model.h"
#include "core/graph/links.h"

static const sg_field fields[] = {
    {SG_MEMBER(sg_visibility_record, intensity, DOUBLE), .range = &sg_not_negative},
    SG_FIELD(sg_visibility_record, hides_subtree, BOOL),
    SG_FIELD(sg_visibility_record, dark, BOOL),
    {.name = NULL}};

const sg_pool_type sg_visibility_pool = {"visibility", SG_POOL_VISIBILITY,
                                         .record = {sizeof(sg_visibility_record), fields},
                                         .in_levels = true};

/* The entity's node in the file, if it belongs to the model at `home`; otherwise NULL. */
static const sg_asset_node *node_of(const sg_world *world, sg_slot home, sg_slot slot) {
    const sg_node_record *member = sg_record_of(world, SG_POOL_MODEL_NODE, slot);
    if (!member || member->node == SG_NO_INDEX || member->home != sg_id_of(world, home))
        return NULL;
    return &sg_model_at(world, home)->asset->nodes[member->node];
}

static sg_slot home_of(const sg_world *world, sg_slot slot) {
    return sg_home_of(world, sg_id_of(world, slot));
}

/* What is not of this model is never hidden by it. */
static sg_visibility_record visibility_of(const sg_world *world, sg_slot home, sg_slot slot) {
    const sg_asset_node *node = node_of(world, home, slot);
    const sg_visibility_record *record = sg_record_of(world, SG_POOL_VISIBILITY, slot);
    if (!node)
        return (sg_visibility_record){0};
    if (record)
        return *record;
    bool dark = node->hidden && node->light != SG_NO_INDEX;
    double intensity = dark ? sg_model_at(world, home)->asset->lights[node->light].intensity : 0;
    return (sg_visibility_record){intensity, node->hides_subtree, dark};
}

static bool set_visibility(sg_world *world, sg_slot slot, sg_visibility_record state) {
    sg_visibility_record *record = sg_add_record(world, &sg_visibility_pool, slot);
    if (record) {
        record->intensity = state.intensity;
        record->hides_subtree = state.hides_subtree;
        record->dark = state.dark;
    }
    return record != NULL;
}

/* Shows or hides one node's mesh and light. Doing so twice changes nothing. */
static bool show_node(sg_world *world, sg_slot home, sg_slot slot, bool shown) {
    sg_mesh_record *mesh = sg_mesh_of(world, slot);
    sg_light *light = sg_record_of(world, SG_POOL_LIGHT, slot);
    sg_visibility_record state = visibility_of(world, home, slot);
    if (light && state.dark == shown) {
        if (!set_visibility(world, slot,
                            (sg_visibility_record){light->intensity, state.hides_subtree, !shown}))
            return false;
        light->intensity = shown ? state.intensity : 0;
        sg_journal_edited(&world->journal, slot, SG_POOL_LIGHT);
    }
    if (mesh && mesh->visible != shown) {
        mesh->visible = shown;
        sg_journal_edited(&world->journal, slot, SG_POOL_MESH);
    }
    return true;
}

static bool is_hidden_from_above(const sg_world *world, sg_slot home, sg_slot slot) {
    for (slot = world->nodes[slot].parent; slot; slot = world->nodes[slot].parent)
        if (visibility_of(world, home, slot).hides_subtree)
            return true;
    return false;
}

/* Shows or hides a subtree. A node under `top` that is hidden by its own flag stays hidden. */
static bool show_subtree(sg_world *world, sg_slot home, sg_slot top, bool shown) {
    for (sg_slot slot = top; slot;) {
        bool stays = slot != top && visibility_of(world, home, slot).hides_subtree;
        if (!stays && node_of(world, home, slot) && !show_node(world, home, slot, shown))
            return false;
        slot = stays ? sg_skip_subtree(world, top, slot) : sg_next_in_subtree(world, top, slot);
    }
    return true;
}

/* The flag is written last, so that the next commit finishes what a lack of memory cut short. */
static bool commit_visibility(sg_world *world, sg_slot slot, bool visible) {
    sg_slot home = home_of(world, slot);
    if (visibility_of(world, home, slot).hides_subtree != visible)
        return true;
    if (!is_hidden_from_above(world, home, slot) && !show_subtree(world, home, slot, visible))
        return false;
    sg_visibility_record state = visibility_of(world, home, slot);
    state.hides_subtree = !visible;
    return set_visibility(world, slot, state);
}

/* The near and far planes are committed one at a time, so each moves the other if they would
 * cross. */
static void commit_lens(sg_world *world, sg_slot slot, sg_property property, double value) {
    sg_camera camera;
    if (!sg_get_camera(world, sg_id_of(world, slot), &camera))
        return;
    if (property == SG_PROPERTY_Y_FOV)
        value = fmin(fmax(value, FLT_EPSILON), GLM_PI - FLT_EPSILON);
    if (*sg_camera_property(&camera, property) == value)
        return;
    *sg_camera_property(&camera, property) = value;
    bool crossed = camera.z_far > 0 && camera.z_far <= camera.z_near;
    if (crossed && property == SG_PROPERTY_Z_NEAR)
        camera.z_far = value * 2;
    else if (crossed)
        camera.z_near = value / 2;
    /* This refuses a value that no camera can have, and then the last good one stays. */
    sg_set_camera(world, sg_id_of(world, slot), &camera);
}

static bool commit_light(sg_world *world, sg_slot slot, sg_property property, double value) {
    sg_light *light = sg_record_of(world, SG_POOL_LIGHT, slot);
    value = fmin(fmax(value, 0), property >= SG_PROPERTY_INNER_CONE ? GLM_PI_2 : DBL_MAX);
    if (!light || sg_present_property(world, slot, property, value) == value)
        return true;
    sg_visibility_record state = visibility_of(world, home_of(world, slot), slot);
    if (property == SG_PROPERTY_INTENSITY && state.dark)
        return set_visibility(world, slot,
                              (sg_visibility_record){value, state.hides_subtree, true});
    *sg_light_property(light, property) = value;
    if (light->inner_cone_angle > light->outer_cone_angle)
        light->inner_cone_angle = light->outer_cone_angle = value;
    sg_journal_edited(&world->journal, slot, SG_POOL_LIGHT);
    return true;
}

bool sg_commit_property(sg_world *world, sg_slot slot, sg_property property, double value) {
    if (property == SG_PROPERTY_VISIBLE)
        return commit_visibility(world, slot, value >= 0.5);
    if (property >= SG_PROPERTY_RED)
        return commit_light(world, slot, property, value);
    commit_lens(world, slot, property, value);
    return true;
}

double sg_present_property(const sg_world *world, sg_slot slot, sg_property property,
                           double fallback) {
    sg_visibility_record state = visibility_of(world, home_of(world, slot), slot);
    sg_camera *camera = sg_record_of(world, SG_POOL_CAMERA, slot);
    sg_light *light = sg_record_of(world, SG_POOL_LIGHT, slot);
    if (property == SG_PROPERTY_VISIBLE)
        return !state.hides_subtree;
    if (property < SG_PROPERTY_RED)
        return camera ? *sg_camera_property(camera, property) : fallback;
    if (property == SG_PROPERTY_INTENSITY && state.dark)
        return state.intensity;
    return light ? *sg_light_property(light, property) : fallback;
}
