#pragma once

#include <sparkbone/particles/desc.hpp>

// The workings of desc.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

inline constexpr std::size_t most_particles = std::size_t{1} << 28U;

/// The shortest cycle and burst interval, which bounds the work in one step.
inline constexpr float shortest_period = 1e-3f;

} // namespace detail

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
    if (desc.bursts.count > desc.bursts.capacity())
        return fault("it has ", desc.bursts.count, " bursts, but room for ", desc.bursts.capacity());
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
