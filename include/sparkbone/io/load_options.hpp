#pragma once

#include <sparkbone/core/result.hpp>
#include <sparkbone/io/load_limits.hpp>

#include <cstdint>
#include <functional>
#include <vector>

namespace sparkbone {

/// Returns the bytes of a file that a model refers to. The path is relative to the model, in UTF-8, with forward
/// slashes and without percent-escapes.
using UriResolver = std::function<Result<std::vector<std::uint8_t>>(const std::string& path)>;

/// How a model is loaded. Every loader takes these.
struct LoadOptions {
    /// Whether the glTF loader turns the PNG and JPEG images that materials use into pixels. If not, each `Image` keeps
    /// its `encoded` bytes.
    bool decode_images = true;
    /// Whether a model may refer to files outside its own folder. Leave it off for files that you do not trust.
    bool allow_outside_folder = false;
    /// If set, every file that the model refers to is read through this function, and none from the file system.
    UriResolver resolve_uri{};
    /// The most that the file may ask for.
    LoadLimits limits{};
    /// The one scene of a glTF file to load, by its name or else by its index written as a number. Empty loads them
    /// all.
    std::string scene{};
};

} // namespace sparkbone
