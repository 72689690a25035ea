/* An ordered set of entities that does one job to all of them.
 *
 * A member keeps its place until the group is compacted. A removed one leaves SG_NO_ENTITY, and a
 * destroyed one its dead id, so destroying an entity visits no group. */
#ifndef SG_CORE_MOTION_GROUP_H
#define SG_CORE_MOTION_GROUP_H

#include "core/store/world.h"

struct sg_group {
    sg_tether tether; /* in the world's `groups` */
    uint64_t serial;
    sg_entity *members;
    uint32_t count, capacity;
    uint32_t *places; /* a hash table of 1 + each member's place; 0 is empty */
    uint32_t place_mask;
    uint64_t edits; /* rises whenever `members` changes */
    void *index;    /* of the members' positions, once a query has made one */
    void (*free_index)(sg_group *group);
    void *scratch;
    size_t scratch_size;
    sg_allocator allocator;
};

/* The world's groups, newest first. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `group` names a new variable. */
#define SG_EACH_GROUP(group, world)                                                                \
    for (sg_group *group = (sg_group *)(world)->groups; group;                                     \
         (group) = (sg_group *)(group)->tether.next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* 1 + the place of a live entity, or 0 if it is no member. */
uint32_t sg_group_find(const sg_group *group, sg_entity entity);

/* Rebuilds the hash table, after `members` was written directly. */
void sg_index_members(sg_group *group);

/* At least `size` bytes, good until the group's next job. NULL if there is no memory. */
void *sg_group_scratch(sg_group *group, size_t size);

typedef struct sg_job {
    enum { SG_TRANSLATE, SG_ROTATE, SG_MOVE_FORWARD, SG_MOVE_TOWARDS, SG_LOOK_AT } verb;
    sg_space space;
    sg_vec3 vector;   /* the offset or the target */
    sg_entity target; /* if any, it is read in place of `vector`, for each member */
    sg_quat rotation;
    sg_vec3 up;
    double distance;
} sg_job;

/* Runs a job on every member, as the public group calls do. Its target can also be an entity, which
 * may move as the members do. */
sg_status sg_group_run(sg_group *group, const sg_job *job);

/* Adds an empty place, as a member that was removed leaves. */
sg_status sg_group_add_gap(sg_group *group);

#endif
