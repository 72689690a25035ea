/* A read-only field that holds an entity, which reads as nil once that entity is destroyed. */
#include "lua/api/builtins/bindings.h"

static sg_entity live_entity_in(const sgl_subject *self, const sg_field *field,
                                const void *record) {
    sg_entity id = *(const sg_entity *)(const void *)((const char *)record + field->offset);
    return self->core && sg_is_valid(*self->core, id) ? id : SG_NO_ENTITY;
}

static void push(const sgl_subject *self, const sg_field *field, const void *record,
                 bool integers) {
    (void)integers;
    sg_entity id = live_entity_in(self, field, record);
    if (id)
        sgl_push_entity(self->L, self->entity, id);
    else
        lua_pushnil(self->L);
}

static bool matches(const sgl_subject *self, const sg_field *field, const void *record, int value) {
    const sgl_entity *entity = sgl_test(self->L, value, &sgl_entity_type);
    sg_entity id = live_entity_in(self, field, record);
    return id ? entity && &entity->world->core == self->core && entity->id == id
              : lua_isnil(self->L, value);
}

const sgl_form sgl_entity_form = {.push = push, .matches = matches};
