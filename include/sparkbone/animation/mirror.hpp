#pragma once

#include <sparkbone/animation/clip.hpp>
#include <sparkbone/animation/detail/mirror_data.hpp>
#include <sparkbone/animation/detail/side_names.hpp>

namespace sparkbone {

/// Two joints that take each other's part in a mirror.
struct MirrorPair {
    std::string left{};  ///< A joint's name.
    std::string right{}; ///< Its twin's, or the same name for a joint that has no twin.
};

/// What `Mirror::create` takes. A rig with sided names and a symmetric rest pose needs none of it.
struct MirrorDesc {
    /// Of the plane, which passes through the model's origin. If zero, it runs from side to side of the reference pose.
    glm::vec3 normal{0};
    std::vector<MirrorPair> pairs{}; ///< These come before the pairs that are found by name.
    std::optional<Pose> reference{}; ///< A pose with both sides about alike, facing any way. By default the rest pose.
};

/// Swaps left and right in the poses of one rig, whichever way its joints' axes point. Immutable and cheap to copy.
class Mirror {
public:
    /// A mirror of the empty rig.
    Mirror() = default;

    /// Pairs the joints, and works out how the axes of each relate to its twin's. Fails if a pair names no joint, if
    /// twins do not hang from twins, or if there is neither a normal nor a pair to find one from.
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<Mirror> create(const Rig& rig, const MirrorDesc& desc = {});

    /// Mirrors a pose in place, and swaps the weights of morphs with sided names. Twice gives the pose back.
    void apply(Pose& pose) const;

    /// A joint's twin. One without a twin gives itself, as `no_joint` does.
    [[nodiscard]] std::size_t other(std::size_t joint) const {
        return joint < internals().others.size() ? internals().others[joint] : joint;
    }
    /// A root motion or a place in model space, mirrored. Its scale stays.
    [[nodiscard]] Transform motion(const Transform& transform) const;

    /// Swaps the words "left" and "right", and "l" and "r", in any case: "LeftFoot", "hand.L", "step_r".
    [[nodiscard]] static std::string other_name(std::string_view name) { return detail::other_name(name); }

    /// The rig that it was made for.
    [[nodiscard]] const Rig& rig() const { return internals().before.rig(); }
    /// The plane's, in model space and of length 1.
    [[nodiscard]] const glm::vec3& normal() const { return internals().normal; }

private:
    friend detail::Access;

    explicit Mirror(detail::Shared<detail::MirrorData> data) : data_(std::move(data)) {}

    [[nodiscard]] const detail::MirrorData& internals() const {
        if (data_) [[likely]]
            return *data_;
        static const detail::MirrorData empty;
        return empty;
    }

    detail::Shared<detail::MirrorData> data_;
};

/// A clip that plays as `apply` would show this one, with its root motion mirrored. Its events and ranges move to the
/// other side's joints, and their names, its curves' and its own go through `Mirror::other_name`.
SPARKBONE_DETAIL_ON_DEMAND
inline Result<Clip> mirrored(const Clip& clip, const Mirror& mirror);

} // namespace sparkbone

#include <sparkbone/animation/detail/mirror_impl.hpp>
