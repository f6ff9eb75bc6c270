#pragma once

#include <sparkbone/animation/rig.hpp>
#include <sparkbone/core/detail/buffer.hpp>

namespace sparkbone {

/// A transform for each joint of a rig, relative to its parent, and the morph weights. It starts at rest.
class Pose {
public:
    Pose() = default;
    /// The rig's rest pose.
    explicit Pose(const Rig& rig, const Allocator& allocator = {})
        : rig_(rig), values_(detail::data_of(rig).rest.data(), detail::data_of(rig).rest.size(), allocator) {}

    /// The rig that it is a pose of.
    [[nodiscard]] const Rig& rig() const { return rig_; }
    /// The number of joints.
    [[nodiscard]] std::size_t size() const { return rig_.size(); }

    /// A joint's transform, relative to its parent.
    [[nodiscard]] Transform local(std::size_t joint) const {
        SPARKBONE_ASSERT(joint < size(), "Pose: no such joint");
        return detail::read_transform(values_.data(), joint);
    }
    /// The rotation must be of length 1.
    void set_local(std::size_t joint, const Transform& transform) {
        SPARKBONE_ASSERT(joint < size(), "Pose: no such joint");
        detail::write_transform(values_.data(), joint, transform);
    }

    /// One for each of the rig's morphs; usually from 0 to 1.
    [[nodiscard]] std::span<float> morph_weights() { return values_.span().subspan(first_morph(), rig_.morph_count()); }
    /// The same, read-only.
    [[nodiscard]] std::span<const float> morph_weights() const {
        return values_.span().subspan(first_morph(), rig_.morph_count());
    }

    /// Returns to the rest pose.
    void reset() { values_ = detail::data_of(rig_).rest; }

private:
    friend detail::Access;

    [[nodiscard]] float* internals() { return values_.data(); }
    [[nodiscard]] const float* internals() const { return values_.data(); }
    [[nodiscard]] std::size_t first_morph() const { return detail::data_of(rig_).layout.morph_offset(0); }

    template <detail::AnyArchive A> void visit_state(A& archive);

    Rig rig_;
    detail::Buffer<float> values_;
};

} // namespace sparkbone

#include <sparkbone/animation/detail/pose_impl.hpp>
