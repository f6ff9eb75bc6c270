#pragma once

#include <sparkbone/animation/skinner.hpp>
#include <sparkbone/core/aabb.hpp>
#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/particles/collision.hpp>

namespace sparkbone {

/// A capsule in a joint's own space.
struct BoneCapsule {
    std::size_t joint = 0; ///< An index into the rig.
    Capsule capsule{};     ///< It scales with the joint.
};

/// A capsule round the vertices that each joint of a skinned mesh leads. Parts smaller than `least_size`, as a share of
/// the largest, are left out, since fingers cost as much as legs.
[[nodiscard]] inline std::vector<BoneCapsule> fit_capsules(const Model& model, float least_size = 0.2f);

/// Capsules that follow a character's bones, as one solid for `Collide`. Particles are swept against them where they
/// now stand, and pushed out of one that has moved onto them.
class BodyCollider {
public:
    /// Copies the capsules, as from `fit_capsules`.
    explicit BodyCollider(std::span<const BoneCapsule> bones, const Allocator& allocator = {})
        : bones_(bones.data(), bones.size(), allocator), placed_(bones.size(), allocator, Capsule{.radius = 0}) {}

    /// Call after the character's update. Until the first call nothing is hit.
    template <AnySkeleton S> void follow(const S& skeleton, const Transform& world = {});

    /// In world space, as of the last `follow`.
    [[nodiscard]] std::span<const Capsule> capsules() const { return placed_.span().first(*count_); }

    /// The first contact of a sphere that moves from `from` to `to`.
    template <Real F> [[nodiscard]] Sweep<F> sweep(const Vec3<F>& from, const Vec3<F>& to, F radius) const {
        Sweep<F> best;
        if (any(detail::within_ball<F>(from - around_.center, to - from, radius + around_.radius).entry() <= 1.0f))
            detail::keep_earliest(capsules(), from, to, radius, false, best);
        return best;
    }

private:
    friend detail::Access;
    /// Its largest coordinate.
    [[nodiscard]] float internals() const { return detail::extent_of(around_); }

    template <detail::AnyArchive A> void visit_state(A& archive) {
        archive.begin('B', "BodyCollider");
        archive.expect(placed_.size(), "a count of capsules");
        archive.between(*count_, 0, placed_.size(), "the number of placed capsules");
        for (Capsule& capsule : placed_) archive(capsule.a, capsule.b, capsule.radius);
        archive(around_.center, around_.radius);
    }

    detail::Buffer<BoneCapsule> bones_;
    detail::Buffer<Capsule> placed_;
    detail::Count count_;
    Sphere around_{};
};

} // namespace sparkbone

#include <sparkbone/rigged/detail/body_collider_impl.hpp>
