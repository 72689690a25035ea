/* The field `Keyframes`. Its value is a read-only list of keys, which is all that holds their
 * easing functions. A weak table gives each such list its keys as the core wants them. */
#include "lua/api/movement/easing.h"
#include "lua/api/movement/keyframes.h"
#include "lua/fields/frozen.h"
#include "lua/support/arguments.h"
#include "lua/values/values.h"

/* The registry key of that table, whose values are userdata that hold an array of sg_key. */
static const char PACKED_KEYS;

static const char *const key_fields[] = {"Transform", "Duration", "Easing", NULL};
enum { TRANSFORM, DURATION, EASING };

/* In the order of the bits of sg_part. */
static const char *const part_names[] = {"Translation", "Rotation", "Scale", NULL};

/* NULL unless the value at `index` is such a list. The keys last as long as the list. */
static const sg_key *packed_keys(lua_State *L, int index, uint32_t *count) {
    int top = lua_gettop(L);
    lua_pushvalue(L, index);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &PACKED_KEYS) == LUA_TTABLE) {
        lua_insert(L, -2);
        lua_rawget(L, -2);
    }
    const sg_key *keys = lua_touserdata(L, -1);
    *count = keys ? (uint32_t)(lua_rawlen(L, -1) / sizeof *keys) : 0;
    lua_settop(L, top);
    return keys;
}

/* Pushes zeroed room for the keys, and an empty list. */
static sg_key *begin_list(lua_State *L, size_t count) {
    sg_key *keys = memset(lua_newuserdatauv(L, count * sizeof *keys, 0), 0, count * sizeof *keys);
    lua_createtable(L, (int)count, 0);
    return keys;
}

/* Replaces those two with the read-only list. */
static void finish_list(lua_State *L) {
    sgl_freeze(L, "Keyframes");
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &PACKED_KEYS) != LUA_TTABLE) {
        lua_pop(L, 1);
        sgl_push_weak_table(L, "k");
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &PACKED_KEYS);
    }
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -4);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    lua_remove(L, -2);
}

/* A key that has all three parts shows a transform, and any other a table of those that it has. */
static void push_pose(lua_State *L, const sg_key *key) {
    if (key->parts == SG_ALL_PARTS) {
        sgl_push_transform(L, &key->pose);
        return;
    }
    lua_newtable(L);
    for (int part = 0; part_names[part]; part++) {
        unsigned bit = 1U << part;
        if (!(key->parts & bit))
            continue;
        if (bit == SG_ROTATION)
            sgl_push_quat(L, key->pose.rotation);
        else
            sgl_push_vec3(L, bit == SG_SCALE ? key->pose.scale : key->pose.translation);
        lua_setfield(L, -2, part_names[part]);
    }
    sgl_freeze(L, "Keyframes");
}

/* Pops a duration and an easing, and makes a key of them at that place of the list. */
static void add_key(lua_State *L, int list, size_t place, const sg_key *key) {
    lua_createtable(L, 0, 3);
    lua_insert(L, -3);
    lua_setfield(L, -3, key_fields[EASING]);
    lua_setfield(L, -2, key_fields[DURATION]);
    push_pose(L, key);
    lua_setfield(L, -2, key_fields[TRANSFORM]);
    sgl_freeze(L, "Keyframes");
    lua_rawseti(L, list, (lua_Integer)place + 1);
}

/* Reads the key on top of the stack, and leaves its duration and its easing on top. */
static void check_key(lua_State *L, size_t place, sg_key *key) {
    int given = lua_gettop(L);
    const char *name = lua_pushfstring(L, "Keyframes[%I]", (lua_Integer)place + 1);
    const char *names[EASING + 1];
    for (int field = TRANSFORM; field <= EASING; field++)
        names[field] = lua_pushfstring(L, "%s.%s", name, key_fields[field]);
    sgl_thaw(L, given);
    sgl_check_table(L, given, name);
    int first = sgl_push_options(L, given, name, key_fields);
    unsigned parts = SG_ALL_PARTS;
    sgl_thaw(L, first + TRANSFORM);
    sgl_check_transform(L, first + TRANSFORM, names[TRANSFORM], &key->pose);
    if (lua_istable(L, first + TRANSFORM))
        sgl_push_given_options(L, first + TRANSFORM, names[TRANSFORM], part_names, &parts);
    lua_settop(L, first + EASING);
    key->parts = (uint8_t)parts;
    key->duration = sgl_check_seconds(L, first + DURATION, names[DURATION]);
    key->easing = (uint8_t)sgl_check_easing(L, first + EASING, names[EASING]);
}

static void check_keys(const sgl_subject *self, const sg_field *field, int value) {
    lua_State *L = self->L;
    uint32_t known = 0;
    if (packed_keys(L, value, &known))
        return;
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    sgl_thaw(L, value);
    size_t count = sgl_check_list(L, value, field->key);
    sg_key *keys = begin_list(L, count);
    int list = lua_gettop(L);
    for (size_t place = 0; place < count; place++, lua_settop(L, list)) {
        lua_rawgeti(L, value, (lua_Integer)place + 1);
        check_key(L, place, &keys[place]);
        add_key(L, list, place, &keys[place]);
    }
    if (sg_link_keys(keys, (uint32_t)count) != SG_OK)
        sgl_error(L, "twice the sum of the durations must be a finite number of seconds");
    finish_list(L);
    lua_replace(L, value);
}

static void push_keys(const sgl_subject *self, const sg_field *field, const void *record,
                      bool integers) {
    (void)field;
    lua_State *L = self->L;
    size_t count = sg_block_count(((const sg_keyframes_record *)record)->keys);
    sg_key *keys = begin_list(L, count);
    int list = lua_gettop(L);
    /* That may have run a finalizer, so the record is looked up again. */
    const sg_keyframes_record *now = count > 0 ? sgl_subject_record(self) : NULL;
    if (count > 0 && (!now || sg_block_count(now->keys) != count))
        sgl_error(L, "a finalizer changed the keyframes while they were being read");
    if (count > 0)
        memcpy(keys, now->keys->items, count * sizeof *keys);
    for (size_t place = 0; place < count; place++) {
        const sg_key *key = &keys[place];
        if (integers && key->duration < 0x1p53 && key->duration == floor(key->duration))
            lua_pushinteger(L, (lua_Integer)key->duration);
        else
            lua_pushnumber(L, key->duration);
        bool is_named = key->easing != SG_EASING_LINEAR && key->easing != SG_EASING_SCRIPT;
        lua_pushstring(L, is_named ? sg_easing_names[key->easing] : NULL);
        add_key(L, list, place, key);
    }
    finish_list(L);
}

static bool keys_match(const sgl_subject *self, const sg_field *field, const void *record,
                       int value) {
    (void)field;
    uint32_t count = 0;
    const sg_key *keys = packed_keys(self->L, value, &count);
    return keys && sg_has_keys(record, keys, count);
}

static sg_status store_keys(const sgl_subject *self, const sg_field *field, int value,
                            bool assigned) {
    (void)field, (void)assigned;
    uint32_t count = 0;
    const sg_key *keys = packed_keys(self->L, value, &count);
    return keys ? sg_replace_keys(*self->core, self->id, keys, count) : SG_ERROR_ARGUMENT;
}

/* Pushes that field of a key of the list at `list`, above two other values. */
static void push_key_field(lua_State *L, int list, uint32_t place, int field) {
    sgl_push_frozen_contents(L, list);
    lua_rawgeti(L, -1, (lua_Integer)place + 1);
    lua_getfield(L, -1, key_fields[field]);
}

static bool has_integer_durations(lua_State *L, int value) {
    uint32_t count = 0;
    bool found = false;
    packed_keys(L, value, &count);
    for (uint32_t place = 0; place < count && !found; place++, lua_pop(L, 3)) {
        push_key_field(L, value, place, DURATION);
        found = lua_isinteger(L, -1);
    }
    return found;
}

static bool has_easing_function(const sgl_subject *self, const sg_field *field, int value) {
    (void)field;
    uint32_t count = 0;
    const sg_key *keys = packed_keys(self->L, value, &count);
    for (uint32_t place = 0; place < count; place++)
        if (keys[place].easing == SG_EASING_SCRIPT)
            return true;
    return false;
}

const sgl_form sgl_keyframes_form = {check_keys,
                                     push_keys,
                                     keys_match,
                                     .store = store_keys,
                                     .has_integers = has_integer_durations,
                                     .needs_lua = has_easing_function,
                                     .makes_objects = true};

bool sgl_has_keys(lua_State *L, int index) {
    uint32_t count = 0;
    return packed_keys(L, index, &count) && count > 0;
}

bool sgl_push_key_easing(lua_State *L, int object, uint32_t place) {
    uint32_t count = 0;
    sgl_subject self = sgl_open_subject(L, object);
    SGL_EACH_FIELD (field, self.builtin)
        if (field->form == &sgl_keyframes_form)
            sgl_push_known_value(&self, field->description);
    if (!packed_keys(L, lua_gettop(L), &count) || place >= count)
        return false;
    push_key_field(L, lua_gettop(L), place, EASING);
    return lua_isfunction(L, -1);
}
