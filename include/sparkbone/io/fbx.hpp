#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/io/detail/ufbx_importer.hpp>
#include <sparkbone/io/load_options.hpp>

namespace sparkbone {

/// Loads an FBX file, text or binary, of any version that ufbx reads. Every node becomes a joint, and every animation
/// stack a clip with its curves and layers baked into keys. Times are in seconds. Lengths and axes are the file's own,
/// and are in the model's conventions. Images stay encoded; `decode_image` decodes them. Link `sparkbone::fbx`.
inline Result<Model> load_fbx(const std::filesystem::path& path, const LoadOptions& options = {}) {
    const std::string name = detail::to_utf8(path);
    SPARKBONE_DETAIL_GET(file, detail::within(detail::read_file(path, options.limits), name));
    return detail::within(detail::import_with_ufbx(file, options, path.parent_path()), name);
}

/// Loads a file that is already in memory, as `load_fbx` does. `name` starts each error message. Any other file that it
/// refers to is read only through `options.resolve_uri`.
inline Result<Model> load_fbx_from_memory(std::span<const std::uint8_t> file, std::string_view name,
                                          const LoadOptions& options = {}) {
    return detail::within(detail::import_with_ufbx(file, options, std::nullopt), name);
}

} // namespace sparkbone
