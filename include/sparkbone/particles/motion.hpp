#pragma once

#include <sparkbone/particles/preparation.hpp>

// Update modules that move particles. Forces change velocity; put them before Move, and collisions after it.
namespace sparkbone {

/// Moves each particle along its velocity.
struct Move {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::position;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        p.position = mul_add(p.velocity, tick.dt, p.position);
    }
};

/// A steady acceleration, in units per second squared.
struct Gravity {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::velocity;

    glm::vec3 acceleration{0};

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        p.velocity += acceleration * tick.dt;
    }
};

/// Speed falls as `exp(-strength * seconds)`, at any frame rate.
struct Drag {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::velocity;

    float strength = 0;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        p.velocity *= exp(tick.dt * -strength);
    }
};

/// Drag in moving air: the difference from `velocity` falls as `exp(-strength * seconds)`.
struct Wind {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::velocity;

    glm::vec3 velocity{0};
    float strength = 0;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        p.velocity = mul_add(p.velocity - velocity, exp(tick.dt * -strength), velocity);
    }
};

/// Accelerates toward a point by `strength / (1 + (distance / radius)^2)`. A negative strength repels.
struct Attractor {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::velocity;

    glm::vec3 position{0};
    float strength = 0;
    float radius = 1;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        const Vec3<F> offset = position - p.position;
        const F falloff = 1.0f + dot(offset, offset) * (1 / maximum(radius * radius, 1e-12f));
        p.velocity = mul_add(normalize_or(offset, glm::vec3{0}), tick.dt * strength / falloff, p.velocity);
    }
};

/// Accelerates by `strength` counter-clockwise round an axis through `center`, and by `pull` toward that axis.
struct Vortex {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::velocity;

    glm::vec3 center{0};
    glm::vec3 axis{0, 0, 1};
    float strength = 0;
    float pull = 0;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        const glm::vec3 along = normalize_or(axis, glm::vec3{0});
        const Vec3<F> around = normalize_or(cross(along, p.position - center), glm::vec3{0});
        p.velocity = mul_add(around * strength + cross(along, around) * pull, tick.dt, p.velocity);
    }
};

namespace detail {

/// The field is a sum of plane waves, each pushing across its own direction of travel, so it has no divergence.
class CurlWaves {
public:
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::velocity;

    CurlWaves(float strength, float frequency, float speed, std::uint32_t seed) : speed_(speed) {
        Random random{seed};
        glm::vec3 travel = random.direction();
        float scale = 1;
        for (Wave& wave : waves_) {
            const glm::vec3 push = normalize_or(cross(travel, random.direction()), perpendicular(travel));
            // The squares of the six amplitudes add up to 2, for a mean square of 1.
            wave = {travel * (two_pi * frequency * scale), push * (strength * 0.7578f / std::sqrt(scale)),
                    random.uniform(0, two_pi), random.uniform(0.6f, 1.4f)};
            travel = cross(travel, push);
            scale *= 1.29f;
        }
    }

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        Vec3<F> acceleration{F{0.0f}};
        for (const Wave& wave : waves_)
            acceleration =
                mul_add(wave.push, sin(dot(p.position, wave.travel) + (wave.phase + wave.pace * speed_ * tick.time)),
                        acceleration);
        p.velocity = mul_add(acceleration, tick.dt, p.velocity);
    }

private:
    struct Wave {
        glm::vec3 travel;
        glm::vec3 push;
        float phase;
        float pace;
    };

    float speed_;
    Wave waves_[6] = {};
};

} // namespace detail

/// Turbulence that swirls without bunching: an acceleration that is the curl of a smooth random field.
struct CurlNoise {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::velocity;

    float strength = 0;  ///< The root-mean-square acceleration.
    float frequency = 1; ///< Large swirls per unit of distance.
    float speed = 1;     ///< How fast the field changes; at 1, about a radian per second.
    std::uint32_t seed = 0;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        detail::call_prepared(*this, p, tick);
    }
};

template <> struct detail::Preparation<CurlNoise> {
    static CurlWaves of(const CurlNoise& noise) { return {noise.strength, noise.frequency, noise.speed, noise.seed}; }
};

} // namespace sparkbone
