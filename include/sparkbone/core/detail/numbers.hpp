#pragma once

#include <sparkbone/core/scalar.hpp>

// Bits, rounding, and what numbers that are not finite count as.
namespace sparkbone::detail {

constexpr std::size_t divide_up(std::size_t value, std::size_t step) { return (value + step - 1) / step; }
constexpr std::size_t round_up(std::size_t value, std::size_t step) { return divide_up(value, step) * step; }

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
inline bool is_finite(double value) {
    const volatile auto bits = bit_cast<std::uint64_t>(value);
    return (bits >> 52U & 0x7ffU) != 0x7ffU;
}
inline bool is_nan(float value) { return (opaque_bits(value) & 0x7fffffffU) > 0x7f800000U; }

template <glm::length_t L, glm::qualifier Q> bool is_finite(const glm::vec<L, float, Q>& value) {
    for (glm::length_t i = 0; i < L; ++i)
        if (!is_finite(value[i])) return false;
    return true;
}

inline bool is_finite(const glm::mat4& value) {
    return is_finite(value[0]) && is_finite(value[1]) && is_finite(value[2]) && is_finite(value[3]);
}

/// The same for an array of floats, two at a time and with no branch: only an exponent of all ones carries into the
/// sign.
inline bool all_finite(const void* floats, std::size_t count) {
    const auto carried = [&](std::size_t first, std::size_t bytes) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, static_cast<const char*>(floats) + first * sizeof(float), bytes);
        return (bits & 0x7f8000007f800000U) + 0x0080000000800000U;
    };
    std::uint64_t signs = 0;
    for (; count >= 8; count -= 8)
        signs |= carried(count - 8, 8) | carried(count - 6, 8) | carried(count - 4, 8) | carried(count - 2, 8);
    while (count > 0) signs |= carried(--count, 4);
    return (signs & 0x8000000080000000U) == 0;
}

inline float finite_or_zero(float value) { return is_finite(value) ? value : 0.0f; }

/// What a step, rate or weight counts as: zero when it is negative or not finite.
inline float non_negative(float value) { return opaque_bits(value) < 0x7f800000U ? value : 0.0f; }

/// A span of time, or any other limit that may be infinite: zero when it is negative or not a number.
inline float open_ended(float value) { return is_nan(value) ? 0.0f : minimum(maximum(value, 0.0f), endless); }

} // namespace sparkbone::detail
