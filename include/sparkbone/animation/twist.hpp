#pragma once

#include <sparkbone/animation/humanoid.hpp>
#include <sparkbone/animation/pose.hpp>

namespace sparkbone {

/// A helper joint that spreads a twist along a limb, so that the skin does not wring at one place.
struct TwistJoint {
    std::size_t joint = no_joint; ///< The helper.
    /// The joint that twists: the wrist for a helper in the forearm, or the upper arm for one that hangs below it.
    std::size_t source = no_joint;
    float share = 0.5f; ///< How much of the source's twist the helper has: 0 at the bone's top, and 1 at its far end.
};

/// Sets each helper's rotation from its source's twist about the bone, away from the rest pose, of up to half a turn
/// either way. No other joint moves. List a helper after any that it hangs below. A value that is not finite leaves its
/// helper alone.
inline void apply_twist(Pose& pose, std::span<const TwistJoint> twists);

/// The joints of arms and legs that have "twist" or "roll" in their names, each with the share that suits its place
/// along its bone.
[[nodiscard]] inline std::vector<TwistJoint> find_twist_joints(const Rig& rig, const Humanoid& body);

/// The same for the body that `find_humanoid` finds. Empty if there is none.
[[nodiscard]] inline std::vector<TwistJoint> find_twist_joints(const Rig& rig);

} // namespace sparkbone

#include <sparkbone/animation/detail/twist_impl.hpp>
