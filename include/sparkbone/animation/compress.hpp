#pragma once

#include <sparkbone/animation/blend.hpp>
#include <sparkbone/animation/detail/bake.hpp>
#include <sparkbone/animation/detail/compressor.hpp>

namespace sparkbone {

/// Lengths are in model units; the defaults suit metres.
struct CompressOptions {
    float tolerance = 0.001f; ///< The most that a measured point may move, in model space.
    float distance = 0.03f;   ///< Points are measured at each joint and this far along each of its axes, for the skin.
    float morph_tolerance = 0.002f; ///< The most that a morph weight may change.
};

/// What `compress` made.
struct CompressedClip {
    Clip clip{}; ///< It plays like any other clip.
    /// The farthest that a point moved, under `Linear`, at every key and at three times between each two.
    float error = 0;
};

/// A smaller clip that stays within a tolerance, and still samples at any time for the same cost. Cubic tracks are
/// kept as they are, an additive clip is measured over the rest pose, and a clip that cannot be made smaller comes back
/// unchanged.
inline Result<CompressedClip> compress(const Clip& clip, const CompressOptions& options = {});

} // namespace sparkbone

#include <sparkbone/animation/detail/compress_impl.hpp>
