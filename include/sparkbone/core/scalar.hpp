#pragma once

#include <sparkbone/core/config.hpp>

#include <glm/glm.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

namespace sparkbone {

/// A lifetime or duration that never ends. It is finite so that it survives `-ffast-math`; infinity means the same.
inline constexpr float endless = 1e30f;

/// Which frame something is expressed in: its owner's own, or the one its owner sits in.
enum class Space : std::uint8_t { local, world };

/// The smaller of two numbers. Not named `min`, which `<windows.h>` defines as a macro.
template <class T>
    requires std::is_arithmetic_v<T>
[[nodiscard]] constexpr T minimum(T a, T b) {
    return a < b ? a : b;
}

/// The larger of two numbers.
template <class T>
    requires std::is_arithmetic_v<T>
[[nodiscard]] constexpr T maximum(T a, T b) {
    return a > b ? a : b;
}

} // namespace sparkbone

#include <sparkbone/core/detail/numbers.hpp>
