/* Reading nodes' records. Where a record overrides something that other tools can edit, it also
 * stores what we wrote in the glTF node. If the node differs from that now, the tool's edit
 * wins. */
#include "save/stored/nodes.h"

#include "gltf/format.h"
#include "gltf/read/scene/scene.h"
#include "gltf/tolerance.h"
#include "save/stored/identities.h"

/* A tool that only opens a file and saves it again may still round to float32. */
#define POSITION_NOISE 1.2e-7
#define AXIS_NOISE 1e-5

typedef struct reader {
    sg_asset *asset;
    sg_place place;
    sg_item record;
    sg_asset_node *node;
} reader;

static bool read_transform(const reader *r, sg_item owner, sg_transform *transform) {
    *transform = SG_TRANSFORM_IDENTITY;
    if (!sg_expect(&r->place, owner, SG_MAP, "a transform") ||
        !sg_read_reals(&r->place, owner, "translation", &transform->translation, sizeof(sg_vec3)) ||
        !sg_read_reals(&r->place, owner, "rotation", &transform->rotation, sizeof(sg_quat)) ||
        !sg_read_reals(&r->place, owner, "scale", &transform->scale, sizeof(sg_vec3)))
        return false;
    if (sg_quat_is_zero(transform->rotation))
        return SG_REFUSE(&r->place, "rotation must not be all zero");
    transform->rotation = sg_quat_normalized(transform->rotation);
    return true;
}

static bool read_game_node(reader *r) {
    sg_item name = sg_member(r->record, "name"), parent = sg_member(r->record, "parent");
    sg_text text = sg_string_of(name);
    uint32_t index = r->place.node;
    *r->node = (sg_asset_node){.name = text.text,
                               .name_length = text.length,
                               .parent = SG_NO_INDEX,
                               .mesh = SG_NO_INDEX,
                               .camera = SG_NO_INDEX,
                               .light = SG_NO_INDEX,
                               .origin = SG_NO_INDEX,
                               .in_scene = index < r->asset->scene_size};
    if (!sg_is_absent(parent)) {
        /* In depth-first order, an entity's parent is the previous entity or one of its
         * ancestors. */
        int64_t wanted = sg_kind_of(parent) == SG_INTEGER ? sg_integer_of(parent) : -1;
        uint32_t above = index == r->asset->scene_size ? SG_NO_INDEX : index - 1;
        while (above != SG_NO_INDEX && above != wanted)
            above = r->asset->nodes[above].parent;
        if (above == SG_NO_INDEX)
            return SG_REFUSE(&r->place, "its parent is out of order");
        r->node->parent = above;
    }
    return sg_expect(&r->place, name, SG_STRING, "name") &&
           read_transform(r, r->record, &r->node->local);
}

bool sg_read_game_nodes(sg_stored *stored, sg_asset *asset, sgf_report *report) {
    reader r = {asset, .place = {asset, SG_NO_INDEX, report}};
    sg_item scene = sg_member(stored->game, "entities"), rest = sg_member(stored->game, "outside");
    uint32_t in_scene = sg_count_of(scene), count = in_scene + sg_count_of(rest);
    if (!sg_expect(&r.place, scene, SG_LIST, "entities") ||
        !sg_expect(&r.place, rest, SG_LIST, "outside"))
        return false;
    if (count > SGF_MAX_NODES)
        return SG_REFUSE(&r.place, "its entities are past the limit of %u", SGF_MAX_NODES);
    asset->nodes = sgf_allocate(&asset->arena, count, sizeof *asset->nodes, report);
    asset->order = sgf_allocate(&asset->arena, count, sizeof *asset->order, report);
    stored->records = sgf_allocate(&asset->arena, count, sizeof *stored->records, report);
    if (!asset->nodes || !asset->order || !stored->records)
        return false;
    asset->node_count = count;
    asset->scene_size = in_scene;
    sg_cursor cursor = sg_enter(scene);
    for (uint32_t i = 0; i < count; i++) {
        cursor = i == in_scene ? sg_enter(rest) : cursor;
        r.record = sg_take(&cursor);
        r.place.node = asset->order[i] = i;
        r.node = &asset->nodes[i];
        stored->records[i] = r.record.at;
        if (!read_game_node(&r))
            return false;
    }
    return true;
}

/* A name that is not UTF-8 is in the record. It counts unless a tool has renamed the node. */
static bool read_name(const reader *r) {
    sg_asset_node *node = r->node;
    sg_item item = sg_member(r->record, "name");
    sg_text name = sg_string_of(item);
    bool same = item.at && node->name_length == name.length, unnamed = false;
    for (size_t i = 0; same && i < name.length; i++)
        same = node->name[i] == sg_ascii_or_mark(name.text[i]);
    if (same)
        node->name = name.text;
    if (!sg_read_flag(&r->place, r->record, "unnamed", &unnamed))
        return false;
    /* Tools add a number to make a name unique. */
    if (unnamed && node->name_length >= strlen(SG_UNNAMED) &&
        !memcmp(node->name, SG_UNNAMED, strlen(SG_UNNAMED)))
        node->name_length = 0;
    return sg_expect(&r->place, item, SG_STRING, "name");
}

static bool read_local(const reader *r) {
    sg_asset_node *node = r->node;
    sg_item local = sg_member(r->record, "local"), baked = sg_member(r->record, "baked");
    if (sg_is_absent(local))
        return true;
    if (sg_is_absent(baked))
        return SG_REFUSE(&r->place, "baked is missing");
    sg_transform written,
        *shown = sgf_allocate(&r->asset->arena, 1, sizeof *shown, r->place.report);
    if (!shown)
        return false;
    *shown = node->local;
    node->shown = shown;
    if (!read_transform(r, local, &node->local) || !read_transform(r, baked, &written))
        return false;
    sg_matrix now = sg_matrix_from_transform(shown), then = sg_matrix_from_transform(&written);
    if (!sgf_vectors_agree(shown->translation, written.translation, POSITION_NOISE))
        node->edited_parts |= SG_TRANSLATION;
    if (sg_matrix_is_finite(&then) && !sgf_axes_agree(&now, &then, AXIS_NOISE))
        node->edited_parts |= SG_ROTATION | SG_SCALE;
    r->asset->edited |= node->edited_parts != 0;
    return true;
}

static bool read_post(const reader *r) {
    if (sg_is_absent(sg_member(r->record, "post")))
        return true;
    sg_matrix *post = sgf_allocate(&r->asset->arena, 1, sizeof *post, r->place.report);
    r->node->post = post;
    return post && sg_read_reals(&r->place, r->record, "post", post, sizeof *post);
}

static bool read_origin(const reader *r) {
    sg_asset_node *node = r->node;
    sg_item origin = sg_member(r->record, "origin"), entity = sg_member(origin, "entity");
    bool rotates = true, scales = true;
    if (sg_is_absent(origin))
        return true;
    if (!sg_read_flag(&r->place, origin, "rotation", &rotates) ||
        !sg_read_flag(&r->place, origin, "scale", &scales))
        return false;
    node->origin = sg_identify(&r->place, entity);
    if (node->origin != SG_NO_INDEX) {
        node->ignored_parts = (rotates ? 0 : SG_ROTATION) | (scales ? 0 : SG_SCALE);
        return true;
    }
    /* Its origin has been deleted, so it stays where the tool shows it. */
    if (node->shown) {
        node->edited_parts = SG_ALL_PARTS;
        r->asset->edited = true;
    }
    return sg_tolerate_dangling(&r->place, entity, r->asset->problems);
}

static bool read_options(const reader *r) {
    sg_asset_node *node = r->node;
    sg_item facing = sg_member(r->record, "facing");
    bool is_enabled = true, has_transform = true, interpolates = true;
    if (!sg_read_flag(&r->place, r->record, "affine", &node->affine) ||
        !sg_read_flag(&r->place, r->record, "enabled", &is_enabled) ||
        !sg_read_flag(&r->place, r->record, "transform", &has_transform) ||
        !sg_read_flag(&r->place, r->record, "interpolate", &interpolates))
        return false;
    node->uninterpolated = !interpolates;
    node->disabled = !is_enabled;
    node->without_transform = !has_transform && sgf_is_identity(&node->local);
    if (sg_is_string(facing, "-Z"))
        node->facing = SG_FACE_NEGATIVE_Z;
    else if (sg_is_string(facing, "+Z") || node->facing == SG_FACE_AS_WORLD)
        node->facing = SG_FACE_POSITIVE_Z;
    return sg_is_absent(facing) || sg_is_string(facing, "+Z") || sg_is_string(facing, "-Z") ||
           SG_REFUSE(&r->place, "facing must be \"+Z\" or \"-Z\"");
}

typedef struct visit {
    enum { UNSEEN, ON_PARENT, ON_ORIGIN, DONE } stage; /* the link that is being followed */
    uint32_t from;
} visit;

/* Checks for a cycle by a depth-first search along parent and origin links. `visits` holds the way
 * back, in place of a stack. */
static bool check_no_loop(const sg_asset *asset, sgf_document *document) {
    sgf_report *report = document->report;
    visit *visits = sgf_allocate(&document->scratch, asset->node_count, sizeof *visits, report);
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
            if (visits[next].stage != UNSEEN) {
                while (visits[node].stage != ON_ORIGIN)
                    node = visits[node].from;
                return SG_REFUSE((&(sg_place){asset, node, report}),
                                 "origin closes a cycle of parents and origins");
            }
            visits[next].from = node;
            node = next;
        }
    }
    return visits != NULL;
}

/* Another tool may have added trees that need glTF's plain matrix product, with its shear. Returns
 * which nodes must be affine for that, or NULL if memory runs out. */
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

bool sg_read_node_records(sg_stored *stored, sg_asset *asset, sgf_document *document) {
    reader r = {asset, .place = {asset, SG_SIMULATION, document->report}};
    bool is_game = sg_is_game(asset), was_edited = stored->tool && !is_game;
    uint32_t count = is_game ? asset->node_count : asset->scene_size;
    if (!sg_expect(&r.place, stored->simulation, SG_MAP, "it") ||
        !sg_read_flag(&r.place, stored->simulation, "affine", &asset->affine_root) ||
        !sg_list_identities(stored, asset, count, document->report))
        return false;
    const bool *shears = was_edited ? find_shearing(asset, document) : NULL;
    if (was_edited && !shears)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        r.place.node = asset->order[i];
        r.node = &asset->nodes[r.place.node];
        r.record = sg_record_of_node(stored, r.place.node);
        if (!sg_expect(&r.place, r.record, SG_MAP, "it") ||
            !(is_game || (read_name(&r) && read_local(&r))) || !read_post(&r) || !read_origin(&r) ||
            !read_options(&r))
            return false;
    }
    if (shears)
        mark_foreign_trees(asset, shears);
    return check_no_loop(asset, document);
}
