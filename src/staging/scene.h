/* Tags and classes. A tag is any bytes. */

SG_API sg_status sg_add_tag(sg_world *world, sg_entity entity, const char *tag, size_t length);
SG_API sg_status sg_remove_tag(sg_world *world, sg_entity entity, const char *tag, size_t length);
SG_API bool sg_has_tag(const sg_world *world, sg_entity entity, const char *tag, size_t length);

/* The entity's tags from 0, the newest first, and then NULL. Zero-terminated, and good until the
 * world next changes. `length` may be NULL. */
SG_API const char *sg_get_tag(const sg_world *world, sg_entity entity, size_t index,
                              size_t *length);

/* Counts those with the tag among `top` and its descendants, and writes the first `capacity` of
 * them, depth first. */
SG_API sg_status sg_find_tagged(sg_world *world, sg_entity top, const char *tag, size_t length,
                                sg_entity *entities, size_t capacity, size_t *count);

/* Whether a script gave it a component whose class has that name, or extends one that has. */
SG_API bool sg_has_class(const sg_world *world, sg_entity entity, const char *name, size_t length);

/* Meshes, cameras and lights, in glTF's units. Scripts see the same data as components. Setting
 * NULL removes one, and a getter returns whether there is one. */

typedef struct sg_mesh {
    bool visible;
    bool has_bounds;
    sg_vec3 min, max; /* in the entity's own space */
    /* A file's mesh has its bounds at rest, and a box that follows its skin, morphs and instances.
     * Setting this, or other bounds, makes the bounds its box. */
    bool fixed;
} sg_mesh;

SG_API sg_status sg_set_mesh(sg_world *world, sg_entity entity, const sg_mesh *mesh);
SG_API bool sg_get_mesh(const sg_world *world, sg_entity entity, sg_mesh *mesh);

typedef enum sg_light_type {
    SG_LIGHT_PLAIN, /* a bare light_component */
    SG_LIGHT_DIRECTIONAL,
    SG_LIGHT_SPHERE, /* glTF's point light */
    SG_LIGHT_SPOT,
    SG_LIGHT_RECT,
    SG_LIGHT_CAPSULE
} sg_light_type;

typedef struct sg_light {
    sg_light_type type;
    double color[3], intensity;
    double range; /* 0 for no limit */
    double source_radius, source_length;
    double width, height;
    double inner_cone_angle, outer_cone_angle;
} sg_light;

SG_API sg_light sg_default_light(sg_light_type type);
SG_API sg_status sg_set_light(sg_world *world, sg_entity entity, const sg_light *light);
SG_API bool sg_get_light(const sg_world *world, sg_entity entity, sg_light *light);
