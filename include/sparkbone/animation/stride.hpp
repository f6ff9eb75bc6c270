#pragma once

#include <sparkbone/animation/detail/leg_solver.hpp>

namespace sparkbone {

/// Asks `warp_stride` for longer or shorter steps.
struct StrideWarp {
    std::span<const Limb> legs;    ///< Any number. A leg's `tip`, or else its `end`, is what stays planted.
    std::size_t pelvis = no_joint; ///< By default where the legs meet.
    glm::vec3 direction{0, 0, 1};  ///< Of travel, in model space. Only its part across `up` counts.
    float scale = 1;               ///< The speed that is wanted over the clip's own; 0 or more.
    glm::vec3 up{0, 1, 0};         ///< In model space.
};

/// Scales each foot's way along `direction`, about where it rests, and lowers the pelvis where a leg would not reach.
/// Planted feet stay still when the character's travel is scaled alike. A value that is not finite leaves the pose
/// alone.
inline void warp_stride(Pose& pose, const StrideWarp& warp);

} // namespace sparkbone

#include <sparkbone/animation/detail/stride_impl.hpp>
