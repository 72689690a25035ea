#include "asset/asset.h"

static void free_index(sg_index_slot *slot) {
    if (slot->index)
        slot->free_index(slot->index, slot->allocator);
}

static void destroy(sg_shared *shared) {
    sg_asset *asset = (sg_asset *)shared;
    for (uint32_t i = 0; i < asset->mesh_count; i++)
        free_index(&asset->meshes[i].triangles);
    for (uint32_t i = 0; asset->nodes && i < asset->node_count; i++)
        if (asset->nodes[i].use && asset->nodes[i].use->instances)
            free_index(&asset->nodes[i].use->instances->tree);
    sg_free_clips(asset);
    sg_release_shared(asset->files);
    if (asset->source)
        asset->source->close(asset);
    sg_free_problems(asset->problems);
    sg_arena arena = asset->arena; /* which holds the asset too */
    sg_arena_clear(&arena);
}

static void destroy_copy(sg_shared *shared) {
    sg_asset *asset = (sg_asset *)shared, *original = asset->original;
    sg_free_clips(asset);
    sg_release_shared(asset->files);
    sg_arena arena = asset->arena; /* which holds the asset too */
    sg_arena_clear(&arena);
    sg_asset_release(original);
}

sg_asset *sg_copy_asset(sg_asset *original) {
    sg_arena arena = {.allocator = original->arena.allocator};
    sg_asset *asset = sg_arena_allocate(&arena, 1, sizeof *asset);
    if (!asset)
        return NULL;
    *asset = *original;
    asset->shared = (sg_shared){1, destroy_copy};
    asset->arena = arena;
    asset->original = original;
    asset->script_references = 0;
    asset->clips = (sg_clips){0};
    sg_asset_retain(original);
    if (sg_copy_clips(asset, original))
        return asset;
    sg_asset_release(asset);
    return NULL;
}

sg_asset *sg_new_asset(sg_allocator allocator) {
    sg_arena arena = {.allocator = allocator};
    struct {
        sg_asset asset;
        sg_problems problems;
    } *made = sg_arena_allocate(&arena, 1, sizeof *made);
    if (!made)
        return NULL;
    made->problems.texts.allocator = allocator;
    made->asset = (sg_asset){.shared = {1, destroy}, .arena = arena, .problems = &made->problems};
    return &made->asset;
}

void sg_asset_retain(sg_asset *asset) {
    sg_retain_shared((sg_shared *)asset);
}

void sg_asset_release(sg_asset *asset) {
    sg_release_shared((sg_shared *)asset);
}
