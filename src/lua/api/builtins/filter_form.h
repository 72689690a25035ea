/* The parts of the form of a filter, which a collider's Trigger uses too. A value that is no view
 * stands for the empty filter. */
#ifndef SG_LUA_API_BUILTINS_FILTER_FORM_H
#define SG_LUA_API_BUILTINS_FILTER_FORM_H

#include "lua/api/space/space.h"
#include "lua/fields/fields.h"

/* As an sgl_form's `check`, `matches`, `needs_lua` and `prune`. */
void sgl_check_filter_field(const sgl_subject *self, const sg_field *field, int value);
bool sgl_filter_matches(const sgl_subject *self, const sg_stored_filter *stored, int value);
bool sgl_filter_needs_lua(const sgl_subject *self, const sg_field *field, int value);
void sgl_prune_filter(lua_State *L, int value);

/* Pushes a view of the field's filter. If it is empty, it returns false and pushes nothing. */
bool sgl_push_filter(const sgl_subject *self, const sg_field *field);

/* Reads the value for the subject's world, and returns the label of its class. The filter points
 * into what this leaves on the stack. It can raise, and run a finalizer. */
sg_label sgl_resolve_filter(const sgl_subject *self, const sg_field *field, int value,
                            sgl_filter *filter);

#endif
