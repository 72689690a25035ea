#include "save/write/saver.h"

#include "core/graph/links.h"
#include "core/transform/pose.h"
#include "gltf/format.h"

static void list_tree(sg_saver *saver, sg_slot top) {
    SG_EACH_IN_SUBTREE (slot, saver->world, top) {
        if (slot == SG_ROOT_SLOT)
            continue;
        if (saver->entities) {
            saver->entities[saver->count] = sg_id_of(saver->world, slot);
            saver->nodes[slot] = saver->count + 1;
        }
        saver->count++;
    }
}

/* Lists the entities, or only counts them if the list has not been allocated yet. */
static void list_entities(sg_saver *saver) {
    const sg_world *world = saver->world;
    saver->count = 0;
    list_tree(saver, (sg_slot)saver->top);
    saver->count_in_scene = saver->count;
    for (sg_slot slot = SG_ROOT_SLOT + 1; saver->is_game && slot < world->slot_count; slot++)
        if (sg_node_has(world, slot, SG_NODE_LIVE) && !world->nodes[slot].parent)
            list_tree(saver, slot);
}

static bool check_origins(sg_saver *saver) {
    for (uint32_t node = 0; node < saver->count; node++) {
        sg_origin origin;
        if (!sg_get_origin(saver->world, saver->entities[node], &origin) ||
            sg_saved_node(saver, origin.entity) != SG_NO_INDEX)
            continue;
        saver->culprit = saver->entities[node];
        return SGF_FAIL(&saver->report, NULL, "its Origin is %s, which cannot be stored",
                        origin.entity ? "an entity outside what is being saved"
                                      : "a Lua origin or a callback");
    }
    return true;
}

bool sg_begin_save(sg_saver *saver) {
    sg_allocator allocator = sg_get_allocator(saver->world);
    saver->arena.allocator = saver->outline.arena.allocator = allocator;
    saver->out.values.allocator = saver->losses.texts.allocator = allocator;
    list_entities(saver);
    if (saver->count > SGF_MAX_NODES)
        return SGF_FAIL(&saver->report, NULL, "%u entities are past the limit of %u in a file",
                        (unsigned)saver->count, SGF_MAX_NODES);
    saver->nodes =
        sgf_allocate(&saver->arena, saver->world->slot_count, sizeof *saver->nodes, &saver->report);
    saver->entities = sgf_allocate(&saver->arena, saver->count, sizeof(sg_entity), &saver->report);
    if (!saver->nodes || !saver->entities)
        return false;
    list_entities(saver);
    if (!check_origins(saver))
        return false;
    if (!saver->is_game)
        return sg_outline_level(saver);
    saver->scene = sg_open_map(&saver->out);
    saver->game = sg_open_map(sg_pack_key(&saver->out, "game"));
    saver->list = sg_open_section(&saver->out, "entities", SG_LIST);
    return true;
}

void sg_free_saver(sg_saver *saver) {
    SG_RESIZE(&saver->arena.allocator, saver->files, 0);
    sg_free_packer(&saver->out);
    sg_free_problems(&saver->losses);
    sg_arena_clear(&saver->outline.arena);
    sg_arena_clear(&saver->arena);
}

uint32_t sg_saved_node(const sg_saver *saver, sg_entity entity) {
    sg_slot slot = sg_slot_of(saver->world, entity);
    return slot == SG_ROOT_SLOT ? SG_SIMULATION : saver->nodes[slot] - 1;
}

void sg_pack_reference(sg_saver *saver, sg_entity entity) {
    uint32_t node = sg_saved_node(saver, entity);
    if (node == SG_SIMULATION) {
        sg_pack_symbol(&saver->out, sg_text_of(SG_ROOT_REFERENCE));
    } else if (saver->is_game) {
        sg_pack_integer(&saver->out, (int64_t)entity);
    } else {
        if (node != SG_NO_INDEX && saver->ids[node] == 0)
            saver->ids[node] = ++saver->last_id;
        sg_pack_integer(&saver->out, node == SG_NO_INDEX ? 0 : saver->ids[node]);
    }
}

void sg_note_loss(sg_saver *saver, const char *format, ...) {
    char text[sizeof saver->report.message];
    va_list values;
    va_start(values, format);
    sg_format_list(text, sizeof text, format, values);
    va_end(values);
    saver->out.values.failed |= !sg_add_problem(&saver->losses, SG_PROBLEM_LOSS, text);
}

/* The numbers are compared as bytes, so that a negative zero is not taken for the default. */
static void pack_part(sg_packer *out, const char *key, const void *part, const void *usual,
                      size_t size) {
    double numbers[4];
    if (memcmp(part, usual, size) != 0)
        sg_pack_reals(sg_pack_key(out, key), memcpy(numbers, part, size), size / sizeof *numbers);
}

void sg_pack_transform(sg_packer *out, const sg_transform *transform) {
    const sg_transform usual = SG_TRANSFORM_IDENTITY;
    pack_part(out, "translation", &transform->translation, &usual.translation, sizeof(sg_vec3));
    pack_part(out, "rotation", &transform->rotation, &usual.rotation, sizeof(sg_quat));
    pack_part(out, "scale", &transform->scale, &usual.scale, sizeof(sg_vec3));
}

void sg_pack_matrix(sg_packer *out, const sg_matrix *matrix) {
    double numbers[sizeof *matrix / sizeof(double)];
    sg_pack_reals(out, memcpy(numbers, matrix, sizeof numbers), sizeof numbers / sizeof *numbers);
}

void sg_pack_origin(sg_saver *saver, sg_entity origin, unsigned ignored_parts) {
    sg_packer *out = &saver->out;
    size_t map = sg_open_map(out);
    sg_pack_key(out, "entity");
    sg_pack_reference(saver, origin);
    if (ignored_parts & SG_ROTATION)
        sg_pack_boolean(sg_pack_key(out, "rotation"), false);
    if (ignored_parts & SG_SCALE)
        sg_pack_boolean(sg_pack_key(out, "scale"), false);
    sg_close(out, map);
}

/* The oldest first, so that loading gives them the same order. */
static void pack_tags(sg_saver *saver, sg_slot slot) {
    const sg_labels *labels = &saver->world->labels;
    uint32_t oldest = 0;
    bool has_tags = false;
    SG_EACH_HOLDING (holding, labels, slot) {
        oldest = holding;
        has_tags |= !labels->entries[labels->holdings[holding].label].is_class;
    }
    if (!has_tags)
        return;
    size_t list = sg_open_list(sg_pack_key(&saver->out, "tags"));
    for (uint32_t holding = oldest; holding;
         holding = labels->holdings[holding].previous_on_entity) {
        sg_label label = labels->holdings[holding].label;
        sg_text tag;
        tag.text = sg_label_text(saver->world, label, &tag.length);
        if (!labels->entries[label].is_class)
            sg_pack_symbol(&saver->out, tag);
    }
    sg_close(&saver->out, list);
}

static void pack_options(sg_saver *saver, sg_entity entity) {
    const sg_world *world = saver->world;
    sg_packer *out = &saver->out;
    sg_origin origin;
    sg_matrix post;
    if (!sg_has_transform(world, entity))
        sg_pack_boolean(sg_pack_key(out, "transform"), false);
    if (!sg_get_option(world, entity, SG_OPTION_ENABLED))
        sg_pack_boolean(sg_pack_key(out, "enabled"), false);
    if (!sg_get_option(world, entity, SG_OPTION_INTERPOLATE))
        sg_pack_boolean(sg_pack_key(out, "interpolate"), false);
    if (sg_get_post_matrix(world, entity, &post))
        sg_pack_matrix(sg_pack_key(out, "post"), &post);
    if (sg_get_origin(world, entity, &origin)) {
        sg_pack_key(out, "origin");
        sg_pack_origin(saver, origin.entity, origin.ignored_parts);
    }
}

/* A level's node that has a camera or a light faces -Z by glTF's rule, and any other +Z. */
static void pack_facing(sg_saver *saver, uint32_t node) {
    bool negative =
        sg_get_option(saver->world, sg_saved_entity(saver, node), SG_OPTION_FACE_NEGATIVE_Z);
    bool is_level_node = !saver->is_game && node != SG_SIMULATION;
    if (negative ? saver->is_game || is_level_node
                 : is_level_node && sg_has_optics(&saver->outline.nodes[node]))
        sg_pack_symbol(sg_pack_key(&saver->out, "facing"), sg_text_of(negative ? "-Z" : "+Z"));
}

static void begin_scene(sg_saver *saver) {
    if (saver->is_game) {
        sg_close_section(&saver->out, saver->list);
        sg_pack_game(saver);
        sg_close(&saver->out, saver->game);
    } else {
        saver->scene = sg_open_map(&saver->out);
    }
    saver->list = sg_open_section(&saver->out, "simulation", SG_MAP);
}

static void begin_node(sg_saver *saver, uint32_t node) {
    if (saver->is_game && node == saver->count_in_scene) {
        sg_close_section(&saver->out, saver->list);
        saver->list = sg_open_section(&saver->out, "outside", SG_LIST);
    }
    saver->record = sg_open_map(&saver->out);
    if (saver->is_game) {
        sg_pack_game_entity(saver, node);
    } else {
        saver->records[node] = saver->record;
        sg_pack_baked(saver, node);
    }
    pack_options(saver, saver->entities[node]);
}

bool sg_begin_record(sg_saver *saver, uint32_t node, const sg_named_mesh *name) {
    sg_entity entity = sg_saved_entity(saver, node);
    sg_text own_name;
    own_name.text = sg_get_name(saver->world, entity, &own_name.length);
    saver->node = node;
    if (node == SG_SIMULATION)
        begin_scene(saver);
    else
        begin_node(saver, node);
    if (node == SG_SIMULATION && saver->top != entity)
        return true;
    bool is_in_node =
        !saver->is_game && node != SG_SIMULATION && sgf_is_utf8(own_name.text, own_name.length);
    if (own_name.length > 0 && !is_in_node)
        sg_pack_string(sg_pack_key(&saver->out, "name"), own_name);
    if (sg_get_option(saver->world, entity, SG_OPTION_AFFINE))
        sg_pack_boolean(sg_pack_key(&saver->out, "affine"), true);
    pack_facing(saver, node);
    pack_tags(saver, (sg_slot)entity);
    if (sg_node_has(saver->world, (sg_slot)entity, SG_NODE_HAD_RECORD)) {
        sg_pack_membership(saver, (sg_slot)entity);
        sg_pack_records(saver, (sg_slot)entity, name);
    }
    return saver->report.status == SG_OK && sg_check_packer(&saver->out, &saver->report);
}

void sg_end_record(sg_saver *saver) {
    if (saver->node == SG_SIMULATION)
        sg_close_section(&saver->out, saver->list);
    else
        sg_close(&saver->out, saver->record);
}

bool sg_finish_save(sg_saver *saver, sgf_text *bytes) {
    sg_pack_files(saver);
    sg_close(&saver->out, saver->scene);
    if (saver->report.status != SG_OK || !sg_check_packer(&saver->out, &saver->report))
        return false;
    sg_host_locale locale;
    sg_begin_plain_numbers(&locale);
    bool done = saver->is_game ? sg_write_game(saver, bytes) : sg_write_level(saver, bytes);
    sg_end_plain_numbers(&locale);
    return done;
}
