#pragma once

#include <sparkbone/particles/detail/sweep_among.hpp>

namespace sparkbone {

/// Sweeps each particle from where it began the step to where it is now, so put it after whatever moves particles.
/// Give one `Collide` all the solids, so that the nearest is hit first.
template <Collider... Shapes> class Collide {
public:
    static constexpr bool vectorized = true; ///< It takes lanes; see `VectorizedFunctor`.
    static constexpr Field writes = Field::position | Field::velocity | Field::life; ///< The fields that it changes.

    CollisionResponse response;   ///< What happens on a hit.
    std::tuple<Shapes...> shapes; ///< As they were given, to move them while running.

    /// Keeps copies of the solids. Pass a pointer to any that it should not copy.
    explicit Collide(const CollisionResponse& how, Shapes... solids) : response(how), shapes(std::move(solids)...) {}

    /// Runs it for one step.
    template <Real F> SPARKBONE_DETAIL_CALLER void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        using Sweeper = detail::SweepAmong<Shapes...>;
        if constexpr (Sweeper::one_convex_solid)
            if (!detail::may_hit(std::get<0>(shapes), p.position, p.size * response.radius)) [[likely]]
                return;
        detail::collide(response, p, tick, Sweeper::one_convex_solid, Sweeper{shapes});
    }

private:
    friend detail::Access;

    template <detail::AnyArchive A> void visit_state(A& archive) {
        std::apply([&](auto&... shape) { (detail::visit_any_state(shape, archive), ...); }, shapes);
    }

    /// The form that it takes at the end of a chain's motion.
    [[nodiscard]] auto internals() const {
        return std::apply([&](const auto&... shape) { return detail::deferred_collision(response, shape...); }, shapes);
    }
};

} // namespace sparkbone

#include <sparkbone/particles/detail/collision_impl.hpp>
