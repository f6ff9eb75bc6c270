#pragma once

#include <sparkbone/animation/pose.hpp>

namespace sparkbone::detail {

using AxisOrder = glm::vec<3, glm::length_t>;

/// A pose is mirrored by swapping its numbers, and then for each joint:
///
///     translation = before.rotation * translation * after.scale + before.translation
///     rotation = before.rotation * rotation * after.rotation
///     scale = before.scale * scale
struct MirrorData {
    Pose before;
    Pose after;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> swaps; // Offsets in a pose; none is there twice.
    std::vector<std::size_t> others;
    std::vector<std::size_t> other_morphs;
    std::vector<AxisOrder> scale_axes; // For each joint, which of its twin's axes each of its own is nearest to.
    glm::vec3 normal{1, 0, 0};
};

} // namespace sparkbone::detail
