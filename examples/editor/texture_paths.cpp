#include "texture_paths.hpp"

#include <algorithm>
#include <cctype>

namespace editor {

bool has_ending(std::string_view name, std::string_view ending) {
    return name.size() >= ending.size() &&
           std::equal(ending.rbegin(), ending.rend(), name.rbegin(),
                      [](char lower, unsigned char letter) { return lower == std::tolower(letter); });
}

std::string texture_path(const std::filesystem::path& png, const std::filesystem::path& folder) {
    std::error_code failure;
    // Links among the folders are followed, as ".." will follow them. The file keeps its own name.
    const std::filesystem::path way = std::filesystem::proximate(png.parent_path(), folder, failure);
    return (failure ? png : way / png.filename()).lexically_normal().generic_string();
}

bool move_texture_paths(sb::EffectAssetDesc& effect, const std::filesystem::path& from,
                        const std::filesystem::path& to) {
    if (from == to) return false;
    bool changed = false;
    for (sb::EffectLayer& layer : effect.layers) {
        std::string& name = layer.material.texture;
        if (!is_png(name) || std::filesystem::path{name}.is_absolute()) continue;
        const std::string moved = texture_path(from / name, to);
        changed |= std::exchange(name, moved) != moved;
    }
    return changed;
}

} // namespace editor
