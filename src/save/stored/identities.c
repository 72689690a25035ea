#include "save/stored/identities.h"

#include <inttypes.h>
#include <stdlib.h>

/* How far up a reference looks for a copy. Without a bound, a deep file takes quadratic time. */
#define MOST_LEVELS 64

typedef struct sg_identity {
    uint64_t id;
    uint32_t place; /* in the asset's order */
} identity;

/* The places of a subtree, from `first` up to `end`. */
typedef struct sg_extent {
    uint32_t first, end;
} extent;

static int by_id_and_place(const void *first, const void *second) {
    const identity *a = first, *b = second;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id)
                          : (a->place > b->place) - (a->place < b->place);
}

/* The first with that id in the extent, or NULL. */
static const identity *find_within(const sg_stored *stored, uint64_t id, extent within) {
    identity wanted = {id, within.first};
    size_t low = 0, high = stored->identity_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (by_id_and_place(&stored->identities[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const identity *found = stored->identities + low;
    return low < stored->identity_count && found->id == id && found->place < within.end ? found
                                                                                        : NULL;
}

uint32_t sg_identify(const sg_place *place, sg_item reference) {
    if (sg_kind_of(reference) != SG_INTEGER)
        return sg_is_string(reference, SG_ROOT_REFERENCE) ? SG_SIMULATION : SG_NO_INDEX;
    const sg_asset *asset = place->asset;
    const sg_stored *stored = asset->stored;
    uint64_t id = (uint64_t)sg_integer_of(reference);
    const identity *found = NULL;
    uint32_t node = stored->extents ? place->node : SG_NO_INDEX;
    for (int level = 0; !found && level < MOST_LEVELS && node < SG_SIMULATION; level++) {
        found = find_within(stored, id, stored->extents[node]);
        node = asset->nodes[node].parent;
    }
    found = found ? found : find_within(stored, id, (extent){0, UINT32_MAX});
    return found ? asset->order[found->place] : SG_NO_INDEX;
}

bool sg_tolerate_dangling(const sg_place *place, sg_item reference, sg_problems *problems) {
    const sg_stored *stored = place->asset->stored;
    if (sg_kind_of(reference) != SG_INTEGER)
        return SG_REFUSE(place, "a reference must be an id or \"" SG_ROOT_REFERENCE "\"");
    if (!stored->tool && !stored->game.at)
        return SG_REFUSE(place, "no node of the scene has the id %" PRId64,
                         sg_integer_of(reference));
    return sg_note_dangling(place, problems);
}

bool sg_note_dangling(const sg_place *place, sg_problems *problems) {
    const char *problem = sg_is_game(place->asset)
                              ? "it is a saved game, so without {Resume = true} what a "
                                "level cannot hold is nil"
                              : "another tool has dropped something that the scene "
                                "refers to";
    return sgf_check_memory(place->report, sg_add_problem(problems, SG_PROBLEM_NOTE, problem));
}

static bool measure_subtrees(sg_stored *stored, sg_asset *asset, sgf_report *report) {
    extent *extents = sgf_allocate(&asset->arena, asset->node_count, sizeof *extents, report);
    for (uint32_t place = asset->scene_size; extents && place-- > 0;) {
        uint32_t node = asset->order[place], parent = asset->nodes[node].parent;
        extents[node] = (extent){place, extents[node].end ? extents[node].end : place + 1};
        if (parent != SG_NO_INDEX && extents[parent].end == 0)
            extents[parent].end = extents[node].end;
    }
    stored->extents = extents;
    return extents != NULL;
}

bool sg_list_identities(sg_stored *stored, sg_asset *asset, uint32_t count, sgf_report *report) {
    identity *list = stored->identities = sgf_allocate(&asset->arena, count, sizeof *list, report);
    if (!list)
        return false;
    bool is_sorted = true;
    for (uint32_t place = 0; place < count; place++) {
        sg_place at = {asset, asset->order[place], report};
        sg_item id = sg_member(sg_record_of_node(stored, at.node), "id");
        if (sg_is_absent(id))
            continue;
        identity *entry = &list[stored->identity_count++];
        entry->place = place;
        if (!sg_read_count(&at, id, "id", INT64_MAX, &entry->id))
            return false;
        is_sorted = is_sorted && (entry == list || entry[-1].id <= entry->id);
    }
    if (!is_sorted)
        qsort(list, stored->identity_count, sizeof *list, by_id_and_place);
    for (uint32_t i = 1; i < stored->identity_count; i++)
        if (list[i].id == list[i - 1].id)
            return measure_subtrees(stored, asset, report);
    return true;
}
