#include "gltf/read/data/extensions.h"

#include "gltf/format.h"

static bool is_read(const char *extension) {
    static const char *const names[] = {SGF_LIGHTS,
                                        SGF_INSTANCING,
                                        SGF_DRACO,
                                        "EXT_meshopt_compression",
                                        "KHR_meshopt_compression",
                                        "KHR_mesh_quantization",
                                        "KHR_node_visibility",
                                        "KHR_animation_pointer",
                                        "KHR_texture_transform",
                                        "KHR_materials_pbrSpecularGlossiness",
                                        "EXT_texture_webp",
                                        "EXT_texture_avif",
                                        "KHR_texture_basisu",
                                        "MSFT_texture_dds"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(extension, names[i]) == 0)
            return true;
    return false;
}

/* Vendors add such extensions all the time, so they are known by a part of their names. */
static bool changes_only_looks(const char *extension) {
    static const char *const parts[] = {
        "_material",  "_texture",  "_image",   "_lightmap",       "_technique",         "_mesh",
        "_primitive", "_geometry", "_ngon",    "_gaussian_splat", "_instance_features", "MSFT_lod",
        "KHR_xmp",    "KHR_blend", "_packing_"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (strstr(extension, parts[i]))
            return true;
    return false;
}

bool sgf_check_extensions(const sgf_document *document) {
    sgf_value required = sgf_member(&document->root, "extensionsRequired");
    size_t count = 0, length;
    if (!sgf_read_array(&required, &count, document->report))
        return false;
    for (size_t i = 0; i < count; i++) {
        sgf_value extension = sgf_element(&required, i);
        const char *name = "";
        if (!sgf_require(&extension, document->report) ||
            !sgf_read_string(&extension, &name, &length, document->report))
            return false;
        if (!is_read(name) && !changes_only_looks(name))
            return SGF_FAIL(document->report, &extension, "the extension %.100s is not supported",
                            name);
    }
    return true;
}

static bool note_unread(const sgf_document *document, const char *key, bool required) {
    sgf_value list = sgf_member(&document->root, key);
    for (size_t i = 0; i < json_array_size(list.json); i++) {
        sgf_value extension = sgf_element(&list, i);
        const char *name = json_string_value(extension.json);
        /* An optional extension that changes only looks, such as a clear coat, gets no note, just
         * as an unread normal map gets none. */
        if (name && !is_read(name) && (required || !changes_only_looks(name)) &&
            !sgf_note(document, &extension, "the extension %.100s is not read", name))
            return false;
    }
    return true;
}

bool sgf_note_extensions(const sgf_document *document) {
    return note_unread(document, "extensionsRequired", true) &&
           note_unread(document, "extensionsUsed", false);
}

bool sgf_requires_extension(const sgf_document *document, const char *name) {
    sgf_value required = sgf_member(&document->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required.json); i++) {
        sgf_value extension = sgf_element(&required, i);
        if (sgf_is_text(&extension, name))
            return true;
    }
    return false;
}
