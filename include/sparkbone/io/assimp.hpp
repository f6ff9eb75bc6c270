#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/io/detail/assimp_importer.hpp>
#include <sparkbone/io/load_options.hpp>

namespace sparkbone {

/// Loads FBX, Collada, OGRE and whatever else Assimp reads, except glTF and BVH, which have loaders of their own. Times
/// are in seconds, and the model's conventions hold the unit of length and the up axis if the file gives them. Images
/// stay encoded; `decode_image` decodes them.
///
/// FBX's pivots are folded into its joints, and a geometric transform goes into its mesh's inverse bind matrices.
///
/// Use this only for files that you trust. What Assimp returns is checked, but Assimp itself can crash on a damaged
/// file, and the memory that it uses is not counted against `LoadLimits::max_decoded_bytes`.
inline Result<Model> load_assimp(const std::filesystem::path& path, const LoadOptions& options = {}) {
    const std::string name = detail::to_utf8(path);
    SPARKBONE_DETAIL_GET(file, detail::within(detail::read_file(path, options.limits), name));
    return detail::within(detail::import_with_assimp(file, name, options, path.parent_path()), name);
}

/// Loads a file that is already in memory, as `load_assimp` does. The extension of `name` gives the format. Any other
/// file that it refers to is read only through `options.resolve_uri`.
inline Result<Model> load_assimp_from_memory(std::span<const std::uint8_t> file, std::string_view name,
                                             const LoadOptions& options = {}) {
    return detail::within(detail::import_with_assimp(file, name, options, std::nullopt), name);
}

} // namespace sparkbone
