#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/io/detail/gltf_decoders.hpp>
#include <sparkbone/io/detail/gltf_importer.hpp>
#include <sparkbone/io/image.hpp>
#include <sparkbone/io/load_options.hpp>

namespace sparkbone {
inline namespace SPARKBONE_DETAIL_DECODERS {

/// Loads a glTF 2.0 file, as text or as GLB, whatever its extension. Every node of the file becomes a joint. Lengths
/// are in metres, times are in seconds, and Y is up. An image that cannot be read only adds to the model's warnings.
/// Link `sparkbone::gltf`, and for compressed files also `sparkbone::draco` or `sparkbone::meshopt`.
inline Result<Model> load_gltf(const std::filesystem::path& path, const LoadOptions& options = {}) {
    const Result<detail::ByteVector> file = detail::read_file(path, options.limits);
    return detail::within(
        file ? detail::GltfImporter{options, path.parent_path(), detail::linked_decoders()}.load(*file) : file.error(),
        detail::to_utf8(path));
}

/// Loads a file that is already in memory, as `load_gltf` does. `name` starts each error message. Any other file that
/// it refers to is read only through `options.resolve_uri`.
inline Result<Model> load_gltf_from_memory(std::span<const std::uint8_t> file, std::string_view name,
                                           const LoadOptions& options = {}) {
    return detail::within(detail::GltfImporter{options, std::nullopt, detail::linked_decoders()}.load(file), name);
}

} // namespace SPARKBONE_DETAIL_DECODERS
} // namespace sparkbone
