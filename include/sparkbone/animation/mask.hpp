#pragma once

#include <sparkbone/animation/rig.hpp>

namespace sparkbone {

/// How much of a clip or pose each joint takes, from 0 to 1. Immutable and cheap to copy. The default takes all.
class JointMask {
public:
    JointMask() = default;

    /// One weight per joint; missing ones are 0.
    JointMask(const Rig& rig, std::span<const float> weights);

    /// `top` and everything below it.
    [[nodiscard]] static JointMask from_joint(const Rig& rig, std::size_t top, float weight = 1) {
        return JointMask{rig, {}}.with(top, weight);
    }

    /// A copy with `top` and everything below it set to `weight`.
    [[nodiscard]] JointMask with(std::size_t top, float weight) const;

    /// False for the default mask.
    explicit operator bool() const { return static_cast<bool>(data_); }
    /// A joint's weight; 0 for a joint that the rig does not have.
    float operator[](std::size_t joint) const {
        return !data_ ? 1.0f : (joint < data_->rig.size() ? data_->weights[joint] : 0.0f);
    }
    /// A hash of its weights and its rig's hierarchy, which is the same in every process; 0 for the default mask.
    [[nodiscard]] std::uint64_t content_id() const { return data_ ? data_->content_id : 0; }

private:
    friend detail::Access;

    [[nodiscard]] const float* internals(const Rig& rig) const {
        const bool fits = !data_ || data_->rig.matches(rig);
        SPARKBONE_ASSERT(fits, "JointMask: it was made for another rig");
        return data_ && fits ? data_->weights.data() : nullptr;
    }

    [[nodiscard]] const Rig* internals() const { return data_ ? &data_->rig : nullptr; }
    template <detail::Object Visit> void visit_assets(Visit visit) const {
        visit(detail::AssetKind::mask, content_id(), *this);
    }

    struct Data {
        Rig rig;
        std::vector<float> weights;
        std::uint64_t content_id = 0;
    };

    detail::Shared<Data> data_;
};

} // namespace sparkbone

#include <sparkbone/animation/detail/mask_impl.hpp>
