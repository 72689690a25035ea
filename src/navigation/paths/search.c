#include "navigation/paths/search.h"

/* The open list is a binary heap of keys: an estimate's bits above a polygon's id. Estimates are
 * not negative, so their bits sort as they do. The id breaks ties, so the order of a polygon's
 * portals does not matter. A polygon whose estimate falls is pushed again. */
typedef struct open_list {
    uint64_t *keys;
    size_t count;
} open_list;

static void push(open_list *open, float estimate, uint32_t polygon) {
    uint32_t bits;
    memcpy(&bits, &estimate, sizeof bits);
    uint64_t key = (uint64_t)bits << 32 | polygon;
    size_t place = open->count++;
    for (; place > 0 && open->keys[(place - 1) / 2] > key; place = (place - 1) / 2)
        open->keys[place] = open->keys[(place - 1) / 2];
    open->keys[place] = key;
}

static uint32_t pop(open_list *open) {
    uint64_t *keys = open->keys, first = keys[0], last = keys[--open->count];
    size_t place = 0;
    for (size_t child = 1; child < open->count; place = child, child = 2 * child + 1) {
        child += child + 1 < open->count && keys[child + 1] < keys[child];
        if (keys[child] >= last)
            break;
        keys[place] = keys[child];
    }
    keys[place] = last;
    return (uint32_t)first;
}

/* Walkers move at a level speed, so lengths are measured as seen from above. */
static float distance(const float a[2], const float b[2]) {
    float x = a[0] - b[0], z = a[1] - b[1];
    return sqrtf(x * x + z * z);
}

/* The point of a portal through which the way from `from` to `to` is shortest. */
static void cross_portal(const sg_portal *portal, const float from[2], const float to[2],
                         float crossing[2]) {
    float x = portal->b[0] - portal->a[0], z = portal->b[1] - portal->a[1];
    float from_x = from[0] - portal->a[0], from_z = from[1] - portal->a[1];
    float to_x = to[0] - portal->a[0], to_z = to[1] - portal->a[1];
    float from_off = fabsf(from_x * z - from_z * x), to_off = fabsf(to_x * z - to_z * x);
    float along = (from_x * x + from_z * z) * to_off + (to_x * x + to_z * z) * from_off;
    float whole = (from_off + to_off) * (x * x + z * z);
    if (whole == 0) { /* both are in line with the portal */
        along = from_x * x + from_z * z;
        whole = x * x + z * z;
    }
    float share = along <= 0 ? 0 : along >= whole ? 1 : along / whole;
    crossing[0] = portal->a[0] + x * share;
    crossing[1] = portal->a[1] + z * share;
}

static void expand(sg_navmesh *mesh, open_list *open, uint32_t polygon, const float goal[2]) {
    const sg_polygon *here = sg_polygon_at(mesh, polygon);
    sg_portal portals[SG_POLYGON_PORTALS];
    int count = mesh->recast->get_portals(mesh->detour, polygon, portals);
    for (const sg_portal *portal = portals; portal < portals + count; portal++) {
        sg_polygon *next = sg_polygon_at(mesh, portal->polygon);
        bool seen = next->search == mesh->search;
        if (seen && next->closed)
            continue;
        float entry[2];
        cross_portal(portal, here->entry, goal, entry);
        float cost = here->cost + distance(here->entry, entry);
        float estimate = cost + distance(entry, goal);
        if (seen && estimate >= next->estimate)
            continue;
        next->search = mesh->search;
        next->closed = false;
        next->parent = polygon;
        memcpy(next->entry, entry, sizeof entry);
        next->cost = cost;
        next->estimate = estimate;
        push(open, estimate, portal->polygon);
    }
}

sg_status sg_search_polygons(sg_navmesh *mesh, const sg_spot *from, const sg_spot *to) {
    const float goal[2] = {to->at[0], to->at[2]};
    sg_polygon *here = sg_polygon_at(mesh, from->polygon);
    here->search = ++mesh->search;
    here->parent = 0;
    here->entry[0] = from->at[0];
    here->entry[1] = from->at[2];
    here->cost = 0;
    open_list open = {0};
    for (uint32_t polygon = from->polygon; polygon != to->polygon;) {
        here->closed = true;
        if (mesh->unbuilt > 0)
            SG_TRY(sg_need_neighbours(mesh, polygon));
        open.keys = sg_reserve_scratch(mesh, SG_SCRATCH_OPEN,
                                       (open.count + SG_POLYGON_PORTALS) * sizeof *open.keys);
        if (!open.keys)
            return SG_ERROR_MEMORY;
        expand(mesh, &open, polygon, goal);
        while (here->closed) {
            if (open.count == 0)
                return SG_OK;
            polygon = pop(&open);
            here = sg_polygon_at(mesh, polygon);
        }
    }
    return SG_OK;
}
