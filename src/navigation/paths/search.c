#include "navigation/paths/search.h"

/* A second way into a polygon is dropped if the first could reach its entry at no more cost. The
 * distance between the entries counts by this share, so that a near tie is dropped too. */
#define CROSSING_SHARE 0.8f

/* The open list is a binary heap of keys: an estimate's bits above a node's index. Estimates are
 * not negative, so their bits sort as they do. */
typedef struct open_list {
    uint64_t *keys;
    size_t count;
} open_list;

static void push(open_list *open, float estimate, uint32_t node) {
    uint32_t bits;
    memcpy(&bits, &estimate, sizeof bits);
    uint64_t key = (uint64_t)bits << 32 | node;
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

/* Walkers move at a horizontal speed, so lengths are measured as seen from above. */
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

typedef struct search {
    sg_navmesh *mesh;
    sg_search_node *nodes;
    uint32_t count;
    open_list open;
    float goal[2];
} search;

/* Polygons are large, and which way into one is best depends on where the path leaves it. So a
 * polygon keeps a node for each portal that may yet be the best. */
static inline void enter(search *now, uint32_t id, uint32_t parent, const float entry[2],
                         float cost) {
    sg_polygon *polygon = sg_polygon_at(now->mesh, id);
    sg_search_node *nodes = now->nodes;
    uint32_t sibling = polygon->search == now->mesh->search ? polygon->node : 0;
    float estimate = cost + distance(entry, now->goal);
    for (uint32_t i = sibling; i; i = nodes[i].sibling) {
        sg_search_node *other = &nodes[i];
        bool same_portal = nodes[other->parent].polygon == nodes[parent].polygon;
        float apart = distance(other->entry, entry) * CROSSING_SHARE;
        if (same_portal ? other->closed || other->estimate <= estimate
                        : other->cost + apart <= cost)
            return;
        other->closed |= same_portal || cost + apart <= other->cost;
    }
    polygon->search = now->mesh->search;
    polygon->node = now->count++;
    nodes[polygon->node] =
        (sg_search_node){id, parent, sibling, false, {entry[0], entry[1]}, cost, estimate};
    push(&now->open, estimate, polygon->node);
}

static void expand(search *now, uint32_t node) {
    const sg_search_node *here = &now->nodes[node];
    uint32_t back = now->nodes[here->parent].polygon, start = now->nodes[0].polygon;
    sg_portal portals[SG_POLYGON_PORTALS];
    int count = now->mesh->recast->get_portals(now->mesh->detour, here->polygon, portals);
    for (const sg_portal *portal = portals; portal < portals + count; portal++) {
        if (portal->polygon == back || portal->polygon == start)
            continue;
        float entry[2];
        cross_portal(portal, here->entry, now->goal, entry);
        enter(now, portal->polygon, node, entry, here->cost + distance(here->entry, entry));
    }
}

static inline bool reserve(search *now) {
    size_t room = now->count + SG_POLYGON_PORTALS + 1;
    now->nodes = sg_reserve_scratch(now->mesh, SG_SCRATCH_NODES, room * sizeof *now->nodes);
    now->open.keys = sg_reserve_scratch(now->mesh, SG_SCRATCH_OPEN, room * sizeof *now->open.keys);
    return now->nodes && now->open.keys;
}

sg_status sg_search_polygons(sg_navmesh *mesh, const sg_spot *from, const sg_spot *to) {
    search now = {mesh, .goal = {to->at[0], to->at[2]}};
    mesh->search++;
    if (!reserve(&now))
        return SG_ERROR_MEMORY;
    enter(&now, from->polygon, 0, (const float[]){from->at[0], from->at[2]}, 0);
    while (now.open.count > 0) {
        uint32_t node = pop(&now.open), polygon = now.nodes[node].polygon;
        if (now.nodes[node].closed)
            continue;
        if (polygon == to->polygon) {
            sg_polygon_at(mesh, polygon)->node = node;
            break;
        }
        now.nodes[node].closed = true;
        if (mesh->unbuilt > 0)
            SG_TRY(sg_need_neighbours(mesh, polygon));
        if (!reserve(&now))
            return SG_ERROR_MEMORY;
        expand(&now, node);
    }
    return SG_OK;
}
