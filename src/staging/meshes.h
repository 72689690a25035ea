/* Assets: files as they were read, from which any number of models can be made. An asset and the
 * worlds that use it belong to one thread at a time. */

typedef struct sg_asset sg_asset;

typedef struct sg_bytes {
    const void *data;
    size_t size;
} sg_bytes;

/* Gives a whole file, which is copied at once. On failure it may give the cause, as text. */
typedef bool (*sg_read_fn)(void *user, const char *path, sg_bytes *bytes);

/* Zero in any field selects its default. The functions must outlive the asset. */
typedef struct sg_asset_options {
    unsigned scene;   /* from 1; default: the file's own choice */
    const char *root; /* a folder, besides the file's, that may hold its buffers and images */
    sg_read_fn read;  /* used in place of the disk; it must not call this library */
    void *read_user;
    sg_allocate_fn allocate; /* default: realloc and free */
    void *allocator_user;
} sg_asset_options;

/* Reads a .gltf or .glb file into an asset with one reference. `options` may be NULL. `message` is
 * as for sg_load; after a success it is empty, or says what had to be left out. */
SG_API sg_status sg_asset_read(const char *path, const sg_asset_options *options, sg_asset **asset,
                               char *message, size_t capacity);
SG_API void sg_asset_retain(sg_asset *asset);
SG_API void sg_asset_release(sg_asset *asset);

/* Geometry. It is read on first use, and lasts as long as its asset. What a file lacks is NULL. */

typedef struct sg_box {
    sg_vec3 min, max;
} sg_box;

typedef enum sg_alpha_mode { SG_ALPHA_OPAQUE, SG_ALPHA_MASK, SG_ALPHA_BLEND } sg_alpha_mode;

typedef struct sg_material {
    const char *name;
    int32_t index; /* the file's, or -1 for glTF's default material */
    double color[4];
    bool double_sided;
    sg_alpha_mode alpha_mode;
    double alpha_cutoff;
    sg_bytes image; /* the base colour's PNG or JPEG */
} sg_material;

/* What a weight of 1 adds to each vertex. */
typedef struct sg_morph_target {
    const float *positions, *normals;
} sg_morph_target;

/* A list of triangles. Every number is finite and every index is in range. */
typedef struct sg_primitive {
    size_t vertex_count, index_count, target_count;
    const float *positions, *normals; /* three numbers a vertex */
    const float *uvs;                 /* two, into the material's image */
    const float *colors;              /* four: red, green, blue and alpha */
    const float *weights;             /* four, which add up to 1 */
    const uint16_t *joints;           /* four */
    const uint32_t *indices;
    const sg_morph_target *targets;
    const sg_material *material; /* never NULL */
} sg_primitive;

typedef struct sg_geometry {
    const sg_primitive *primitives;
    size_t count;
} sg_geometry;

/* The geometry of the entity's mesh. SG_ERROR_NOT_FOUND if it has no mesh from a file. `message` is
 * as for sg_asset_read. */
SG_API sg_status sg_get_geometry(sg_world *world, sg_entity entity, const sg_geometry **geometry,
                                 char *message, size_t capacity);

/* Skins, morphs and instances. Each getter gives NULL and a count of 0 if the mesh has none. Joints
 * and weights are good until the world next changes. */

SG_API const sg_entity *sg_get_joints(const sg_world *world, sg_entity entity, size_t *count);
SG_API const double *sg_get_morph_weights(const sg_world *world, sg_entity entity, size_t *count);

/* `count` must be the number of the mesh's morph targets. */
SG_API sg_status sg_set_morph_weights(sg_world *world, sg_entity entity, const double *weights,
                                      size_t count);

/* The matrices of its GPU instances, in the entity's space. They last as long as its asset. */
SG_API const sg_render_matrix *sg_get_instances(const sg_world *world, sg_entity entity,
                                                size_t *count);

/* One matrix a joint, which takes a vertex to where sg_update_local_to_world last drew it. The
 * mesh's own transform plays no part. Sets `count`, and writes only if `capacity` is no less.
 * SG_ERROR_NOT_FOUND if there is no skin, or if a joint has no render matrix yet; SG_ERROR_FILE if
 * the file's skin could not be read. */
SG_API sg_status sg_get_skin_matrices(const sg_world *world, sg_entity entity,
                                      sg_render_matrix *matrices, size_t capacity, size_t *count);

/* The draw list */

/* One visible entity. It points into the world and its assets, and is good until the world next
 * changes or draws. What the entity lacks is NULL, with a count of 0. */
typedef struct sg_draw {
    sg_entity entity;
    const sg_geometry *geometry;    /* NULL if there is none: sg_get_geometry says why */
    const sg_render_matrix *matrix; /* for the primitives that have no joints */
    const sg_render_matrix *skin;   /* as from sg_get_skin_matrices */
    const sg_render_matrix *instances;
    const double *morph_weights;
    size_t joint_count, instance_count, morph_count;
} sg_draw;

/* What sg_get_visible finds, as sg_update_local_to_world last drew it; an entity that is newer than
 * that is left out. It reads the geometry of a mesh the first time that it is seen. */
SG_API sg_status sg_get_draw_list(sg_world *world, sg_entity camera, const sg_draw **draws,
                                  size_t *count);
