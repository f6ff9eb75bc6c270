#pragma once

#include <sparkbone/effects/detail/custom_kernel.hpp>
#include <sparkbone/effects/modules.hpp>
#include <sparkbone/particles/detail/integration.hpp>

// How a layer's particles move through a step, and how they keep their places while their instance moves.
namespace sparkbone::detail {

struct LayerMotion {
    glm::vec3 acceleration{0}; // What is the same for every instance.
    float damping = 0;         // Likewise.
    std::vector<Drive> driven_damping;
    std::vector<Drive> speed_limits;
    std::vector<fx::KeepInPlane> planes; // With normals of length 1.
    bool after_custom = false;           // A user's force has changed the velocity since the start.

    [[nodiscard]] bool plain() const {
        return driven_damping.empty() && speed_limits.empty() && planes.empty() && !after_custom;
    }
};

/// A parameter or a range may have taken a share of `endless`.
inline constexpr float least_endless_lifetime = 1e12f;

inline namespace SPARKBONE_DETAIL_ISA {

/// Puts particles in a plane and takes their speed across it. Newborns keep that speed, turned into the plane.
template <Wide F, OwnersOf<F> O>
SPARKBONE_DETAIL_INLINE void keep_in(const fx::KeepInPlane& plane, const O& owners, const glm::vec3& shifted,
                                     bool newborn, BasicParticle<F>& p) {
    Vec3<F> normal{plane.normal};
    Vec3<F> point{plane.point};
    if (plane.space == Space::world) {
        const BasicFrames<F> frame = owners.frame();
        normal = normalize(frame.local_normal(normal));
        point = frame.local_vector(plane.normal * dot(point + shifted - frame.translation, plane.normal));
    }
    p.position = mul_add(normal, -dot(p.position - point, normal), p.position);
    const Vec3<F> flat = mul_add(normal, -dot(p.velocity, normal), p.velocity);
    const F squared = dot(p.velocity, p.velocity);
    // What rounding leaves of a velocity straight across the plane has no direction.
    const MaskOf<F> turned = MaskOf<F>{newborn} && dot(flat, flat) > squared * 1e-8f;
    p.velocity = select(turned, normalize(flat) * sqrt(squared), flat);
}

template <Wide F> SPARKBONE_DETAIL_INLINE void limit_speed(F limit, BasicParticle<F>& p) {
    p.velocity *= minimum(limit / maximum(length(p.velocity), 1e-30f), 1.0f);
}

template <Wide F, OwnersOf<F> O>
SPARKBONE_DETAIL_INLINE void move_within_limits(const LayerMotion& motion, const O& owners, const glm::vec3& shifted,
                                                BasicParticle<F>& p, const BasicTick<F>& tick) {
    const Vec3<F> from = p.position;
    F damping = motion.damping;
    for (const Drive& drive : motion.driven_damping) damping += maximum(owners.number(drive), 0.0f);
    p.velocity += motion.acceleration * tick.dt;
    integrate<F>(p, tick, damping);
    for (const fx::KeepInPlane& plane : motion.planes) keep_in(plane, owners, shifted, false, p);
    for (const Drive& drive : motion.speed_limits) {
        const F limit = maximum(owners.number(drive), 0.0f);
        const Vec3<F> step = p.position - from;
        const F too_far = limit * tick.dt / maximum(length(step), 1e-30f);
        p.position = select(too_far < 1.0f, mul_add(step, too_far, from), p.position);
        limit_speed(limit, p);
    }
}

/// The move of a layer that has more than steady forces and drag.
struct LimitedMove {
    const LayerMotion* motion;
    Owners owners;
    Columns start;
    glm::vec3 shifted;

    SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<Floats>& p, PlacedTick& tick) const {
        if (motion->after_custom) recall_start<Floats>(tick, start, tick.offset);
        move_within_limits(*motion, OwnerLanes{owners, tick.offset}, shifted, p, tick);
    }
};

/// Takes some lanes from one frame into another, in which they are at the same places in the world.
template <Wide F>
SPARKBONE_DETAIL_INLINE void change_frame(const BasicFrames<F>& was, const BasicFrames<F>& now, MaskOf<F> lanes,
                                          BasicEffectParticle<F>& p) {
    // Only the change is applied, so that a frame which has not turned rounds nothing. A mirror turns an axis of
    // rotation the other way.
    const Vec4<F> turn = normalize(after(reversed(now.rotation), was.rotation));
    const auto into_now = [&](const Vec3<F>& v)
                              SPARKBONE_DETAIL_LAMBDA { return rotate(turn, v * was.scale) / now.scale; };
    const Vec3<F> flips = sign(now.scale) * (sign(now.scale.x) * sign(now.scale.y) * sign(now.scale.z));
    const F shrink = select(lanes, was.size / now.size, 1.0f);
    p.position = select(lanes, into_now(p.position) + now.local_vector(was.translation - now.translation), p.position);
    p.velocity = select(lanes, into_now(p.velocity), p.velocity);
    p.orientation = select(lanes, normalize(after(with_w(xyz(turn) * flips, turn.w), p.orientation)), p.orientation);
    p.size *= shrink;
    p.start_size *= shrink;
}

/// Takes particles in world space from the frame that their instance had to the one that it has now.
SPARKBONE_DETAIL_KERNEL void stay_behind(const PageWork& shared) {
    const PageWork work = shared;
    for (std::size_t offset = 0; offset < work.pass.count; offset += lane_count) {
        const OwnerLanes owners{work.owners, offset};
        const Mask moved = owners.where(&Instance::moved) && mask_from_bits(live_lanes(work.pass.count - offset));
        if (!any(moved)) continue;
        Loaded<EffectLanes, Field::all> lanes{work.columns, offset};
        change_frame(owners.frame(&Instance::other), owners.frame(), moved, lanes.particle);
        lanes.store_changes();
    }
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
