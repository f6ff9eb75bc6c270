#pragma once

#include <sparkbone/particles/plane_bounce.hpp>

namespace sparkbone {

/// One solid with a `sweep` like those of `Plane` and `Sphere`.
template <class S>
concept SingleCollider = requires(const S& shape, const Vec3<Floats>& point, Floats radius) {
    { shape.sweep(point, point, radius) } -> std::same_as<Sweep<Floats>>;
};

/// A solid, a vector, array or span of them, or a pointer to either.
template <class S>
concept Collider =
    SingleCollider<S> || SingleCollider<std::remove_cvref_t<decltype(*std::begin(std::declval<const S&>()))>> ||
    (std::is_pointer_v<S> && std::is_class_v<std::remove_pointer_t<S>>);

namespace detail {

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

template <Collider S, Real F>
void keep_earliest(const S& shape, const Vec3<F>& from, const Vec3<F>& to, F radius, Sweep<F>& best) {
    if constexpr (std::is_pointer_v<S>) {
        keep_earliest(*shape, from, to, radius, best);
    } else if constexpr (SingleCollider<S>) {
        if (!may_hit(shape, to, radius)) return;
        const Sweep<F> next = shape.sweep(from, to, radius);
        const MaskOf<F> sooner = next.hit && (!best.hit || next.fraction < best.fraction);
        if (!any(sooner)) return;
        best = {best.hit || sooner, select(sooner, next.fraction, best.fraction),
                select(sooner, next.center, best.center), select(sooner, next.normal, best.normal)};
    } else {
        for (const auto& item : shape) keep_earliest(item, from, to, radius, best);
    }
}

} // namespace detail

/// Sweeps each particle from where it began the step to where it is now, so put it after whatever moves particles.
/// Give one `Collide` all the solids, so that the nearest is hit first.
template <Collider... Shapes> class Collide {
public:
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::position | Field::velocity | Field::life;

    CollisionResponse response;
    std::tuple<Shapes...> shapes;

    explicit Collide(const CollisionResponse& how, Shapes... solids) : response(how), shapes(std::move(solids)...) {}

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        const F reach = p.size * response.radius;
        if constexpr (sizeof...(Shapes) == 1 && (detail::ConvexSolid<Shapes> && ...)) {
            if (!detail::may_hit(std::get<0>(shapes), p.position, reach)) [[likely]]
                return;
            // What leaves a convex solid cannot meet it again in the same step.
            detail::collide<1>(response, p, tick, reach,
                               [&](const Vec3<F>& from, const Vec3<F>& to, F radius)
                                   SPARKBONE_DETAIL_LAMBDA { return std::get<0>(shapes).sweep(from, to, radius); });
        } else {
            detail::collide<4>(
                response, p, tick, reach,
                [&](const Vec3<F>& from, const Vec3<F>& to, F radius) SPARKBONE_DETAIL_LAMBDA {
                    Sweep<F> best;
                    std::apply(
                        [&](const auto&... shape) { (detail::keep_earliest(shape, from, to, radius, best), ...); },
                        shapes);
                    return best;
                });
        }
    }
};

namespace detail {
inline namespace SPARKBONE_DETAIL_ISA {

template <> struct LastStage<Collide<Plane>> {
    template <ParticleStorage S, Field Writes, Object U>
    static bool run(const U& fused, const Collide<Plane>& collide, Columns tile, const Pass& pass) {
        if (!PlaneBounce::suffices(collide.response, pass))
            return run_fused<S, Writes>(detail::followed_by(fused, collide), tile, pass);
        PlaneBounce bounce{collide.response, std::get<0>(collide.shapes)};
        const bool any_dead = run_fused<S, Writes>(detail::followed_by(fused, bounce.watch()), tile, pass);
        bounce.apply(tile, pass.count);
        return any_dead;
    }
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace detail
} // namespace sparkbone
