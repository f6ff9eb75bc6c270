#pragma once

#include <sparkbone/animation/detail/limb_solver.hpp>
#include <sparkbone/animation/humanoid.hpp>

// What the limb solver needs to know of legs.
namespace sparkbone::detail {

/// A knee snaps through its last few degrees, so a leg goes past this share of its length only if the clip takes it.
inline constexpr float safe_stretch = 0.99f;

/// A straight knee bends the way that its toes point. A leg without toes swings its shin toward `behind`.
inline BendSide knee_side(const Rig& rig, const Limb& leg, const glm::vec3& behind = glm::vec3{0}) {
    return rest_side(rig, leg.upper, leg.lower, leg.end,
                     leg.tip != no_joint ? rest_position(rig, leg.end) - rest_position(rig, leg.tip) : behind);
}

/// Puts an ankle on a target, or as near as `reach` from the hip allows. The foot keeps its rotation.
inline void move_foot(Pose& pose, const Limb& leg, const LimbFrames& frames, const glm::vec3& target, float reach) {
    const glm::vec3 offset = target - frames.upper.position();
    const BendSide knee = knee_side(pose.rig(), leg);
    const glm::quat turned = bend_limb(pose, frames, {offset, minimum(length(offset), reach), nullptr, 1, &knee});
    rotate_under(frames.above_end, pose, leg.end, glm::conjugate(turned));
}

} // namespace sparkbone::detail
