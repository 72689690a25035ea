#include "save/load/matching.h"

#include <stdlib.h>

const char *const sg_match_keys[] = {"nodes", "meshes", "clips"};

static uint32_t count_named(const sg_asset *asset, sg_match_kind kind) {
    return kind == SG_MATCH_NODES    ? asset->node_count
           : kind == SG_MATCH_MESHES ? asset->mesh_count
                                     : asset->clips.count;
}

sg_text sg_name_in_asset(const sg_asset *asset, sg_match_kind kind, uint32_t index) {
    if (kind == SG_MATCH_NODES)
        return (sg_text){asset->nodes[index].name, asset->nodes[index].name_length};
    if (kind == SG_MATCH_MESHES)
        return (sg_text){asset->meshes[index].name, asset->meshes[index].name_length};
    return (sg_text){asset->clips.list[index].name, asset->clips.list[index].name_length};
}

typedef struct named {
    sg_text name;
    uint32_t index;
} named;

static int by_name_then_index(const void *first, const void *second) {
    const named *a = first, *b = second;
    int order = sg_compare_texts(a->name, b->name);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static bool is_unique(const named *sorted, uint32_t count, uint32_t place) {
    sg_text name = sorted[place].name;
    return name.length > 0 && (place == 0 || !sg_text_equal(sorted[place - 1].name, name)) &&
           (place + 1 == count || !sg_text_equal(sorted[place + 1].name, name));
}

static void pair_off(sg_matches *matches, named *saved, named *present, uint32_t present_count,
                     bool *is_taken) {
    qsort(saved, matches->count, sizeof *saved, by_name_then_index);
    qsort(present, present_count, sizeof *present, by_name_then_index);
    for (uint32_t old = 0, now = 0; old < matches->count && now < present_count;) {
        int order = sg_compare_texts(saved[old].name, present[now].name);
        if (order == 0) {
            matches->indices[saved[old].index] = present[now].index;
            matches->by_name[saved[old].index] =
                is_unique(saved, matches->count, old) && is_unique(present, present_count, now);
            is_taken[present[now].index] = true;
        }
        old += order <= 0;
        now += order >= 0;
    }
    for (uint32_t old = 0; old < matches->count && saved[old].name.length == 0; old++) {
        uint32_t index = saved[old].index;
        if (matches->indices[index] == SG_NO_INDEX && index < present_count && !is_taken[index])
            matches->indices[index] = index;
    }
}

bool sg_match(sg_matches *matches, const sg_asset *asset, sg_match_kind kind, sg_item names,
              sg_arena *arena) {
    uint32_t present_count = count_named(asset, kind), count = sg_count_of(names);
    *matches = (sg_matches){.count = present_count};
    if (sg_kind_of(names) != SG_LIST)
        return true;
    *matches = (sg_matches){sg_arena_allocate(arena, count, sizeof(uint32_t)),
                            sg_arena_allocate(arena, count, sizeof(bool)), count};
    sg_arena scratch = {.allocator = arena->allocator};
    named *saved = sg_arena_allocate(&scratch, (size_t)count + present_count, sizeof *saved);
    bool *is_taken = sg_arena_allocate(&scratch, present_count, sizeof *is_taken);
    bool has_memory = matches->indices && matches->by_name && saved && is_taken;
    if (has_memory) {
        sg_cursor cursor = sg_enter(names);
        for (uint32_t i = 0; i < count; i++) {
            saved[i] = (named){sg_string_of(sg_take(&cursor)), i};
            matches->indices[i] = SG_NO_INDEX;
        }
        for (uint32_t i = 0; i < present_count; i++)
            saved[count + i] = (named){sg_name_in_asset(asset, kind, i), i};
        pair_off(matches, saved, saved + count, present_count, is_taken);
    }
    sg_arena_clear(&scratch);
    return has_memory;
}
