#pragma once

#include <sparkbone/particles/colliders.hpp>
#include <sparkbone/particles/functor.hpp>

namespace sparkbone {

/// What happens to a particle that hits something.
struct CollisionResponse {
    float bounce = 0.5f; ///< The share of its speed into the surface that it leaves with.
    float friction = 0;  ///< Coulomb's coefficient: sliding slows by this times the push of the surface.
    bool kill = false;
    float radius = 0;        ///< As a share of the particle's size: 0 is a point, 0.5 its full width.
    float rest_speed = 0.1f; ///< A rebound slower than this becomes rest, and so slow a touch raises no event.
};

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
concept Convex = S::convex;

/// A solid may offer a quick test that spares it the sweep.
template <SingleCollider S, Real F>
SPARKBONE_DETAIL_INLINE bool may_hit([[maybe_unused]] const S& shape, [[maybe_unused]] const Vec3<F>& to,
                                     [[maybe_unused]] F radius) {
    if constexpr (requires { shape.may_hit(to, radius); }) return shape.may_hit(to, radius);
    else return true;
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

/// Bounces the velocity and what is left of the step's motion.
template <Real F>
SPARKBONE_DETAIL_INLINE void rebound(const CollisionResponse& response, const Sweep<F>& contact, F approach, F slowest,
                                     const Vec3<F>& from, BasicParticle<F>& p) {
    const Vec3<F>& normal = contact.normal;
    const F bounce = select(approach * response.bounce > slowest, F{response.bounce}, F{0.0f});
    const F push = mul_add(approach, bounce, approach);
    const Vec3<F> left = (p.position - from) * (1.0f - contact.fraction);
    const F left_into = minimum(dot(left, normal), F{0.0f});
    Vec3<F> velocity = mul_add(normal, push, p.velocity);
    Vec3<F> motion = mul_add(normal, -mul_add(left_into, bounce, left_into), left);
    if (response.friction > 0) {
        const Vec3<F> sliding = mul_add(normal, -dot(velocity, normal), velocity);
        const F lost = minimum(push * response.friction / maximum(length(sliding), F{1e-20f}), F{1.0f});
        velocity = mul_add(sliding, -lost, velocity);
        motion = mul_add(mul_add(normal, -dot(motion, normal), motion), -lost, motion);
    }
    p.velocity = select(contact.hit, velocity, p.velocity);
    p.position = select(contact.hit, contact.center + motion, p.position);
}

/// `sweep(from, to, radius)` finds the first contact; up to `MostContacts` are followed in one step.
template <int MostContacts, Real F, std::invocable<const Vec3<F>&, const Vec3<F>&, F> SweepAll>
SPARKBONE_DETAIL_INLINE void collide(const CollisionResponse& response, BasicParticle<F>& p, BasicTick<F>& tick,
                                     F radius, SweepAll sweep) {

    Vec3<F> from = tick.start_position;
    MaskOf<F> moving = true;
    for (int contacts = 0; contacts < MostContacts; ++contacts) {
        Sweep<F> contact = sweep(from, p.position, contacts == 0 ? radius : radius - collision_slack);
        contact.hit = contact.hit && moving;
        if (!any(contact.hit)) return;
        const F approach = maximum(-dot(p.velocity, contact.normal), F{0.0f});
        // Speed gained within this very step, as from gravity, must not count as a fall, or nothing would ever rest.
        const F gained =
            contacts == 0 ? maximum(approach + dot(tick.start_velocity, contact.normal), F{0.0f}) : F{0.0f};
        const F slowest = gained + response.rest_speed;
        tick.report_collision(response.kill ? contact.hit : contact.hit && approach > slowest,
                              mul_add(contact.normal, -radius, contact.center), contact.normal, p.velocity);
        if (response.kill) {
            p.position = select(contact.hit, contact.center, p.position);
            p.life = select(contact.hit, F{0.0f}, p.life);
            return;
        }
        rebound(response, contact, approach, slowest, from, p);
        moving = contact.hit;
        from = select(moving, contact.center, p.position);
    }
    // A particle wedged among solids stays at its last contact rather than risk passing through one.
    if constexpr (MostContacts > 1) p.position = from;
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
        if constexpr (sizeof...(Shapes) == 1 && (detail::Convex<Shapes> && ...)) {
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

} // namespace sparkbone
