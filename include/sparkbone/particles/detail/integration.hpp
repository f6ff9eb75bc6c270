#pragma once

#include <sparkbone/particles/motion.hpp>

// Forces that each changed the velocity in turn, followed by a move at the last velocity, would give paths that depend
// on the frame rate. So the forces before a chain's Move only add up their accelerations, and the Move solves the step.
namespace sparkbone::detail {

/// Moves a particle through a step. What its velocity has gained since the start of the step counts as a steady
/// acceleration `a`, and dv/dt = a - damping * v is solved exactly.
template <Real F> SPARKBONE_DETAIL_INLINE void integrate(BasicParticle<F>& p, const BasicTick<F>& tick, F damping) {
    const Vec3<F> start = tick.start_velocity;
    const F k = tick.dt * damping;
    // What is kept of the velocity, e^-k; the share of the gain that is left at the end of the step, (1 - e^-k) / k;
    // and the mean of that over the step. For the usual small k, a series gives all three.
    F mean = 0.5f - k * (1.0f / 6 - k * (1.0f / 24 - k * (1.0f / 120 - k * (1.0f / 720))));
    F at_end = 1.0f - k * mean;
    F kept = 1.0f - k * at_end;
    if (const MaskOf<F> strong = abs(k) >= 0.3f; any(strong)) [[unlikely]] {
        const F over_k = 1.0f / select(strong, k, F{1.0f});
        kept = select(strong, exp(-k), kept);
        at_end = select(strong, (1.0f - kept) * over_k, at_end);
        mean = select(strong, (1.0f - at_end) * over_k, mean);
    }
    p.position = mul_add(p.velocity, mean * tick.dt, mul_add(start, (at_end - mean) * tick.dt, p.position));
    p.velocity = mul_add(p.velocity, at_end, start * (kept - at_end));
}

/// Takes the place of Move.
template <bool Damped> struct Integrate {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::position | Field::velocity;

    float damping = 0;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        if constexpr (Damped) integrate<F>(p, tick, damping);
        else p.position = mul_add(p.velocity + tick.start_velocity, tick.dt * 0.5f, p.position);
    }
};

/// Runs a force that varies from place to place where the particle will be half way through the step. With
/// `Integrate` that is the leapfrog method, under which an orbit neither grows nor decays.
template <Object Force> struct AtMidStep {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::velocity;

    Force force;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        const Vec3<F> position = p.position;
        p.position = mul_add(tick.start_velocity, tick.dt * 0.5f, position);
        force(p, tick);
        p.position = position;
    }
};

/// It is always a temporary, so it is copied even where GLM's padding makes it large.
template <Object Force> struct Preparation<AtMidStep<Force>> {
    SPARKBONE_DETAIL_INLINE static AtMidStep<Force> of(const AtMidStep<Force>& force) { return force; }
};

struct NoForce {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::none;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>&, BasicTick<F>&) const {}
};

/// A stage as it runs before `Integrate`: its `acceleration`, and the `damping` that it leaves to that. Any stage but
/// a built-in force runs as it is.
template <Object Stage> struct ForceParts {
    static constexpr bool built_in = false;
    static constexpr bool damps = false;
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is given only the stages of a live chain.
    template <Object Self> static Self& acceleration(Self& stage) { return stage; }
    static float damping(const Stage&) { return 0; }
};

template <bool Damps> struct BuiltInForce {
    static constexpr bool built_in = true;
    static constexpr bool damps = Damps;
    template <Object Force> static float damping([[maybe_unused]] const Force& force) {
        if constexpr (Damps) return force.strength;
        else return 0;
    }
};

template <> struct ForceParts<Gravity> : BuiltInForce<false> {
    static Gravity acceleration(const Gravity& gravity) { return gravity; }
};
template <> struct ForceParts<Drag> : BuiltInForce<true> {
    static NoForce acceleration(const Drag&) { return {}; }
};
template <> struct ForceParts<Wind> : BuiltInForce<true> {
    static Gravity acceleration(const Wind& wind) { return {wind.velocity * wind.strength}; }
};
template <> struct ForceParts<Attractor> : BuiltInForce<false> {
    static AtMidStep<Attractor> acceleration(const Attractor& attractor) { return {attractor}; }
};
template <> struct ForceParts<Vortex> : BuiltInForce<false> {
    static AtMidStep<Vortex> acceleration(const Vortex& vortex) { return {vortex}; }
};
template <> struct ForceParts<CurlNoise> : BuiltInForce<false> {
    static AtMidStep<CurlWaves> acceleration(const CurlNoise& noise) { return {CurlWaves{noise, 0.5f}}; }
};

} // namespace sparkbone::detail
