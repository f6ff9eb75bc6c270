#pragma once

#include <sparkbone/animation/blend.hpp>

// The workings of blend.hpp, which includes this at its end.
namespace sparkbone {

inline void blend(std::span<const WeightedPose> inputs, Pose& out) {
    const detail::RigData& rig = detail::data_of(out.rig());
    detail::BlendStep step{{}, {}, 0, rig.rest.data()};
    for (const WeightedPose& input : inputs) {
        SPARKBONE_ASSERT(input.pose != nullptr, "blend: an input has no pose");
        SPARKBONE_ASSERT(input.pose != &out || &input == inputs.data(), "blend: the output is also an input");
        if (input.pose == nullptr || !detail::same_rig(*input.pose, out)) return;
        step.unmasked_total += detail::non_negative(input.weight);
    }
    if (inputs.empty()) out.reset();
    for (const WeightedPose& input : inputs) {
        step.term.weight = detail::non_negative(input.weight);
        step.last = &input == &inputs.back();
        detail::accumulate(detail::values_of(*input.pose), rig.layout, step, detail::values_of(out));
        step.below = nullptr;
    }
}

inline void blend(Pose& pose, const Pose& overlay, float weight, const JointMask& mask) {
    if (!detail::same_rig(pose, overlay)) return;
    const detail::Term term{minimum(detail::non_negative(weight), 1.0f), detail::weights_of(mask, pose.rig())};
    const detail::BlendStep step{term,
                                 {&term, term.mask != nullptr ? 1U : 0U},
                                 term.mask != nullptr ? 0 : term.weight,
                                 detail::values_of(pose),
                                 true};
    detail::accumulate(detail::values_of(overlay), detail::data_of(pose.rig()).layout, step, detail::values_of(pose));
}

} // namespace sparkbone
