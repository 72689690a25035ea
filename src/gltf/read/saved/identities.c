#include "gltf/read/saved/identities.h"

#include <inttypes.h>
#include <stdlib.h>

#include "gltf/format.h"
#include "gltf/read/saved/unpack.h"

/* How far up a reference looks for a copy. Without a bound, a deep file takes quadratic time. */
#define MOST_LEVELS 64

typedef struct sgf_identity {
    uint64_t id;
    uint32_t place; /* in the asset's order */
} identity;

/* The places of a subtree, from `first` up to `end`. */
typedef struct sgf_extent {
    uint32_t first, end;
} extent;

static int by_id_and_place(const void *first, const void *second) {
    const identity *a = first, *b = second;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id)
                          : (a->place > b->place) - (a->place < b->place);
}

/* The first with that id in the extent, or NULL. */
static const identity *find_within(const sgf_identities *self, uint64_t id, extent within) {
    identity wanted = {id, within.first};
    size_t low = 0, high = self->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (by_id_and_place(&self->list[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const identity *found = self->list + low;
    return low < self->count && found->id == id && found->place < within.end ? found : NULL;
}

static const identity *find_nearest(const sgf_identities *self, uint32_t node, uint64_t id) {
    for (int level = 0; self->extents && level < MOST_LEVELS && node != SG_NO_INDEX; level++) {
        const identity *found = find_within(self, id, self->extents[node]);
        if (found)
            return found;
        node = self->asset->nodes[node].parent;
    }
    return find_within(self, id, (extent){0, UINT32_MAX});
}

uint32_t sgf_identify(const sgf_identities *identities, uint32_t referrer, uint64_t id) {
    const identity *found = find_nearest(identities, referrer, id);
    return found ? identities->asset->order[found->place] : SG_NO_INDEX;
}

/* The first with an id keeps it, and the others get ones that no file can have. */
static void renumber(const sgf_identities *self, uint32_t referrer, json_t *id) {
    const identity *found =
        json_is_integer(id) ? find_nearest(self, referrer, (uint64_t)json_integer_value(id)) : NULL;
    if (found && found > self->list && found[-1].id == found->id)
        json_integer_set(id, (json_int_t)UINT32_MAX + 1 + found->place);
}

/* It recurses as deep as the JSON nests. */
static void renumber_values(const sgf_identities *self, uint32_t referrer, json_t *json) {
    renumber(self, referrer, json_object_get(json, "$entity"));
    renumber(self, referrer, json_array_get(json_object_get(json, "$component"), 0));
    renumber(self, referrer, json_object_get(json_object_get(json, "$origin"), "entity"));
    for (size_t i = 0; i < json_array_size(json); i++)
        renumber_values(self, referrer, json_array_get(json, i));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        renumber_values(self, referrer, json_object_iter_value(at));
}

static bool tell_copies_apart(sgf_identities *self, sgf_document *document) {
    const sg_asset *asset = self->asset;
    extent *extents =
        sgf_allocate(&document->scratch, asset->node_count, sizeof *extents, document->report);
    if (!extents)
        return false;
    for (uint32_t place = asset->scene_size; place-- > 0;) {
        uint32_t node = asset->order[place], parent = asset->nodes[node].parent;
        extents[node] = (extent){place, extents[node].end ? extents[node].end : place + 1};
        if (parent != SG_NO_INDEX && extents[parent].end == 0)
            extents[parent].end = extents[node].end;
    }
    self->extents = extents;
    for (uint32_t place = 0; place < asset->scene_size; place++) {
        sgf_record found;
        sgf_find_record(document, asset->order[place], &found);
        renumber(self, asset->order[place], json_object_get(found.saved.json, "id"));
        renumber_values(self, asset->order[place], found.saved.json);
    }
    return true;
}

bool sgf_read_identities(sgf_identities *identities, const sg_asset *asset,
                         sgf_document *document) {
    sgf_report *report = document->report;
    identity *list = sgf_allocate(&document->scratch, asset->scene_size, sizeof *list, report);
    size_t count = 0;
    sgf_record found;
    if (!list)
        return false;
    for (uint32_t place = 0; place < asset->scene_size; place++) {
        sgf_find_record(document, asset->order[place], &found);
        sgf_value id = sgf_member(&found.saved, "id");
        list[count].place = place;
        if (!sgf_read_size(&id, UINT32_MAX, &list[count].id, report))
            return false;
        count += id.json != NULL;
    }
    qsort(list, count, sizeof *list, by_id_and_place);
    *identities = (sgf_identities){.asset = asset, .list = list, .count = count};
    for (size_t i = 1; i < count; i++) {
        if (list[i].id != list[i - 1].id)
            continue;
        if (!sgf_is_pristine(document))
            return tell_copies_apart(identities, document);
        sgf_find_record(document, asset->order[list[i].place], &found);
        sgf_value id = sgf_member(&found.saved, "id");
        return SGF_FAIL(report, &id, "nodes[%" PRIu32 "] has the same id",
                        asset->order[list[i - 1].place]);
    }
    return true;
}
