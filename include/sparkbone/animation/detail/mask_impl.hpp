#pragma once

#include <sparkbone/animation/mask.hpp>

// The workings of mask.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// The joints' weights and then the morphs', or null for the default mask and for one of another rig.
inline const float* weights_of(const JointMask& mask, const Rig& rig) { return Access::internals(mask, rig); }

} // namespace detail

inline JointMask::JointMask(const Rig& rig, std::span<const float> weights) {
    const detail::PoseLayout layout = detail::data_of(rig).layout;
    Data data{rig, std::vector<float>(layout.joint_slots + layout.morph_slots)};
    for (std::size_t joint = 0; joint < minimum(rig.size(), weights.size()); ++joint)
        data.weights[joint] = minimum(detail::non_negative(weights[joint]), 1.0f);
    for (std::size_t morph = 0; morph < rig.morph_count(); ++morph)
        data.weights[layout.joint_slots + morph] = data.weights[rig.desc().morphs[morph].joint];
    detail::ContentHash hash;
    for (const float weight : data.weights) hash.add_floats({weight});
    data.content_id = hash.add_number(detail::data_of(rig).fingerprint).value();
    data_ = detail::Shared{std::move(data)};
}

inline JointMask JointMask::with(std::size_t top, float weight) const {
    SPARKBONE_ASSERT(data_ && top < data_->rig.size(), "JointMask: no such joint");
    if (!data_) return {};
    std::vector<float> weights = data_->weights;
    for (std::size_t joint = top; joint < data_->rig.size(); ++joint)
        if (data_->rig.is_under(joint, top)) weights[joint] = weight;
    return {data_->rig, weights};
}

} // namespace sparkbone
