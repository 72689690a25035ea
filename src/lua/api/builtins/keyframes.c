/* The fields of `sg.keyframed_movement_component`. Its record exists only during a run, so Lua
 * holds their values, and runtime/keyframes.lua does the rest. */
#include "lua/api/builtins/bindings.h"
#include "lua/fields/frozen.h"
#include "lua/support/module.h"

typedef struct route {
    uint8_t mode;
} route;

static const char *const modes[] = {"oneshot", "loop", "pingpong", NULL};

static const sg_field fields[] = {
    {"keys", .key = "Keyframes", SG_AS_CUSTOM},
    {SG_MEMBER(route, mode, U8), "Mode", SG_AS_CHOICE, .choices = modes},
    {.name = NULL}};

static void check_keys(const sgl_subject *self, const sg_field *field, int value) {
    (void)field;
    sgl_push_callback(self->L, "check_keyframes");
    lua_pushvalue(self->L, self->entity);
    lua_pushvalue(self->L, value);
    lua_call(self->L, 2, 1);
    lua_replace(self->L, value);
}

static void push_no_keys(const sgl_subject *self, const sg_field *field, const void *record,
                         bool integers) {
    (void)record, (void)integers;
    lua_newtable(self->L);
    sgl_freeze(self->L, field->key);
}

static void call_lua(const sgl_subject *self, const char *callback, const char *key) {
    sgl_push_callback(self->L, callback);
    lua_pushvalue(self->L, self->component);
    lua_pushstring(self->L, key);
    lua_call(self->L, 2, 0);
}

static void added(const sgl_subject *self) {
    call_lua(self, "movement_added", NULL);
}

static void removing(const sgl_subject *self) {
    call_lua(self, "movement_removing", NULL);
}

static void changed(const sgl_subject *self, const sg_field *field) {
    call_lua(self, "movement_changed", field->key);
}

static const sgl_form keys_form = {check_keys, .push = push_no_keys};

static const sg_pool_type type = {"route",
                                  SG_POOL_MOVER,
                                  {sizeof(route), fields},
                                  .classes =
                                      (const char *const[]){"keyframed_movement_component", NULL}};

const sgl_binding sgl_keyframes_binding = {
    &type,          .has_no_record = true, .forms = {{"Keyframes", &keys_form}},
    .added = added, .removing = removing,  .changed = changed};
