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
inline constexpr float forever = 1e30f;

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

namespace detail {

inline constexpr float pi = 3.14159265358979323846f;
inline constexpr float two_pi = 2 * pi;

template <class T>
concept PlainData = std::is_trivially_copyable_v<T>;

template <PlainData To, PlainData From> SPARKBONE_DETAIL_INLINE To bit_cast(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(static_cast<void*>(&to), &from, sizeof to);
    return to;
}

/// Tests the bits, through a volatile, because -ffast-math folds `std::isfinite` and its look-alikes to true.
inline bool is_finite(float value) {
    const volatile auto bits = bit_cast<std::uint32_t>(value);
    return (bits & 0x7f800000U) != 0x7f800000U;
}

inline bool is_nan(float value) {
    const volatile auto bits = bit_cast<std::uint32_t>(value);
    return (bits & 0x7fffffffU) > 0x7f800000U;
}

template <glm::length_t L, glm::qualifier Q> bool is_finite(const glm::vec<L, float, Q>& value) {
    for (glm::length_t i = 0; i < L; ++i)
        if (!is_finite(value[i])) return false;
    return true;
}

inline bool is_finite(const glm::mat4& value) {
    return is_finite(value[0]) && is_finite(value[1]) && is_finite(value[2]) && is_finite(value[3]);
}

/// What a step, rate or weight counts as: zero when it is negative or not finite.
inline float non_negative(float value) { return is_finite(value) && value > 0 ? value : 0.0f; }

} // namespace detail
} // namespace sparkbone
