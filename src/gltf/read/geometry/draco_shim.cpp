#include "gltf/read/geometry/draco_shim.h"

#include <cstring>
#include <exception>

#include <draco/compression/decode.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

struct sgf_draco_mesh : draco::Mesh {};

namespace {

bool peek(const void *bytes, size_t size, sgf_draco_counts *counts) try {
    static const char signature[] = {'D', 'R', 'A', 'C', 'O', 2, 2, draco::TRIANGULAR_MESH};
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(bytes), size);
    char start[sizeof signature];
    uint8_t method = 0, traversal = 0;
    uint16_t flags = 0;
    if (!buffer.Decode(start, sizeof start) || std::memcmp(start, signature, sizeof start) != 0 ||
        !buffer.Decode(&method) || !buffer.Decode(&flags))
        return false;
    draco::GeometryMetadata metadata;
    if (flags & METADATA_FLAG_MASK &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))
        return false;
    if (method == draco::MESH_SEQUENTIAL_ENCODING)
        return draco::DecodeVarint(&counts->triangles, &buffer) &&
               draco::DecodeVarint(&counts->vertices, &buffer);
    return buffer.Decode(&traversal) && draco::DecodeVarint(&counts->vertices, &buffer) &&
           draco::DecodeVarint(&counts->triangles, &buffer);
} catch (const std::exception &) {
    return false;
}

sgf_draco_mesh *decode(const void *bytes, size_t size, sgf_draco_counts *counts) try {
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(bytes), size);
    auto mesh = std::make_unique<sgf_draco_mesh>();
    if (!draco::Decoder()
             .DecodeBufferToGeometry(&buffer, static_cast<draco::Mesh *>(mesh.get()))
             .ok())
        return nullptr;
    *counts = {mesh->num_faces(), mesh->num_points()};
    for (draco::FaceIndex face(0); face < counts->triangles; ++face)
        for (draco::PointIndex corner : mesh->face(face))
            if (corner >= counts->vertices)
                return nullptr;
    return mesh.release();
} catch (const std::exception &) {
    return nullptr;
}

void release(sgf_draco_mesh *mesh) {
    delete mesh;
}

void copy_indices(const sgf_draco_mesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face)
        for (draco::PointIndex corner : mesh->face(face))
            *indices++ = corner.value();
}

unsigned component_type_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return 5120;
    case draco::DT_UINT8:
        return 5121;
    case draco::DT_INT16:
        return 5122;
    case draco::DT_UINT16:
        return 5123;
    case draco::DT_UINT32:
        return 5125;
    case draco::DT_FLOAT32:
        return 5126;
    default:
        return 0;
    }
}

unsigned bytes_of(const draco::PointAttribute &attribute) {
    return attribute.num_components() *
           static_cast<unsigned>(draco::DataTypeLength(attribute.data_type()));
}

// Draco does not check that a damaged stream gives every vertex a value.
bool has_every_value(const draco::PointAttribute &attribute, uint32_t vertices) {
    if (!attribute.buffer() ||
        (!attribute.is_mapping_identity() && attribute.indices_map_size() < vertices))
        return false;
    for (draco::PointIndex vertex(0); vertex < vertices; ++vertex)
        if (static_cast<uint64_t>(attribute.GetBytePos(attribute.mapped_index(vertex))) +
                bytes_of(attribute) >
            attribute.buffer()->data_size())
            return false;
    return true;
}

bool find_attribute(const sgf_draco_mesh *mesh, uint32_t id, sgf_draco_layout *layout) {
    const draco::PointAttribute *attribute = mesh->GetAttributeByUniqueId(id);
    if (!attribute || !component_type_of(attribute->data_type()))
        return false;
    *layout = {component_type_of(attribute->data_type()), attribute->num_components(),
               bytes_of(*attribute)};
    return has_every_value(*attribute, mesh->num_points());
}

void copy_attribute(const sgf_draco_mesh *mesh, uint32_t id, void *values) {
    const draco::PointAttribute &attribute = *mesh->GetAttributeByUniqueId(id);
    size_t bytes = bytes_of(attribute);
    for (draco::PointIndex vertex(0); vertex < mesh->num_points(); ++vertex)
        std::memcpy(static_cast<char *>(values) + vertex.value() * bytes,
                    attribute.GetAddressOfMappedIndex(vertex), bytes);
}

} // namespace

const sgf_draco_shim scenegraph_draco = {peek,         decode,         release,
                                         copy_indices, find_attribute, copy_attribute};
