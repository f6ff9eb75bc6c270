#pragma once

#include <sparkbone/core/math.hpp>

// More of a shader's functions, for lanes. As in math.hpp, GLM's own serve plain floats under the same names.
namespace sparkbone {

using glm::acos;
using glm::log;
using glm::pow;
using glm::round;
using glm::sign;
using glm::smoothstep;
using glm::step;
using glm::tan;
using std::atan2;

inline namespace SPARKBONE_DETAIL_ISA {

/// 0 below `edge`, and 1 from there on.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats step(Floats edge, Floats x) { return select(x < edge, 0.0f, 1.0f); }

/// Eases from 0 at `from` to 1 at `to`.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats smoothstep(Floats from, Floats to, Floats x) {
    const Floats t = clamp((x - from) / (to - from), 0.0f, 1.0f);
    return t * t * mul_add(t, -2.0f, 3.0f);
}

/// -1, 0 or 1.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats sign(Floats x) {
    return select(x > 0.0f, 1.0f, select(x < 0.0f, -1.0f, 0.0f));
}

/// The nearest whole number, with halves away from zero.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats round(Floats x) {
    const Floats below = floor(abs(x));
    return detail::flip_by(below + step(0.5f, abs(x) - below), x);
}

/// The natural logarithm, within 1e-6 of its size. Below 1e-38 it is minus infinity, and below zero not a number.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats log(Floats x) {
    // Splits x into a power of two and a factor between the square roots of 1/2 and 2.
    constexpr std::uint32_t root_half = 0x3f3504f3U;
    const Uints shifted = detail::bits_of(x) + (0x3f800000U - root_half);
    const Floats power = to_float(shifted >> 23) - 127.0f;
    const Floats factor = detail::from_bits((shifted & 0x007fffffU) + root_half);
    const Floats r = (factor - 1.0f) / (factor + 1.0f);
    const Floats r2 = r * r;
    const Floats series = mul_add(r2, mul_add(r2, mul_add(r2, mul_add(r2, 2.0f / 9, 2.0f / 7), 0.4f), 2.0f / 3), 2.0f);
    const Floats finite = select(x <= 3.4028234e38f, mul_add(r, series, power * 0.693147181f), x);
    const Floats too_small = select(x < 0.0f, detail::from_bits(0x7fc00000U), detail::from_bits(0xff800000U));
    return select(x < 1.17549435e-38f, too_small, finite);
}

/// Within 2e-5 of the true value, relatively, from 1e-37 to 1e38. A negative base needs a whole exponent.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats pow(Floats base, Floats exponent) {
    const Floats power = exponent * log(abs(base));
    // Past what a float holds, the exponential is 0 or infinite.
    const Floats rough =
        select(abs(power) <= 87.5f, exp(power), select(power < 0.0f, 0.0f, power * detail::from_bits(0x7f800000U)));
    const Mask whole_exponent = floor(exponent) == exponent;
    // Whole powers of whole numbers are often used as counts and indices, so they come out whole.
    const Floats size = select(whole_exponent && exponent > 0.0f && floor(base) == base, round(rough), rough);
    const Floats negative = select(floor(exponent * 0.5f) == exponent * 0.5f, size,
                                   select(whole_exponent, -size, detail::from_bits(0x7fc00000U)));
    return select(exponent == 0.0f || base == 1.0f, 1.0f, select(base < 0.0f, negative, size));
}

/// The sine over the cosine, each as accurate as `sin`.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats tan(Floats x) { return sin(x) / cos(x); }

/// Within 1e-6 radians (Abramowitz and Stegun 4.4.46). Beyond -1 and 1 it is not a number.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats acos(Floats cosine) {
    const Floats x = abs(cosine);
    Floats series = mul_add(x, mul_add(x, mul_add(x, -0.0012624911f, 0.0066700901f), -0.0170881256f), 0.0308918810f);
    series = mul_add(x, mul_add(x, mul_add(x, mul_add(x, series, -0.0501743046f), 0.0889789874f), -0.2145988016f),
                     1.5707963050f);
    const Floats angle = sqrt(1.0f - x) * series;
    return select(cosine < 0.0f, detail::pi - angle, angle);
}

/// The angle of the point (x, y), from -pi to pi, within 1e-6 radians (Abramowitz and Stegun 4.4.49).
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats atan2(Floats y, Floats x) {
    const Floats r = minimum(abs(x), abs(y)) / maximum(maximum(abs(x), abs(y)), 1e-37f);
    const Floats r2 = r * r;
    Floats series = mul_add(r2, mul_add(r2, mul_add(r2, 0.0028662257f, -0.0161657367f), 0.0429096138f), -0.0752896400f);
    series = mul_add(r2, mul_add(r2, mul_add(r2, mul_add(r2, series, 0.1065626393f), -0.1420889944f), 0.1999355085f),
                     -0.3333314528f);
    const Floats octant = mul_add(r * r2, series, r);
    const Floats quadrant = select(abs(y) > abs(x), detail::pi / 2 - octant, octant);
    const Floats angle = detail::flip_by(select(detail::flip_by(1.0f, x) < 0.0f, detail::pi - quadrant, quadrant), y);
    return select(x <= y || y < x, angle, x + y); // Only a NaN is in no order.
}

#define SPARKBONE_DETAIL_EACH_COMPONENT(name) \
    template <glm::length_t L> \
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> name(const glm::vec<L, Floats>& v) { \
        return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return name(v[i]); }); \
    }
/// The size of each component.
SPARKBONE_DETAIL_EACH_COMPONENT(abs)
/// Each component rounded down.
SPARKBONE_DETAIL_EACH_COMPONENT(floor)
/// What each component has beyond its floor.
SPARKBONE_DETAIL_EACH_COMPONENT(fract)
/// Each component rounded to the nearest whole number.
SPARKBONE_DETAIL_EACH_COMPONENT(round)
/// The sign of each component.
SPARKBONE_DETAIL_EACH_COMPONENT(sign)
/// The sine of each component.
SPARKBONE_DETAIL_EACH_COMPONENT(sin)
/// The cosine of each.
SPARKBONE_DETAIL_EACH_COMPONENT(cos)
/// The exponential of each.
SPARKBONE_DETAIL_EACH_COMPONENT(exp)
/// The square root of each.
SPARKBONE_DETAIL_EACH_COMPONENT(sqrt)
#undef SPARKBONE_DETAIL_EACH_COMPONENT

/// `step` for each component.
template <glm::length_t L>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> step(Floats edge, const glm::vec<L, Floats>& v) {
    return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return step(edge, v[i]); });
}
/// `smoothstep` for each component.
template <glm::length_t L>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> smoothstep(Floats from, Floats to,
                                                                     const glm::vec<L, Floats>& v) {
    return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return smoothstep(from, to, v[i]); });
}

} // namespace SPARKBONE_DETAIL_ISA

/// The smaller of each component. Either side may be of lanes, and the second may be one number.
template <glm::length_t L, Real A, Real B>
[[nodiscard]] SPARKBONE_DETAIL_INLINE auto minimum(const glm::vec<L, A>& a, const glm::vec<L, B>& b) {
    return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return minimum(a[i], b[i]); });
}
/// The same against one number.
template <glm::length_t L, Real A, Real B>
[[nodiscard]] SPARKBONE_DETAIL_INLINE auto minimum(const glm::vec<L, A>& a, B b) {
    return minimum(a, glm::vec<L, B>{b});
}

/// The larger of each component, likewise.
template <glm::length_t L, Real A, Real B>
[[nodiscard]] SPARKBONE_DETAIL_INLINE auto maximum(const glm::vec<L, A>& a, const glm::vec<L, B>& b) {
    return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return maximum(a[i], b[i]); });
}
/// The same against one number.
template <glm::length_t L, Real A, Real B>
[[nodiscard]] SPARKBONE_DETAIL_INLINE auto maximum(const glm::vec<L, A>& a, B b) {
    return maximum(a, glm::vec<L, B>{b});
}

inline namespace SPARKBONE_DETAIL_ISA {

/// Holds each component between two numbers, or between those of two vectors.
template <glm::length_t L>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> clamp(const glm::vec<L, Floats>& v, Floats low, Floats high) {
    return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return clamp(v[i], low, high); });
}
/// The same between two vectors of lanes.
template <glm::length_t L>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats>
clamp(const glm::vec<L, Floats>& v, const glm::vec<L, Floats>& low, const glm::vec<L, Floats>& high) {
    return sparkbone::minimum(high, sparkbone::maximum(low, v));
}
/// The same where either limit is a plain vector.
template <glm::length_t L, Real A, Real B>
    requires std::same_as<A, float> || std::same_as<B, float>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> clamp(const glm::vec<L, Floats>& v, const glm::vec<L, A>& low,
                                                                const glm::vec<L, B>& high) {
    return sparkbone::minimum(high, sparkbone::maximum(low, v));
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone
