#pragma once

#include <cstdint>
#include <string>

namespace sparkbone {

/// How a `Condition` tests its parameter.
enum class Compare : std::uint8_t {
    triggered, ///< The parameter is not zero. Taking the transition sets it back to zero.
    greater,
    less,
    equal,
    not_equal,
};

/// A test of one parameter, such as `{"speed", Compare::greater, 0.1f}`.
struct Condition {
    std::string parameter{};           ///< One of the machine's declared parameters.
    Compare test = Compare::triggered; ///< The parameter is on the left of the comparison.
    float value = 0;                   ///< What it is compared with. A trigger ignores it.
};

} // namespace sparkbone
