/* A version 2 game's `runtime` and `objects`, which were stored as Lua tables. */
#include "save/migrate/steps.h"

#include <math.h>

#include "gltf/read/scene/scene.h"

/* The entry that a reference to a component names, or NULL. */
static json_t *find_entry(json_t *entities, const json_t *reference) {
    const json_t *pair = json_object_get(reference, "$component"), *owner = json_array_get(pair, 0);
    json_t *entity = json_array_get(
        entities, json_is_string(owner) ? SG_ROOT_SLOT : (sg_slot)json_integer_value(owner));
    const json_t *place = json_array_get(pair, 1);
    return json_is_integer(place) ? json_array_get(json_object_get(entity, "components"),
                                                   (size_t)json_integer_value(place))
                                  : NULL;
}

/* Ids and serials were stored as floats. */
static json_t *whole(const json_t *number) {
    double value = json_number_value(number);
    return json_integer(fabs(value) < 0x1p62 ? (json_int_t)value : 0);
}

static json_t *from_zero(const json_t *number) {
    json_t *index = whole(number);
    json_integer_set(index, json_integer_value(index) - 1);
    return index;
}

/* `order` has each component, when it was added, and when it began. */
static void migrate_components(sg_migration *m, json_t *runtime, json_t *entities) {
    json_t *order = json_object_get(runtime, "order"),
           *waiting = json_object_get(runtime, "simulating");
    for (size_t i = 0; i < json_array_size(order); i += 3) {
        json_t *entry = find_entry(entities, json_array_get(order, i));
        if (!entry)
            continue;
        sg_put(m, entry, "added", whole(json_array_get(order, i + 1)));
        sg_put(m, entry, "began", whole(json_array_get(order, i + 2)));
        sg_put(m, entry, "simulated", json_true());
    }
    for (size_t i = 0; i < json_array_size(waiting); i++)
        json_object_del(find_entry(entities, json_array_get(waiting, i)), "simulated");
    if (json_array_size(waiting) > 0)
        m->lacks_memory |= !sgf_note(m->document, NULL,
                                     "format 2 did not store a waiting task (each OnSimulate that "
                                     "was waiting starts again, and any other task is lost)");
}

static void migrate_activities(sg_migration *m, json_t *activities, json_t *scene) {
    for (size_t i = 0; i < json_array_size(activities); i++) {
        json_t *activity = json_array_get(activities, i);
        bool is_timer = !json_object_get(activity, "event");
        sg_put(m, activity, "kind", json_string(is_timer ? "timer" : "subscription"));
        sg_put_copy(m, activity, "action", activity, "what");
        sg_put_copy(m, activity, "source", activity, "event");
    }
    if (json_array_size(activities) > 0)
        sg_put(m, scene, "activities", json_incref(activities));
}

static void migrate_model(sg_migration *m, json_t *object, json_t *value) {
    json_t *nodes = json_object_get(value, "nodes"), *list = sg_inner_array(m, object, "nodes");
    sg_put(m, object, "serial", whole(json_object_get(value, "id")));
    sg_put(m, object, "holder", whole(json_object_get(value, "holder")));
    for (size_t i = 0; i < json_array_size(nodes); i++)
        sg_append(m, list, whole(json_array_get(nodes, i)));
}

static void migrate_playback(sg_migration *m, json_t *object, json_t *value) {
    enum { LAYER, SERIAL, CLIP, TIME, SPEED, WEIGHT, STATE, ENDED = 1 };
    json_t *numbers = json_object_get(value, "numbers");
    sg_put_copy(m, object, "model", value, "model");
    sg_put(m, object, "layer", whole(json_array_get(numbers, LAYER)));
    sg_put(m, object, "serial", whole(json_array_get(numbers, SERIAL)));
    sg_put(m, object, "clip", from_zero(json_array_get(numbers, CLIP)));
    sg_put(m, object, "time", json_real(json_number_value(json_array_get(numbers, TIME))));
    sg_put(m, object, "speed", json_real(json_number_value(json_array_get(numbers, SPEED))));
    sg_put(m, object, "weight", json_real(json_number_value(json_array_get(numbers, WEIGHT))));
    double state = json_number_value(json_array_get(numbers, STATE));
    sg_put(m, object, "running", json_boolean(state == 0));
    sg_put(m, object, "finished", json_boolean(state == ENDED));
}

static void migrate_object(sg_migration *m, json_t *object) {
    const char *kind = json_string_value(json_object_get(object, "kind"));
    json_t *value = json_incref(json_object_get(object, "value"));
    json_object_del(object, "value");
    kind = kind ? kind : "";
    if (json_object_get(value, "asset"))
        sg_put(m, object, "file", sg_file_key(json_object_get(value, "asset")));
    if (!strcmp(kind, "model")) {
        migrate_model(m, object, value);
    } else if (!strcmp(kind, "playback")) {
        migrate_playback(m, object, value);
    } else if (!strcmp(kind, "clip")) {
        sg_put(m, object, "clip", from_zero(json_object_get(value, "number")));
    } else if (!strcmp(kind, "component")) {
        sg_put_copy(m, object, "class", value, "class");
        sg_put_copy(m, object, "entity", value, "entity");
    } else if (json_is_array(value)) {
        sg_put(m, object, "members", json_incref(value));
    } else if (json_object_get(value, "serial")) {
        sg_put(m, object, "serial", whole(json_object_get(value, "serial")));
        sg_put(m, object, "subject", whole(json_object_get(value, "id")));
        sg_put_copy(m, object, "finished", value, "finished");
        sg_put_copy(m, object, "value", value, "results");
    }
    json_decref(value);
}

void sg_migrate_runtime(sg_migration *m, json_t *resume, json_t *entities, json_t *scene) {
    json_t *runtime = json_object_get(resume, "runtime"),
           *objects = json_object_get(resume, "objects");
    sg_migrate_values(m, runtime);
    sg_migrate_values(m, objects);
    migrate_components(m, runtime, entities);
    migrate_activities(m, json_object_get(runtime, "activities"), scene);
    for (size_t i = 0; i < json_array_size(objects); i++)
        migrate_object(m, json_array_get(objects, i));
    sg_put_copy(m, scene, "objects", resume, "objects");
}
