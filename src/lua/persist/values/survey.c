/* The encoder's first pass. It does not recurse, so a value may be of any depth. */
#include "lua/persist/values/encoder.h"

#include <ctype.h>

#include "embed/assets.h"
#include "lua/fields/frozen.h"
#include "lua/persist/values/integers.h"
#include "lua/runtime/components.h"
#include "lua/runtime/events.h"
#include "lua/runtime/registered.h"

enum { MOST_STEPS_SHOWN = 12 };

void sgl_refuse_to_save(sgl_encoder *e, const char *format, ...) {
    sgf_report *report = &e->saver->report;
    va_list values;
    va_start(values, format);
    sg_format_list(report->message, sizeof report->message, format, values);
    va_end(values);
    report->status = SG_ERROR_FILE;
    lua_pushboolean(e->L, false);
    lua_error(e->L);
    __builtin_unreachable();
}

static bool is_name(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] >= 0x80 || !(isalnum((unsigned char)text[i]) || text[i] == '_'))
            return false;
    return length > 0 && !isdigit((unsigned char)text[0]);
}

static void push_key_text(lua_State *L, int key) {
    size_t length = 0;
    if (lua_type(L, key) == LUA_TSTRING) {
        const char *text = lua_tolstring(L, key, &length);
        lua_pushfstring(L, is_name(text, length) ? ".%s" : "[\"%s\"]", text);
        return;
    }
    int top = lua_gettop(L);
    bool is_plain = lua_type(L, key) == LUA_TNUMBER || lua_type(L, key) == LUA_TBOOLEAN;
    lua_pushfstring(L, "[%s]",
                    is_plain                             ? luaL_tolstring(L, key, NULL)
                    : sgl_test(L, key, &sgl_entity_type) ? sgl_push_entity_label(L, key)
                                                         : luaL_typename(L, key));
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + 1);
}

/* Pushes how `container` holds `value`, such as ".Name". It is empty if the value only stands for
 * the container, as an object's description does. */
static void push_step(lua_State *L, int container, int value) {
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_istable(L, container) && lua_next(L, container); lua_pop(L, 1)) {
        bool is_key = lua_rawequal(L, key, value);
        if (!is_key && !lua_rawequal(L, key + 1, value))
            continue;
        if (is_key)
            lua_pushliteral(L, " (one of its keys)");
        else
            push_key_text(L, key);
        lua_replace(L, key);
        lua_settop(L, key);
        return;
    }
    lua_settop(L, key - 1);
    lua_pushliteral(L, "");
}

/* Raises an error with the path of keys that leads to the value. That is in the table at
 * `container`, unless `container` is 0. */
SGL_RAISES static void refuse(sgl_encoder *e, int container, int value, const char *what,
                              const char *advice) {
    lua_State *L = e->L;
    int path = lua_gettop(L) + 1, inner = path + 1, outer = path + 2, steps = 0;
    lua_pushliteral(L, "");
    lua_pushvalue(L, value);
    if (container)
        lua_pushvalue(L, container);
    else
        lua_pushnil(L);
    for (; lua_toboolean(L, outer) && steps < MOST_STEPS_SHOWN; steps++) {
        push_step(L, outer, inner);
        lua_pushvalue(L, path);
        lua_concat(L, 2);
        lua_replace(L, path);
        lua_copy(L, outer, inner);
        lua_rawget(L, e->containers);
    }
    bool is_cut = lua_toboolean(L, outer);
    sgl_refuse_to_save(e, "%.150s: %.60s%s%.150s is %.120s, which cannot be stored%s",
                       sgl_push_label(L, e->call->world, e->entity), e->label, is_cut ? ".." : "",
                       lua_tostring(L, path), what, advice);
}

SGL_RAISES static void refuse_value(sgl_encoder *e, int container, int value) {
    lua_State *L = e->L;
    const sgl_entity *entity = sgl_test(L, value, &sgl_entity_type);
    if (sgl_class_of(L, value))
        entity = sgl_push_entity_field(L, value);
    if (entity && !sg_is_valid(entity->world->core, entity->id))
        refuse(e, container, value, "a reference to a destroyed entity", "");
    if (entity && entity->world != e->call->world)
        refuse(e, container, value, "a reference to an entity of another world", "");
    if (sgl_class_of(L, value))
        refuse(e, container, value, "a component that is on no entity", "");
    if (lua_istable(L, value))
        refuse(e, container, value, "a table with a metatable",
               " until sg.Register gives that metatable a name");
    refuse(e, container, value,
           lua_isthread(L, value) ? "a coroutine" : sgl_push_description(L, value), "");
}

/* Any save can refer to the simulation entity, but only the world's holds its components. */
static void check_target(sgl_encoder *e, int container, int value, sg_entity target,
                         bool is_component) {
    uint32_t node = sg_saved_node(e->saver, target);
    if (node == SG_NO_INDEX)
        refuse(e, container, value,
               lua_pushfstring(e->L, "a reference to %s, outside what is being saved",
                               sgl_push_label(e->L, e->call->world, target)),
               "");
    if (node == SG_SIMULATION && is_component && e->saver->top != target)
        refuse(e, container, value,
               "a component of the simulation entity, outside what is being saved", "");
}

static lua_Integer mark_of(const sgl_encoder *e, int value) {
    lua_pushvalue(e->L, value);
    lua_Integer mark = lua_rawget(e->L, e->marks) == LUA_TNIL ? -1 : lua_tointeger(e->L, -1);
    lua_pop(e->L, 1);
    return mark;
}

bool sgl_is_held(const sgl_encoder *e, int index) {
    lua_Integer mark = mark_of(e, index);
    return mark >= 0 && sgl_owner_of_mark(mark) == SGL_SHARED;
}

/* The table that is being looked into. */
typedef struct visit {
    int container;
    uint32_t owner;
    bool is_again; /* it has become shared, so what it holds is too, and is not counted again */
    bool of_keys;  /* its keys are being met, not its values */
} visit;

static void add_pending(sgl_encoder *e, int table, bool is_again) {
    lua_pushvalue(e->L, table);
    lua_rawseti(e->L, e->pending, ++e->pending_count);
    lua_pushboolean(e->L, is_again);
    lua_rawseti(e->L, e->pending, ++e->pending_count);
}

static void set_container(const sgl_encoder *e, int value, int container) {
    lua_pushvalue(e->L, value);
    if (container)
        lua_pushvalue(e->L, container);
    else
        lua_pushboolean(e->L, false);
    lua_rawset(e->L, e->containers);
}

static void set_mark(const sgl_encoder *e, int value, uint32_t owner, bool is_repeated) {
    lua_pushvalue(e->L, value);
    lua_pushinteger(e->L, 2 * (lua_Integer)owner + is_repeated);
    lua_rawset(e->L, e->marks);
}

/* Counts a use of the value. One that has two owners is stored with the scene. */
static void count_use(sgl_encoder *e, const visit *at, int value) {
    lua_State *L = e->L;
    lua_Integer mark = mark_of(e, value);
    bool is_new = mark < 0, changes_hands = !is_new && sgl_owner_of_mark(mark) != at->owner;
    set_mark(e, value, changes_hands ? SGL_SHARED : at->owner,
             !is_new && (sgl_is_repeated(mark) || !at->is_again));
    if (lua_istable(L, value) &&
        (is_new || (changes_hands && sgl_owner_of_mark(mark) != SGL_SHARED)))
        add_pending(e, value, !is_new);
    if (lua_istable(L, value) && is_new)
        set_container(e, value, at->container);
}

/* An object is written in the scene's record, so no entity owns what it holds. */
static void meet_object(sgl_encoder *e, const visit *at, int value) {
    lua_State *L = e->L;
    uint32_t owner = at->owner == SGL_WEAKLY_HELD ? SGL_WEAKLY_HELD : SGL_SHARED;
    bool is_new = mark_of(e, value) < 0;
    if (!is_new && (owner == SGL_WEAKLY_HELD || sgl_is_held(e, value)))
        return;
    set_mark(e, value, owner, false);
    if (is_new) {
        sgl_place_apart(e, &e->objects, value);
        set_container(e, value, at->container);
    }
    lua_pushvalue(L, value);
    lua_rawget(L, e->descriptions);
    count_use(e, &(visit){value, owner, .is_again = !is_new}, lua_gettop(L));
}

/* Lua shares one string among many fields, so a file can be far larger than the world. */
static void count_string(sgl_encoder *e, const visit *at, int value) {
    e->string_bytes += at->is_again ? 0 : lua_rawlen(e->L, value);
    if (e->string_bytes > SGF_MAX_JSON_BYTES)
        sgl_refuse_to_save(e, "its strings are past the limit of %u bytes", SGF_MAX_JSON_BYTES);
}

/* A load makes a new userdata for each that the file holds, while a class keeps its old default. So
 * a default must not be stored where its identity counts: as a key, or if it is an event.
 *
 * This pops the name of the default that the userdata at `value` is, or true for such a use of it.
 * Whichever of the two comes second notes the loss. */
static void note_identity(sgl_encoder *e, int value) {
    lua_State *L = e->L;
    int given = lua_gettop(L), known = given + 1;
    lua_pushvalue(L, value);
    int type = lua_rawget(L, e->identities);
    bool is_lost = lua_toboolean(L, known) && type != lua_type(L, given);
    if (is_lost)
        sg_note_loss(e->saver,
                     "the default of %.150s is also stored %s, which would load as another object "
                     "(name it with sg.Register)",
                     lua_tostring(L, type == LUA_TSTRING ? known : given),
                     sgl_is_event(L, value) ? "in the game" : "as a table's key");
    if (is_lost || type == LUA_TNIL) {
        lua_pushvalue(L, value);
        if (is_lost)
            lua_pushboolean(L, false);
        else
            lua_pushvalue(L, given);
        lua_rawset(L, e->identities);
    }
    lua_settop(L, given - 1);
}

static void meet(sgl_encoder *e, const visit *at, int value) {
    lua_State *L = e->L;
    int top = lua_gettop(L);
    unsigned ignored_parts = 0;
    uint32_t place = 0;
    sgl_value_form form = sgl_form_of(e, value);
    bool is_remade = form == SGL_GEOMETRIC || form == SGL_ORIGIN || form == SGL_DESCRIBED;
    if (is_remade && (at->of_keys || sgl_is_event(L, value))) {
        lua_pushboolean(L, true);
        note_identity(e, value);
    }
    switch (form) {
    case SGL_SCALAR:
        if (sgl_is_ambiguous_integer(L, value))
            refuse(e, at->container, value, "a number that two integers of a file were rounded to",
                   "");
        break;
    case SGL_VIEW:
        sgl_push_frozen_contents(L, value);
        set_container(e, value, at->container);
        count_use(e, &(visit){value, at->owner, .is_again = at->is_again}, top + 1);
        break;
    case SGL_ORIGIN:
        e->types->unpack_origin(L, value, &ignored_parts);
        set_container(e, value, at->container);
        if (sgl_form_of(e, top + 1) != SGL_ENTITY)
            refuse_value(e, value, top + 1);
        meet(e, &(visit){value, .owner = at->owner}, top + 1);
        count_use(e, at, value);
        break;
    case SGL_TABLE:
    case SGL_GEOMETRIC:
        count_use(e, at, value);
        break;
    case SGL_ENTITY:
        check_target(e, at->container, value, sg_lua_to_entity(L, value), false);
        break;
    case SGL_COMPONENT:
        check_target(e, at->container, value, sgl_locate_component(e, value, &place), true);
        break;
    case SGL_CLASS:
        sgl_push_metatable_of_class(L, value);
        sgl_survey_class(e);
        break;
    case SGL_DESCRIBED:
        meet_object(e, at, value);
        break;
    case SGL_UNSTORABLE:
        refuse_value(e, at->container, value);
    default:
        break;
    }
    lua_settop(L, top);
}

static void look_into(sgl_encoder *e, const visit *at, bool is_component, int skipped) {
    lua_State *L = e->L;
    int key = lua_gettop(L) + 1;
    visit parts[] = {*at, *at}; /* for its keys and its values */
    parts[0].of_keys = true;
    if (e->saver->is_game && !is_component && luaL_getmetafield(L, at->container, "__mode")) {
        const char *mode = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
        parts[0].owner = strchr(mode, 'k') ? SGL_WEAKLY_HELD : at->owner;
        parts[1].owner = strchr(mode, 'v') ? SGL_WEAKLY_HELD : at->owner;
        lua_pop(L, 1);
    }
    for (lua_pushnil(L); lua_next(L, at->container); lua_pop(L, 1)) {
        if (is_component && !sgl_is_own_field(e, key, skipped))
            continue;
        for (int i = 0; i < 2; i++)
            (lua_type(L, key + i) == LUA_TSTRING ? count_string : meet)(e, &parts[i], key + i);
    }
}

static void drain(sgl_encoder *e) {
    lua_State *L = e->L;
    while (e->pending_count > 0) {
        lua_rawgeti(L, e->pending, e->pending_count--);
        bool is_again = lua_toboolean(L, -1);
        lua_rawgeti(L, e->pending, e->pending_count--);
        int table = lua_gettop(L);
        look_into(e, &(visit){table, sgl_owner_of_mark(mark_of(e, table)), .is_again = is_again},
                  false, 0);
        lua_pop(L, 2);
    }
}

void sgl_begin_survey(sgl_encoder *e, uint32_t owner, sg_entity entity, const char *label) {
    e->owner = e->saver->is_game ? SGL_SHARED : owner;
    e->entity = entity;
    e->label = label;
}

void sgl_survey_table(sgl_encoder *e, int index) {
    sgl_value_form form = sgl_form_of(e, index);
    if (form != SGL_TABLE && form != SGL_REGISTERED && form != SGL_UNSTORABLE)
        refuse(e, 0, index, "an object of this library in place of a plain table", "");
    meet(e, &(visit){0, .owner = e->owner}, index);
    drain(e);
}

void sgl_survey_fields(sgl_encoder *e, int index, int skipped) {
    look_into(e, &(visit){index, .owner = e->owner}, true, skipped);
    drain(e);
}

void sgl_check_defaults(sgl_encoder *e, int object, sg_entity entity) {
    lua_State *L = e->L;
    if (!sgl_push_unregistered_default(L, object))
        return;
    const char *field = luaL_tolstring(L, -1, NULL);
    sgl_refuse_to_save(e,
                       "%.150s: the default of %.60s.%.60s is a table with a metatable, which all "
                       "its components share; name that metatable with sg.Register, or the field "
                       "with sg.Transient",
                       entity ? sgl_push_label(L, e->call->world, entity)
                              : "a component on no entity",
                       sgl_class_of(L, object)->name, field);
}

static void note_defaults(sgl_encoder *e, const sgl_class *class, int metatable) {
    lua_State *L = e->L;
    int members = lua_gettop(L) + 1, key = members + 1;
    lua_rawgeti(L, metatable, SGL_MEMBERS);
    for (lua_pushnil(L); lua_next(L, members); lua_settop(L, key)) {
        if (lua_type(L, key + 1) != LUA_TUSERDATA || lua_type(L, key) != LUA_TSTRING)
            continue;
        lua_pushfstring(L, "%s.%s", class->name, lua_tostring(L, key));
        note_identity(e, key + 1);
    }
    lua_pop(L, 1);
}

void sgl_survey_class(sgl_encoder *e) {
    lua_State *L = e->L;
    int metatable = lua_gettop(L);
    const sgl_class *class = sgl_class_of_metatable(L, metatable);
    if (!class->is_built_in && lua_rawgetp(L, e->classes, class) == LUA_TNIL) {
        lua_pushboolean(L, true);
        lua_rawsetp(L, e->classes, class);
        note_defaults(e, class, metatable);
        lua_getfield(L, e->classes, class->name);
        const sgl_class *first = lua_touserdata(L, -1);
        lua_pushlightuserdata(L, (void *)class);
        if (!first || !sgl_have_same_lineage(first, class))
            lua_setfield(L, first ? e->namesakes : e->classes, class->name);
    }
    lua_settop(L, metatable - 1);
}
