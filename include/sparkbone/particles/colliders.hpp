#pragma once

#include <sparkbone/core/surface_hit.hpp>
#include <sparkbone/core/transform.hpp>

#include <optional>

// Solids for Collide. Each sweeps a sphere along a segment; one that starts inside is put on the nearest surface.
namespace sparkbone {

/// The first contact along a segment.
template <Real F> struct Sweep {
    MaskOf<F> hit = false;
    F fraction = 1.0f;       ///< How far along the segment, from 0 to 1.
    Vec3<F> center{F{0.0f}}; ///< Where the moving sphere's centre is then.
    Vec3<F> normal{F{0.0f}};
};

namespace detail {

/// How much smaller things are on a step's later sweeps, so that rounding cannot stop a particle that is sliding.
inline constexpr float collision_slack = 1e-4f;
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

template <Real F> Nearest<F> nearest_on_slab(const Vec3<F>& offset, const glm::vec3& axis, float half_width) {
    const F along = dot(offset, axis);
    return {abs(along) - half_width, axis * select(along < 0.0f, F{-1.0f}, F{1.0f})};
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

} // namespace detail

/// Everything behind a plane. One with a zero normal is never hit.
struct Plane {
    glm::vec3 normal{0};
    glm::vec3 point{0};

    template <Real F>
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Sweep<F> sweep(const Vec3<F>& from, const Vec3<F>& to, F radius) const {
        const glm::vec3 out = normalize_or(normal, glm::vec3{0});
        const F level = radius + dot(point, out);
        const F end = dot(to, out) - level;
        const MaskOf<F> hit = end < 0.0f && out != glm::vec3{0};
        const F start = dot(from, out) - level;
        const F fraction = maximum(start, F{0.0f}) / maximum(start - end, F{1e-30f});
        return {hit, fraction, mul_add(out, -minimum(start, F{0.0f}), mul_add(to - from, fraction, from)),
                Vec3<F>{out}};
    }
};

struct Sphere {
    glm::vec3 center{0};
    float radius = 1;

    template <Real F> [[nodiscard]] Sweep<F> sweep(const Vec3<F>& from, const Vec3<F>& to, F margin) const {
        const F entry = detail::within_ball<F>(from - center, to - from, margin + radius).entry();
        return detail::sweep_convex(from, to, margin, entry, [&](const Vec3<F>& at) {
            return detail::Nearest<F>{length(at - center) - radius, normalize_or<F>(at - center, {0, 0, 1})};
        });
    }
};

/// A box, which may be as thin as a sheet: no side counts as less than 0.0004 thick.
struct Box {
    glm::vec3 center{0};
    glm::vec3 half_size{1};
    glm::quat rotation = detail::no_rotation();

    template <Real F> [[nodiscard]] Sweep<F> sweep(const Vec3<F>& from, const Vec3<F>& to, F margin) const {
        const glm::mat3 axes = glm::mat3_cast(detail::unit_or_identity(to_xyzw(rotation)));
        const glm::vec3 half = (glm::max)(half_size, 2 * detail::collision_slack);
        const auto slab = [&](glm::length_t i) {
            return detail::within_slab<F>(dot(from - center, axes[i]), dot(to - from, axes[i]), margin + half[i]);
        };
        return detail::sweep_convex(from, to, margin, slab(0).clipped(slab(1)).clipped(slab(2)).entry(),
                                    [&](const Vec3<F>& at) {
                                        const auto face = [&](glm::length_t i) {
                                            return detail::nearest_on_slab<F>(at - center, axes[i], half[i]);
                                        };
                                        return face(0).farther(face(1)).farther(face(2));
                                    });
    }
};

/// Everything within `radius` of a segment.
struct Capsule {
    glm::vec3 a{0};
    glm::vec3 b{0};
    float radius = 1;

    template <Real F> [[nodiscard]] Sweep<F> sweep(const Vec3<F>& from, const Vec3<F>& to, F margin) const {
        const detail::Spine spine{a, b};
        const Vec3<F> step = to - from;
        const F reach = margin + radius;
        if (!any(detail::within_ball<F>(from - spine.middle, step, reach + spine.half_length).entry() <= 1.0f))
            return {};
        const F ends = minimum(detail::within_ball<F>(from - a, step, reach).entry(),
                               detail::within_ball<F>(from - b, step, reach).entry());
        const F entry = minimum(ends, spine.within(from, step, reach, F{spine.half_length}).entry());
        return detail::sweep_convex(from, to, margin, entry, [&](const Vec3<F>& at) {
            const Vec3<F> offset = at - spine.middle;
            const Vec3<F> out =
                offset - spine.axis * clamp(dot(offset, spine.axis), F{-spine.half_length}, F{spine.half_length});
            return detail::Nearest<F>{length(out) - radius, normalize_or(out, detail::perpendicular(spine.axis))};
        });
    }
};

/// A cylinder with flat ends at `a` and `b`.
struct Cylinder {
    glm::vec3 a{0};
    glm::vec3 b{0, 0, 1};
    float radius = 1;

    template <Real F> [[nodiscard]] Sweep<F> sweep(const Vec3<F>& from, const Vec3<F>& to, F margin) const {
        const detail::Spine spine{a, b};
        const float half = maximum(spine.half_length, 2 * detail::collision_slack);
        const F entry = spine.within<F>(from, to - from, margin + radius, margin + half).entry();
        return detail::sweep_convex(from, to, margin, entry, [&](const Vec3<F>& at) {
            const Vec3<F> out = spine.across<F>(at - spine.middle);
            const detail::Nearest<F> side{length(out) - radius, normalize_or(out, detail::perpendicular(spine.axis))};
            return side.farther(detail::nearest_on_slab<F>(at - spine.middle, spine.axis, half));
        });
    }
};

/// Your own ray cast: `query(from, to)` returns the first surface along that segment, if there is one.
template <class Query>
concept SegmentQuery = std::is_invocable_r_v<std::optional<SurfaceHit>, const Query&, glm::vec3, glm::vec3>;

/// Collides through a `SegmentQuery`, which is called for one particle at a time. The particle's radius is ignored.
template <SegmentQuery Query> class QueryCollider {
public:
    explicit QueryCollider(Query query) : query_(std::move(query)) {}

    [[nodiscard]] Sweep<float> sweep(const glm::vec3& from, const glm::vec3& to, float) const {
        if (from == to) return {};
        const std::optional<SurfaceHit> hit = query_(from, to);
        if (!hit) return {};
        const float fraction = dot(hit->point - from, to - from) / maximum(dot(to - from, to - from), 1e-30f);
        // A ray cast has no inside to push a particle out of, so it must never quite reach the surface.
        const float skin = detail::collision_slack + 2e-7f * detail::largest_abs(hit->point);
        return {true, clamp(fraction, 0.0f, 1.0f), hit->point + hit->normal * skin, hit->normal};
    }

    [[nodiscard]] Sweep<Floats> sweep(const Vec3<Floats>& from, const Vec3<Floats>& to, Floats) const {
        Sweep<Floats> all_lanes;
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            const Sweep<float> one = sweep(detail::lane_of(from, lane), detail::lane_of(to, lane), 0);
            if (!one.hit) continue;
            const Mask here = detail::mask_from_bits(1U << lane);
            all_lanes = {all_lanes.hit || here, select(here, one.fraction, all_lanes.fraction),
                         select(here, one.center, all_lanes.center), select(here, one.normal, all_lanes.normal)};
        }
        return all_lanes;
    }

private:
    Query query_;
};

} // namespace sparkbone
