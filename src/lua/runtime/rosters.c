#include "lua/runtime/rosters.h"

#include "lua/runtime/components.h"
#include "lua/runtime/turns.h"

static void drop_leavers(sgl_runtime *runtime, sgl_roster *roster) {
    sgl_turns *turns = &roster->turns;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < turns->count; i++)
        if (runtime->components[turns->items[i].index].began == turns->items[i].began)
            turns->items[kept++] = turns->items[i];
    turns->count = kept;
    roster->has_leavers = false;
}

/* The newcomers are staged beyond the place where the merged roster will end. */
static void admit_arrivals(sgl_runtime *runtime, int which) {
    sgl_turns *turns = &runtime->rosters[which].turns;
    sgl_turn *items = turns->items, *staged = items + turns->count + runtime->arrivals.count;
    uint32_t newcomers = 0, old = turns->count;
    bool sorted = true;
    SG_BITSET_EACH (index, &runtime->arrivals) {
        sgl_component *component = &runtime->components[index];
        if (!component->began || component->listed >> which & 1 ||
            !(sgl_hooks_of(component) >> (SGL_ON_PRE_PHYSICS + which) & 1))
            continue;
        component->listed |= 1 << which;
        staged[newcomers] = (sgl_turn){component->class->order, component->began, 0, index};
        sorted &= newcomers == 0 || sgl_goes_before(&staged[newcomers - 1], &staged[newcomers]);
        newcomers++;
    }
    if (!sorted)
        sgl_sort_turns(staged, newcomers);
    turns->count += newcomers;
    for (uint32_t place = turns->count; newcomers > 0;)
        items[--place] = old > 0 && sgl_goes_before(&staged[newcomers - 1], &items[old - 1])
                             ? items[--old]
                             : staged[--newcomers];
}

static bool has_arrivals(const sgl_runtime *runtime, int which) {
    SG_BITSET_EACH (index, &runtime->arrivals)
        if (runtime->components[index].began &&
            sgl_hooks_of(&runtime->components[index]) >> (SGL_ON_PRE_PHYSICS + which) & 1)
            return true;
    return false;
}

bool sgl_update_rosters(sgl_world *world) {
    sgl_runtime *runtime = &world->runtime;
    for (int which = 0; which < SGL_ROSTERS; which++) {
        sgl_roster *roster = &runtime->rosters[which];
        if (roster->has_leavers)
            drop_leavers(runtime, roster);
        if (runtime->census.rosters_reordered) /* they are all among the arrivals */
            while (roster->turns.count > 0)
                runtime->components[roster->turns.items[--roster->turns.count].index].listed = 0;
    }
    runtime->census.rosters_reordered = false;
    for (int which = 0; which < SGL_ROSTERS; which++) {
        sgl_turns *turns = &runtime->rosters[which].turns;
        if (!has_arrivals(runtime, which))
            continue;
        if (!sgl_reserve_turns(&world->core->allocator, turns,
                               turns->count + 2 * runtime->arrivals.count))
            return false;
        admit_arrivals(runtime, which);
        if (turns->capacity > sgl_grown(turns->count + turns->count / 2) &&
            SG_RESIZE(&world->core->allocator, turns->items, sgl_grown(turns->count)))
            turns->capacity = sgl_grown(turns->count);
    }
    sg_bitset_clear(&runtime->arrivals);
    return true;
}

typedef struct roll_call {
    sgl_hook hook;
    uint32_t next;
} roll_call;

static void call_roster(const sgl_call *call, sgl_frame *frame, void *context) {
    lua_State *L = call->L;
    const sgl_runtime *runtime = &call->world->runtime;
    roll_call *roll = context;
    const sgl_turns *turns = &runtime->rosters[roll->hook - SGL_ON_PRE_PHYSICS].turns;
    sgl_push_constant(call, (int)roll->hook + 1);
    int key = lua_gettop(L);
    while (roll->next < turns->count) {
        const sgl_turn *turn = &turns->items[roll->next++];
        if (roll->next + SGL_AHEAD < turns->count)
            sgl_prefetch_component(&runtime->components[turn[SGL_AHEAD].index]);
        if (runtime->components[turn->index].began != turn->began)
            continue;
        sgl_set_frame_component(frame, turn->index);
        if (sgl_push_looped_hook(call, turn->index, key)) {
            lua_pushvalue(L, SGL_ARGUMENT);
            lua_call(L, 2, 0);
        }
        lua_settop(L, key);
    }
}

void sgl_run_roster(const sgl_call *call, sgl_hook hook, int dt) {
    if (call->world->runtime.rosters[hook - SGL_ON_PRE_PHYSICS].turns.count > 0)
        sgl_run_loop(call, sgl_hook_names[hook], call_roster, &(roll_call){hook, 0}, dt);
}
