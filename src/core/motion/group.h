/* An ordered set of entities that does one job to all of them.
 *
 * A member keeps its place until the group is compacted. A removed one leaves SG_NO_ENTITY, and a
 * destroyed one its dead id, so the world need not know its groups. A group may outlive its world.
 */
#ifndef SG_CORE_GROUP_H
#define SG_CORE_GROUP_H

#include "core/store/memory.h"

typedef struct sg_group {
    sg_entity *members;
    uint32_t count, capacity;
    uint32_t *places; /* a hash table of 1 + each member's place; 0 is empty */
    uint32_t place_mask;
    void *scratch;
    size_t scratch_size;
    sg_allocator allocator;
} sg_group;

void sg_group_init(sg_group *group, const sg_world *world);
void sg_group_free(sg_group *group);

/* Adding a member again changes nothing. */
sg_status sg_group_add(sg_group *group, const sg_world *world, sg_entity entity, bool *added);
sg_status sg_group_remove(sg_group *group, const sg_world *world, sg_entity entity, bool *removed);
bool sg_group_contains(const sg_group *group, const sg_world *world, sg_entity entity);
sg_status sg_group_compact(sg_group *group, const sg_world *world);

/* At least `size` bytes, good until the group's next job. NULL if there is no memory. */
void *sg_group_scratch(sg_group *group, size_t size);

typedef struct sg_job {
    enum { SG_TRANSLATE, SG_ROTATE, SG_MOVE_FORWARD, SG_MOVE_TOWARDS, SG_LOOK_AT } verb;
    sg_space space;
    sg_vec3 vector;   /* the offset or the target */
    sg_entity target; /* if any, it is read in place of `vector`, for each member */
    sg_quat rotation;
    sg_vec3 up;
    bool has_up;
    double distance;
} sg_job;

/* Does the job to each enabled member in order, passing over those under a zero scale. If it
 * fails for one, the others are put back. */
sg_status sg_group_run(sg_group *group, sg_world *world, const sg_job *job);

/* Three numbers for each place, which are finite where it has a member. */
sg_status sg_group_set_local_positions(const sg_group *group, sg_world *world,
                                       const double *positions);

/* Advances `*place` to an enabled member within `radius` of `point`, or to the count. */
sg_status sg_group_next_within(const sg_group *group, sg_world *world, sg_vec3 point, double radius,
                               uint32_t *place);
sg_status sg_group_nearest(const sg_group *group, sg_world *world, sg_vec3 point,
                           sg_entity *nearest, double *distance);

#endif
