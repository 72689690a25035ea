/* Packing the core's records: see packed/pools.h. */
#include "save/write/saver.h"

#include "asset/drawn.h"
#include "character/character.h"
#include "core/parts/provenance.h"
#include "pools/types.h"
#include "save/packed/pools.h"

static void pack_fields(sg_saver *saver, const sg_record_type *type, const char *record,
                        const char *defaults);

/* The recursion follows the nesting of types, which is fixed and shallow. */
static void pack_block(sg_saver *saver, const sg_block *block) {
    if (block->type == &sg_byte_items) {
        sg_pack_string(&saver->out, (sg_text){(const char *)block->items, block->count});
        return;
    }
    size_t list = sg_open_list(&saver->out);
    for (size_t i = 0; i < block->count; i++) {
        bool is_bare = sg_is_bare(block->type);
        size_t map = is_bare ? 0 : sg_open_map(&saver->out);
        pack_fields(saver, block->type, (const char *)block->items + i * block->type->size, NULL);
        if (!is_bare)
            sg_close(&saver->out, map);
    }
    sg_close(&saver->out, list);
}

static void pack_label(sg_saver *saver, sg_label label) {
    sg_packer *out = &saver->out;
    sg_text text;
    text.text = sg_label_text(saver->world, label, &text.length);
    if (!saver->world->labels.entries[label].is_class) {
        sg_pack_symbol(out, text);
        return;
    }
    size_t map = sg_open_map(out);
    sg_pack_symbol(sg_pack_key(out, "class"), text);
    sg_close(out, map);
}

static void pack_entity(sg_saver *saver, const sg_field *field, sg_entity entity) {
    const sg_world *world = saver->world;
    if (sg_is_valid(world, entity) && sg_saved_node(saver, entity) == SG_NO_INDEX)
        sg_note_loss(saver, "'%.100s' refers to '%.100s', which is outside what is being saved%s",
                     sg_get_name(world, sg_saved_entity(saver, saver->node), NULL),
                     sg_get_name(world, entity, NULL),
                     strcmp(field->name, "ignore") ? "" : ", in a filter");
    sg_pack_reference(saver, entity);
}

static void pack_value(sg_saver *saver, const sg_field *field, const char *place) {
    sg_packer *out = &saver->out;
    sg_field_value value = {0};
    memcpy(&value, place, sg_field_width(field->type));
    if (field->choices) {
        uint32_t choice = field->type == SG_FIELD_U32 ? value.u32 : value.u8;
        sg_pack_symbol(out, sg_text_of(field->choices[choice]));
        return;
    }
    switch (field->type) {
    case SG_FIELD_BOOL:
        sg_pack_boolean(out, value.u8);
        return;
    case SG_FIELD_U8:
    case SG_FIELD_U32:
        sg_pack_integer(out, field->type == SG_FIELD_U8 ? value.u8 : value.u32);
        return;
    case SG_FIELD_U64:
        sg_pack_integer(out, (int64_t)value.u64);
        return;
    case SG_FIELD_SERIAL: /* a level says only that there is one */
        sg_pack_integer(out, saver->is_game ? (int64_t)value.u64 : value.u64 != 0);
        return;
    case SG_FIELD_ENTITY:
        pack_entity(saver, field, value.u64);
        return;
    case SG_FIELD_FLOAT:
    case SG_FIELD_DOUBLE:
        sg_pack_real(out, field->type == SG_FIELD_FLOAT ? value.single : value.real);
        return;
    default:
        break;
    }
    if (field->type == SG_FIELD_LABEL && value.u32)
        pack_label(saver, value.u32);
    else if (field->type == SG_FIELD_BLOCK && value.block)
        pack_block(saver, value.block);
    else if (field->type == SG_FIELD_SHARED && value.shared)
        sg_pack_file(saver, (const sg_asset *)value.shared, NULL);
    else
        sg_pack_null(out);
}

static void pack_field(sg_saver *saver, const sg_field *field, const char *record) {
    uint32_t width = sg_field_width(field->type);
    size_t list = field->size > width ? sg_open_list(&saver->out) : 0;
    for (uint32_t at = 0; at < field->size; at += width)
        pack_value(saver, field, record + field->offset + at);
    if (field->size > width)
        sg_close(&saver->out, list);
}

static bool is_default(const sg_field *field, const char *record, const char *defaults) {
    if (defaults)
        return memcmp(record + field->offset, defaults + field->offset, field->size) == 0;
    for (uint32_t at = 0; at < field->size; at++)
        if (record[field->offset + at] != 0)
            return false;
    return true;
}

static void pack_fields(sg_saver *saver, const sg_record_type *type, const char *record,
                        const char *defaults) {
    if (sg_is_bare(type)) {
        pack_field(saver, type->fields, record);
        return;
    }
    for (const sg_field *field = type->fields; field->name; field++) {
        if ((field->running && !saver->is_game) || is_default(field, record, defaults))
            continue;
        sg_pack_key(&saver->out, field->name);
        pack_field(saver, field, record);
    }
}

static void pack_mesh(sg_saver *saver, sg_mesh_record mesh, const sg_named_mesh *name) {
    if (name && !mesh.asset) {
        mesh.index = name->index;
        mesh.node = SG_NO_INDEX;
        sg_pack_key(&saver->out, "asset");
        sg_pack_file(saver, NULL, name->path);
    }
    pack_fields(saver, &sg_mesh_pool.record, (const char *)&mesh, sg_mesh_pool.defaults);
}

/* A level has no walks, so it leaves out the velocity that one has set. */
static void pack_character(sg_saver *saver, sg_slot slot) {
    sg_character_record character = *sg_character_of(saver->world, slot);
    if (!saver->is_game && sg_record_of(saver->world, SG_POOL_WALK, slot))
        character.velocity = SG_VEC3_ZERO;
    pack_fields(saver, &sg_character_pool.record, (const char *)&character,
                sg_character_pool.defaults);
}

static bool is_stored(const sg_saver *saver, const sg_pool_type *type, const void *record) {
    return record && sg_is_listed(type, saver->is_game) &&
           (type->kind != SG_POOL_PROVENANCE ||
            sg_is_worth_naming(saver, (const sg_asset *)((const sg_provenance *)record)->asset));
}

void sg_pack_records(sg_saver *saver, sg_slot slot, const sg_named_mesh *name) {
    sg_packer *out = &saver->out;
    const sg_mesh_record *mesh = sg_mesh_of(saver->world, slot);
    sg_section records = sg_open_section(out, "records", SG_MAP);
    for (const sg_pool_type *const *type = sg_pool_types; *type; type++) {
        const char *record = sg_record_of(saver->world, (*type)->kind, slot);
        if (!is_stored(saver, *type, record))
            continue;
        size_t map = sg_open_map(sg_pack_key(out, (*type)->name));
        if (mesh && (*type)->kind == SG_POOL_MESH)
            pack_mesh(saver, *mesh, name);
        else if ((*type)->kind == SG_POOL_CHARACTER)
            pack_character(saver, slot);
        else
            pack_fields(saver, &(*type)->record, record, (*type)->defaults);
        sg_close(out, map);
    }
    sg_close_section(out, records);
    sg_collider collider;
    if (mesh && !mesh->joints && sg_mesh_geometry(mesh) &&
        sg_get_collider(saver->world, sg_id_of(saver->world, slot), &collider) &&
        collider.shape == SG_SHAPE_MESH)
        sg_pack_boolean(sg_pack_key(out, "triangles"), true);
}
