#pragma once

#include "support/quit.hpp"

#include <sparkbone/effects/desc.hpp>

#include <filesystem>

// A texture's name is either a built-in one's, or the path of a PNG file from the folder of the effect's file.
namespace editor {

/// `ending` is in lower case, and the name may be in any.
bool has_ending(std::string_view name, std::string_view ending);
inline bool is_png(std::string_view name) { return has_ending(name, ".png"); }

/// What an effect in `folder` calls this file.
std::string texture_path(const std::filesystem::path& png, const std::filesystem::path& folder);

/// Keeps an effect's textures the same files when it moves between folders. Returns whether any name changed.
bool move_texture_paths(sb::EffectAssetDesc& effect, const std::filesystem::path& from,
                        const std::filesystem::path& to);

} // namespace editor
