#pragma once

#include <sparkbone/particles/detail/preparation.hpp>

// Update modules that move particles. Forces change velocity; put them before Move, and collisions after it.
// Their fields are in the space that the particles are in: the world, or for a system in local space its emitter's
// frame.
namespace sparkbone {

/// Moves each particle along its velocity. In a chain, it solves the step together with the forces before it, so that
/// paths are the same at any frame rate.
struct Move {
    static constexpr bool vectorized = true;         ///< It takes lanes; see `VectorizedFunctor`.
    static constexpr Field writes = Field::position; ///< The fields that it changes.

    /// Runs it for one step.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        p.position = mul_add(p.velocity, tick.dt, p.position);
    }
};

/// A steady acceleration, in units per second squared.
struct Gravity {
    static constexpr bool vectorized = true;         ///< It takes lanes; see `VectorizedFunctor`.
    static constexpr Field writes = Field::velocity; ///< The fields that it changes.

    glm::vec3 acceleration{0}; ///< Such as `{0, -9.8f, 0}` for metres with Y up.

    /// Runs it for one step.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        p.velocity += acceleration * tick.dt;
    }
};

/// Speed falls as `exp(-strength * seconds)`, at any frame rate.
struct Drag {
    static constexpr bool vectorized = true;         ///< It takes lanes; see `VectorizedFunctor`.
    static constexpr Field writes = Field::velocity; ///< The fields that it changes.

    float strength = 0; ///< Per second; not negative.

    /// Runs it for one step.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        p.velocity *= exp(tick.dt * -strength);
    }
};

/// Drag in moving air: the difference from `velocity` falls as `exp(-strength * seconds)`.
struct Wind {
    static constexpr bool vectorized = true;         ///< It takes lanes; see `VectorizedFunctor`.
    static constexpr Field writes = Field::velocity; ///< The fields that it changes.

    glm::vec3 velocity{0}; ///< Of the air, in units a second.
    float strength = 0;    ///< Per second; not negative.

    /// Runs it for one step.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        p.velocity = mul_add(p.velocity - velocity, exp(tick.dt * -strength), velocity);
    }
};

/// Accelerates toward a point by `strength / (1 + (distance / radius)^2)`. A negative strength repels.
struct Attractor {
    static constexpr bool vectorized = true;         ///< It takes lanes; see `VectorizedFunctor`.
    static constexpr Field writes = Field::velocity; ///< The fields that it changes.

    glm::vec3 position{0}; ///< What they are pulled toward.
    float strength = 0;    ///< The acceleration at that point.
    float radius = 1;      ///< The distance at which it has halved.

    /// Runs it for one step.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        const Vec3<F> offset = position - p.position;
        const F falloff = 1.0f + dot(offset, offset) * (1 / maximum(radius * radius, 1e-12f));
        p.velocity = mul_add(normalize_or(offset, glm::vec3{0}), tick.dt * strength / falloff, p.velocity);
    }
};

/// Accelerates by `strength` counter-clockwise round an axis through `center`, and by `pull` toward that axis.
struct Vortex {
    static constexpr bool vectorized = true;         ///< It takes lanes; see `VectorizedFunctor`.
    static constexpr Field writes = Field::velocity; ///< The fields that it changes.

    glm::vec3 center{0};     ///< Any point on the axis.
    glm::vec3 axis{0, 0, 1}; ///< Of any length.
    float strength = 0;      ///< In units per second squared.
    float pull = 0;          ///< Likewise. A negative one pushes outward.

    /// Runs it for one step.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        const glm::vec3 along = normalize_or(axis, glm::vec3{0});
        const Vec3<F> around = normalize_or(cross(along, p.position - center), glm::vec3{0});
        p.velocity = mul_add(around * strength + cross(along, around) * pull, tick.dt, p.velocity);
    }
};

/// Turbulence that swirls without bunching: an acceleration that is the curl of a smooth random field.
struct CurlNoise {
    static constexpr bool vectorized = true;         ///< It takes lanes; see `VectorizedFunctor`.
    static constexpr Field writes = Field::velocity; ///< The fields that it changes.

    float strength = 0;     ///< The root-mean-square acceleration.
    float frequency = 1;    ///< Large swirls per unit of distance.
    float speed = 1;        ///< How fast the field changes; at 1, about a radian per second.
    std::uint32_t seed = 0; ///< Chooses the field.
    glm::vec3 origin{0};    ///< Moves the field.

    /// Runs it for one step.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        detail::call_prepared(*this, p, tick);
    }
};

} // namespace sparkbone

#include <sparkbone/particles/detail/curl_waves.hpp>
