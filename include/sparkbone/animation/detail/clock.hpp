#pragma once

#include <sparkbone/core/detail/numbers.hpp>

// The clock and the fade of one playing clip, as plain data.
namespace sparkbone::detail {

inline float usable_weight(float weight) { return minimum(non_negative(weight), 1e9f); }

/// Where a clock went in one step.
struct Travel {
    double from = 0;
    double to = 0;
    double wraps = 0; // Whole loops; negative when going backwards.

    [[nodiscard]] bool backwards() const { return wraps != 0 ? wraps < 0 : to < from; }
    /// Negative when going backwards.
    [[nodiscard]] double seconds(double duration) const { return to - from + wraps * duration; }
};

/// From a time in a clip toward one that may lie outside it, wrapping or clamping.
inline Travel travel_between(double from, double target, double duration, bool loop) {
    Travel travel{from, minimum(maximum(target, 0.0), duration)};
    if (!loop || duration <= 0 || (target >= 0 && target < duration)) return travel;
    travel.wraps = std::floor(target / duration);
    travel.to = target - travel.wraps * duration;
    // Rounding can land a hair outside.
    if (travel.to >= duration) ++travel.wraps;
    if (travel.to >= duration || travel.to < 0) travel.to = 0;
    return travel;
}

/// What a step does to a clock. It is planned first, so that a pose can look ahead without taking it.
struct PlannedStep {
    Travel travel;
    float fade = 1;        // At its end.
    float mean_fade = 1;   // Over all of it.
    float moving_fade = 1; // The mean over the part before the clip ends.
    float left = endless;  // Seconds from its start until the clip ends.
};

struct Clock {
    double time = 0;
    double played = 0;
    PlannedStep step;
    float duration = 0; // The clip's, which every step reads many times.
    float fade = 1;     // Below 0 while it waits to fade in.
    float fade_rate = 0;
    float ended_for = 0;     // Seconds.
    float cut_in = endless;  // Seconds into the next step after which its machine will have left it.
    std::uint32_t group = 0; // Shared by synced one-shots that started together; 0 for a clip that started as a loop.
    bool leaving = false;
    bool fresh = true;       // An event at its very time has yet to fire.
    bool took_layer = false; // It was crossfaded in.
    bool finishing = false;  // The fade that its machine is just starting is its regular way out. Never saved.
    // After a late start, the next step also fires the events since `started_at`.
    bool started_late = false;
    double started_at = 0;
};

} // namespace sparkbone::detail
