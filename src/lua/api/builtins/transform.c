/* `sg.transform_component`. Its fields are properties of its entity. The core knows who has one,
 * and the component is made only when a script asks for it. */
#include "embed/entities.h"
#include "lua/api/builtins/bindings.h"
#include "lua/values/values.h"

/* In the order in which they are applied as the component is added. */
enum { ORIGIN, LOCAL, GLOBAL };
static const sg_field fields[] = {
    [ORIGIN] = {"origin", .key = "Origin", SG_AS_CUSTOM, .optional = true},
    [LOCAL] = {"local", .key = "LocalTransform", SG_AS_CUSTOM},
    [GLOBAL] = {"global", .key = "GlobalTransform", SG_AS_CUSTOM},
    {.name = NULL}};

static void check_transform(const sgl_subject *self, const sg_field *field, int value) {
    sg_transform transform;
    sgl_check_transform(self->L, value, field->key, &transform);
    if (sgl_test(self->L, value, &sgl_transform_type))
        return;
    sgl_push_transform(self->L, &transform);
    lua_replace(self->L, value);
}

static void push_identity(const sgl_subject *self, const sg_field *field, const void *record,
                          bool integers) {
    (void)field, (void)record, (void)integers;
    sg_transform identity = SG_TRANSFORM_IDENTITY;
    sgl_push_transform(self->L, &identity);
}

static void check_origin(const sgl_subject *self, const sg_field *field, int value) {
    if (!lua_istable(self->L, value) && !lua_isuserdata(self->L, value))
        sgl_type_error(self->L, value, field->key, "an entity or an object with GetTransform");
}

static void push_method_and_entity(const sgl_subject *self, const char *method) {
    lua_getfield(self->L, self->entity, method);
    lua_pushvalue(self->L, self->entity);
}

static void get(const sgl_subject *self, const sg_field *field) {
    if (field == &fields[ORIGIN]) {
        push_method_and_entity(self, "GetOrigin");
        lua_call(self->L, 1, 1);
    } else {
        lua_getfield(self->L, self->entity, field->key);
    }
}

static void set(const sgl_subject *self, const sg_field *field, int value) {
    lua_State *L = self->L;
    if (field != &fields[ORIGIN]) {
        lua_pushvalue(L, value);
        lua_setfield(L, self->entity, field->key);
    } else if (lua_isnil(L, value)) {
        push_method_and_entity(self, "ResetOrigin");
        lua_call(L, 1, 0);
    } else {
        push_method_and_entity(self, "SetOrigin");
        lua_pushvalue(L, value);
        lua_call(L, 2, 0);
    }
}

static void set_has_transform(const sgl_subject *self, bool present) {
    const sgl_entity *entity = lua_touserdata(self->L, self->entity);
    SGL_TRY(self->L, entity->world, sg_set_has_transform(entity->world->core, entity->id, present));
}

static void added(const sgl_subject *self) {
    set_has_transform(self, true);
    for (const sg_field *field = fields; field->name; field++) {
        if (sgl_push_own_value(self, field))
            set(self, field, lua_gettop(self->L));
        lua_pop(self->L, 1);
    }
}

/* Removing the component takes the entity's local transform with it, and nothing else. */
static void removing(const sgl_subject *self) {
    lua_State *L = self->L;
    lua_createtable(L, 0, 1);
    get(self, &fields[LOCAL]);
    lua_setfield(L, -2, fields[LOCAL].key);
    lua_rawsetp(L, self->component, &sgl_own_values_key);
    set_has_transform(self, false);
    sgl_forget_origin(L, self->entity);
}

static const sgl_form transform_form = {check_transform, .push = push_identity};
static const sgl_form origin_form = {.check = check_origin};

static const sg_pool_type type = {"transform",
                                  SG_POOL_KINDS,
                                  {0, fields},
                                  .classes = (const char *const[]){"transform_component", NULL}};

const sgl_binding sgl_transform_binding = {&type,
                                           .has_no_record = true,
                                           .forms = {{"Origin", &origin_form},
                                                     {"LocalTransform", &transform_form},
                                                     {"GlobalTransform", &transform_form}},
                                           .get = get,
                                           .set = set,
                                           .added = added,
                                           .removing = removing};
