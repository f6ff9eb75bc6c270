#pragma once

#include <cmath>

namespace sparkbone::detail {

/// Whole seconds that are also 565 times two pi, so that a wave with a whole number of cycles or of radians in a
/// second is the same one period later.
inline constexpr float time_period = 3550;

/// A system's time as a float that can still tell one frame from the next. Past two periods, it repeats the second.
inline float tick_time(double seconds) {
    return static_cast<float>(seconds < 2 * time_period ? seconds
                                                        : time_period + std::fmod(seconds, double{time_period}));
}

} // namespace sparkbone::detail
