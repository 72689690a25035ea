/* Defines a class for each name that a pool's type gives, and for those that have no pool. */
#include "embed/simulation.h"
#include "embed/world.h"
#include "lua/api/builtins/bindings.h"
#include "lua/support/module.h"

static const sgl_binding navigation_binding = {&sg_navigation_pool, .needs_no_transform = true};

/* The transform comes first, since the others require it. */
static const sgl_binding *const bindings[] = {&sgl_transform_binding,
                                              &sgl_particle_binding,
                                              &sgl_keyframes_binding,
                                              &sgl_mesh_binding,
                                              &sgl_collider_binding,
                                              &navigation_binding,
                                              NULL};

static const sgl_form *form_of(const sgl_binding *binding, const sg_field *field) {
    for (size_t i = 0; i < sizeof binding->forms / sizeof *binding->forms; i++)
        if (binding->forms[i].key && strcmp(binding->forms[i].key, field->key) == 0)
            return binding->forms[i].form;
    return field->form == SG_AS_ENTITY   ? &sgl_entity_form
           : field->form == SG_AS_FILTER ? &sgl_filter_form
                                         : sgl_plain_form(field);
}

static void define_class(lua_State *L, const sgl_binding *binding, uint32_t variant) {
    enum { MARK_BITS = 64 };
    const sg_pool_type *type = binding->type;
    sgl_builtin builtin = {*binding, .variant = variant};
    for (const sg_field *field = type->record.fields; field->name; field++) {
        if (!field->key || (type->classes[1] && !sg_variant_uses(variant, field)))
            continue;
        const sgl_form *form = form_of(binding, field);
        if (!form || (!form->check && !field->read_only) || builtin.field_count == SGL_MAX_FIELDS ||
            field - type->record.fields >= MARK_BITS || type->record.size > SGL_MAX_RECORD_SIZE)
            sgl_error(L, "%s.%s has no form, or its record is too large", type->classes[0],
                      field->key);
        builtin.fields[builtin.field_count++] =
            (sgl_field){field, form, form->push && !binding->has_no_record};
    }
    sgl_define_builtin(L, &builtin);
}

static void define_classes(lua_State *L, const sgl_binding *binding) {
    for (uint32_t variant = 0; binding->type->classes[variant]; variant++)
        define_class(L, binding, variant);
}

static bool has_binding(const sg_pool_type *type) {
    const sgl_binding *const *binding = bindings;
    while (*binding && (*binding)->type != type)
        binding++;
    return *binding != NULL;
}

void sgl_open_builtin_classes(lua_State *L) {
    for (const sgl_binding *const *binding = bindings; *binding; binding++)
        define_classes(L, *binding);
    for (const sg_pool_type *const *type = sg_pool_types; *type; type++)
        if ((*type)->classes && !has_binding(*type))
            define_classes(L, &(sgl_binding){.type = *type});
}
