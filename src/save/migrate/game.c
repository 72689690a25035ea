/* A version 2 game was a level, with a `resume` in its scene's record that had every entity again.
 * The two become one record for each entity. */
#include "save/migrate/steps.h"

#include "maths/quat.h"

enum { TRANSLATION = 0, ROTATION = 3, SCALE = 7, LOCAL_NUMBERS = 10, MATRIX_NUMBERS = 12 };

static json_t *slice(sg_migration *m, json_t *numbers, size_t first, size_t end) {
    json_t *part = json_array();
    for (size_t i = first; i < end && i < json_array_size(numbers); i++)
        sg_append(m, part, sg_migrate_real(json_array_get(numbers, i)));
    return part;
}

static void migrate_local(sg_migration *m, json_t *entity, json_t *local) {
    sg_put(m, entity, "translation", slice(m, local, TRANSLATION, ROTATION));
    sg_put(m, entity, "scale", slice(m, local, SCALE, LOCAL_NUMBERS));
    json_t *rotation = sg_put(m, entity, "rotation", slice(m, local, ROTATION, SCALE));
    sg_quat q = {0};
    json_unpack(rotation, "[FFFF]", &q.x, &q.y, &q.z, &q.w);
    if (!sg_quat_is_unit(q))
        sg_put(m, entity, "raw_rotation", json_incref(rotation));
    if (sg_quat_is_zero(q))
        json_object_del(entity, "rotation");
}

static json_t *migrate_entity(sg_migration *m, json_t *old, json_t *id) {
    json_t *entity = json_pack("{sO}", "id", id), *name = json_object_get(old, "name");
    if (name)
        sg_put(m, entity, "name", json_pack("{sO}", "$bytes", name));
    if (json_object_get(old, "local"))
        migrate_local(m, entity, json_object_get(old, "local"));
    else
        sg_put(m, entity, "transform", json_false());
    static const char *const matrices[] = {"post", "drawn"};
    for (size_t i = 0; i < 2; i++)
        if (json_object_get(old, matrices[i]))
            sg_put(m, entity, matrices[i],
                   slice(m, json_object_get(old, matrices[i]), 0, MATRIX_NUMBERS));
    sg_put(m, entity, "enabled", json_boolean(json_is_true(json_object_get(old, "enabled"))));
    sg_put_copy(m, entity, "affine", old, "affine");
    if (json_is_true(json_object_get(old, "faces_negative_z")))
        sg_put(m, entity, "facing", json_string("-Z"));
    return entity;
}

/* Version 2 stored a slot as its entity's id, or as just its generation if it was free. */
static void migrate_slots(sg_migration *m, json_t *old, json_t *entities, json_t *game) {
    json_t *slots = json_object_get(old, "slots"), *free_slots = json_object_get(old, "free");
    for (size_t i = 0; i < json_array_size(slots); i++) {
        json_t *slot = json_array_get(slots, i);
        json_t *generation = json_is_object(slot) ? json_object_get(slot, "generation") : slot;
        uint64_t number = (uint32_t)json_integer_value(generation), place = i + SG_ROOT_SLOT + 1;
        json_t *id = sg_append(m, m->ids, json_integer((json_int_t)(number << 32 | place)));
        sg_append(m, entities, json_is_object(slot) ? migrate_entity(m, slot, id) : json_null());
        if (!json_is_object(slot) && number == SG_LAST_GENERATION)
            sg_append(m, sg_inner_array(m, game, "retired"), json_integer((json_int_t)place));
    }
    for (size_t i = 0; i < json_array_size(free_slots); i++) {
        json_t *id =
            json_array_get(m->ids, (size_t)json_integer_value(json_array_get(free_slots, i)));
        sg_append(m, sg_inner_array(m, game, "free"), id ? json_incref(id) : json_null());
    }
}

typedef struct listing {
    sg_migration *m;
    json_t *entities, *scene, *outside;
    uint32_t *nodes; /* by slot: its place among those listed, from 1 */
    uint32_t count;
} listing;

static sg_slot live_slot(const listing *l, const json_t *list, size_t index) {
    size_t slot = (size_t)json_integer_value(json_array_get(list, index));
    return json_is_object(json_array_get(l->entities, slot)) ? (sg_slot)slot : SG_NO_SLOT;
}

static void list_entity(listing *l, sg_slot slot, sg_slot parent) {
    json_t *entity = json_array_get(l->entities, slot);
    bool in_scene = parent != SG_NO_SLOT && json_array_size(l->outside) == 0;
    if (parent > SG_ROOT_SLOT)
        sg_put(l->m, entity, "parent", json_integer(l->nodes[parent] - 1));
    sg_append(l->m, in_scene ? l->scene : l->outside, json_incref(entity));
    l->nodes[slot] = ++l->count;
}

/* `parents` has each child and its parent, depth first, and the scene before the other trees. */
static bool list_entities(listing *l, const json_t *parents) {
    for (size_t i = 0; i < json_array_size(parents); i += 2) {
        sg_slot child = live_slot(l, parents, i), parent = live_slot(l, parents, i + 1);
        if (child <= SG_ROOT_SLOT || !parent || child == parent || l->nodes[child] ||
            (parent == SG_ROOT_SLOT && json_array_size(l->outside) > 0))
            return SGF_FAIL(l->m->report, NULL, "entities.parents[%zu]: is out of order", i);
        if (parent > SG_ROOT_SLOT && !l->nodes[parent])
            list_entity(l, parent, SG_NO_SLOT);
        list_entity(l, child, parent);
    }
    for (sg_slot slot = SG_ROOT_SLOT + 1; slot < json_array_size(l->entities); slot++)
        if (json_is_object(json_array_get(l->entities, slot)) && !l->nodes[slot])
            list_entity(l, slot, SG_NO_SLOT);
    return true;
}

/* `origins` has each follower, its origin and the parts that it ignores. */
static bool migrate_origins(const listing *l, const json_t *origins, json_t *game) {
    for (size_t i = 0; i < json_array_size(origins); i += 3) {
        sg_slot follower = live_slot(l, origins, i), origin = live_slot(l, origins, i + 1);
        json_int_t ignored = json_integer_value(json_array_get(origins, i + 2));
        if (follower <= SG_ROOT_SLOT || !origin)
            return SGF_FAIL(l->m->report, NULL, "entities.origins[%zu]: is no entity's slot", i);
        sg_put(l->m, json_array_get(l->entities, follower), "origin",
               json_pack("{sO sb sb}", "entity", json_array_get(l->m->ids, origin), "rotation",
                         !(ignored & SG_ROTATION), "scale", !(ignored & SG_SCALE)));
        sg_append(l->m, sg_inner_array(l->m, game, "followers"),
                  json_integer(l->nodes[follower] - 1));
    }
    return true;
}

static bool migrate_entities(sg_migration *m, json_t *old, json_t *entities, json_t *game) {
    sg_put(m, game, "time", slice(m, json_object_get(old, "time"), 0, 4));
    sg_put_copy(m, game, "serial", old, "serial");
    if (json_is_true(json_object_get(old, "faces_negative_z")))
        sg_put(m, game, "facing", json_string("-Z"));
    migrate_slots(m, old, entities, game);
    listing l = {m, entities, sg_inner_array(m, game, "entities"),
                 sg_inner_array(m, game, "outside"),
                 .nodes = sgf_allocate(&m->document->scratch, json_array_size(entities),
                                       sizeof(uint32_t), m->report)};
    return l.nodes && !m->lacks_memory && list_entities(&l, json_object_get(old, "parents")) &&
           migrate_origins(&l, json_object_get(old, "origins"), game);
}

static void migrate_files(sg_migration *m, json_t *assets, json_t *scene) {
    for (size_t i = 0; i < json_array_size(assets); i++) {
        json_t *file = json_array_get(assets, i), *events = json_object_get(file, "events");
        json_t *number = json_integer((json_int_t)i + 1);
        sg_put(m, file, "key", sg_file_key(number));
        json_decref(number);
        json_object_del(file, "hash");
        for (size_t k = 0; k < json_array_size(events); k++) {
            json_t *clip = json_object_get(json_array_get(events, k), "clip");
            json_integer_set(clip, (uint32_t)(json_integer_value(clip) + UINT32_MAX));
        }
    }
    if (assets)
        sg_put(m, scene, "files", json_incref(assets));
}

/* In version 2, a node's record had the entity's slot as its id, and held the entity's Lua
 * state. */
static bool add_script_state(sg_migration *m, json_t *records, json_t *entities) {
    static const char *const kept[] = {"data", "tags", "tables", "components"};
    for (size_t i = 0; i < json_array_size(records); i++) {
        json_t *record = json_array_get(records, i), *id = json_object_get(record, "id");
        json_t *entity = json_array_get(entities, (size_t)json_integer_value(id));
        if (id && (!json_is_object(entity) || json_integer_value(id) == SG_ROOT_SLOT))
            return SGF_FAIL(m->report, NULL, "no entity has the id %.0f", json_number_value(id));
        for (size_t k = 0; id && k < sizeof kept / sizeof *kept; k++)
            sg_put_copy(m, entity, kept[k], record, kept[k]);
    }
    return true;
}

static bool migrate_texts(sg_migration *m, const sgf_value *resume, json_t *entities,
                          json_t *scene) {
    sgf_value first = sgf_member(resume, "entities"), second = sgf_member(resume, "records");
    json_t *old = sg_parse_text(m, &first, false),
           *pools = old ? sg_parse_text(m, &second, false) : NULL;
    bool done = pools && migrate_entities(m, old, entities, sg_inner_object(m, scene, "game")) &&
                sg_migrate_pools(m, pools, entities, scene);
    json_decref(old);
    json_decref(pools);
    return done;
}

bool sg_migrate_game(sg_migration *m, json_t *scene, json_t *records) {
    sgf_value resume = {json_object_get(scene, "resume"), &m->document->root, .key = "resume"};
    json_t *simulation = sg_inner_object(m, scene, "simulation");
    json_t *entities = json_pack("[nO]", simulation);
    m->ids = json_pack("[ns]", "simulation");
    m->lacks_memory |= !entities || !m->ids;
    sg_put_copy(m, simulation, "facing", resume.json, "facing");
    migrate_files(m, json_object_get(resume.json, "assets"), scene);
    bool done = !m->lacks_memory && migrate_texts(m, &resume, entities, scene) &&
                add_script_state(m, records, entities) &&
                add_script_state(m, json_object_get(resume.json, "outside"), entities);
    for (size_t slot = 0; done && slot < json_array_size(entities); slot++)
        sg_migrate_record(m, json_array_get(entities, slot));
    if (done) {
        sg_migrate_values(m, json_object_get(scene, "tables"));
        sg_migrate_runtime(m, resume.json, entities, scene);
    }
    json_decref(entities);
    return done;
}
