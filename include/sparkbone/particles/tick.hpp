#pragma once

#include <sparkbone/core/random.hpp>
#include <sparkbone/particles/detail/contact_log.hpp>
#include <sparkbone/particles/detail/tick_time.hpp>
#include <sparkbone/particles/events.hpp>

namespace sparkbone {

/// What `Init` knows about one birth, or one for each lane. `Init` works in the emitter's frame; the system places the
/// result.
template <Real F> struct BasicBirth {
    BasicRandom<F> random{};  ///< This particle's own numbers, which follow from the seed and its birth number.
    F time = 0.0f;            ///< Seconds at the moment of birth, on the clock of `BasicTick::time`.
    F step_fraction = 1.0f;   ///< How far through the step that is, from 0 to 1.
    TransformOf<F> emitter{}; ///< Where the emitter is at that moment.
    Vec3<F> carried{F{0.0f}}; ///< A velocity that the system adds after `Init`, as from a moving surface.
    std::size_t count =
        std::same_as<F, Floats> ? lane_count : 1; ///< How many lanes are births; any others are thrown away.
};

/// What a plain `Init` is given.
using Birth = BasicBirth<float>;

/// What `Update` knows about one step.
template <Real F> struct BasicTick {
    F dt = 0.0f; ///< Seconds to advance. A newborn gets what is left of its step.
    /// Seconds since the system started, at the end of the step. To stay precise, it falls back from 7,100 to 3,550
    /// whenever it gets there. `ParticleSystem::time` never does.
    float time = 0;
    BasicRandom<F> random{};         ///< This particle's own numbers for this step.
    Vec3<F> start_position{F{0.0f}}; ///< Before any functor ran in this step.
    Vec3<F> start_velocity{F{0.0f}}; ///< Likewise.
    /// `report_collision(hit, point, normal, velocity)` raises a collision event where `hit` is set. A particle raises
    /// at most one per step: its first.
    detail::ReporterOf<F> report_collision{};
    std::uint32_t seed = 0; ///< The system's. With a particle's `id`, it gives numbers that stay the same all its life.
};

/// What a plain `Update` is given.
using Tick = BasicTick<float>;

} // namespace sparkbone
