#pragma once

#include <sparkbone/particles/sweep.hpp>

// The geometry that the built-in solids share.
namespace sparkbone::detail {

/// A few times the rounding in coordinates of this size. It has no unit of its own, so that a scene collides alike in
/// any unit and at any distance from the origin.
template <Real F> SPARKBONE_DETAIL_INLINE F slack_at(F size) { return size * 4e-7f; }
/// What a solid of an unknown size gets on top of that.
inline constexpr float least_slack = 1e-4f;
inline constexpr float far_fraction = 1e9f;

/// The part of a line that is inside something, in lengths of the segment. Empty when `enter > leave`.
template <Real F> struct Interval {
    F enter;
    F leave;

    [[nodiscard]] Interval clipped(const Interval& other) const {
        return {maximum(enter, other.enter), minimum(leave, other.leave)};
    }
    /// Where a segment that starts outside enters; over 1 when it does not.
    [[nodiscard]] F entry() const {
        return select(enter <= leave && leave > 0.0f, maximum(enter, F{0.0f}), F{far_fraction});
    }
};

template <Real F> Interval<F> within_slab(F from, F step, F half_width) {
    const F inverse = 1.0f / select(abs(step) > 1e-20f, step, F{1e-20f});
    const F a = (-half_width - from) * inverse;
    const F b = (half_width - from) * inverse;
    return {minimum(a, b), maximum(a, b)};
}

template <Real F> Interval<F> within_ball(const Vec3<F>& from, const Vec3<F>& step, F radius) {
    const F squared = maximum(dot(step, step), F{1e-30f});
    const F closest = -dot(from, step) / squared;
    // Measuring from the closest point keeps a long step from drowning a small radius in rounding.
    const Vec3<F> miss = mul_add(step, closest, from);
    const F room = radius * radius - dot(miss, miss);
    const F half = sqrt(maximum(room, F{0.0f}) / squared);
    return {select(room >= 0.0f, closest - half, F{far_fraction}),
            select(room >= 0.0f, closest + half, F{-far_fraction})};
}

template <Real F> struct Nearest {
    F distance; // Negative inside.
    Vec3<F> normal;

    [[nodiscard]] Nearest farther(const Nearest& other) const {
        const MaskOf<F> take = other.distance > distance;
        return {select(take, other.distance, distance), select(take, other.normal, normal)};
    }
};

template <Real F> Nearest<F> nearest_on_slab(const Vec3<F>& offset, const glm::vec3& axis, F half_width) {
    const F along = dot(offset, axis);
    return {abs(along) - half_width, axis * select(along < 0.0f, F{-1.0f}, F{1.0f})};
}

/// The least half thickness of a solid, within which rounding could put a particle on its wrong side.
template <Real F> F least_half(const Vec3<F>& from, float extent) {
    return 2.0f * slack_at<F>(maximum(largest_abs(from), F{extent}));
}

/// Sweeps a convex solid, given where the segment enters it and the surface nearest to any point.
template <Real F, std::invocable<const Vec3<F>&> FindNearest>
Sweep<F> sweep_convex(const Vec3<F>& from, const Vec3<F>& to, F radius, F entry, FindNearest nearest) {
    if (!any(entry <= 1.0f)) return {};
    const Vec3<F> step = to - from;
    const Vec3<F> touch = mul_add(step, minimum(entry, F{1.0f}), from);
    const Nearest<F> surface = nearest(touch);
    const MaskOf<F> leaving = entry <= 0.0f && dot(step, surface.normal) >= 0.0f && nearest(to).distance >= radius;
    return {entry <= 1.0f && !leaving, entry, mul_add(surface.normal, radius - surface.distance, touch),
            surface.normal};
}

/// The line through a capsule or cylinder.
struct Spine {
    glm::vec3 middle;
    glm::vec3 axis;
    float half_length;

    Spine(const glm::vec3& a, const glm::vec3& b)
        : middle((a + b) * 0.5f), axis(normalize_or(b - a, {0, 0, 1})), half_length(length(b - a) / 2) {}

    template <Real F> [[nodiscard]] Vec3<F> across(const Vec3<F>& v) const { return v - axis * dot(v, axis); }
    template <Real F>
    [[nodiscard]] Interval<F> within(const Vec3<F>& from, const Vec3<F>& step, F radius, F half) const {
        return within_ball(across<F>(from - middle), across(step), radius)
            .clipped(within_slab(dot(from - middle, axis), dot(step, axis), half));
    }
};

} // namespace sparkbone::detail
