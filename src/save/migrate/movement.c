/* A version 2 game's `mover` and `tween` records become `keyframes` and `tweens`. Their values keep
 * version 2's notation, which pools.c converts afterwards.
 *
 * A `keyframes` record gets the run's keys as its own, and a movement that was never played has no
 * record. Both come right when the component's `Keyframes` and `Mode` are applied. */
#include "save/migrate/steps.h"

static void copy_members(sg_migration *m, json_t *to, json_t *from, const char *const keys[]) {
    for (; *keys; keys++)
        sg_put_copy(m, to, *keys, from, *keys);
}

/* A key had only the time at which it was reached, and always had all three parts. The new record
 * has no segment yet, and loads the right one in its first step. */
static void fill_keyframes(sg_migration *m, json_t *record, json_t *mover) {
    static const char *const kept[] = {"time",     "mode",  "playing", "started",
                                       "finished", "start", NULL};
    static const char *const kept_of_key[] = {"end", "easing", "pose", NULL};
    json_t *old_keys = json_object_get(mover, "keys"), *keys = sg_inner_array(m, record, "route");
    double begin = 0;
    for (size_t i = 0; i < json_array_size(old_keys); i++) {
        json_t *old = json_array_get(old_keys, i);
        double end = json_number_value(json_object_get(old, "end"));
        json_t *key =
            json_pack("{sf si si}", "duration", end > begin && begin >= 0 ? end - begin : 0,
                      "parts", SG_ALL_PARTS, "parts_so_far", SG_ALL_PARTS);
        copy_members(m, sg_append(m, keys, key), old, kept_of_key);
        begin = end;
    }
    copy_members(m, record, mover, kept);
    sg_put_copy(m, record, "keys", record, "route");
}

/* The old record had three places for tweens, of which those with no parts were vacant. */
static void fill_tweens(sg_migration *m, json_t *first, json_t *old) {
    enum { PLACES = 3 };
    static const char *const shared[] = {"from", "to", "arc", NULL};
    static const char *const renamed[][2] = {{"serial", "serial"},  {"parts", "parts"},
                                             {"easing", "easing"},  {"time", "time"},
                                             {"length", "seconds"}, {"end", "seconds"}};
    for (size_t place = 0; place < PLACES; place++) {
        if (json_integer_value(json_array_get(json_object_get(old, "parts"), place)) == 0)
            continue;
        json_t *tween = json_object_size(first) == 0
                            ? first
                            : sg_append(m, sg_inner_array(m, first, "others"), json_object());
        copy_members(m, tween, old, shared);
        sg_put(m, tween, "passes", json_integer(1));
        for (size_t i = 0; i < sizeof renamed / sizeof *renamed; i++) {
            json_t *value = json_array_get(json_object_get(old, renamed[i][1]), place);
            if (value)
                sg_put(m, tween, renamed[i][0], json_incref(value));
        }
    }
}

/* A pool is a list of pairs: a slot and a record. */
static void migrate_pool(sg_migration *m, json_t *pools, const char *old_name, const char *name,
                         void (*fill)(sg_migration *m, json_t *record, json_t *old)) {
    json_t *pairs = json_object_get(pools, old_name);
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        json_t *pair = json_array_get(pairs, i), *old = json_array_get(pair, 1);
        if (!json_is_object(old))
            continue;
        json_t *record = json_object();
        fill(m, record, old);
        m->lacks_memory |= json_array_set_new(pair, 1, record) != 0;
    }
    sg_put_copy(m, pools, name, pools, old_name);
    json_object_del(pools, old_name);
}

void sg_migrate_movement(sg_migration *m, json_t *pools) {
    migrate_pool(m, pools, "mover", "keyframes", fill_keyframes);
    migrate_pool(m, pools, "tween", "tweens", fill_tweens);
}
