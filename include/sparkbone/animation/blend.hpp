#pragma once

#include <sparkbone/animation/detail/blend_kernels.hpp>
#include <sparkbone/animation/detail/model_space_blend.hpp>
#include <sparkbone/animation/mask.hpp>
#include <sparkbone/animation/model_space.hpp>
#include <sparkbone/animation/sample.hpp>

namespace sparkbone {

/// One input of a blend.
struct WeightedPose {
    const Pose* pose = nullptr; ///< Not null.
    float weight = 1;           ///< From 0 up; one that is negative or not finite counts as 0.
};

/// Sets `out`, which must not be an input, to a weighted mix. Weights that total more than 1 are scaled down, and a
/// smaller total fades toward the rest pose.
inline void blend(std::span<const WeightedPose> inputs, Pose& out);

/// Moves `pose` toward `overlay` by `weight`, from 0 to 1, times the mask.
inline void blend(Pose& pose, const Pose& overlay, float weight, const JointMask& mask = {});

/// The same with rotations taken in model space, so that an upper body keeps its aim whatever the hips do.
inline void blend_in_model_space(Pose& pose, const Pose& overlay, float weight, const JointMask& mask = {}) {
    if (!detail::same_rig(pose, overlay)) return;
    const detail::Term term{minimum(detail::non_negative(weight), 1.0f), detail::weights_of(mask, pose.rig())};
    detail::overlay_in_model_space(pose.rig(), detail::values_of(pose), detail::values_of(overlay),
                                   [&](std::size_t slot) { return detail::lanes_of(term, slot); });
}

/// Adds a pose sampled from an additive clip.
inline void blend_additive(Pose& pose, const Pose& difference, float weight, const JointMask& mask = {}) {
    if (!detail::same_rig(pose, difference)) return;
    detail::add_difference(detail::values_of(difference), detail::data_of(pose.rig()).layout,
                           {detail::non_negative(weight), detail::weights_of(mask, pose.rig())},
                           detail::values_of(pose));
}

} // namespace sparkbone

#include <sparkbone/animation/detail/blend_impl.hpp>
