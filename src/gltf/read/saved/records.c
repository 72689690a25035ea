/* The part of our `extras` that the core holds. docs/files.md describes the format.
 *
 * Where extras stand in for something that other tools can change, the file also tells what we
 * wrote there. If that differs now, the edit wins. */
#include "gltf/read/saved/records.h"

#include <inttypes.h>
#include <string.h>

#include "gltf/format.h"
#include "gltf/read/saved/identities.h"
#include "gltf/read/saved/unpack.h"
#include "gltf/tolerance.h"

/* A tool that only opens a file and saves it again may still round to float32. */
#define POSITION_NOISE 1.2e-7
#define AXIS_NOISE 1e-5

typedef struct reader {
    sg_asset *asset;
    sgf_document *document;
    sgf_report *report;
    sgf_identities identities;
} reader;

/* Blender writes 0 and 1 for the booleans of a version 1 record. */
static bool read_flag(const reader *r, const sgf_value *owner, const char *key, bool *flag) {
    sgf_value value = sgf_member(owner, key);
    if (!json_is_integer(value.json) || !sgf_is_foreign(r->document))
        return sgf_read_flag(&value, flag, r->report);
    *flag = json_integer_value(value.json) != 0;
    return true;
}

static bool read_name(reader *r, const sgf_value *saved, sg_asset_node *node) {
    sgf_value value = sgf_member(saved, "name");
    const char *digits = "";
    size_t length = 0;
    if (!value.json)
        return true;
    if (!sgf_read_string(&value, &digits, &length, r->report))
        return false;
    char *name = sgf_allocate(&r->asset->arena, length / 2, 1, r->report);
    if (!name)
        return false;
    bool renamed = node->name_length != length / 2;
    for (size_t i = 0; i < length; i += 2) {
        int high = sgf_hex_digit(digits[i]), low = sgf_hex_digit(digits[i + 1]);
        if (high < 0 || low < 0)
            return SGF_FAIL(r->report, &value, "must be pairs of hexadecimal digits");
        name[i / 2] = (char)(high * 16 + low);
        renamed = renamed || node->name[i / 2] != sgf_ascii_or_mark(name[i / 2]);
    }
    if (!renamed)
        node->name = name;
    return true;
}

static bool read_local(reader *r, const sgf_value *saved, sg_asset_node *node) {
    sgf_value local = sgf_member(saved, "local"), baked = sgf_member(saved, "baked");
    if (!local.json)
        return true;
    sg_transform written, *shown = sgf_allocate(&r->asset->arena, 1, sizeof *shown, r->report);
    if (!shown)
        return false;
    *shown = node->local;
    node->shown = shown;
    if (!sgf_read_object(&local, r->report) || !sgf_require(&baked, r->report) ||
        !sgf_read_object(&baked, r->report) ||
        !sgf_read_transform(&local, &node->local, r->report) ||
        !sgf_read_transform(&baked, &written, r->report))
        return false;
    sg_matrix now = sg_matrix_from_transform(shown), then = sg_matrix_from_transform(&written);
    if (!sgf_vectors_agree(shown->translation, written.translation, POSITION_NOISE))
        node->edited_parts |= SG_TRANSLATION;
    if (sg_matrix_is_finite(&then) && !sgf_axes_agree(&now, &then, AXIS_NOISE))
        node->edited_parts |= SG_ROTATION | SG_SCALE;
    r->asset->edited |= node->edited_parts != 0;
    return true;
}

static bool read_post(reader *r, const sgf_value *saved, sg_asset_node *node) {
    sgf_value value = sgf_member(saved, "post");
    if (!value.json)
        return true;
    sg_matrix *post = sgf_allocate(&r->asset->arena, 1, sizeof *post, r->report);
    node->post = post;
    return post && sgf_read_matrix(&value, post, r->report);
}

/* Another tool has deleted the node's origin, so the node stays where that tool shows it. The
 * scene's record gets a note, for Load to warn. */
static bool lose_origin(reader *r, sg_asset_node *node) {
    node->ignored_parts = 0;
    if (node->shown) {
        node->edited_parts = SG_TRANSLATION | SG_ROTATION | SG_SCALE;
        r->asset->edited = true;
    }
    return json_object_set_new(r->document->saved.json, "incomplete", json_true()) == 0 ||
           sgf_check(r->report, NULL, SG_ERROR_MEMORY);
}

static bool read_origin(reader *r, const sgf_value *saved, sg_asset_node *node) {
    sgf_value origin = sgf_member(saved, "origin"), entity = sgf_member(&origin, "entity");
    bool rotates = true, scales = true;
    uint64_t id = 0;
    if (!origin.json)
        return true;
    if (!sgf_require(&entity, r->report) || !read_flag(r, &origin, "rotation", &rotates) ||
        !read_flag(r, &origin, "scale", &scales))
        return false;
    node->ignored_parts = (rotates ? 0 : SG_ROTATION) | (scales ? 0 : SG_SCALE);
    if (sgf_is_text(&entity, "simulation")) {
        node->origin = SG_SIMULATION;
        return true;
    }
    if (!sgf_read_size(&entity, UINT32_MAX, &id, r->report))
        return false;
    node->origin = sgf_identify(&r->identities, (uint32_t)(node - r->asset->nodes), id);
    if (node->origin != SG_NO_INDEX)
        return true;
    return sgf_is_foreign(r->document)
               ? lose_origin(r, node)
               : SGF_FAIL(r->report, &entity, "no node of the scene has the id %" PRIu64, id);
}

static bool read_options(const reader *r, const sgf_value *saved, sg_asset_node *node) {
    sgf_value facing = sgf_member(saved, "facing");
    bool is_enabled = true, has_transform = true, interpolates = true, unnamed = false;
    if (!read_flag(r, saved, "affine", &node->affine) ||
        !read_flag(r, saved, "enabled", &is_enabled) ||
        !read_flag(r, saved, "transform", &has_transform) ||
        !read_flag(r, saved, "interpolate", &interpolates) ||
        !read_flag(r, saved, "unnamed", &unnamed))
        return false;
    /* Tools add a number to make a name unique. */
    if (unnamed && node->name_length >= strlen(SGF_UNNAMED) &&
        !memcmp(node->name, SGF_UNNAMED, strlen(SGF_UNNAMED)))
        node->name_length = 0;
    node->uninterpolated = !interpolates;
    node->disabled = !is_enabled;
    node->without_transform = !has_transform && sgf_is_identity(&node->local);
    if (sgf_is_text(&facing, "-Z"))
        node->facing = SG_FACE_NEGATIVE_Z;
    else if (sgf_is_text(&facing, "+Z") || node->facing == SG_FACE_AS_WORLD)
        node->facing = SG_FACE_POSITIVE_Z;
    return !facing.json || sgf_is_text(&facing, "+Z") || sgf_is_text(&facing, "-Z") ||
           SGF_FAIL(r->report, &facing, "must be \"+Z\" or \"-Z\"");
}

typedef struct visit {
    enum { UNSEEN, ON_PARENT, ON_ORIGIN, DONE } stage; /* the link that is being followed */
    uint32_t from;
} visit;

static bool fail_loop(const sgf_document *document, const visit *visits, uint32_t node) {
    while (visits[node].stage != ON_ORIGIN)
        node = visits[node].from;
    sgf_record found;
    sgf_find_record(document, node, &found);
    sgf_value origin = sgf_member(&found.saved, "origin");
    return SGF_FAIL(document->report, &origin, "closes a cycle of parents and origins");
}

/* Depth first along both links, with the way back kept in `visits`. */
static bool check_no_loop(const sg_asset *asset, sgf_document *document) {
    visit *visits =
        sgf_allocate(&document->scratch, asset->node_count, sizeof *visits, document->report);
    for (uint32_t start = 0; visits && start < asset->node_count; start++) {
        visits[start].from = SG_NO_INDEX;
        for (uint32_t node = start; node != SG_NO_INDEX && visits[node].stage != DONE;) {
            if (++visits[node].stage == DONE) {
                node = visits[node].from;
                continue;
            }
            const sg_asset_node *links = &asset->nodes[node];
            uint32_t next = visits[node].stage == ON_PARENT ? links->parent : links->origin;
            if (next >= asset->node_count || visits[next].stage == DONE)
                continue;
            if (visits[next].stage != UNSEEN)
                return fail_loop(document, visits, node);
            visits[next].from = node;
            node = next;
        }
    }
    return visits != NULL;
}

/* Another tool may have added trees that only glTF's rule explains. Which nodes that would make
 * affine, by node; NULL if memory runs out. */
static bool *find_shearing(sg_asset *asset, sgf_document *document) {
    bool *shears = sgf_allocate(&document->scratch, asset->node_count, 1, document->report);
    if (!shears || !sgf_mark_affine(asset, document))
        return NULL;
    for (uint32_t node = 0; node < asset->node_count; node++) {
        shears[node] = asset->nodes[node].affine;
        asset->nodes[node].affine = false;
    }
    return shears;
}

/* A tree of ours that shears has a node that is affine or baked, and is left as its records say. */
static void mark_foreign_trees(sg_asset *asset, const bool *shears) {
    for (uint32_t first = 0, end = 0; first < asset->scene_size; first = end) {
        bool ours = asset->affine_root;
        do {
            const sg_asset_node *node = &asset->nodes[asset->order[end++]];
            ours = ours || node->affine || node->shown;
        } while (end < asset->scene_size && asset->nodes[asset->order[end]].parent != SG_NO_INDEX);
        for (uint32_t i = first; !ours && i < end; i++)
            asset->nodes[asset->order[i]].affine = shears[asset->order[i]];
    }
}

bool sgf_read_saved_nodes(sg_asset *asset, sgf_document *document) {
    reader r = {.asset = asset, .document = document, .report = document->report};
    sgf_value simulation = sgf_member(&document->saved, "simulation");
    if (!read_flag(&r, &simulation, "affine", &asset->affine_root) ||
        !sgf_read_identities(&r.identities, asset, document))
        return false;
    const bool *shears = sgf_is_foreign(document) ? find_shearing(asset, document) : NULL;
    if (sgf_is_foreign(document) && !shears)
        return false;
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        sg_asset_node *node = &asset->nodes[asset->order[i]];
        sgf_record found;
        sgf_find_record(document, asset->order[i], &found);
        const sgf_value *saved = &found.saved;
        if (!sgf_read_object(saved, r.report) || !read_name(&r, saved, node) ||
            !read_local(&r, saved, node) || !read_post(&r, saved, node) ||
            !read_origin(&r, saved, node) || !read_options(&r, saved, node))
            return false;
    }
    if (shears)
        mark_foreign_trees(asset, shears);
    return check_no_loop(asset, document);
}
