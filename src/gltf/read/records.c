/* The part of our `extras` that the core holds. docs/files.md describes the format.
 *
 * Where extras stand in for something that other tools can change, the file also tells what we
 * wrote there. If that differs now, the edit wins. */
#include "asset/asset.h"

#include <inttypes.h>
#include <stdlib.h>

#include "gltf/format.h"
#include "gltf/tolerance.h"

/* A tool that only opens a file and saves it again may still round to float32. */
#define POSITION_NOISE 1.2e-7
#define AXIS_NOISE 1e-5

typedef struct identity {
    uint64_t id;
    uint32_t node;
} identity;

typedef struct reader {
    sgf_asset *asset;
    sgf_report *report;
    identity *identities; /* sorted */
    size_t identity_count;
} reader;

/* It points into itself. */
typedef struct record {
    sgf_value node, extras, saved;
} record;

static void find_record(const sgf_document *document, uint32_t node, record *found) {
    found->node = sgf_element(&document->nodes, node);
    found->extras = sgf_member(&found->node, "extras");
    found->saved = sgf_member(&found->extras, SGF_SIGNATURE);
}

static int by_id(const void *first, const void *second) {
    const identity *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static bool read_identities(reader *r, sgf_document *document) {
    r->identities =
        sgf_allocate(&document->scratch, r->asset->scene_size, sizeof(identity), r->report);
    if (!r->identities)
        return false;
    record found;
    for (uint32_t i = 0; i < r->asset->scene_size; i++) {
        identity *next = &r->identities[r->identity_count];
        next->node = r->asset->order[i];
        find_record(document, next->node, &found);
        sgf_value id = sgf_member(&found.saved, "id");
        if (!sgf_read_size(&id, UINT32_MAX, &next->id, r->report))
            return false;
        r->identity_count += id.json != NULL;
    }
    qsort(r->identities, r->identity_count, sizeof(identity), by_id);
    for (size_t i = 1; i < r->identity_count; i++) {
        if (r->identities[i].id == r->identities[i - 1].id) {
            find_record(document, r->identities[i].node, &found);
            sgf_value id = sgf_member(&found.saved, "id");
            return SGF_FAIL(r->report, &id, "nodes[%" PRIu32 "] has the same id",
                            r->identities[i - 1].node);
        }
    }
    return true;
}

static bool read_name(reader *r, const sgf_value *saved, sgf_node *node) {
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

static bool read_local(reader *r, const sgf_value *saved, sgf_node *node) {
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

static bool read_post(reader *r, const sgf_value *saved, sgf_node *node) {
    sgf_value value = sgf_member(saved, "post");
    if (!value.json)
        return true;
    sg_matrix *post = sgf_allocate(&r->asset->arena, 1, sizeof *post, r->report);
    node->post = post;
    return post && sgf_read_matrix(&value, post, r->report);
}

static bool read_origin(reader *r, const sgf_value *saved, sgf_node *node) {
    sgf_value origin = sgf_member(saved, "origin"), entity = sgf_member(&origin, "entity");
    sgf_value rotation = sgf_member(&origin, "rotation"), scale = sgf_member(&origin, "scale");
    bool rotates = true, scales = true;
    if (!origin.json)
        return true;
    if (!sgf_require(&entity, r->report) || !sgf_read_flag(&rotation, &rotates, r->report) ||
        !sgf_read_flag(&scale, &scales, r->report))
        return false;
    node->ignored_parts = (rotates ? 0 : SG_ROTATION) | (scales ? 0 : SG_SCALE);
    if (sgf_is_text(&entity, "simulation")) {
        node->origin = SGF_SIMULATION;
        return true;
    }
    identity wanted = {0};
    if (!sgf_read_size(&entity, UINT32_MAX, &wanted.id, r->report))
        return false;
    const identity *found =
        bsearch(&wanted, r->identities, r->identity_count, sizeof wanted, by_id);
    if (!found)
        return SGF_FAIL(r->report, &entity, "no node of the scene has the id %" PRIu64, wanted.id);
    node->origin = found->node;
    return true;
}

static bool read_options(const sgf_value *saved, sgf_node *node, sgf_report *report) {
    sgf_value affine = sgf_member(saved, "affine"), enabled = sgf_member(saved, "enabled");
    sgf_value transform = sgf_member(saved, "transform"), facing = sgf_member(saved, "facing");
    bool is_enabled = true, has_transform = true;
    if (!sgf_read_flag(&affine, &node->affine, report) ||
        !sgf_read_flag(&enabled, &is_enabled, report) ||
        !sgf_read_flag(&transform, &has_transform, report))
        return false;
    node->disabled = !is_enabled;
    node->without_transform = !has_transform && sgf_is_identity(&node->local);
    if (sgf_is_text(&facing, "-Z"))
        node->facing = SGF_FACE_NEGATIVE_Z;
    else if (sgf_is_text(&facing, "+Z") || node->facing == SGF_FACE_AS_WORLD)
        node->facing = SGF_FACE_POSITIVE_Z;
    return !facing.json || sgf_is_text(&facing, "+Z") || sgf_is_text(&facing, "-Z") ||
           SGF_FAIL(report, &facing, "must be \"+Z\" or \"-Z\"");
}

typedef struct visit {
    enum { UNSEEN, ON_PARENT, ON_ORIGIN, DONE } stage; /* the link that is being followed */
    uint32_t from;
} visit;

static bool fail_loop(const sgf_document *document, const visit *visits, uint32_t node) {
    while (visits[node].stage != ON_ORIGIN)
        node = visits[node].from;
    record found;
    find_record(document, node, &found);
    sgf_value origin = sgf_member(&found.saved, "origin");
    return SGF_FAIL(document->report, &origin, "closes a cycle of parents and origins");
}

/* Depth first along both links, with the way back kept in `visits`. */
static bool check_no_loop(const sgf_asset *asset, sgf_document *document) {
    visit *visits =
        sgf_allocate(&document->scratch, asset->node_count, sizeof *visits, document->report);
    for (uint32_t start = 0; visits && start < asset->node_count; start++) {
        visits[start].from = SGF_NONE;
        for (uint32_t node = start; node != SGF_NONE && visits[node].stage != DONE;) {
            if (++visits[node].stage == DONE) {
                node = visits[node].from;
                continue;
            }
            const sgf_node *links = &asset->nodes[node];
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

bool sgf_read_saved_nodes(sgf_asset *asset, sgf_document *document) {
    reader r = {.asset = asset, .report = document->report};
    sgf_value simulation = sgf_member(&document->saved, "simulation");
    sgf_value affine = sgf_member(&simulation, "affine");
    if (!sgf_read_flag(&affine, &asset->affine_root, r.report) || !read_identities(&r, document))
        return false;
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        sgf_node *node = &asset->nodes[asset->order[i]];
        record found;
        find_record(document, asset->order[i], &found);
        const sgf_value *saved = &found.saved;
        if (!sgf_read_object(saved, r.report) || !read_name(&r, saved, node) ||
            !read_local(&r, saved, node) || !read_post(&r, saved, node) ||
            !read_origin(&r, saved, node) || !read_options(saved, node, r.report))
            return false;
    }
    return check_no_loop(asset, document);
}
