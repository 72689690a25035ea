/* Asking about space. Every answer is about where things are now, and only what is in the scene
 * and enabled is found. A call that lists entities sets `count` to how many there are, and writes
 * the first `capacity` of them; `entities` may be NULL if that is 0. */

typedef enum sg_shape {
    SG_SHAPE_BOX,     /* exact, with shear and mirrors */
    SG_SHAPE_SPHERE,  /* stays round: its radius grows with the longest axis */
    SG_SHAPE_CAPSULE, /* along Y; its radius grows with the longer of X and Z */
    /* The triangles of the entity's mesh, as a surface with two sides. A mesh that is skinned or
     * morphed, or has no geometry, counts as its solid box. */
    SG_SHAPE_MESH
} sg_shape;

/* Which entities count. Zero in any field lets all through, but for `triggers`. */
typedef struct sg_filter {
    const char *tag; /* only those that have it, or are under one that has */
    size_t tag_length;
    const char *class_name; /* the same for a component, as sg_has_class decides */
    size_t class_name_length;
    sg_entity ignore; /* not its subtree */
    bool triggers;    /* triggers too */
} sg_filter;

/* In the entity's own space. No size is negative. */
typedef struct sg_collider {
    sg_shape shape;
    sg_vec3 center;
    sg_vec3 size;  /* of a box, from side to side */
    double radius; /* of a sphere or a capsule */
    double height; /* of a capsule, with its caps */
    bool trigger;
    sg_filter senses; /* what a trigger notices */
} sg_collider;

SG_API sg_collider sg_default_collider(sg_shape shape);

/* NULL removes it. A mesh collider reads its mesh's geometry now, so that no query opens a file. */
SG_API sg_status sg_set_collider(sg_world *world, sg_entity entity, const sg_collider *collider);

/* Returns whether there is one. The filter's text is good until the world next changes. */
SG_API bool sg_get_collider(const sg_world *world, sg_entity entity, sg_collider *collider);

typedef struct sg_hit {
    sg_entity entity; /* SG_NO_ENTITY for a miss; of several at one distance, the lowest id */
    double distance;  /* in world units, whatever the direction's length */
    sg_vec3 normal;   /* at unit length, from the surface towards the ray or the ball */
    double depth;     /* how far a ball is inside the shape as it starts */
} sg_hit;

/* The nearest hit. A ray leaves a solid that it starts in without one. `max_distance` may be
 * INFINITY, and `filter` NULL, here and below. */
SG_API sg_status sg_raycast(sg_world *world, sg_vec3 from, sg_vec3 direction, double max_distance,
                            const sg_filter *filter, sg_hit *hit);

/* The same for a moving ball. One that touches a shape already hits it at 0 if it moves further in,
 * and is free to move along it or away. A zero direction asks for the deepest overlap. */
SG_API sg_status sg_sphere_cast(sg_world *world, sg_vec3 from, double radius, sg_vec3 direction,
                                double max_distance, const sg_filter *filter, sg_hit *hit);

/* The entities whose shapes meet a ball, or the collider of another, by rising id. Two surfaces
 * never meet. SG_ERROR_NOT_FOUND if `entity` has no collider. */
SG_API sg_status sg_overlap_sphere(sg_world *world, sg_vec3 center, double radius,
                                   const sg_filter *filter, sg_entity *entities, size_t capacity,
                                   size_t *count);
SG_API sg_status sg_get_overlaps(sg_world *world, sg_entity entity, const sg_filter *filter,
                                 sg_entity *entities, size_t capacity, size_t *count);

typedef struct sg_overlap_event {
    sg_entity trigger, other; /* in an end, either may be dead */
    bool begins;
} sg_overlap_event;

/* Finds what has left and entered each trigger since it was last called. A script's tick calls it;
 * a host that runs none calls it once a step. */
SG_API sg_status sg_update_overlaps(sg_world *world);

/* What that found, good until it is called again: the ends and then the begins, each by the
 * trigger's id and then the other's. Every begin gets its end. */
SG_API const sg_overlap_event *sg_get_overlap_events(const sg_world *world, size_t *count);

/* The enabled member closest to a point and no further than `max_distance`; of equals, the one in
 * the earlier place. If there is none, `nearest` is SG_NO_ENTITY. */
SG_API sg_status sg_group_nearest(sg_group *group, sg_vec3 point, double max_distance,
                                  sg_entity *nearest, double *distance);

/* The enabled members no further than `radius` from a point, by place. */
SG_API sg_status sg_group_within(sg_group *group, sg_vec3 point, double radius, sg_entity *entities,
                                 size_t capacity, size_t *count);

/* Cameras, in glTF's units. One looks along its entity's forward. */

typedef struct sg_camera {
    bool orthographic;
    double y_fov;
    double aspect_ratio; /* 0 if not given, which counts as 16 to 9 */
    double x_mag, y_mag; /* half the width and height of an orthographic view */
    double z_near;
    double z_far; /* 0 for no far plane */
} sg_camera;

SG_API sg_camera sg_default_camera(void);
SG_API sg_status sg_set_camera(sg_world *world, sg_entity entity, const sg_camera *camera);
SG_API bool sg_get_camera(const sg_world *world, sg_entity entity, sg_camera *camera);

/* From the space of the render matrices to the camera's, in which it looks along -Z with +Y up, as
 * in glTF and OpenGL. It has no scale, and agrees with the last sg_update_local_to_world; before
 * the first, with the global transform. Here and below, SG_ERROR_NOT_FOUND means no camera. */
SG_API sg_status sg_get_view(sg_world *world, sg_entity camera, sg_render_matrix view);

typedef enum sg_depth_range {
    SG_DEPTH_MINUS_ONE_TO_ONE, /* OpenGL */
    SG_DEPTH_ZERO_TO_ONE       /* Vulkan, Metal, Direct3D and WebGPU */
} sg_depth_range;

SG_API sg_status sg_get_projection(const sg_world *world, sg_entity camera, sg_depth_range range,
                                   sg_render_matrix projection);

/* Screen points run from 0, 0 at the top left to 1, 1. The ray starts on the near plane, and its
 * direction is at unit length. */
SG_API sg_status sg_screen_to_ray(sg_world *world, sg_entity camera, double x, double y,
                                  sg_vec3 *from, sg_vec3 *direction);

/* The z of `screen` is the depth along the camera's forward, which is negative behind it. */
SG_API sg_status sg_world_to_screen(sg_world *world, sg_entity camera, sg_vec3 point,
                                    sg_vec3 *screen);

/* The same for an entity, with it and the camera as they were last drawn. */
SG_API sg_status sg_drawn_to_screen(sg_world *world, sg_entity camera, sg_entity entity,
                                    sg_vec3 *screen);

/* The visible meshes whose boxes, as they are drawn, reach into the camera's view, by their render
 * index. A box just off a corner of the view may be among them. */
SG_API sg_status sg_get_visible(sg_world *world, sg_entity camera, sg_entity *entities,
                                size_t capacity, size_t *count);

/* The box along the world's axes around the meshes of a subtree; SG_ERROR_NOT_FOUND if none has
 * one. */
SG_API sg_status sg_get_bounds(sg_world *world, sg_entity entity, sg_box *bounds);
