#pragma once

#include <sparkbone/core/detail/numbers.hpp>

namespace sparkbone::detail {

/// A fade over the coming seconds: a straight line, kept between 0 and 1 and under a second line, which closes a
/// one-shot.
struct FadeCurve {
    double start = 1;
    double rate = 0;
    double cap = 1;
    double cap_rate = 0;

    [[nodiscard]] double at(double time) const {
        return maximum(minimum(minimum(start + rate * time, cap + cap_rate * time), 1.0), 0.0);
    }

    /// The exact mean from now until `seconds`, so that root motion adds up alike however time is cut into steps.
    [[nodiscard]] float mean(double seconds) const {
        if (seconds <= 0) return static_cast<float>(at(0));
        const auto when = [](double gap, double speed) { return speed != 0 ? gap / speed : 0.0; };
        const double corners[] = {when(-start, rate), when(1 - start, rate), when(-cap, cap_rate),
                                  when(1 - cap, cap_rate), when(cap - start, rate - cap_rate)};
        double area = 0;
        for (double from = 0; from < seconds;) {
            double to = seconds;
            for (const double corner : corners)
                if (corner > from) to = minimum(to, corner);
            area += at((from + to) / 2) * (to - from);
            from = to;
        }
        return static_cast<float>(area / seconds);
    }
};

} // namespace sparkbone::detail
