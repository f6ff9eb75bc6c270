#pragma once

#include <sparkbone/io/gltf_importer.hpp>

namespace sparkbone {

/// Loads a .gltf or .glb file, whatever its extension. Every node of the file becomes a joint.
inline Result<Model> load_gltf(const std::filesystem::path& path, const LoadOptions& options = {}) {
    const Result<detail::ByteVector> file = detail::read_file(path, options.limits);
    return detail::within(file ? detail::GltfImporter{options, path.parent_path()}.load(*file) : file.error(),
                          detail::to_utf8(path));
}

/// The same from memory; `name` is for messages. Other files are read only through `options.resolve_uri`.
inline Result<Model> load_gltf_from_memory(std::span<const std::uint8_t> file, std::string_view name,
                                           const LoadOptions& options = {}) {
    return detail::within(detail::GltfImporter{options, std::nullopt}.load(file), name);
}

} // namespace sparkbone
