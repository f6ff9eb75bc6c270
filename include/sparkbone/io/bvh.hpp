#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/io/detail/bvh_reader.hpp>
#include <sparkbone/io/load_options.hpp>

namespace sparkbone {

/// Loads BVH motion capture from memory, as a rig and one clip. `name` starts each error message, and without its
/// folder and extension it also names the clip. An End Site becomes a joint named after its parent, with "_end" added.
/// Times are in seconds. BVH gives neither a unit of length nor an up axis, so the model's conventions stay unknown.
inline Result<Model> load_bvh_from_memory(std::span<const std::uint8_t> file, std::string_view name,
                                          const LoadOptions& options = {}) {
    SPARKBONE_DETAIL_TRY(detail::within(detail::check_content(file, options.limits), name));
    const std::string_view leaf = name.substr(name.find_last_of("/\\") + 1);
    return detail::within(detail::BvhReader{options.limits}.read(file, leaf.substr(0, leaf.rfind('.'))), name);
}

/// Loads a BVH file, as `load_bvh_from_memory` does. The clip is named after the file.
inline Result<Model> load_bvh(const std::filesystem::path& path, const LoadOptions& options = {}) {
    SPARKBONE_DETAIL_GET(file, detail::within(detail::read_file(path, options.limits), detail::to_utf8(path)));
    return load_bvh_from_memory(file, detail::to_utf8(path), options);
}

} // namespace sparkbone
