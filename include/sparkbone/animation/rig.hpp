#pragma once

#include <sparkbone/animation/pose_layout.hpp>
#include <sparkbone/core/random.hpp>
#include <sparkbone/core/result.hpp>
#include <sparkbone/core/shared.hpp>

#include <algorithm>
#include <vector>

namespace sparkbone {

/// The index of no joint: a root's parent, or a name that was not found.
inline constexpr std::size_t no_joint = ~std::size_t{0};

struct JointDesc {
    std::string name{};
    std::size_t parent = no_joint; ///< Must come earlier in the list.
    Transform rest{};              ///< Relative to the parent.
};

/// A morph weight that clips can drive. `joint` is the node that its mesh hangs on, which masks go by.
struct MorphDesc {
    std::string name{};
    std::size_t joint = 0;
    float rest = 0;
};

struct RigDesc {
    std::vector<JointDesc> joints{};
    std::vector<MorphDesc> morphs{};
};

namespace detail {

/// Joints whose local matrices are worked out together, on the stack.
inline constexpr std::size_t hierarchy_batch = 64;

struct HierarchyLink {
    std::uint32_t joint = 0;
    std::uint32_t parent = 0; // Itself for a root.
};

struct RigData {
    PoseLayout layout;
    std::uint32_t fingerprint = 0;
    Buffer<float> rest;
    Buffer<float> identity;
    Buffer<HierarchyLink> links; // Each batch by depth, so that neighbours do not wait for each other.
    RigDesc desc;
};

} // namespace detail

/// Every node of a model: names, parents first, and the rest pose. Immutable and cheap to copy.
class Rig {
public:
    /// A rig with no joints.
    Rig() = default;

    SPARKBONE_DETAIL_ON_DEMAND
    static Result<Rig> create(RigDesc desc, const Allocator& allocator = {}) {
        SPARKBONE_DETAIL_TRY(check_desc(desc));
        detail::RigData data;
        const std::size_t count = desc.joints.size();
        data.layout = {detail::round_up(count, detail::block_width),
                       detail::round_up(desc.morphs.size(), detail::block_width)};
        data.identity = {data.layout.floats(), allocator};
        for (std::size_t joint = 0; joint < data.layout.joint_slots; ++joint)
            detail::write_transform(data.identity.data(), joint, {});
        data.rest = data.identity;
        data.links = {count, allocator};
        data.fingerprint = static_cast<std::uint32_t>(desc.morphs.size());

        std::vector<std::size_t> depths(count);
        for (std::size_t joint = 0; joint < count; ++joint) {
            JointDesc& it = desc.joints[joint];
            it.rest.rotation = detail::unit_or_identity(to_xyzw(it.rest.rotation));
            detail::write_transform(data.rest.data(), joint, it.rest);
            depths[joint] = it.parent == no_joint ? 0 : depths[it.parent] + 1;
            const detail::HierarchyLink link{static_cast<std::uint32_t>(joint),
                                             static_cast<std::uint32_t>(it.parent == no_joint ? joint : it.parent)};
            data.fingerprint = detail::combine(data.fingerprint, link.parent);
            std::size_t slot = joint;
            for (; slot % detail::hierarchy_batch > 0 && depths[data.links[slot - 1].joint] > depths[joint]; --slot)
                data.links[slot] = data.links[slot - 1];
            data.links[slot] = link;
        }
        for (std::size_t morph = 0; morph < desc.morphs.size(); ++morph)
            data.rest[data.layout.morph_offset(morph)] = desc.morphs[morph].rest;
        data.desc = std::move(desc);
        Rig rig;
        rig.data_ = detail::Shared{std::move(data)};
        return rig;
    }

    [[nodiscard]] std::size_t size() const { return desc().joints.size(); }
    [[nodiscard]] std::size_t morph_count() const { return desc().morphs.size(); }
    [[nodiscard]] const std::string& name(std::size_t joint) const { return at(joint).name; }
    [[nodiscard]] std::size_t parent(std::size_t joint) const { return at(joint).parent; }
    [[nodiscard]] const Transform& rest(std::size_t joint) const { return at(joint).rest; }
    /// Everything that it was made from, to read or to build a changed rig.
    [[nodiscard]] const RigDesc& desc() const { return internals().desc; }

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
    static Result<void> check_desc(const RigDesc& desc) {
        for (std::size_t joint = 0; joint < desc.joints.size(); ++joint) {
            const JointDesc& it = desc.joints[joint];
            const auto fault = [&](const auto&... parts) {
                return detail::error("joint ", joint, " '", it.name, "': ", parts...);
            };
            if (it.parent != no_joint && it.parent >= joint)
                return fault("its parent ", it.parent, " does not come before it");
            if (!detail::is_finite(it.rest)) return fault("its rest transform is not finite");
        }
        for (const MorphDesc& morph : desc.morphs) {
            if (morph.joint >= desc.joints.size())
                return detail::error("morph '", morph.name, "': joint ", morph.joint, " does not exist");
            if (!detail::is_finite(morph.rest))
                return detail::error("morph '", morph.name, "': its rest weight is not finite");
        }
        return {};
    }

    detail::Shared<detail::RigData> data_;
};

namespace detail {

inline const RigData& data_of(const Rig& rig) { return Access::internals(rig); }

} // namespace detail

} // namespace sparkbone
