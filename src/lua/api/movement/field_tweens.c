/* `sg.TweenFields`, and writing the fields that are a script's own. */
#include "lua/api/movement/tweens.h"
#include "lua/fields/frozen.h"
#include "lua/runtime/activities.h"
#include "lua/runtime/builtins.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

enum { COMPONENT = 1, FIELDS = SGL_TWEEN_TARGET, LONGEST_NAME = 255 };

/* Reads a finite number, a vector3 or a short list of finite numbers, and sets the `kind` and the
 * `count` of `shape`. Returns false for any other value. */
static bool read_numbers(lua_State *L, int index, sg_tweened_field *shape, double *numbers) {
    if (lua_type(L, index) == LUA_TNUMBER) {
        shape->kind = SG_TWEENED_NUMBER;
        shape->count = 1;
        numbers[0] = lua_tonumber(L, index);
        return isfinite(numbers[0]);
    }
    if (sgl_test(L, index, &sgl_vector3_type)) {
        sg_vec3 vector = sgl_check_vec3(L, index, "a vector");
        shape->kind = SG_TWEENED_VECTOR;
        shape->count = 3;
        memcpy(numbers, &vector, sizeof vector);
        return true;
    }
    sgl_thaw(L, index);
    size_t count = lua_istable(L, index) ? lua_rawlen(L, index) : 0, keys = 0;
    if (count == 0 || count > SG_MOST_FIELD_NUMBERS || lua_getmetatable(L, index))
        return false;
    shape->kind = SG_TWEENED_LIST;
    shape->count = (uint8_t)count;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        keys++;
    bool finite = keys == count;
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        bool is_number = lua_rawgeti(L, index, (lua_Integer)i + 1) == LUA_TNUMBER;
        numbers[i] = is_number ? lua_tonumber(L, -1) : NAN;
        finite &= isfinite(numbers[i]) != 0;
    }
    return finite;
}

/* The target at `value` must have the shape of the field's present value. */
static void check_script_target(lua_State *L, int value, const char *name,
                                sg_tweened_field *field) {
    sg_tweened_field given = {0};
    if (field->kind == SG_TWEENED_NUMBER) {
        field->to[0] = sgl_check_number(L, value, name);
    } else if (field->kind == SG_TWEENED_VECTOR) {
        sg_vec3 vector = sgl_check_vec3(L, value, name);
        memcpy(field->to, &vector, sizeof vector);
    } else if (!read_numbers(L, value, &given, field->to) || given.kind != SG_TWEENED_LIST ||
               given.count != field->count) {
        sgl_type_error(L, value, name,
                       lua_pushfstring(L, "a list of %d finite numbers", (int)field->count));
    }
}

static const sgl_field *find_builtin_field(const sgl_class *class, const char *name) {
    if (class->builtin)
        SGL_EACH_FIELD (field, class->builtin)
            if (strcmp(field->description->key, name) == 0)
                return field;
    return NULL;
}

/* `key` is the stack index of the field's name. */
static void check_field(lua_State *L, int key, sg_field_target *target, sgl_record_copy *result) {
    int present = lua_gettop(L) + 1, value = present + 1;
    *target = (sg_field_target){0};
    const char *name = target->name = lua_tolstring(L, key, &target->name_length);
    sg_tweened_field *field = &target->values;
    lua_pushvalue(L, key);
    lua_gettable(L, COMPONENT);
    lua_pushvalue(L, key);
    lua_rawget(L, FIELDS);
    if (!read_numbers(L, present, field, field->from))
        sgl_type_error(L, present, lua_pushfstring(L, "the present value of %s", name),
                       "a finite number, a vector3, or a list of up to 4 finite numbers");

    const sgl_field *builtin = find_builtin_field(sgl_class_of(L, COMPONENT), name);
    if (builtin) {
        sgl_subject self = sgl_open_subject(L, COMPONENT);
        sgl_check_field(&self, builtin, value);
    }
    check_script_target(L, value, name, field);
    if (builtin && builtin->in_record && builtin->description->form != SG_AS_CUSTOM) {
        field->kind = SG_TWEENED_BUILT_IN;
        if (builtin->form->write)
            builtin->form->write(L, builtin->description, result->bytes, value);
    }
    lua_settop(L, present - 1);
}

/* Pushes the keys of `fields`, sorted so that no result depends on the order of a table. */
static uint32_t push_names(lua_State *L) {
    int first = lua_gettop(L) + 1, count = 0;
    luaL_checkstack(L, SG_MOST_TWEENED_FIELDS + 2 * LUA_MINSTACK, NULL);
    for (lua_pushnil(L); lua_next(L, FIELDS); count++) {
        lua_pop(L, 1);
        if (lua_type(L, -1) != LUA_TSTRING || lua_rawlen(L, -1) > LONGEST_NAME)
            sgl_type_error(L, lua_gettop(L), "each key of fields", "a name of up to 255 bytes");
        if (count == SG_MOST_TWEENED_FIELDS)
            sgl_error(L, "one tween moves at most %d fields", SG_MOST_TWEENED_FIELDS);
        int place = first;
        while (place < first + count && strcmp(lua_tostring(L, place), lua_tostring(L, -1)) < 0)
            place++;
        lua_pushvalue(L, -1);
        lua_insert(L, place);
    }
    if (count == 0)
        sgl_error(L, "fields must name at least one field");
    return (uint32_t)count;
}

/* It leaves the names on the stack, since `targets` points into them. */
static void check_fields(lua_State *L, sg_field_targets *targets) {
    sgl_check_table(L, FIELDS, "fields");
    const sgl_builtin *builtin = sgl_class_of(L, COMPONENT)->builtin;
    bool has_record = builtin && !builtin->binding.has_no_record;
    sgl_subject self = {0};
    sgl_record_copy result; /* the record as the tween would leave it */
    if (has_record) {
        self = sgl_open_subject(L, COMPONENT);
        sgl_copy_record(&self, &result);
    }
    int first = lua_gettop(L) + 1;
    targets->built_in = has_record ? builtin->binding.type : NULL;
    targets->count = push_names(L);
    for (uint32_t place = 0; place < targets->count; place++)
        check_field(L, first + (int)place, &targets->items[place], &result);
    if (has_record)
        sgl_check_conflicts(&self, result.bytes);
}

static void push_value(lua_State *L, const sg_tweened_field *field, const double *numbers) {
    if (field->kind == SG_TWEENED_NUMBER) {
        lua_pushnumber(L, numbers[0]);
    } else if (field->kind == SG_TWEENED_VECTOR) {
        sgl_push_vec3(L, (sg_vec3){numbers[0], numbers[1], numbers[2]});
    } else { /* a new list, since other fields may share the old one */
        lua_createtable(L, field->count, 0);
        for (int i = 0; i < field->count; i++) {
            lua_pushnumber(L, numbers[i]);
            lua_rawseti(L, -2, i + 1);
        }
    }
}

/* An easing may overshoot what a built-in field accepts. Brings the number back to the limit, and
 * returns false if the field refuses that too. */
static bool hold_in_range(const sgl_class *class, const char *name, double *number) {
    const sgl_field *field = find_builtin_field(class, name);
    const sg_range *range = field ? field->description->range : NULL;
    if (range)
        *number = fmin(fmax(*number, range->min), range->max);
    return !range || sg_is_in_range(range, *number);
}

void sgl_write_script_fields(lua_State *L, int component, const sgl_entity *entity, uint64_t serial,
                             sg_progress progress) {
    for (uint32_t place = 0;; place++) {
        const sg_tween_record *tween = sg_find_tween(entity->world->core, entity->id, serial);
        if (!tween || place >= sg_block_count(tween->fields))
            return;
        /* Copies, since any Lua allocation can end the tween. */
        const sg_tweened_field field = SG_ITEMS(const sg_tweened_field, tween->fields)[place];
        if (field.kind == SG_TWEENED_BUILT_IN)
            continue;
        char name[LONGEST_NAME + 1];
        size_t length = 0;
        const char *text = sg_label_text(entity->world->core, field.name, &length);
        length = length < LONGEST_NAME ? length : LONGEST_NAME;
        memcpy(name, text, length);
        name[length] = '\0';

        double numbers[SG_MOST_FIELD_NUMBERS] = {0};
        if (!sg_blend_field(&field, progress, numbers))
            sgl_status_error(L, SG_ERROR_NOT_FINITE);
        bool overshoots = progress.share < 0 || progress.share > 1;
        if (overshoots && !hold_in_range(sgl_class_of(L, component), name, numbers))
            continue;
        lua_pushlstring(L, name, length);
        push_value(L, &field, numbers);
        lua_settable(L, component);
    }
}

static int tween_fields(lua_State *L) {
    lua_settop(L, SGL_TWEEN_HOW);
    if (!sgl_class_of(L, COMPONENT))
        sgl_type_error(L, COMPONENT, "component", "a component");
    sgl_call call = sgl_begin_owned_call(L, COMPONENT);
    sg_entity id = call.world->runtime.components[sgl_check_owner(&call, COMPONENT)].entity;
    sgl_push_entity(L, call.view, id);
    const sgl_entity *entity = sgl_check_entity(L, lua_gettop(L), "the component's entity", NULL);
    int entity_index = lua_gettop(L);
    sg_field_targets targets;
    check_fields(L, &targets);
    sg_tween_timing timing = sgl_check_timing(L);

    sgl_ticket *ticket = sgl_push_upcoming_tween(L, entity_index, &timing);
    const sgl_component *owner = &call.world->runtime.components[sgl_check_owner(&call, COMPONENT)];
    if (owner->entity != id)
        sgl_error(L, "a finalizer moved the component during the call");
    targets.owner = owner->added;
    uint64_t serial = 0;
    SGL_TRY(L, call.world, sg_start_field_tween(call.world->core, id, &targets, &timing, &serial));
    sgl_tween_started(ticket, id, &timing);

    const sg_tween_record *tween = sg_find_tween(call.world->core, id, serial);
    if (tween && timing.seconds == 0) {
        sg_progress end = sg_progress_of(&tween->movement, true);
        SGL_TRY(L, call.world, sg_apply_tween(call.world->core, id, serial, end));
        sgl_write_script_fields(L, COMPONENT, entity, serial, end);
        sg_cancel_tween(call.world->core, id, serial);
    }
    return 1;
}

void sgl_open_field_tweens(lua_State *L) {
    static const luaL_Reg functions[] = {{"TweenFields", tween_fields}, {NULL, NULL}};
    sgl_add_functions(L, SGL_MODULE, functions);
}
