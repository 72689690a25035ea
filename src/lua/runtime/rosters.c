#include "lua/runtime/rosters.h"

#include "lua/runtime/components.h"
#include "lua/runtime/turns.h"
#include "lua/support/module.h"

static void drop_ended(sgl_runtime *runtime, sgl_roster *roster) {
    sgl_turns *turns = &roster->turns;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < turns->count; i++)
        if (runtime->components[turns->items[i].index].began == turns->items[i].began)
            turns->items[kept++] = turns->items[i];
    turns->count = kept;
    roster->has_ended = false;
}

/* Merges in the components that have begun since the last tick. They are first sorted in the spare
 * room, beyond the place where the merged roster will end. */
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
        if (roster->has_ended)
            drop_ended(runtime, roster);
        if (runtime->counts.rosters_reordered) /* they are all among the arrivals */
            while (roster->turns.count > 0)
                runtime->components[roster->turns.items[--roster->turns.count].index].listed = 0;
    }
    runtime->counts.rosters_reordered = false;
    for (int which = 0; which < SGL_ROSTERS; which++) {
        sgl_turns *turns = &runtime->rosters[which].turns;
        if (!has_arrivals(runtime, which))
            continue;
        if (!sgl_reserve_turns(sg_allocator_of(world->core), turns,
                               turns->count + 2 * runtime->arrivals.count))
            return false;
        admit_arrivals(runtime, which);
        if (turns->capacity > sgl_grown(turns->count + turns->count / 2) &&
            SG_RESIZE(sg_allocator_of(world->core), turns->items, sgl_grown(turns->count)))
            turns->capacity = sgl_grown(turns->count);
    }
    sg_bitset_clear(&runtime->arrivals);
    return true;
}

typedef struct roster_loop {
    sgl_hook hook;
    const sgl_runtime *runtime;
    const sgl_turns *turns;
    uint32_t next;
    sgl_frame *frame;
} roster_loop;

static inline uint32_t advance(roster_loop *loop, const sgl_runtime *runtime,
                               const sgl_turns *turns, sgl_frame *frame) {
    while (loop->next < turns->count) {
        const sgl_turn *turn = &turns->items[loop->next++];
        if (loop->next + SGL_AHEAD < turns->count)
            sgl_prefetch_component(&runtime->components[turn[SGL_AHEAD].index]);
        if (runtime->components[turn->index].began == turn->began) {
            sgl_set_frame_component(frame, turn->index);
            return turn->index;
        }
    }
    return 0;
}

#if SGL_LUAJIT
int sgl_next_on_roster(uint32_t high, uint32_t low) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    roster_loop *loop = (roster_loop *)(uintptr_t)((uint64_t)high << 32 | low);
    return (int)advance(loop, loop->runtime, loop->turns, loop->frame);
}
#endif

/* Leaves the loop to Lua if there is a compiled path, so that LuaJIT can inline the hooks in it. */
static bool call_from_lua(const sgl_call *call, roster_loop *loop, int key) {
    lua_State *L = call->L;
    sgl_push_callback(L, "call_roster");
    if (lua_isnil(L, -1))
        return false;
    uint64_t address = (uintptr_t)loop;
    lua_pushnumber(L, (uint32_t)(address >> 32));
    lua_pushnumber(L, (uint32_t)address);
    lua_pushvalue(L, call->objects);
    lua_pushvalue(L, key);
    lua_pushvalue(L, SGL_ARGUMENT);
    lua_call(L, 5, 0);
    return true;
}

static void call_roster(const sgl_call *call, sgl_frame *frame, void *context) {
    lua_State *L = call->L;
    roster_loop *loop = context;
    const sgl_runtime *runtime = loop->runtime;
    const sgl_turns *turns = loop->turns;
    loop->frame = frame;
    sgl_push_constant(call, (int)loop->hook + 1);
    int key = lua_gettop(L);
    if (SGL_LUAJIT && call_from_lua(call, loop, key))
        return;
    for (uint32_t index; (index = advance(loop, runtime, turns, frame)) != 0; lua_settop(L, key))
        if (sgl_push_looped_hook(call, index, key)) {
            lua_pushvalue(L, SGL_ARGUMENT);
            lua_call(L, 2, 0);
        }
}

void sgl_run_roster(const sgl_call *call, sgl_hook hook, int dt) {
    const sgl_runtime *runtime = &call->world->runtime;
    roster_loop loop = {hook, runtime, &runtime->rosters[hook - SGL_ON_PRE_PHYSICS].turns, 0, NULL};
    if (loop.turns->count > 0)
        sgl_run_loop(call, sgl_hook_names[hook], call_roster, &loop, dt);
}
