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

namespace detail {

inline constexpr float pi = 3.14159265358979323846f;
inline constexpr float two_pi = 2 * pi;

/// Not "trivially copyable", which GLM's own types stop being under GLM_FORCE_CTOR_INIT.
template <class T>
concept PlainData = std::is_trivially_destructible_v<T> && std::is_standard_layout_v<T>;

/// The length of a GLM vector, whose own `length()` stops being constant under GLM_FORCE_INTRINSICS.
template <class Vec> inline constexpr glm::length_t length_of_vec = 0;
template <glm::length_t L, class T, glm::qualifier Q>
inline constexpr glm::length_t length_of_vec<glm::vec<L, T, Q>> = L;

template <PlainData To, PlainData From> SPARKBONE_DETAIL_INLINE To bit_cast(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(static_cast<void*>(&to), &from, sizeof to);
    return to;
}

/// -ffast-math folds `std::isfinite` and its look-alikes to true, so these test bits that it cannot see through.
inline std::uint32_t opaque_bits(float value) {
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__ == 0
    return bit_cast<std::uint32_t>(value);
#else
    const volatile auto bits = bit_cast<std::uint32_t>(value);
    return bits;
#endif
}

inline bool is_finite(float value) { return (opaque_bits(value) & 0x7f800000U) != 0x7f800000U; }
inline bool is_nan(float value) { return (opaque_bits(value) & 0x7fffffffU) > 0x7f800000U; }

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

/// A span of time, or any other limit that may be infinite: zero when it is negative or not a number.
inline float open_ended(float value) { return is_nan(value) ? 0.0f : minimum(maximum(value, 0.0f), endless); }

} // namespace detail
} // namespace sparkbone
