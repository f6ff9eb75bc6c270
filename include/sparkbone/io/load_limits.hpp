#pragma once

#include <cstddef>

namespace sparkbone {

/// The most that a file may ask of a loader, so that a damaged or hostile one cannot exhaust memory or the stack. The
/// defaults are far above what real characters need; raise them for a trusted file that needs more. The error or
/// warning for a file that passes a limit names that limit.
struct LoadLimits {
    /// The size in bytes of any one file: the model, or a file that it refers to. The default is 1 GiB.
    std::size_t max_file_bytes = std::size_t{1} << 30U;
    /// The most memory in bytes that one load holds at once, besides the model's own file: parsed JSON, vertices, keys,
    /// pixels and the files that the model refers to. Each is counted before it is allocated and until it is freed.
    /// What `LoadOptions::resolve_uri` returns can be counted only afterwards. Images that do not fit are a warning.
    /// The default is 1 GiB.
    std::size_t max_decoded_bytes = std::size_t{1} << 30U;
    /// The number of nodes in a file. Each becomes a joint.
    std::size_t max_nodes = 65535;
    /// The number of nodes on the way from a root to a leaf, counting both.
    std::size_t max_hierarchy_depth = 1024;
    /// The number of JSON objects and lists that may be open inside one another.
    std::size_t max_json_nesting = 64;
    /// The number of joints that may move one vertex.
    std::size_t max_influences = 256;
    /// The width or height, in pixels, of an image that is decoded. A larger image stays encoded.
    std::size_t max_image_side = 16384;
};

} // namespace sparkbone
