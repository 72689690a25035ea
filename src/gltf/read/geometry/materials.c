#include "gltf/read/geometry/materials.h"

#include "gltf/format.h"
#include "gltf/read/data/data_uri.h"

typedef struct sgf_material {
    sg_material shown;
    uint32_t image; /* SG_NO_INDEX once it has been tried */
    bool is_read;
} sgf_material;

typedef struct sgf_image {
    sg_bytes bytes;
    bool is_tried;
} sgf_image;

static const sg_material default_material = {
    .index = -1, .color = {1, 1, 1, 1}, .alpha_cutoff = 0.5};

bool sgf_materials_open(sgf_materials *materials, const sgf_document *document, sg_arena *arena) {
    size_t count = json_array_size(sgf_member(&document->root, "materials").json);
    size_t image_count = json_array_size(sgf_member(&document->root, "images").json);
    materials->arena = arena;
    materials->list = sgf_allocate(arena, count, sizeof(sgf_material), document->report);
    materials->images = sgf_allocate(arena, image_count, sizeof(sgf_image), document->report);
    return materials->list && materials->images;
}

static bool read_alpha(const sgf_value *place, sg_material *material, sgf_report *report) {
    sgf_value mode = sgf_member(place, "alphaMode"), cutoff = sgf_member(place, "alphaCutoff");
    if (sgf_is_text(&mode, "MASK"))
        material->alpha_mode = SG_ALPHA_MASK;
    else if (sgf_is_text(&mode, "BLEND"))
        material->alpha_mode = SG_ALPHA_BLEND;
    else if (mode.json && !sgf_is_text(&mode, "OPAQUE"))
        return SGF_FAIL(report, &mode, "must be OPAQUE, MASK or BLEND");
    if (json_is_number(cutoff.json))
        material->alpha_cutoff = json_number_value(cutoff.json);
    return !cutoff.json || json_is_number(cutoff.json) ||
           SGF_FAIL(report, &cutoff, "must be a number");
}

/* The older specular-glossiness model calls it the diffuse colour. */
void sgf_find_base_color(const sgf_value *material, sgf_base_color *base) {
    base->extensions = sgf_member(material, "extensions");
    base->surface = sgf_member(&base->extensions, "KHR_materials_pbrSpecularGlossiness");
    sgf_value standard = sgf_member(material, "pbrMetallicRoughness");
    /* A file that gives both means the standard one for readers like this. */
    bool is_diffuse = base->surface.json && !sgf_member(&standard, "baseColorFactor").json &&
                      !sgf_member(&standard, "baseColorTexture").json;
    if (!is_diffuse)
        base->surface = standard;
    base->factor = sgf_member(&base->surface, is_diffuse ? "diffuseFactor" : "baseColorFactor");
    base->texture = sgf_member(&base->surface, is_diffuse ? "diffuseTexture" : "baseColorTexture");
}

/* The PNG or JPEG if there is one, since every renderer decodes those. */
static bool find_image(const sgf_document *document, const sgf_value *use, uint32_t *image) {
    static const char *const others[] = {"EXT_texture_webp", "EXT_texture_avif",
                                         "KHR_texture_basisu", "MSFT_texture_dds"};
    sgf_value index = sgf_member(use, "index"), images = sgf_member(&document->root, "images");
    sgf_value textures = sgf_member(&document->root, "textures"), texture, extension;
    if (!use->json)
        return true;
    if (!sgf_follow(&index, &textures, &texture, document->report))
        return false;
    sgf_value source = sgf_member(&texture, "source"),
              extensions = sgf_member(&texture, "extensions");
    for (size_t i = 0; !source.json && i < sizeof others / sizeof *others; i++) {
        extension = sgf_member(&extensions, others[i]);
        source = sgf_member(&extension, "source");
    }
    return source.json ? sgf_read_index(&source, &images, image, document->report)
                       : SGF_FAIL(document->report, &texture, "has no source");
}

static bool keep_default(const sgf_document *document) {
    return sgf_tolerate(document, SG_PROBLEM_NOTE, "the default is used");
}

static bool read_fields(sgf_materials *materials, const sgf_document *document,
                        const sgf_value *place, sgf_material *material) {
    sgf_report *report = document->report;
    sgf_value name = sgf_member(place, "name"), sides = sgf_member(place, "doubleSided");
    sgf_base_color base;
    sgf_find_base_color(place, &base);
    sg_material *shown = &material->shown;
    const char *text = NULL;
    size_t length = 0;
    *shown = default_material;
    shown->index = (int32_t)place->index;
    material->image = SG_NO_INDEX;
    if (!(sgf_read_string(&name, &text, &length, report) || keep_default(document)) ||
        !(sgf_read_numbers(&base.factor, 4, shown->color, report) || keep_default(document)) ||
        !(sgf_read_flag(&sides, &shown->double_sided, report) || keep_default(document)) ||
        !(read_alpha(place, shown, report) || keep_default(document)) ||
        !(find_image(document, &base.texture, &material->image) ||
          sgf_tolerate(document, SG_PROBLEM_NOTE, "the image is left out")))
        return false;
    shown->name = text ? sgf_copy_text(materials->arena, text, length, report) : NULL;
    return !text || shown->name;
}

const sg_material *sgf_read_material(sgf_materials *materials, const sgf_document *document,
                                     const sgf_value *place) {
    sgf_value reference = sgf_member(place, "material"), found;
    sgf_value list = sgf_member(&document->root, "materials");
    if (!reference.json)
        return &default_material;
    if (!sgf_follow(&reference, &list, &found, document->report))
        return keep_default(document) ? &default_material : NULL;
    sgf_material *material = &materials->list[found.index];
    material->is_read = material->is_read || read_fields(materials, document, &found, material);
    return material->is_read ? &material->shown : NULL;
}

bool sgf_lacks_image(const sgf_materials *materials, const sg_material *material) {
    return material->index >= 0 && materials->list[material->index].image != SG_NO_INDEX;
}

static bool read_from_view(sgf_arrays *arrays, const sgf_value *place, sg_bytes *image) {
    sgf_value reference = sgf_member(place, "bufferView");
    sgf_view view;
    if (!sgf_find_view(arrays->buffers, &reference, &view))
        return false;
    size_t size = (size_t)view.length;
    unsigned char *copy = sgf_buy(arrays, place, size, 1);
    const unsigned char *bytes = copy ? sgf_read_view(arrays->buffers, &view, 0, size, copy) : NULL;
    if (bytes)
        *image = (sg_bytes){memmove(copy, bytes, size), size};
    return bytes != NULL;
}

/* Many images may name one file, so what is held in all is limited. */
static bool read_from_file(sgf_arrays *arrays, const sgf_value *uri, sg_bytes *image) {
    const sgf_document *document = arrays->buffers->document;
    uint64_t most = SGF_MAX_FILE_BYTES, held = arrays->arena->bytes;
    uint64_t room = held < most ? most - held : 0;
    sgf_input input;
    if (!sgf_open_named(document, uri,
                        room < SGF_MAX_IMAGE_BYTES ? (size_t)room : SGF_MAX_IMAGE_BYTES,
                        arrays->arena, &input))
        return false;
    sgf_file_close(&input.file);
    *image = (sg_bytes){input.bytes, (size_t)input.size};
    return input.bytes || SGF_FAIL(document->report, uri, "its size is past the limit for images");
}

static bool read_bytes(sgf_arrays *arrays, uint32_t index, sg_bytes *image) {
    const sgf_document *document = arrays->buffers->document;
    sgf_value images = sgf_member(&document->root, "images"), place = sgf_element(&images, index);
    sgf_value uri = sgf_member(&place, "uri");
    const char *text;
    size_t length;
    if (!uri.json)
        return read_from_view(arrays, &place, image);
    return sgf_read_string(&uri, &text, &length, document->report) &&
           (sgf_is_data_uri(&uri)
                ? sgf_decode_data_uri(&uri, UINT64_MAX, arrays->arena, image, document->report)
                : read_from_file(arrays, &uri, image));
}

bool sgf_read_image(sgf_materials *materials, sgf_arrays *arrays, const sg_material *material) {
    if (!sgf_lacks_image(materials, material))
        return true;
    sgf_material *own = &materials->list[material->index];
    sgf_image *image = &materials->images[own->image];
    sgf_arrays_mark mark = sgf_mark_arrays(arrays);
    if (!image->is_tried && !read_bytes(arrays, own->image, &image->bytes)) {
        sgf_rewind_arrays(arrays, mark);
        image->bytes = (sg_bytes){0};
        if (!sgf_tolerate(arrays->buffers->document, SG_PROBLEM_NOTE, "the image is left out"))
            return false;
    }
    image->is_tried = true;
    own->shown.image = image->bytes;
    own->image = SG_NO_INDEX;
    return true;
}
