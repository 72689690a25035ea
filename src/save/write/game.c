/* A saved game as glTF: a document with no nodes, whose one buffer holds all the records, packed.
 * It has all that decides what a world does next. */
#include "save/write/saver.h"

#include "gltf/format.h"
#include "gltf/write/document.h"
#include "pools/types.h"

void sg_pack_game_entity(sg_saver *saver, uint32_t node) {
    const sg_world *world = saver->world;
    sg_packer *out = &saver->out;
    sg_slot slot = (sg_slot)saver->entities[node], parent = world->nodes[slot].parent;
    sg_pack_integer(sg_pack_key(out, "id"), (int64_t)saver->entities[node]);
    if (parent > SG_ROOT_SLOT)
        sg_pack_integer(sg_pack_key(out, "parent"), saver->nodes[parent] - 1);
    sg_transform local = sg_local_of(world, slot);
    sg_pack_transform(out, &local);
    sg_quat raw = sg_stored_local(world, slot)->rotation;
    if (!sg_quat_is_unit(raw))
        sg_pack_reals(sg_pack_key(out, "raw_rotation"), (double[]){raw.x, raw.y, raw.z, raw.w}, 4);
    if (sg_extra_of(world, slot)->takeover)
        sg_pack_matrix(sg_pack_key(out, "drawn"), sg_extra_of(world, slot)->takeover);
}

static void pack_unused_slots(sg_packer *out, const sg_world *world) {
    sg_section list = sg_open_section(out, "free", SG_LIST);
    for (sg_slot slot = world->free_slot; slot; slot = world->nodes[slot].next)
        sg_pack_integer(out, (int64_t)sg_id_of(world, slot));
    sg_close_section(out, list);
    list = sg_open_section(out, "retired", SG_LIST);
    for (sg_slot slot = SG_ROOT_SLOT + 1; slot < world->slot_count; slot++)
        if (world->nodes[slot].generation == SG_LAST_GENERATION)
            sg_pack_integer(out, slot);
    sg_close_section(out, list);
}

/* Each origin's followers are packed oldest first. */
static void pack_followers(sg_saver *saver) {
    const sg_world *world = saver->world;
    sg_section list = sg_open_section(&saver->out, "followers", SG_LIST);
    for (sg_slot origin = SG_ROOT_SLOT; origin < world->slot_count; origin++) {
        sg_slot slot = sg_extra_of(world, origin)->first_follower;
        while (sg_extra_of(world, slot)->next_follower)
            slot = sg_extra_of(world, slot)->next_follower;
        for (; slot; slot = sg_extra_of(world, slot)->previous_follower)
            sg_pack_integer(&saver->out, saver->nodes[slot] - 1);
    }
    sg_close_section(&saver->out, list);
}

static bool is_in_node_order(const sg_saver *saver, const sg_pool *pool) {
    for (uint32_t place = 1; place < pool->count; place++)
        if (saver->nodes[pool->owners[place]] < saver->nodes[pool->owners[place - 1]])
            return false;
    return true;
}

/* The order of the pool of models' members is not saved, since nothing depends on it. */
static void pack_order(sg_saver *saver) {
    sg_section order = sg_open_section(&saver->out, "order", SG_MAP);
    for (const sg_pool_type *const *type = sg_pool_types; *type; type++) {
        const sg_pool *pool = &saver->world->pools[(*type)->kind];
        if ((*type)->kind == SG_POOL_MODEL_NODE || is_in_node_order(saver, pool))
            continue;
        size_t list = sg_open_list(sg_pack_key(&saver->out, (*type)->name));
        for (uint32_t place = 0; place < pool->count; place++)
            sg_pack_integer(&saver->out, pool->owners[place]);
        sg_close(&saver->out, list);
    }
    sg_close_section(&saver->out, order);
}

void sg_pack_game(sg_saver *saver) {
    const sg_world *world = saver->world;
    sg_packer *out = &saver->out;
    const sg_time *time = &world->time;
    sg_pack_reals(sg_pack_key(out, "time"),
                  (double[]){time->now, time->rounding, time->unspent, time->fixed_step}, 4);
    sg_pack_integer(sg_pack_key(out, "serial"), (int64_t)world->last_serial);
    if (world->face_negative_z)
        sg_pack_symbol(sg_pack_key(out, "facing"), sg_text_of("-Z"));
    pack_unused_slots(out, world);
    pack_followers(saver);
    pack_order(saver);
}

bool sg_write_game(sg_saver *saver, sgf_text *bytes) {
    sgf_text buffer = {.allocator = bytes->allocator}, scene = buffer;
    sg_append_document(&buffer, &saver->out);
    sg_free_packer(&saver->out);
    sgf_append(&scene, SG_EXTRAS_START ",\"game\":{\"buffer\":0,\"byteLength\":");
    sgf_append_integer(&scene, (int64_t)buffer.length);
    sgf_append(&scene, "}}}");
    sgf_contents contents = {.extras = SG_EXTRAS_START "}}", &scene, .buffer = &buffer};
    bool done = sgf_check_text(&buffer, &saver->report) && sgf_check_text(&scene, &saver->report) &&
                sgf_write_document(bytes, &contents, saver->path, &saver->report);
    sgf_free_text(&buffer);
    sgf_free_text(&scene);
    return done;
}
