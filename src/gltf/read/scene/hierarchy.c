/* Checks that the nodes form trees, and lists those of one scene. */
#include "gltf/read/scene/scene.h"

#include <inttypes.h>

typedef struct links {
    uint32_t first_child, next_sibling;
    uint32_t position; /* in its parent's children */
    bool reached;
    bool listed, under_listed; /* the scene lists it, or a node above it */
} links;

static bool link_children(sg_asset *asset, const sgf_document *document, uint32_t parent,
                          links *tree) {
    sgf_report *report = document->report;
    sgf_value place = sgf_element(&document->nodes, parent);
    sgf_value children = sgf_member(&place, "children");
    size_t count = 0;
    if (!sgf_read_array(&children, &count, report))
        return false;
    uint32_t *last = &tree[parent].first_child;
    for (uint32_t i = 0; i < count; i++) {
        sgf_value value = sgf_element(&children, i);
        uint32_t child = 0;
        if (!sgf_require(&value, report) ||
            !sgf_read_index(&value, &document->nodes, &child, report))
            return false;
        if (asset->nodes[child].parent == parent) {
            if (!sgf_note(document, &value, "node %" PRIu32 " is listed twice (it is loaded once)",
                          child))
                return false;
            continue;
        }
        if (asset->nodes[child].parent != SG_NO_INDEX)
            return SGF_FAIL(report, &value,
                            "node %" PRIu32 " has a parent already, at nodes[%" PRIu32
                            "].children[%" PRIu32 "]",
                            child, asset->nodes[child].parent, tree[child].position);
        asset->nodes[child].parent = parent;
        tree[child].position = i;
        *last = child;
        last = &tree[child].next_sibling;
    }
    return true;
}

static uint32_t next_in_tree(const sg_asset *asset, const links *tree, uint32_t node) {
    if (tree[node].first_child != SG_NO_INDEX)
        return tree[node].first_child;
    while (node != SG_NO_INDEX && tree[node].next_sibling == SG_NO_INDEX)
        node = asset->nodes[node].parent;
    return node == SG_NO_INDEX ? SG_NO_INDEX : tree[node].next_sibling;
}

static bool fail_cycle(const sg_asset *asset, const sgf_document *document, links *tree,
                       uint32_t node) {
    for (; !tree[node].reached; node = asset->nodes[node].parent)
        tree[node].reached = true;
    sgf_value parent = sgf_element(&document->nodes, asset->nodes[node].parent);
    sgf_value children = sgf_member(&parent, "children");
    sgf_value link = sgf_element(&children, tree[node].position);
    return SGF_FAIL(document->report, &link, "closes a cycle: node %" PRIu32 " is its own ancestor",
                    node);
}

/* With one parent each, a node that no top node reaches is in a cycle or under one. */
static bool check_acyclic(const sg_asset *asset, const sgf_document *document, links *tree) {
    for (uint32_t top = 0; top < asset->node_count; top++)
        if (asset->nodes[top].parent == SG_NO_INDEX)
            for (uint32_t node = top; node != SG_NO_INDEX; node = next_in_tree(asset, tree, node))
                tree[node].reached = true;
    for (uint32_t node = 0; node < asset->node_count; node++)
        if (!tree[node].reached)
            return fail_cycle(asset, document, tree, node);
    return true;
}

static void add_tree(sg_asset *asset, const links *tree, uint32_t top) {
    for (uint32_t node = top; node != SG_NO_INDEX; node = next_in_tree(asset, tree, node)) {
        sg_asset_node *added = &asset->nodes[node];
        added->in_scene = true;
        added->hidden |= added->parent != SG_NO_INDEX && asset->nodes[added->parent].hidden;
        asset->order[asset->scene_size++] = node;
    }
}

static void mark_under_listed(const sg_asset *asset, links *tree) {
    for (uint32_t top = 0; top < asset->node_count; top++) {
        if (asset->nodes[top].parent != SG_NO_INDEX)
            continue;
        for (uint32_t node = tree[top].first_child; node != SG_NO_INDEX;
             node = next_in_tree(asset, tree, node)) {
            const links *parent = &tree[asset->nodes[node].parent];
            tree[node].under_listed = parent->listed || parent->under_listed;
        }
    }
}

/* A scene may list only roots, but some exporters wrap them in a node that no scene uses. Viewers
 * start from the listed node, so that is what the author saw. */
static bool add_listed(sg_asset *asset, const sgf_document *document, const sgf_value *place,
                       uint32_t top, links *tree) {
    uint32_t parent = asset->nodes[top].parent;
    if (tree[top].under_listed)
        return sgf_note(document, place,
                        "node %" PRIu32 " is no root (it is loaded once, under its parent)", top);
    if (asset->nodes[top].in_scene)
        return sgf_note(document, place, "node %" PRIu32 " is listed twice (it is loaded once)",
                        top);
    asset->nodes[top].parent = tree[top].next_sibling = SG_NO_INDEX;
    add_tree(asset, tree, top);
    return parent == SG_NO_INDEX ||
           sgf_note(document, place,
                    "node %" PRIu32 " is no root (its parent, node %" PRIu32
                    ", is not in the scene and is left out)",
                    top, parent);
}

static bool add_scene(sg_asset *asset, const sgf_document *document, const sgf_value *scene,
                      links *tree) {
    sgf_report *report = document->report;
    sgf_value tops = sgf_member(scene, "nodes");
    size_t count = 0;
    bool all_roots = true;
    if (!sgf_require(scene, report) || !sgf_read_object(scene, report) ||
        !sgf_read_array(&tops, &count, report))
        return false;
    for (size_t i = 0; i < count; i++) {
        sgf_value value = sgf_element(&tops, i);
        uint32_t top = 0;
        if (!sgf_require(&value, report) || !sgf_read_index(&value, &document->nodes, &top, report))
            return false;
        tree[top].listed = true;
        all_roots &= asset->nodes[top].parent == SG_NO_INDEX;
    }
    if (!all_roots)
        mark_under_listed(asset, tree);
    for (size_t i = 0; i < count; i++) {
        sgf_value value = sgf_element(&tops, i);
        if (!add_listed(asset, document, &value, (uint32_t)json_number_value(value.json), tree))
            return false;
    }
    return true;
}

static bool choose_scene(sg_asset *asset, sgf_document *document, uint64_t wanted, links *tree) {
    sgf_report *report = document->report;
    sgf_value scenes = sgf_member(&document->root, "scenes");
    sgf_value by_default = sgf_member(&document->root, "scene");
    size_t count = 0;
    if (!sgf_read_array(&scenes, &count, report))
        return false;
    if (wanted > count)
        return SGF_FAIL(report, &scenes, "there is no Scene %" PRIu64 ": the file has %zu", wanted,
                        count);
    if (count == 0 && json_number_value(by_default.json) == 0) {
        for (uint32_t top = 0; top < asset->node_count; top++)
            if (asset->nodes[top].parent == SG_NO_INDEX)
                add_tree(asset, tree, top);
        return true;
    }
    uint32_t index = wanted > 0 ? (uint32_t)wanted - 1 : 0;
    if (wanted == 0 && !sgf_read_index(&by_default, &scenes, &index, report))
        return false;
    document->scene = sgf_element(&document->scenes, index);
    return add_scene(asset, document, &document->scene, tree);
}

bool sgf_read_hierarchy(sg_asset *asset, sgf_document *document, uint64_t scene) {
    uint32_t count = asset->node_count;
    links *tree = sgf_allocate(&document->scratch, count, sizeof *tree, document->report);
    asset->order = sgf_allocate(&asset->arena, count, sizeof *asset->order, document->report);
    if (!tree || !asset->order)
        return false;
    for (uint32_t node = 0; node < count; node++)
        tree[node].first_child = tree[node].next_sibling = SG_NO_INDEX;
    for (uint32_t node = 0; node < count; node++)
        if (!link_children(asset, document, node, tree))
            return false;
    return check_acyclic(asset, document, tree) && choose_scene(asset, document, scene, tree);
}
