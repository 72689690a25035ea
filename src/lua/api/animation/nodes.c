/* A model's entities, as scripts see them. */
#include "lua/api/animation/objects.h"
#include "lua/support/module.h"

/* After a rewind to before the model was made, its ids can be given out again. */
static bool is_reissued(sgl_model *model, sg_entity id) {
    const sg_world *core = model->world->core;
    sg_slot slot = sg_slot_of(core, id), home = sg_home_of(core, id);
    if (!slot || !model->serial)
        return false;
    return home ? home != sgl_find_home(model)
                : id != model->holder || !sg_record_of(core, SG_POOL_MODEL_NODE, slot);
}

/* A destroyed node still gets a handle, as it would have had a script asked for it earlier. The
 * model is at index 1. */
static void push_member(lua_State *L, sgl_model *self, sg_entity id) {
    if (is_reissued(self, id))
        lua_pushnil(L);
    else
        sgl_push_entity(L, 1, id);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        self->dead_since = self->world->core ? sg_restore_count(self->world->core) + 1 : 0;
        sgl_push_dead_entity(L, 1, id);
    }
}

static void push_nodes(lua_State *L, sgl_model *self, bool tops_only) {
    lua_createtable(L, tops_only ? 0 : (int)sgl_asset_of(L, self->library)->node_count, 0);
    lua_Integer count = 0;
    for (uint32_t i = 0; i < sgl_asset_of(L, self->library)->scene_size; i++) {
        const sg_asset *asset = self->library->owner->asset;
        uint32_t node = asset->order[i];
        if (!self->nodes[node] || (tops_only && !sg_is_top_node(asset, self->nodes, node)))
            continue;
        push_member(L, self, self->nodes[node]);
        lua_rawseti(L, -2, tops_only ? ++count : (lua_Integer)node + 1);
    }
}

static int get_kept(lua_State *L, int user_value) {
    sgl_model *self = sgl_check_own_model(L);
    const sg_world *core = self->world->core;
    /* Such a handle stays dead, so the lists are made again if a rewind may have revived its node.
     */
    if (self->dead_since && core && self->dead_since != sg_restore_count(core) + 1) {
        for (int kept = SGL_MODEL_ENTITIES; kept <= SGL_MODEL_HOLDER; kept++) {
            lua_pushnil(L);
            lua_setiuservalue(L, 1, kept);
        }
        self->dead_since = 0;
    }
    if (lua_getiuservalue(L, 1, user_value) != LUA_TNIL)
        return 1;
    if (user_value != SGL_MODEL_HOLDER)
        push_nodes(L, self, user_value == SGL_MODEL_ENTITIES);
    else if (self->holder)
        push_member(L, self, self->holder);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, user_value);
    return 1;
}

static int get_entities(lua_State *L) {
    return get_kept(L, SGL_MODEL_ENTITIES);
}

static int get_nodes(lua_State *L) {
    return get_kept(L, SGL_MODEL_NODES);
}

static int get_holder(lua_State *L) {
    return get_kept(L, SGL_MODEL_HOLDER);
}

void sgl_open_model_nodes(lua_State *L) {
    static const sgl_property properties[] = {{"Entities", get_entities, NULL},
                                              {"Nodes", get_nodes, NULL},
                                              {"Holder", get_holder, NULL},
                                              {NULL, NULL, NULL}};
    sgl_add_properties(L, &sgl_model_type, properties);
}
