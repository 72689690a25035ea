#include "save/migrate/movement.h"

#include "scenegraph.h"

/* Steals the reference to the value, even on failure. A NULL value fails. */
static bool put(json_t *object, const char *key, json_t *value) {
    return json_object_set_new(object, key, value) == 0;
}

/* A value of zero was left out, and is left out again. */
static bool put_copy(json_t *object, const char *key, json_t *value) {
    return !value || json_object_set(object, key, value) == 0;
}

static bool copy_members(json_t *to, const json_t *from, const char *const keys[]) {
    for (; *keys; keys++)
        if (!put_copy(to, *keys, json_object_get(from, *keys)))
            return false;
    return true;
}

/* A key had only the time at which it was reached, and always had all three parts. */
static json_t *new_keys(const json_t *old_keys) {
    static const char *const kept[] = {"end", "easing", "pose", NULL};
    json_t *keys = json_array();
    double begin = 0;
    for (size_t i = 0; keys && i < json_array_size(old_keys); i++) {
        const json_t *old = json_array_get(old_keys, i);
        double end = json_number_value(json_object_get(old, "end"));
        json_t *key =
            json_pack("{sf si si}", "duration", end > begin && begin >= 0 ? end - begin : 0,
                      "parts", SG_ALL_PARTS, "parts_so_far", SG_ALL_PARTS);
        if (json_array_append_new(keys, key) != 0 || !copy_members(key, old, kept)) {
            json_decref(keys);
            return NULL;
        }
        begin = end;
    }
    return keys;
}

/* The new record has no segment yet, and loads the right one in its first step. */
static bool fill_keyframes(json_t *record, const json_t *mover) {
    static const char *const kept[] = {"time",     "mode",  "playing", "started",
                                       "finished", "start", NULL};
    return copy_members(record, mover, kept) &&
           put(record, "route", new_keys(json_object_get(mover, "keys"))) &&
           put_copy(record, "keys", json_object_get(record, "route"));
}

static json_t *element(const json_t *old, const char *key, size_t place) {
    return json_array_get(json_object_get(old, key), place);
}

static bool fill_tween(json_t *tween, const json_t *old, size_t place) {
    static const char *const shared[] = {"from", "to", "arc", NULL};
    json_t *seconds = element(old, "seconds", place);
    return copy_members(tween, old, shared) && put(tween, "passes", json_integer(1)) &&
           put_copy(tween, "serial", element(old, "serial", place)) &&
           put_copy(tween, "parts", element(old, "parts", place)) &&
           put_copy(tween, "easing", element(old, "easing", place)) &&
           put_copy(tween, "time", element(old, "time", place)) &&
           put_copy(tween, "length", seconds) && put_copy(tween, "end", seconds);
}

/* The old record had three places for tweens, of which those with no parts were vacant. */
static bool fill_tweens(json_t *first, const json_t *old) {
    enum { PLACES = 3 };
    for (size_t place = 0; place < PLACES; place++) {
        if (json_integer_value(element(old, "parts", place)) == 0)
            continue;
        json_t *tween = first;
        if (json_object_size(first) > 0) {
            if (!json_object_get(first, "others") && !put(first, "others", json_array()))
                return false;
            tween = json_object();
            if (json_array_append_new(json_object_get(first, "others"), tween) != 0)
                return false;
        }
        if (!fill_tween(tween, old, place))
            return false;
    }
    return true;
}

/* A pool is a list of pairs: a slot and a record. */
static bool migrate_pool(json_t *records, const char *old_name, const char *name,
                         bool (*fill)(json_t *record, const json_t *old)) {
    json_t *pairs = json_object_get(records, old_name);
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        json_t *pair = json_array_get(pairs, i), *old = json_array_get(pair, 1);
        if (!json_is_object(old))
            continue;
        json_t *record = json_object();
        if (!record || !fill(record, old)) {
            json_decref(record);
            return false;
        }
        json_array_set_new(pair, 1, record);
    }
    return !pairs || (put_copy(records, name, pairs) && json_object_del(records, old_name) == 0);
}

bool sg_migrate_movement_records(json_t *records) {
    return migrate_pool(records, "mover", "keyframes", fill_keyframes) &&
           migrate_pool(records, "tween", "tweens", fill_tweens);
}
