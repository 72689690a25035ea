#include "gltf/read/clips/aims.h"

#include "core/parts/mesh.h"
#include "gltf/format.h"

static unsigned part_named(const char *name) {
    static const char *const names[] = {"translation", "rotation", "scale", "weights"};
    for (unsigned bit = 0; bit < sizeof names / sizeof *names; bit++)
        if (strcmp(names[bit], name) == 0)
            return 1U << bit;
    return 0;
}

/* "" unless it is a string with no zero in it. */
static const char *text_of(const json_t *json) {
    const char *text = json_string_value(json);
    return text && strlen(text) == json_string_length(json) ? text : "";
}

sgf_aim sgf_aim_of_path(uint32_t node, const sgf_value *path) {
    unsigned part = node == SG_NO_INDEX ? 0 : part_named(text_of(path->json));
    return (sgf_aim){SGF_OF_NODE, node, part, SG_NO_INDEX};
}

/* Reads `prefix` and a number below `limit`, and moves past them. */
static bool skip_index(const char **text, const char *prefix, size_t limit, uint32_t *index) {
    if (strncmp(*text, prefix, strlen(prefix)) != 0)
        return false;
    const char *first = *text + strlen(prefix), *end = first;
    uint64_t number = 0;
    for (; *end >= '0' && *end <= '9' && number < limit; end++)
        number = number * 10 + (uint64_t)(*end - '0');
    if (end == first || number >= limit)
        return false;
    *index = (uint32_t)number;
    *text = end;
    return true;
}

static const struct property {
    const char *pointer;
    sgf_owner owner;
    sg_property property;
} properties[] = {{"/extensions/KHR_node_visibility/visible", SGF_OF_NODE, SG_PROPERTY_VISIBLE},
                  {"/perspective/yfov", SGF_OF_CAMERA, SG_PROPERTY_Y_FOV},
                  {"/perspective/aspectRatio", SGF_OF_CAMERA, SG_PROPERTY_ASPECT_RATIO},
                  {"/perspective/znear", SGF_OF_CAMERA, SG_PROPERTY_Z_NEAR},
                  {"/perspective/zfar", SGF_OF_CAMERA, SG_PROPERTY_Z_FAR},
                  {"/orthographic/xmag", SGF_OF_CAMERA, SG_PROPERTY_X_MAG},
                  {"/orthographic/ymag", SGF_OF_CAMERA, SG_PROPERTY_Y_MAG},
                  {"/orthographic/znear", SGF_OF_CAMERA, SG_PROPERTY_Z_NEAR},
                  {"/orthographic/zfar", SGF_OF_CAMERA, SG_PROPERTY_Z_FAR},
                  {"/color", SGF_OF_LIGHT, SG_PROPERTY_RED},
                  {"/intensity", SGF_OF_LIGHT, SG_PROPERTY_INTENSITY},
                  {"/range", SGF_OF_LIGHT, SG_PROPERTY_RANGE},
                  {"/spot/innerConeAngle", SGF_OF_LIGHT, SG_PROPERTY_INNER_CONE},
                  {"/spot/outerConeAngle", SGF_OF_LIGHT, SG_PROPERTY_OUTER_CONE}};

/* `text` is what follows the owner's index. */
static sgf_aim aim_within(sgf_owner owner, uint32_t index, const char *text) {
    sgf_aim aim = {owner, index, 0, SG_NO_INDEX};
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++)
        if (properties[i].owner == owner && strcmp(properties[i].pointer, text) == 0)
            return (sgf_aim){owner, index, SG_MORPH, properties[i].property};
    if (skip_index(&text, "/weights/", SGF_MAX_TARGETS, &aim.morph))
        aim.part = *text ? 0 : SG_MORPH;
    else if (*text == '/')
        aim.part = part_named(text + 1);
    if (owner != SGF_OF_NODE)
        aim.part &= owner == SGF_OF_MESH ? SG_MORPH : 0;
    return aim;
}

sgf_aim sgf_aim_of_pointer(const sgf_document *document, const sgf_value *target) {
    static const char *const prefixes[] = {"/meshes/", "/cameras/",
                                           "/extensions/" SGF_LIGHTS "/lights/", "/nodes/"};
    const json_t *lists[] = {document->meshes.json, document->cameras.json, document->lights.json,
                             document->nodes.json};
    const char *text =
        text_of(json_object_get(sgf_extension(target, "KHR_animation_pointer"), "pointer"));
    uint32_t index = 0;
    for (sgf_owner owner = SGF_OF_MESH; owner <= SGF_OF_NODE; owner++)
        if (skip_index(&text, prefixes[owner], json_array_size(lists[owner]), &index))
            return aim_within(owner, index, text);
    return (sgf_aim){.part = 0};
}
