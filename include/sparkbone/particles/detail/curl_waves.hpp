#pragma once

#include <sparkbone/particles/motion.hpp>

// The prepared form of CurlNoise. That header includes this at its end.
namespace sparkbone::detail {

/// The sine of an angle in turns, within 1e-5. It takes half the work of `sin`, whose accuracy noise has no need of.
template <Real F> SPARKBONE_DETAIL_INLINE F wave_at(F turns) {
    const F r = turns - floor(turns + 0.5f);
    const F r2 = r * r;
    return r *
           mul_add(r2,
                   mul_add(r2, mul_add(r2, mul_add(r2, F{32.768524f}, F{-74.470788f}), F{81.365467f}), F{-41.331121f}),
                   F{6.2830541f});
}

/// The field is a sum of plane waves, each pushing across its own direction of travel, so it has no divergence.
class CurlWaves {
public:
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::velocity;

    /// The field is taken `lag` steps before the end of the step.
    explicit CurlWaves(const CurlNoise& noise, float lag = 0) : lag_(lag) {
        Random random{noise.seed};
        glm::vec3 travel = random.direction();
        float scale = 1;
        for (Wave& wave : waves_) {
            const glm::vec3 push = normalize_or(cross(travel, random.direction()), perpendicular(travel));
            // The squares of the six amplitudes add up to 2, for a mean square of 1.
            wave = {travel * (noise.frequency * scale), push * (noise.strength * 0.7578f / std::sqrt(scale)),
                    random.uniform(), random.uniform(0.6f, 1.4f) * noise.speed / two_pi};
            // With a whole number of turns in a period, the field does not jump when a tick's time does.
            wave.pace = std::floor(wave.pace * time_period + 0.5f) * (1 / time_period);
            if (noise.origin != glm::vec3{0})
                wave.phase -= static_cast<float>(glm::fract(dot(glm::dvec3{wave.travel}, glm::dvec3{noise.origin})));
            travel = cross(travel, push);
            scale *= 1.29f;
        }
    }

    template <Real F> [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> at(const Vec3<F>& position, F time) const {
        Vec3<F> acceleration{F{0.0f}};
        for (const Wave& wave : waves_) {
            F turns = mul_add(position.x, F{wave.travel.x}, mul_add(time, F{wave.pace}, F{wave.phase}));
            turns = mul_add(position.z, F{wave.travel.z}, mul_add(position.y, F{wave.travel.y}, turns));
            acceleration = mul_add(wave.push, wave_at(turns), acceleration);
        }
        return acceleration;
    }

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        p.velocity = mul_add(at<F>(p.position, tick.time - tick.dt * lag_), tick.dt, p.velocity);
    }

private:
    /// Its angles are in turns.
    struct Wave {
        glm::vec3 travel;
        glm::vec3 push;
        float phase;
        float pace;
    };

    Wave waves_[6] = {};
    float lag_;
};

template <> struct Preparation<CurlNoise> {
    static CurlWaves of(const CurlNoise& noise) { return CurlWaves{noise}; }
};

} // namespace sparkbone::detail
