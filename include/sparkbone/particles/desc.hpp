#pragma once

#include <sparkbone/core/fixed_list.hpp>
#include <sparkbone/core/result.hpp>

namespace sparkbone {

/// As a birth rate: `capacity / life_span`, which just fills the pool. It follows both when they change.
inline constexpr float automatic_rate = -1;

/// What a birth does when the pool is full.
enum class WhenFull : std::uint8_t {
    drop_new,       ///< It is dropped; one from the steady rate first waits a step for room.
    replace_oldest, ///< The particle born longest ago gives way, without a death event.
};

/// `count` births at `time` seconds into each cycle, and `repeats` more times, `interval` seconds apart.
struct TimedBurst {
    float time = 0;
    std::uint32_t count = 0;
    std::uint32_t repeats = 0;
    float interval = 1;
};

/// How a system emits. Every field can be changed while it runs, but `clear` the system when changing `space`.
struct ParticleSystemDesc {
    std::size_t capacity = 1000; ///< Most particles alive at once. Changing it allocates.
    float life_span = 1;         ///< Seconds; each particle's `lifetime` unless `Init` sets it.
    float size = 1;              ///< Each particle's `size` unless `Init` sets it.
    float rate = automatic_rate; ///< Births per second.
    std::uint32_t seed = 0;
    float rate_over_distance = 0; ///< Births per unit that the emitter moves.
    FixedList<TimedBurst, 8> bursts{};
    float duration = endless;   ///< Seconds in one cycle of emission.
    bool loop = false;          ///< Whether a new cycle follows.
    float inherit_velocity = 0; ///< The share of the emitter's velocity that a newborn gets, in world space.
    Space space = Space::world; ///< In local space, particles move with the emitter.
    WhenFull when_full = WhenFull::drop_new;
    float max_step = 0.25f;     ///< Longer steps are cut to this many seconds.
    std::size_t max_events = 0; ///< Events kept per step; 0 turns them off. Changing it allocates.
};

/// Totals since a system was made.
struct ParticleStats {
    std::uint64_t born = 0;
    std::uint64_t dropped = 0;        ///< Births that found no room.
    std::uint64_t replaced = 0;       ///< Particles removed to make room, or by a cut in capacity.
    std::uint64_t dropped_events = 0; ///< Events beyond `max_events`.
};

namespace detail {

inline constexpr std::size_t most_particles = std::size_t{1} << 28U;

/// The shortest cycle and burst interval, which bounds the work in one step.
inline constexpr float shortest_period = 1e-3f;

} // namespace detail

/// Checks a descriptor that came from a file or a tool. A system given a bad one treats bad values as zero.
inline Result<void> validate(const ParticleSystemDesc& desc) {
    const auto fault = [](const auto&... parts) { return detail::error("particle system: ", parts...); };
    const auto at_least = [](float value, float least) { return !detail::is_nan(value) && value >= least; };
    const auto amount = [](float value) { return detail::is_finite(value) && value >= 0; };
    if (desc.capacity > detail::most_particles)
        return fault("capacity ", desc.capacity, " is over the limit of ", detail::most_particles);
    if (desc.max_events > detail::most_particles)
        return fault("max_events ", desc.max_events, " is over the limit of ", detail::most_particles);
    if (!at_least(desc.life_span, 1e-30f)) return fault("life_span must be positive, not ", desc.life_span);
    if (!amount(desc.size)) return fault("size must be finite and not negative, not ", desc.size);
    if (!amount(desc.rate) && !(detail::is_finite(desc.rate) && desc.rate == automatic_rate))
        return fault("rate must be automatic_rate, or finite and not negative, not ", desc.rate);
    if (!amount(desc.rate_over_distance))
        return fault("rate_over_distance must be finite and not negative, not ", desc.rate_over_distance);
    if (!at_least(desc.duration, desc.loop ? detail::shortest_period : 0))
        return fault("duration must be at least 0, or 0.001 when looping, not ", desc.duration);
    if (!detail::is_finite(desc.inherit_velocity)) return fault("inherit_velocity is not finite");
    if (!at_least(desc.max_step, 1e-30f)) return fault("max_step must be positive, not ", desc.max_step);
    for (std::size_t i = 0; i < desc.bursts.size(); ++i) {
        const TimedBurst& burst = desc.bursts[i];
        if (!amount(burst.time) || burst.time > desc.duration || (desc.loop && burst.time == desc.duration))
            return fault("burst ", i, " at ", burst.time, " s is outside the duration");
        if (burst.repeats > 0 && !(amount(burst.interval) && burst.interval >= detail::shortest_period))
            return fault("burst ", i, " needs an interval of at least 0.001, not ", burst.interval);
    }
    return {};
}

} // namespace sparkbone
