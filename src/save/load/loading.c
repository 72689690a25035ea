#include "save/load/loading.h"

#include "animation/model.h"
#include "pools/types.h"
#include "save/stored/identities.h"

static bool check(const sg_loading *loading, sg_status status) {
    return sgf_check(loading->report, NULL, status);
}

bool sg_read_reference(const sg_loading *loading, uint32_t node, sg_item reference,
                       sg_entity *entity) {
    sg_place place = {loading->asset, node, loading->report};
    *entity = (sg_entity)sg_integer_of(reference);
    if (sg_kind_of(reference) == SG_INTEGER && (loading->resuming || *entity == SG_NO_ENTITY))
        return (sg_slot)*entity < loading->world->slot_count ||
               SG_REFUSE(&place, "it has an id that the world has not given out");
    uint32_t found = sg_identify(&place, reference);
    *entity = found == SG_NO_INDEX ? SG_NO_ENTITY : sg_loaded_entity(loading, found);
    return *entity ||
           sg_tolerate_dangling(&place, reference, &sg_files_of(loading->asset)->problems);
}

static bool put_tops_under(const sg_loading *loading, sg_entity parent) {
    const sg_asset *asset = loading->asset;
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        uint32_t node = asset->order[i];
        if (asset->nodes[node].parent == SG_NO_INDEX &&
            !check(loading,
                   sg_set_parent(loading->world, loading->entities[node], parent, SG_KEEP_LOCAL)))
            return false;
    }
    return true;
}

static bool create_entities(sg_loading *loading) {
    if (loading->resuming)
        return sg_create_game_entities(loading);
    if (loading->placement && !check(loading, sg_create(loading->world, SG_NO_ENTITY, "", 0,
                                                        loading->placement, &loading->holder)))
        return false;
    return sgf_spawn(loading->asset, loading->world, loading->entities, loading->report) &&
           (!loading->holder || put_tops_under(loading, loading->holder));
}

static bool add_tags(sg_loading *loading, uint32_t node) {
    sg_place place = {loading->asset, node, loading->report};
    sg_item tags = sg_member(sg_record_of_node(loading->asset->stored, node), "tags");
    for (sg_cursor cursor = sg_enter(tags); sg_has_more(&cursor);) {
        sg_item item = sg_take(&cursor);
        sg_text tag = sg_string_of(item);
        if (sg_kind_of(item) != SG_STRING)
            return SG_REFUSE(&place, "a tag must be a string");
        if (node == SG_SIMULATION
                ? !sg_add_root_tag(loading, tag)
                : !check(loading,
                         sg_add_tag(loading->world, loading->entities[node], tag.text, tag.length)))
            return false;
    }
    return sg_expect(&place, tags, SG_LIST, "tags");
}

static bool add_saved(sg_loading *loading) {
    size_t largest = 0;
    for (const sg_pool_type *const *type = sg_pool_types; *type; type++)
        largest = (*type)->record.size > largest ? (*type)->record.size : largest;
    loading->record = sgf_allocate(&loading->arena, largest, 1, loading->report);
    if (!loading->record || !sg_add_models(loading))
        return false;
    for (uint32_t place = 0; place <= sg_loaded_count(loading); place++) {
        uint32_t node = sg_loaded_node(loading, place);
        if (!add_tags(loading, node) || !sg_add_records(loading, node))
            return false;
    }
    for (uint32_t place = 0; place <= sg_loaded_count(loading); place++)
        if (!sg_check_records(loading, sg_loaded_node(loading, place)))
            return false;
    return !loading->resuming || sg_order_pools(loading);
}

static bool add_colliders(const sg_loading *loading) {
    const sg_collider collider = sg_default_collider(SG_SHAPE_MESH);
    for (uint32_t i = 0; i < loading->asset->scene_size; i++) {
        sg_entity entity = loading->entities[loading->asset->order[i]];
        if (sg_record_of(loading->world, SG_POOL_MESH, (sg_slot)entity) &&
            !sg_record_of(loading->world, SG_POOL_COLLIDER, (sg_slot)entity) &&
            !check(loading, sg_set_collider(loading->world, entity, &collider)))
            return false;
    }
    return true;
}

/* A prefab of one model has no nodes of its own, so its holder goes to that model. */
static bool add_own_model(sg_loading *loading) {
    if (!check(loading, sg_make_model(loading->world, loading->asset, loading->entities,
                                      loading->holder, &loading->home)))
        return false;
    return loading->home || loading->inner_count != 1 || !loading->holder ||
           check(loading, sg_give_holder(loading->world, loading->inner_home, loading->holder));
}

static bool check_resumable(const sg_loading *loading) {
    if (!sg_is_game(loading->asset))
        return SGF_FAIL(loading->report, NULL,
                        "it is no saved game: it was not saved with {Resume = true}");
    return sg_is_new_world(loading->world) || SGF_FAIL(loading->report, NULL, SG_NOT_NEW_MESSAGE);
}

bool sg_build_scene(sg_loading *loading) {
    if (!check(loading, sg_check_writable(loading->world)) ||
        (loading->resuming && !check_resumable(loading)))
        return false;
    if (sg_is_stand_in(loading->asset))
        return SGF_FAIL(loading->report, NULL, "the model's file could not be opened");
    loading->arena.allocator = sg_get_allocator(loading->world);
    loading->has_begun = true;
    bool is_saved = sg_is_saved(loading->asset);
    return (!is_saved || sg_prepare_root(loading)) && create_entities(loading) &&
           (!is_saved || add_saved(loading)) &&
           (loading->resuming || !loading->asset->wants_colliders || add_colliders(loading)) &&
           (!loading->as_model || add_own_model(loading));
}

bool sg_place_scene(sg_loading *loading) {
    if (loading->resuming || !loading->parent)
        return true;
    return loading->holder ? check(loading, sg_set_parent(loading->world, loading->holder,
                                                          loading->parent, SG_KEEP_LOCAL))
                           : put_tops_under(loading, loading->parent);
}

void sg_take_back_scene(sg_loading *loading) {
    sg_world *world = loading->world;
    if (!loading->has_begun)
        return;
    /* The records may not have been validated, so they are dropped without their types' `removing`
     * hooks. */
    for (uint32_t node = 0; node < loading->asset->node_count; node++) {
        sg_slot slot = sg_slot_of(world, loading->entities[node]);
        for (sg_pool_kind kind = 0; slot && kind < SG_POOL_KINDS; kind++)
            sg_discard_record(world, kind, slot);
    }
    sg_take_back_root(loading);
    if (loading->resuming) {
        sg_renew_world(world);
    } else {
        sg_unspawn_asset(loading->asset, world, loading->entities);
        sg_destroy(world, loading->holder);
    }
    loading->has_begun = false;
}

void sg_end_loading(sg_loading *loading) {
    if (loading->has_begun)
        sg_keep_root(loading);
    loading->has_begun = false;
    sg_arena_clear(&loading->arena);
}
