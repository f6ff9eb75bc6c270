#pragma once

#include <sparkbone/io/detail/gltf_packing.hpp>

// X11 has a macro with the name of one of Draco's classes.
#pragma push_macro("Status")
#undef Status
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#pragma pop_macro("Status")

namespace sparkbone::detail {

inline draco::DecoderBuffer draco_buffer(Bytes packed) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
    return buffer;
}

/// Draco allocates by the counts at the start of its data, and takes no allocator, so those are checked first.
inline Result<void> afford_draco(Bytes packed, std::size_t attributes, Budget& budget) {
    draco::DecoderBuffer buffer = draco_buffer(packed);
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok())
        return Error{"it does not start as Draco data does"};
    if (header.version_major != 2 || header.version_minor != 2)
        return error("it has Draco's version ", int{header.version_major}, ".", int{header.version_minor},
                     ", where glTF needs 2.2");
    if (header.encoder_type != draco::TRIANGULAR_MESH) return Error{"it holds points, where glTF needs triangles"};
    buffer.set_bitstream_version(draco::kDracoMeshBitstreamVersion);
    draco::GeometryMetadata metadata;
    std::uint8_t traversal = 0;
    std::uint32_t counts[2] = {}; // Of vertices and faces, in an order that depends on the method.
    if (((header.flags & METADATA_FLAG_MASK) != 0 &&
         !draco::MetadataDecoder{}.DecodeGeometryMetadata(&buffer, &metadata)) ||
        (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING && !buffer.Decode(&traversal)) ||
        !draco::DecodeVarint(&counts[0], &buffer) || !draco::DecodeVarint(&counts[1], &buffer))
        return Error{"its data is damaged"};
    // Tables of corners for the mesh and for each attribute, and the attributes both quantised and not.
    return budget.afford(std::max(counts[0], counts[1]), 128 + 96 * attributes);
}

inline Result<void> unpack_attribute(const draco::Mesh& mesh, UnpackedAttribute& out, Budget& budget) {
    const draco::PointAttribute* source = mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(out.draco_id));
    if (source == nullptr) return error("it has no attribute ", out.draco_id);
    switch (source->data_type()) {
    case draco::DT_INT8: out.type = gltf_int8; break;
    case draco::DT_UINT8: out.type = gltf_uint8; break;
    case draco::DT_INT16: out.type = gltf_int16; break;
    case draco::DT_UINT16: out.type = gltf_uint16; break;
    case draco::DT_UINT32: out.type = gltf_uint32; break;
    case draco::DT_FLOAT32: out.type = gltf_float; break;
    default: return error("its attribute ", out.draco_id, " is of a type that glTF lacks");
    }
    out.components = static_cast<std::uint8_t>(source->num_components());
    out.count = mesh.num_points();
    const auto size = static_cast<std::size_t>(source->byte_stride());
    const Error damaged{"its data is damaged"};
    if (size != out.components * static_cast<std::size_t>(draco::DataTypeLength(source->data_type())) ||
        source->buffer() == nullptr ||
        source->buffer()->data_size() / std::max<std::size_t>(size, 1) < source->size() ||
        (!source->is_mapping_identity() && source->indices_map_size() < out.count))
        return damaged;
    SPARKBONE_DETAIL_TRY(budget.afford(out.count, size));
    SPARKBONE_DETAIL_TRY(budget.resize(out.bytes, out.count * size));
    for (std::uint32_t point = 0; point < out.count; ++point) {
        const draco::AttributeValueIndex value = source->mapped_index(draco::PointIndex{point});
        if (value.value() >= source->size()) return damaged;
        std::copy_n(source->GetAddress(value), size, out.bytes.data() + point * size);
    }
    return {};
}

inline Result<std::vector<std::uint32_t>> decode_draco(Bytes packed, std::span<UnpackedAttribute> attributes,
                                                       Budget& budget) try {
    SPARKBONE_DETAIL_TRY(afford_draco(packed, attributes.size(), budget));
    draco::DecoderBuffer buffer = draco_buffer(packed);
    draco::Mesh mesh;
    if (const auto status = draco::Decoder{}.DecodeBufferToGeometry(&buffer, &mesh); !status.ok())
        return error("its data is damaged: ", excerpt(status.error_msg_string()));
    // The decoded mesh stays while it is copied.
    const std::size_t held = 12 + 20 * attributes.size();
    const std::size_t items = std::max(mesh.num_points(), mesh.num_faces());
    SPARKBONE_DETAIL_TRY(budget.spend(items, held));
    for (UnpackedAttribute& attribute : attributes) SPARKBONE_DETAIL_TRY(unpack_attribute(mesh, attribute, budget));
    std::vector<std::uint32_t> indices;
    SPARKBONE_DETAIL_TRY(budget.reserve(indices, std::size_t{3} * mesh.num_faces()));
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& point : mesh.face(draco::FaceIndex{face})) indices.push_back(point.value());
    budget.refund(items, held);
    return indices;
} catch (const std::exception&) {
    return Error{"its data is damaged: it asks for more memory than there is"};
}

} // namespace sparkbone::detail
