#pragma once

#include <sparkbone/animation/rig.hpp>

namespace sparkbone {

/// How much of a clip or pose each joint takes, from 0 to 1. Immutable and cheap to copy. The default takes all.
class JointMask {
public:
    JointMask() = default;

    /// One weight per joint; missing ones are 0.
    JointMask(const Rig& rig, std::span<const float> weights) {
        const detail::PoseLayout layout = detail::data_of(rig).layout;
        Data data{rig, std::vector<float>(layout.joint_slots + layout.morph_slots)};
        for (std::size_t joint = 0; joint < minimum(rig.size(), weights.size()); ++joint)
            data.weights[joint] = minimum(detail::non_negative(weights[joint]), 1.0f);
        for (std::size_t morph = 0; morph < rig.morph_count(); ++morph)
            data.weights[layout.joint_slots + morph] = data.weights[rig.desc().morphs[morph].joint];
        data_ = detail::Shared{std::move(data)};
    }

    /// `top` and everything below it.
    [[nodiscard]] static JointMask from_joint(const Rig& rig, std::size_t top, float weight = 1) {
        return JointMask{rig, {}}.with(top, weight);
    }

    /// A copy with `top` and everything below it set to `weight`.
    [[nodiscard]] JointMask with(std::size_t top, float weight) const {
        SPARKBONE_ASSERT(data_ && top < data_->rig.size(), "JointMask: no such joint");
        if (!data_) return {};
        std::vector<float> weights = data_->weights;
        for (std::size_t joint = top; joint < data_->rig.size(); ++joint)
            if (data_->rig.is_under(joint, top)) weights[joint] = weight;
        return {data_->rig, weights};
    }

    /// False for the default mask.
    explicit operator bool() const { return static_cast<bool>(data_); }
    float operator[](std::size_t joint) const {
        return !data_ ? 1.0f : (joint < data_->rig.size() ? data_->weights[joint] : 0.0f);
    }

private:
    friend detail::Access;

    [[nodiscard]] const float* internals(const Rig& rig) const {
        const bool fits = !data_ || data_->rig.matches(rig);
        SPARKBONE_ASSERT(fits, "JointMask: it was made for another rig");
        return data_ && fits ? data_->weights.data() : nullptr;
    }

    struct Data {
        Rig rig;
        std::vector<float> weights;
    };

    detail::Shared<Data> data_;
};

namespace detail {

/// The joints' weights and then the morphs', or null for the default mask and for one of another rig.
inline const float* weights_of(const JointMask& mask, const Rig& rig) { return Access::internals(mask, rig); }

} // namespace detail
} // namespace sparkbone
