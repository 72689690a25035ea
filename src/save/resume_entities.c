/* A new world gives out its slots in order. So every slot is made as an entity on its own, given
 * its generation, and destroyed again if it was free; then the links are replayed. */
#include "save/resume_values.h"

#include <string.h>

#include "core/edit/origin.h"
#include "core/transform/compose.h"
#include "gltf/json.h"

#define LAST_EXACT_DOUBLE (UINT64_C(1) << 53)

typedef struct reader {
    sg_world *world;
    sgf_report *report;
    sg_arena scratch;
} reader;

static bool read_doubles(const sgf_value *list, void *values, size_t size, sgf_report *report) {
    if (json_array_size(list->json) != size / sizeof(double))
        return SGF_FAIL(report, list, "must be an array of %zu numbers", size / sizeof(double));
    for (size_t i = 0; i < size / sizeof(double); i++) {
        sgf_value element = sgf_element(list, i);
        double value = 0;
        if (!sg_read_double(&element, &value, report))
            return false;
        memcpy((char *)values + i * sizeof value, &value, sizeof value);
    }
    return true;
}

/* Not through the setter, as columns may have left the rotation off unit length. */
static bool read_local(const reader *r, const sgf_value *saved, sg_entity entity) {
    sgf_value value = sgf_member(saved, "local");
    sg_transform local;
    if (!value.json)
        return true;
    if (!read_doubles(&value, &local, sizeof local, r->report))
        return false;
    if (!sg_transform_is_finite(&local))
        return sgf_check(r->report, &value, SG_ERROR_NOT_FINITE);
    sg_slot slot = (sg_slot)entity;
    sg_write_local(r->world, slot, &local, SG_ALL_PARTS);
    sg_node_set(r->world, slot, SG_NODE_RAW_ROTATION, !sg_quat_is_unit(local.rotation));
    sg_mirror_flags(r->world, slot);
    return true;
}

static bool read_matrix(const reader *r, const sgf_value *saved, const char *key, sg_entity entity,
                        sg_status (*set)(sg_world *, sg_entity, const sg_matrix *)) {
    sgf_value value = sgf_member(saved, key);
    sg_matrix matrix;
    return !value.json || (read_doubles(&value, &matrix, sizeof matrix, r->report) &&
                           sgf_check(r->report, &value, set(r->world, entity, &matrix)));
}

static bool read_options(const reader *r, const sgf_value *saved, sg_entity entity) {
    for (const sg_saved_option *option = sg_saved_options; option->name; option++) {
        sgf_value value = sgf_member(saved, option->name);
        bool on = false;
        if (!sgf_read_flag(&value, &on, r->report) ||
            !sgf_check(r->report, &value, sg_set_option(r->world, entity, option->option, on)))
            return false;
    }
    return true;
}

/* An object for an entity, or the generation alone for a slot that has none. */
static bool read_slot(reader *r, const sgf_value *saved) {
    bool lives = json_is_object(saved->json);
    sgf_value name = sgf_member(saved, "name");
    sgf_value number = lives ? sgf_member(saved, "generation") : *saved;
    uint64_t generation = 0;
    char *bytes = NULL;
    size_t length = 0;
    sg_entity entity = SG_NO_ENTITY;
    bool made =
        sg_read_whole(&number, SG_LAST_GENERATION - lives, &generation, r->report) &&
        (!name.json || sg_read_bytes(&name, &r->scratch, &bytes, &length, r->report)) &&
        sgf_check(r->report, saved,
                  sg_create(r->world, SG_NO_ENTITY, bytes ? bytes : "", length, NULL, &entity));
    sg_arena_clear(&r->scratch);
    if (!made)
        return false;
    sg_slot slot = (sg_slot)entity;
    if (!lives) {
        sg_destroy(r->world, entity);
        r->world->free_slot = SG_NO_SLOT;
    }
    r->world->nodes[slot].generation = (uint32_t)generation;
    entity = sg_id_of(r->world, slot);
    return !lives || (read_local(r, saved, entity) && read_options(r, saved, entity) &&
                      read_matrix(r, saved, "post", entity, sg_set_post_matrix) &&
                      read_matrix(r, saved, "drawn", entity, sg_set_local_to_world));
}

static bool read_slots(reader *r, const sgf_value *entities) {
    sgf_value slots = sgf_member(entities, "slots");
    size_t count = 0;
    if (!sgf_read_array(&slots, &count, r->report))
        return false;
    for (size_t i = 0; i < count; i++) {
        sgf_value saved = sgf_element(&slots, i);
        if (!read_slot(r, &saved))
            return false;
    }
    return true;
}

/* From the last to the first. Every slot that is listed has a `next`, but for the last. */
static bool read_free_list(const reader *r, const sgf_value *entities) {
    sg_world *world = r->world;
    sgf_value list = sgf_member(entities, "free");
    sg_slot last = SG_NO_SLOT;
    size_t count = 0;
    if (!sgf_read_array(&list, &count, r->report))
        return false;
    while (count-- > 0) {
        sgf_value value = sgf_element(&list, count);
        uint64_t slot = 0;
        if (!sg_read_whole(&value, world->slot_count - 1, &slot, r->report))
            return false;
        sg_node *node = &world->nodes[slot];
        if (slot == last || slot == SG_NO_SLOT || node->next || (node->flags & SG_NODE_LIVE) ||
            node->generation == SG_LAST_GENERATION)
            return SGF_FAIL(r->report, &value, "is not free, or is listed twice");
        last = last ? last : (sg_slot)slot;
        node->next = world->free_slot;
        world->free_slot = (sg_slot)slot;
    }
    return true;
}

/* A child comes before its own children. That rules out a loop, and keeps each link cheap. */
static bool read_parents(const reader *r, const sgf_value *entities) {
    sg_world *world = r->world;
    sgf_value list = sgf_member(entities, "parents");
    size_t count = 0;
    if (!sgf_read_array(&list, &count, r->report))
        return false;
    for (size_t i = 0; i < count; i += 2) {
        sgf_value place = sgf_element(&list, i);
        sg_slot child = SG_NO_SLOT, parent = SG_NO_SLOT;
        if (!sg_read_live_slot(world, &list, i, &child, r->report) ||
            !sg_read_live_slot(world, &list, i + 1, &parent, r->report))
            return false;
        if (world->nodes[child].parent || world->nodes[child].first_child)
            return SGF_FAIL(r->report, &place, "is listed twice, or after a child of its own");
        if (!sgf_check(r->report, &place,
                       sg_set_parent(world, sg_id_of(world, child), sg_id_of(world, parent),
                                     SG_KEEP_LOCAL)))
            return false;
    }
    return true;
}

typedef struct origin_link {
    sg_slot origin;
    uint32_t ignored_parts;
    uint32_t dependents; /* children and followers that are not peeled off yet */
    sg_slot next;        /* in the stack of those that have none */
} origin_link;

/* Peels off what nothing depends on. Only a loop is left, and this is linear. */
static bool has_loop(const sg_world *world, origin_link *links) {
    sg_slot stack = SG_NO_SLOT;
    uint32_t left = world->slot_count - 1;
    for (sg_slot slot = SG_ROOT_SLOT; slot < world->slot_count; slot++) {
        links[world->nodes[slot].parent].dependents++;
        links[links[slot].origin].dependents++;
    }
    for (sg_slot slot = SG_ROOT_SLOT; slot < world->slot_count; slot++) {
        if (links[slot].dependents == 0) {
            links[slot].next = stack;
            stack = slot;
        }
    }
    for (; stack; left--) {
        sg_slot above[] = {world->nodes[stack].parent, links[stack].origin};
        stack = links[stack].next;
        for (size_t i = 0; i < 2; i++) {
            if (above[i] && --links[above[i]].dependents == 0) {
                links[above[i]].next = stack;
                stack = above[i];
            }
        }
    }
    return left > 0;
}

static bool read_links(const reader *r, const sgf_value *list, size_t count, origin_link *links) {
    for (size_t i = 0; i < count; i += 3) {
        sgf_value parts = sgf_element(list, i + 2);
        sg_slot follower = SG_NO_SLOT, origin = SG_NO_SLOT;
        uint64_t ignored = 0;
        if (!sg_read_live_slot(r->world, list, i, &follower, r->report) ||
            !sg_read_live_slot(r->world, list, i + 1, &origin, r->report) ||
            !sg_read_whole(&parts, SG_ALL_PARTS, &ignored, r->report))
            return false;
        if (follower == SG_ROOT_SLOT || links[follower].origin || (ignored & SG_TRANSLATION))
            return SGF_FAIL(r->report, &parts, "is an origin that its entity cannot have");
        links[follower].origin = origin;
        links[follower].ignored_parts = (uint32_t)ignored;
    }
    return true;
}

static bool read_origins(reader *r, const sgf_value *entities) {
    sgf_value list = sgf_member(entities, "origins");
    size_t count = 0;
    origin_link *links = sgf_allocate(&r->scratch, r->world->slot_count, sizeof *links, r->report);
    if (!links || !sgf_read_array(&list, &count, r->report) || !read_links(r, &list, count, links))
        return false;
    if (has_loop(r->world, links))
        return SGF_FAIL(r->report, &list, "close a cycle of parents and origins");
    for (size_t i = 0; i < count; i += 3) {
        sg_slot follower = (sg_slot)json_integer_value(json_array_get(list.json, i));
        sg_origin origin = {.entity = sg_id_of(r->world, links[follower].origin),
                            .ignored_parts = links[follower].ignored_parts};
        if (!sgf_check(r->report, NULL, sg_attach_origin(r->world, follower, &origin)))
            return false;
    }
    return true;
}

static bool read_time(const reader *r, const sgf_value *entities) {
    sgf_value value = sgf_member(entities, "time");
    double clock[4];
    if (!read_doubles(&value, clock, sizeof clock, r->report))
        return false;
    sg_time time = {
        .now = clock[0], .rounding = clock[1], .unspent = clock[2], .fixed_step = clock[3]};
    if (time.fixed_step != r->world->time.fixed_step)
        return SGF_FAIL(r->report, NULL, "it was saved in a world whose FixedStep is %.17g",
                        time.fixed_step);
    if (!(time.now >= 0 && isfinite(time.now) && fabs(time.rounding) <= time.now &&
          time.unspent >= 0 && time.unspent < time.fixed_step))
        return SGF_FAIL(r->report, &value, "is no time that a world could have");
    r->world->time = time;
    return true;
}

static bool read_world(const reader *r, const sgf_value *entities, uint64_t *serial) {
    sgf_value last = sgf_member(entities, "serial"),
              facing = sgf_member(entities, "faces_negative_z");
    bool negative = false;
    if (!sg_read_whole(&last, LAST_EXACT_DOUBLE / 2, serial, r->report) ||
        !sgf_read_flag(&facing, &negative, r->report))
        return false;
    return negative == r->world->face_negative_z ||
           SGF_FAIL(r->report, NULL, "it was saved in a world whose Facing is \"%s\"",
                    negative ? "-Z" : "+Z");
}

bool sg_read_entities(sg_world *world, const sgf_value *entities, sgf_report *report) {
    if (!sgf_check(report, NULL, sg_check_writable(world)))
        return false;
    if (!sg_is_new(world))
        return SGF_FAIL(report, NULL,
                        "a game resumes only in a new world, which has had no entity and no tick");
    reader r = {world, report, {.allocator = sg_get_allocator(world)}};
    uint64_t serial = 0;
    bool done = read_world(&r, entities, &serial) && read_time(&r, entities) &&
                read_slots(&r, entities) && read_free_list(&r, entities) &&
                read_parents(&r, entities) && read_origins(&r, entities);
    sg_arena_clear(&r.scratch);
    if (!done)
        sg_renew(world);
    else if (serial > world->last_serial)
        world->last_serial = serial;
    return done;
}

void sg_renew(sg_world *world) {
    sg_discard_all_records(world);
    /* With no follower left to keep in place, destroying needs no memory. */
    for (sg_slot slot = SG_ROOT_SLOT + 1; slot < world->slot_count; slot++)
        sg_drop_origin(world, slot);
    for (sg_slot slot = SG_ROOT_SLOT + 1; slot < world->slot_count; slot++) {
        if (sg_node_has(world, slot, SG_NODE_LIVE) && world->nodes[slot].parent <= SG_ROOT_SLOT)
            sg_destroy(world, sg_id_of(world, slot));
    }
    for (sg_feed *feed = world->journal.feeds; feed; feed = feed->next) {
        sg_bitset_clear(&feed->moved);
        sg_bitset_clear(&feed->presence);
        sg_bitset_clear(&feed->edited);
    }
    world->slot_count = SG_ROOT_SLOT + 1;
    world->free_slot = SG_NO_SLOT;
    world->trimmed_at = 0;
    world->time = (sg_time){.fixed_step = world->time.fixed_step};
}
