/* Applying what a file stores for the simulation entity. The world that loads it may be in use, so
 * its root keeps all that it has, and gains only what it lacks. Only a resumed game replaces a
 * record. Each change can be undone. */
#include "save/load/loading.h"

#include "core/motion/random.h"
#include "pools/types.h"

typedef struct sg_root_changes {
    bool named, made_affine, faced_negative_z;
    bool kept_a_component;
    bool added[SG_POOL_KINDS];
    void *replaced[SG_POOL_KINDS]; /* records, which hold their references */
    sg_text *tags;
    uint32_t tag_count;
} sg_root_changes;

static bool check(const sg_loading *loading, sg_status status) {
    return sgf_check(loading->report, NULL, status);
}

/* A game that stores no generator had the seed 0 and had drawn nothing. */
static bool reset_random(sg_loading *loading) {
    bool is_wanted = false;
    return !sg_record_of(loading->world, SG_POOL_RANDOM, SG_ROOT_SLOT) ||
           (sg_make_way_on_root(loading, &sg_random_pool, &is_wanted) &&
            check(loading, sg_seed_random(loading->world, 0)));
}

bool sg_prepare_root(sg_loading *loading) {
    sg_world *world = loading->world;
    sg_entity root = sg_root(world);
    sg_item record = loading->asset->stored->simulation, name = sg_member(record, "name");
    sg_root_changes *changes = sgf_allocate(&loading->arena, 1, sizeof *changes, loading->report);
    if (!changes)
        return false;
    changes->faced_negative_z = sg_get_option(world, root, SG_OPTION_FACE_NEGATIVE_Z);
    loading->root_changes = changes;
    changes->tags = sgf_allocate(&loading->arena, sg_count_of(sg_member(record, "tags")),
                                 sizeof *changes->tags, loading->report);
    if (!changes->tags || !sg_expect(&(sg_place){loading->asset, SG_SIMULATION, loading->report},
                                     name, SG_STRING, "name"))
        return false;
    size_t length = 0;
    sg_get_name(world, root, &length);
    changes->named = length == 0 && !sg_is_absent(name);
    /* Making the root affine would move the entities that exist already. If there are any, the
     * loaded entities are made affine instead. */
    changes->made_affine = loading->asset->affine_root && loading->parent == root &&
                           world->entity_count == 0 &&
                           !sg_get_option(world, root, SG_OPTION_AFFINE);
    sg_text text = sg_string_of(name);
    bool negative = sg_is_string(sg_member(record, "facing"), "-Z");
    return (!changes->named || check(loading, sg_set_name(world, root, text.text, text.length))) &&
           (!changes->made_affine ||
            check(loading, sg_set_option(world, root, SG_OPTION_AFFINE, true))) &&
           (!loading->resuming ||
            (check(loading, sg_set_option(world, root, SG_OPTION_FACE_NEGATIVE_Z, negative)) &&
             reset_random(loading)));
}

bool sg_add_root_tag(sg_loading *loading, sg_text tag) {
    sg_entity root = sg_root(loading->world);
    if (sg_has_tag(loading->world, root, tag.text, tag.length))
        return true;
    loading->root_changes->tags[loading->root_changes->tag_count++] = tag;
    return check(loading, sg_add_tag(loading->world, root, tag.text, tag.length));
}

/* A record that is not a component belongs to one, as a trigger's record does to its collider. It
 * comes after that component's record, and is left out if that is. */
bool sg_make_way_on_root(sg_loading *loading, const sg_pool_type *type, bool *is_wanted) {
    sg_root_changes *changes = loading->root_changes;
    void *present = sg_record_of(loading->world, type->kind, SG_ROOT_SLOT);
    if (!loading->resuming && type->classes)
        changes->kept_a_component = present;
    *is_wanted = loading->resuming || !(present || changes->kept_a_component);
    if (!*is_wanted || changes->added[type->kind])
        return true;
    if (present) {
        changes->replaced[type->kind] =
            sgf_allocate(&loading->arena, 1, type->record.size, loading->report);
        if (!changes->replaced[type->kind])
            return false;
        memcpy(changes->replaced[type->kind], present, type->record.size);
        sg_retain_records(loading->world, &type->record, present, 1);
    }
    changes->added[type->kind] = true;
    return true;
}

void sg_take_back_root(sg_loading *loading) {
    sg_world *world = loading->world;
    sg_entity root = sg_root(world);
    const sg_root_changes *changes = loading->root_changes;
    if (!changes)
        return;
    for (const sg_pool_type *const *type = sg_pool_types; *type; type++) {
        void *record = sg_record_of(world, (*type)->kind, SG_ROOT_SLOT);
        const void *replaced = changes->replaced[(*type)->kind];
        if (replaced) {
            sg_release_records(world, &(*type)->record, record ? record : replaced, 1);
            if (record)
                memcpy(record, replaced, (*type)->record.size);
        } else if (changes->added[(*type)->kind]) {
            sg_discard_record(world, (*type)->kind, SG_ROOT_SLOT);
        }
    }
    for (uint32_t i = 0; i < changes->tag_count; i++)
        sg_remove_tag(world, root, changes->tags[i].text, changes->tags[i].length);
    if (changes->named)
        sg_set_name(world, root, "", 0);
    if (changes->made_affine)
        sg_set_option(world, root, SG_OPTION_AFFINE, false);
    sg_set_option(world, root, SG_OPTION_FACE_NEGATIVE_Z, changes->faced_negative_z);
}

void sg_keep_root(sg_loading *loading) {
    for (const sg_pool_type *const *type = sg_pool_types; loading->root_changes && *type; type++)
        if (loading->root_changes->replaced[(*type)->kind])
            sg_release_records(loading->world, &(*type)->record,
                               loading->root_changes->replaced[(*type)->kind], 1);
}
