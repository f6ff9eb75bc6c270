#pragma once

#include <sparkbone/core/functions.hpp>
#include <sparkbone/particles/colliders.hpp>

// The workings of colliders.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// About the largest coordinate that a solid's sweep works with.
inline float extent_of(const Plane& plane) { return largest_abs(plane.point); }
inline float extent_of(const Sphere& sphere) { return largest_abs(sphere.center) + sphere.radius; }
inline float extent_of(const Box& box) { return largest_abs(box.center) + largest_abs(box.half_size); }
template <class S>
    requires std::same_as<S, Capsule> || std::same_as<S, Cylinder>
float extent_of(const S& solid) {
    return maximum(largest_abs(solid.a), largest_abs(solid.b)) + solid.radius;
}

/// A ray cast has no inside to push a particle out of, so a particle stays this far off the surface. The ray goes that
/// much farther, or one at rest would drop through its skin in short steps and be lifted again.
inline float skin_at(const glm::vec3& to) { return least_slack + slack_at(largest_abs(to)); }
inline glm::vec3 end_of_ray(const glm::vec3& from, const glm::vec3& to) {
    return to + normalize_or(to - from, glm::vec3{0}) * skin_at(to);
}

} // namespace detail

template <Real F>
SPARKBONE_DETAIL_INLINE Sweep<F> Plane::sweep(const Vec3<F>& from, const Vec3<F>& to, F radius) const {
    const glm::vec3 out = normalize_or(normal, glm::vec3{0});
    const F level = radius + dot(point, out);
    const F end = dot(to, out) - level;
    const MaskOf<F> hit = end < 0.0f && out != glm::vec3{0};
    const F start = dot(from, out) - level;
    const F fraction = maximum(start, F{0.0f}) / maximum(start - end, F{1e-30f});
    return {hit, fraction, mul_add(out, -minimum(start, F{0.0f}), mul_add(to - from, fraction, from)), Vec3<F>{out}};
}

template <Real F> Sweep<F> Sphere::sweep(const Vec3<F>& from, const Vec3<F>& to, F margin) const {
    const F entry = detail::within_ball<F>(from - center, to - from, margin + radius).entry();
    return detail::sweep_convex(from, to, margin, entry, [&](const Vec3<F>& at) {
        return detail::Nearest<F>{length(at - center) - radius, normalize_or<F>(at - center, {0, 0, 1})};
    });
}

template <Real F> Sweep<F> Box::sweep(const Vec3<F>& from, const Vec3<F>& to, F margin) const {
    const glm::mat3 axes = glm::mat3_cast(detail::unit_or_identity(to_xyzw(rotation)));
    const Vec3<F> half = maximum(half_size, detail::least_half(from, detail::extent_of(*this)));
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

template <Real F> Sweep<F> Capsule::sweep(const Vec3<F>& from, const Vec3<F>& to, F margin) const {
    const detail::Spine spine{a, b};
    const Vec3<F> step = to - from;
    const F reach = margin + radius;
    if (!any(detail::within_ball<F>(from - spine.middle, step, reach + spine.half_length).entry() <= 1.0f)) return {};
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

template <Real F> Sweep<F> Cylinder::sweep(const Vec3<F>& from, const Vec3<F>& to, F margin) const {
    const detail::Spine spine{a, b};
    const F half = maximum(F{spine.half_length}, detail::least_half(from, detail::extent_of(*this)));
    const F entry = spine.within<F>(from, to - from, margin + radius, margin + half).entry();
    return detail::sweep_convex(from, to, margin, entry, [&](const Vec3<F>& at) {
        const Vec3<F> out = spine.across<F>(at - spine.middle);
        const detail::Nearest<F> side{length(out) - radius, normalize_or(out, detail::perpendicular(spine.axis))};
        return side.farther(detail::nearest_on_slab<F>(at - spine.middle, spine.axis, half));
    });
}

template <SegmentQuery Query>
Sweep<float> QueryCollider<Query>::sweep(const glm::vec3& from, const glm::vec3& to, float) const {
    if (from == to) return {};
    const std::optional<SurfaceHit> hit = query_(from, detail::end_of_ray(from, to));
    if (!hit) return {};
    const glm::vec3 lifted = hit->point + hit->normal * detail::skin_at(to);
    const float fraction = dot(hit->point - from, to - from) / maximum(dot(to - from, to - from), 1e-30f);
    if (fraction > 1) return Plane{hit->normal, lifted}.sweep(from, to, 0.0f);
    return {true, maximum(fraction, 0.0f), lifted, hit->normal};
}

template <SegmentQuery Query>
Sweep<Floats> QueryCollider<Query>::sweep(const Vec3<Floats>& from, const Vec3<Floats>& to, Floats) const {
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

} // namespace sparkbone
