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
    return detail::smoothstep_of(from, to, x);
}

/// -1, 0 or 1.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats sign(Floats x) {
    return select(x > 0.0f, 1.0f, select(x < 0.0f, -1.0f, 0.0f));
}

/// The nearest whole number, with halves away from zero.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats round(Floats x) { return detail::round_of(x); }

/// The natural logarithm, within 1e-6 of its size. Below 1e-38 it is minus infinity, and below zero not a number.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats log(Floats x) { return detail::log_of(x); }

/// Within 2e-5 of the true value, relatively, from 1e-37 to 1e38. A negative base needs a whole exponent.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats pow(Floats base, Floats exponent) {
    return detail::pow_of(base, exponent);
}

/// The sine over the cosine, each as accurate as `sin`.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats tan(Floats x) { return sin(x) / cos(x); }

/// Within 1e-6 radians (Abramowitz and Stegun 4.4.46). Beyond -1 and 1 it is not a number.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats acos(Floats cosine) { return detail::acos_of(cosine); }

/// The angle of the point (x, y), from -pi to pi, within 1e-6 radians (Abramowitz and Stegun 4.4.49).
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats atan2(Floats y, Floats x) { return detail::atan2_of(y, x); }

#define SPARKBONE_DETAIL_EACH_COMPONENT(name) \
    template <glm::length_t L, detail::Wide W> \
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, W> name(const glm::vec<L, W>& v) { \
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
template <glm::length_t L, detail::Wide W>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, W> step(W edge, const glm::vec<L, W>& v) {
    return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return step(edge, v[i]); });
}
/// The same with a plain edge.
template <glm::length_t L, detail::Wide W, detail::AnyNumber E>
    requires(!std::same_as<E, W>)
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, W> step(E edge, const glm::vec<L, W>& v) {
    return step(W{edge}, v);
}
/// `smoothstep` for each component.
template <glm::length_t L, detail::Wide W>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, W> smoothstep(W from, W to, const glm::vec<L, W>& v) {
    return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return smoothstep(from, to, v[i]); });
}
/// The same where either end is plain.
template <glm::length_t L, detail::Wide W, detail::AnyNumber A, detail::AnyNumber B>
    requires(!std::same_as<A, W> || !std::same_as<B, W>)
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, W> smoothstep(A from, B to, const glm::vec<L, W>& v) {
    return smoothstep(W{from}, W{to}, v);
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
template <glm::length_t L, detail::Wide W>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, W> clamp(const glm::vec<L, W>& v, W low, W high) {
    return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return clamp(v[i], low, high); });
}
/// The same where either number is plain.
template <glm::length_t L, detail::Wide W, detail::AnyNumber A, detail::AnyNumber B>
    requires(!std::same_as<A, W> || !std::same_as<B, W>)
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, W> clamp(const glm::vec<L, W>& v, A low, B high) {
    return clamp(v, W{low}, W{high});
}
/// The same between two vectors of lanes.
template <glm::length_t L, detail::Wide W>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, W> clamp(const glm::vec<L, W>& v, const glm::vec<L, W>& low,
                                                           const glm::vec<L, W>& high) {
    return sparkbone::minimum(high, sparkbone::maximum(low, v));
}
/// The same where either limit is a plain vector.
template <glm::length_t L, Real A, Real B, detail::Wide W>
    requires std::same_as<A, float> || std::same_as<B, float>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, W> clamp(const glm::vec<L, W>& v, const glm::vec<L, A>& low,
                                                           const glm::vec<L, B>& high) {
    return sparkbone::minimum(high, sparkbone::maximum(low, v));
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone
