#pragma once

#include <sparkbone/particles/detail/deferred_collision.hpp>

// Finds the first contact among a Collide's solids.
namespace sparkbone::detail {

template <class S>
concept ConvexSolid = std::same_as<S, Plane> || std::same_as<S, Sphere> || std::same_as<S, Box> ||
                      std::same_as<S, Capsule> || std::same_as<S, Cylinder>;

/// A plane has a quick test that spares it the sweep.
template <SingleCollider S, Real F>
SPARKBONE_DETAIL_INLINE bool may_hit([[maybe_unused]] const S& shape, [[maybe_unused]] const Vec3<F>& to,
                                     [[maybe_unused]] F radius) {
    if constexpr (std::same_as<S, Plane>) {
        // No less than the normal's length, and without a root.
        const float scale = (1 + dot(shape.normal, shape.normal)) / 2;
        return any(dot(to, shape.normal) <
                   mul_add(maximum(radius, F{0.0f}), F{scale}, F{dot(shape.point, shape.normal)}));
    } else {
        return true;
    }
}

/// Sweeps one solid. A particle that is swept `again` in one step starts on a surface, so it counts as a little
/// smaller, or rounding would stop it from sliding.
template <SingleCollider S, Real F, Truth Again>
SPARKBONE_DETAIL_CALLER Sweep<F> sweep_one(const S& shape, const Vec3<F>& from, const Vec3<F>& to, F radius,
                                           Again again) {
    static_assert(
        !tracing<F> ||
            requires {
                { shape.sweep(from, to, radius) } -> std::same_as<Sweep<F>>;
            },
        "the GPU cannot ask a QueryCollider, or a solid whose sweep takes only Floats: collide with solids whose sweep "
        "is a template over Real");
    const auto shrink = [&]() SPARKBONE_DETAIL_LAMBDA {
        if constexpr (ConvexSolid<S>) radius -= slack_at<F>(maximum(largest_abs(from), F{extent_of(shape)}));
        else if constexpr (requires { Access::internals(shape); })
            radius -= slack_at<F>(maximum(largest_abs(from), F{Access::internals(shape)}));
        else radius -= least_slack + slack_at<F>(largest_abs(from));
    };
    when<F>(again, shrink, radius);
    return shape.sweep(from, to, radius);
}

/// Keeps the contact that comes first.
template <Real F> SPARKBONE_DETAIL_INLINE void keep_sooner(const Sweep<F>& next, Sweep<F>& best) {
    const MaskOf<F> sooner = next.hit && (!best.hit || next.fraction < best.fraction);
    if (!any(sooner)) return;
    best = {best.hit || sooner, select(sooner, next.fraction, best.fraction), select(sooner, next.center, best.center),
            select(sooner, next.normal, best.normal)};
}

template <Collider S, Real F, Truth Again>
void keep_earliest(const S& shape, const Vec3<F>& from, const Vec3<F>& to, F radius, Again again, Sweep<F>& best) {
    if constexpr (std::is_pointer_v<S>) {
        keep_earliest(*shape, from, to, radius, again, best);
    } else if constexpr (SingleCollider<S>) {
        if (may_hit(shape, to, radius)) keep_sooner(sweep_one(shape, from, to, radius, again), best);
    } else if constexpr (tracing<F>) {
        Tracing<F>::each(
            Tracing<F>::of(from), shape, [&](const auto& item) { keep_earliest(item, from, to, radius, again, best); },
            best.hit, best.fraction, best.center, best.normal);
    } else {
        for (const auto& item : shape) keep_earliest(item, from, to, radius, again, best);
    }
}

template <Collider S> void add_to_outline(const S& shape, SolidsOutline& outline) {
    if constexpr (std::is_pointer_v<S>) {
        add_to_outline(*shape, outline);
    } else if constexpr (ConvexSolid<S>) {
        outline.add(shape);
    } else if constexpr (SingleCollider<S>) {
        outline.everywhere = true;
    } else {
        for (const auto& item : shape) add_to_outline(item, outline);
    }
}

/// Finds the first contact with any of a tuple of solids.
template <Collider... Shapes> struct SweepAmong {
    static constexpr bool one_convex_solid = sizeof...(Shapes) == 1 && (ConvexSolid<Shapes> && ...);

    // Small solids are copied, so that a kernel can keep them in registers.
    std::tuple<std::conditional_t<ConvexSolid<Shapes> || std::is_pointer_v<Shapes>, Shapes, const Shapes&>...> shapes;

    template <Real F, Truth Again>
    SPARKBONE_DETAIL_CALLER Sweep<F> operator()(const Vec3<F>& from, const Vec3<F>& to, F radius, Again again) const {
        if constexpr (one_convex_solid) {
            return std::get<0>(shapes).sweep(from, to, radius);
        } else {
            Sweep<F> best;
            std::apply(
                [&](const auto&... shape) { (detail::keep_earliest(shape, from, to, radius, again, best), ...); },
                shapes);
            return best;
        }
    }
};

template <Collider... Shapes> auto deferred_collision(const CollisionResponse& response, const Shapes&... shapes) {
    DeferredCollision<SweepAmong<Shapes...>> deferred{response, {}, {{shapes...}}};
    (add_to_outline(shapes, deferred.outline), ...);
    return deferred;
}

} // namespace sparkbone::detail
