#pragma once

#include <sparkbone/animation/detail/rig_data.hpp>
#include <sparkbone/core/detail/shared.hpp>
#include <sparkbone/core/random.hpp>
#include <sparkbone/core/result.hpp>

#include <algorithm>

namespace sparkbone {

/// Every node of a model: names, parents first, and the rest pose. Immutable and cheap to copy.
class Rig {
public:
    /// A rig with no joints.
    Rig() = default;

    /// Fails if a parent comes after its child, or a value is not finite.
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<Rig> create(RigDesc desc, const Allocator& allocator = {});

    /// The number of joints.
    [[nodiscard]] std::size_t size() const { return desc().joints.size(); }
    /// The number of morph weights.
    [[nodiscard]] std::size_t morph_count() const { return desc().morphs.size(); }
    /// A joint's name, which may be empty or repeat.
    [[nodiscard]] const std::string& name(std::size_t joint) const { return at(joint).name; }
    /// A lower index, or `no_joint` for a root.
    [[nodiscard]] std::size_t parent(std::size_t joint) const { return at(joint).parent; }
    /// A joint's transform at rest, relative to its parent.
    [[nodiscard]] const Transform& rest(std::size_t joint) const { return at(joint).rest; }
    /// Everything that it was made from, to read or to build a changed rig.
    [[nodiscard]] const RigDesc& desc() const { return internals().desc; }

    /// A hash of its names, hierarchy and rest pose, which is the same in every process.
    [[nodiscard]] std::uint64_t content_id() const { return internals().content_id; }

    /// The first joint with this name, or `no_joint`.
    [[nodiscard]] std::size_t find(std::string_view joint_name) const {
        for (std::size_t joint = 0; joint < size(); ++joint)
            if (name(joint) == joint_name) return joint;
        return no_joint;
    }
    /// Whether `joint` is `top` or hangs somewhere below it.
    [[nodiscard]] bool is_under(std::size_t joint, std::size_t top) const {
        while (joint < size() && joint > top) joint = parent(joint);
        return joint == top && top < size();
    }
    /// Whether two rigs have the same hierarchy, so that they can share clips, masks and poses.
    [[nodiscard]] bool matches(const Rig& other) const {
        const detail::RigData& a = internals();
        const detail::RigData& b = other.internals();
        return &a == &b ||
               (a.fingerprint == b.fingerprint && size() == other.size() && morph_count() == other.morph_count());
    }

private:
    friend detail::Access;

    [[nodiscard]] const detail::RigData& internals() const {
        if (data_) [[likely]]
            return *data_;
        static const detail::RigData empty;
        return empty;
    }

    [[nodiscard]] const JointDesc& at(std::size_t joint) const {
        SPARKBONE_ASSERT(joint < size(), "Rig: no such joint");
        return desc().joints[joint];
    }

    SPARKBONE_DETAIL_ON_DEMAND
    static Result<void> check_desc(const RigDesc& desc);

    detail::Shared<detail::RigData> data_;
};

} // namespace sparkbone

#include <sparkbone/animation/detail/rig_impl.hpp>
