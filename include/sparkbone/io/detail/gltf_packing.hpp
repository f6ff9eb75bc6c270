#pragma once

#include <sparkbone/io/detail/files.hpp>
#include <sparkbone/io/detail/json.hpp>

// What the importer knows of Draco and meshopt, with or without their decoders.
namespace sparkbone::detail {

/// glTF's codes for component types, which are OpenGL's.
enum GltfComponent : std::size_t {
    gltf_int8 = 5120,
    gltf_uint8,
    gltf_int16,
    gltf_uint16,
    gltf_uint32 = 5125,
    gltf_float
};

/// The elements of one accessor, side by side.
struct UnpackedAttribute {
    std::size_t accessor = 0;
    std::size_t draco_id = 0;
    std::size_t type = 0;
    std::size_t components = 0;
    std::size_t count = 0;
    ByteVector bytes{};
};

/// Null where a decoder is not linked. What they return has been counted.
struct GltfDecoders {
    Result<ByteVector> (*meshopt)(Bytes packed, const Json& extension, Budget& budget) = nullptr;
    /// Fills in the attributes, whose ids are given, and returns the triangles.
    Result<std::vector<std::uint32_t>> (*draco)(Bytes packed, std::span<UnpackedAttribute> attributes,
                                                Budget& budget) = nullptr;
};

inline constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

inline const Json& meshopt_extension(const Json& view) {
    const Json& extensions = view.get("extensions");
    return extensions.get(extensions.get("KHR_meshopt_compression") ? "KHR_meshopt_compression"
                                                                    : "EXT_meshopt_compression");
}

inline Error draco_is_missing() {
    return error("it requires the extension ", draco_extension,
                 "; link sparkbone::draco, or export it again with Draco compression off");
}

inline Error meshopt_is_missing(std::string_view extension) {
    return error("it requires the extension ", excerpt(extension),
                 "; link sparkbone::meshopt, or run gltfpack on it again without -c or -cc");
}

} // namespace sparkbone::detail
