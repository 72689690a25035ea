#include "gltf/read/data/trim.h"

#include "gltf/format.h"

/* The trimmed JSON is kept if it is at most this fraction of the whole. */
enum { LARGEST_SHARE = 4 };

/* One of the document's lists, and its copy, which starts as nulls. */
typedef struct selection {
    json_t *all, *kept;
    size_t count;
} selection;

static selection select_none(json_t *all) {
    selection made = {all, json_array(), 0};
    for (size_t i = 0; i < json_array_size(all); i++)
        json_array_append_new(made.kept, json_null());
    return made;
}

/* Keeps the item that `reference` names, and returns it. A bad index fails later, when it is read.
 */
static json_t *keep(selection *list, const json_t *reference) {
    double index = json_is_number(reference) ? json_number_value(reference) : -1;
    if (index < 0 || index >= (double)json_array_size(list->all))
        return NULL;
    json_t *item = json_array_get(list->all, (size_t)index);
    list->count += json_array_get(list->kept, (size_t)index) != item;
    json_array_set(list->kept, (size_t)index, item);
    return item;
}

static void keep_view_of(selection *views, const json_t *owner) {
    keep(views, json_object_get(owner, "bufferView"));
}

static void keep_accessor(selection *accessors, selection *views, const json_t *reference) {
    json_t *accessor = keep(accessors, reference), *sparse = json_object_get(accessor, "sparse");
    keep_view_of(views, accessor);
    keep_view_of(views, json_object_get(sparse, "indices"));
    keep_view_of(views, json_object_get(sparse, "values"));
}

static void keep_attributes(selection *accessors, selection *views, json_t *attributes) {
    for (void *at = json_object_iter(attributes); at; at = json_object_iter_next(attributes, at))
        keep_accessor(accessors, views, json_object_iter_value(at));
}

static void keep_mesh(selection *accessors, selection *views, const json_t *mesh) {
    json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        sgf_value primitive = {.json = json_array_get(primitives, i)};
        json_t *targets = json_object_get(primitive.json, "targets");
        keep_attributes(accessors, views, json_object_get(primitive.json, "attributes"));
        keep_accessor(accessors, views, json_object_get(primitive.json, "indices"));
        keep_view_of(views, sgf_extension(&primitive, SGF_DRACO));
        for (size_t target = 0; target < json_array_size(targets); target++)
            keep_attributes(accessors, views, json_array_get(targets, target));
    }
}

static size_t count_channels(const sgf_document *document) {
    json_t *animations = json_object_get(document->root.json, "animations");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(animations); i++)
        count += json_array_size(json_object_get(json_array_get(animations, i), "channels"));
    return count;
}

static json_t *new_root(const sgf_document *document, json_t *accessors, json_t *views) {
    static const char *const whole[] = {"asset",     "extensionsRequired", "buffers", "meshes",
                                        "materials", "textures",           "images"};
    json_t *root = json_object();
    bool done = json_object_set(root, "accessors", accessors) == 0 &&
                json_object_set(root, "bufferViews", views) == 0;
    for (size_t i = 0; done && i < sizeof whole / sizeof *whole; i++) {
        json_t *value = json_object_get(document->root.json, whole[i]);
        done = !value || json_object_set(root, whole[i], value) == 0;
    }
    if (!done)
        json_decref(root);
    return done ? root : NULL;
}

json_t *sgf_trim_to_geometry(const sgf_document *document) {
    size_t channels = count_channels(document);
    if (channels == 0)
        return NULL;
    selection accessors = select_none(document->accessors.json);
    selection views = select_none(document->views.json);
    json_t *images = json_object_get(document->root.json, "images"), *root = NULL;
    for (size_t i = 0; i < json_array_size(document->meshes.json); i++)
        keep_mesh(&accessors, &views, json_array_get(document->meshes.json, i));
    for (size_t i = 0; i < json_array_size(images); i++)
        keep_view_of(&views, json_array_get(images, i));
    if (json_array_size(accessors.kept) == json_array_size(accessors.all) &&
        json_array_size(views.kept) == json_array_size(views.all) &&
        accessors.count * LARGEST_SHARE <= json_array_size(accessors.all) + channels)
        root = new_root(document, accessors.kept, views.kept);
    json_decref(accessors.kept);
    json_decref(views.kept);
    return root;
}
