#pragma once

#include <sparkbone/core/lanes.hpp>

#include <cmath>

// GLM's own functions serve plain floats and vectors; the overloads here add lanes, which GLM refuses.
namespace sparkbone {

using glm::abs;
using glm::clamp;
using glm::cos;
using glm::cross;
using glm::dot;
using glm::exp;
using glm::floor;
using glm::fract;
using glm::length;
using glm::mix;
using glm::normalize;
using glm::sin;
using glm::sqrt;

/// `a * b + c`, in one instruction where there is one.
[[nodiscard]] constexpr float mul_add(float a, float b, float c) { return a * b + c; }
template <glm::length_t L, std::same_as<float> F>
[[nodiscard]] glm::vec<L, float> mul_add(const glm::vec<L, float>& a, F b, const glm::vec<L, float>& c) {
    return a * b + c;
}

namespace detail {

/// The vector whose component `i` is `make(i)`, unrolled.
template <glm::length_t L, std::invocable<glm::length_t> Make> SPARKBONE_DETAIL_INLINE auto make_vec(Make make) {
    using Vec = glm::vec<L, decltype(make(0))>;
    if constexpr (L == 1) return Vec{make(0)};
    else if constexpr (L == 2) return Vec{make(0), make(1)};
    else if constexpr (L == 3) return Vec{make(0), make(1), make(2)};
    else return Vec{make(0), make(1), make(2), make(3)};
}

SPARKBONE_DETAIL_INLINE unsigned lane_bits(bool mask) { return mask ? 1U : 0U; }
SPARKBONE_DETAIL_INLINE unsigned lane_bits(Mask mask) { return mask.bits(); }

template <Real F> SPARKBONE_DETAIL_INLINE glm::vec3 lane_of(const Vec3<F>& v, [[maybe_unused]] std::size_t lane) {
    if constexpr (std::same_as<F, float>) return v;
    else return {v.x[lane], v.y[lane], v.z[lane]};
}

template <class A, class B>
concept MixedReals = Real<A> && Real<B> && !std::same_as<A, B>;

} // namespace detail

inline namespace SPARKBONE_DETAIL_ISA {

[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats mul_add(Floats a, Floats b, Floats c) {
    return Floats{detail::Simd::mul_add(a.native, b.native, c.native)};
}
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats minimum(Floats a, Floats b) {
    return Floats{detail::Simd::lesser(a.native, b.native)};
}
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats maximum(Floats a, Floats b) {
    return Floats{detail::Simd::greater(a.native, b.native)};
}
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats clamp(Floats x, Floats low, Floats high) {
    return minimum(maximum(x, low), high);
}
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats abs(Floats x) {
    return detail::from_bits(detail::bits_of(x) & 0x7fffffffU);
}
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats sqrt(Floats x) { return Floats{detail::Simd::sqrt(x.native)}; }
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats floor(Floats x) { return Floats{detail::Simd::floor(x.native)}; }
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats fract(Floats x) { return x - floor(x); }

[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats mix(Floats a, Floats b, Floats t) { return mul_add(b - a, t, a); }
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats mix(Floats a, Floats b, float t) { return mix(a, b, Floats{t}); }
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats mix(float a, float b, Floats t) { return mul_add(b - a, t, a); }

/// Within 1e-6 + 1e-7 |x| of the true value.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats sin(Floats x) {
    const Floats half_turns = floor(mul_add(x, 1 / detail::pi, 0.5f));
    const Floats r = mul_add(half_turns, -9.67653589793e-4f, mul_add(half_turns, -3.140625f, x));
    const Floats r2 = r * r;
    Floats series = mul_add(r2, -1.0f / 39916800.0f, 1.0f / 362880);
    series = mul_add(r2, mul_add(r2, mul_add(r2, series, -1.0f / 5040), 1.0f / 120), -1.0f / 6);
    return detail::from_bits(detail::bits_of(mul_add(r * r2, series, r)) ^ (to_uint(half_turns) << 31));
}
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats cos(Floats x) { return sin(x + detail::pi / 2); }

/// Within 1e-5 of the true value, relatively. The argument is clamped to [-87, 88].
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats exp(Floats x) {
    x = clamp(x, -87.0f, 88.0f);
    const Floats power = floor(mul_add(x, 1.44269504f, 0.5f));
    const Floats r = mul_add(power, -0.693147181f, x);
    Floats series = mul_add(r, mul_add(r, mul_add(r, 1.0f / 720, 1.0f / 120), 1.0f / 24), 1.0f / 6);
    series = mul_add(r, mul_add(r, mul_add(r, series, 0.5f), 1.0f), 1.0f);
    return series * detail::from_bits((to_uint(power) + 127U) << 23);
}

// Vectors of lanes mix freely with plain vectors and plain floats.
#define SPARKBONE_DETAIL_MIXED(op) \
    template <glm::length_t L, Real A, Real B> \
        requires detail::MixedReals<A, B> \
    SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> operator op(const glm::vec<L, A>& a, const glm::vec<L, B>& b) { \
        return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return a[i] op b[i]; }); \
    } \
    template <glm::length_t L, Real A, Real B> \
        requires detail::MixedReals<A, B> \
    SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> operator op(const glm::vec<L, A>& a, B b) { \
        return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return a[i] op b; }); \
    } \
    template <glm::length_t L, Real A, Real B> \
        requires detail::MixedReals<A, B> \
    SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> operator op(A a, const glm::vec<L, B>& b) { \
        return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return a op b[i]; }); \
    }
SPARKBONE_DETAIL_MIXED(+)
SPARKBONE_DETAIL_MIXED(-)
SPARKBONE_DETAIL_MIXED(*)
SPARKBONE_DETAIL_MIXED(/)
#undef SPARKBONE_DETAIL_MIXED

template <glm::length_t L, Real A, Real B>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> select(Mask mask, const glm::vec<L, A>& a,
                                                                 const glm::vec<L, B>& b) {
    return detail::make_vec<L>(
        [&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return sparkbone::select(mask, Floats{a[i]}, Floats{b[i]}); });
}

/// `a * b + c` for each component.
template <glm::length_t L, Real A, Real B>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> mul_add(const glm::vec<L, A>& a, Floats b,
                                                                  const glm::vec<L, B>& c) {
    return detail::make_vec<L>([&](glm::length_t i)
                                   SPARKBONE_DETAIL_LAMBDA { return mul_add(Floats{a[i]}, b, Floats{c[i]}); });
}

template <glm::length_t L>
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats dot(const glm::vec<L, Floats>& a, const glm::vec<L, Floats>& b) {
    Floats sum = a.x * b.x;
    if constexpr (L > 1) sum = mul_add(a.y, b.y, sum);
    if constexpr (L > 2) sum = mul_add(a.z, b.z, sum);
    if constexpr (L > 3) sum = mul_add(a.w, b.w, sum);
    return sum;
}
template <glm::length_t L, Real A, Real B>
    requires detail::MixedReals<A, B>
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats dot(const glm::vec<L, A>& a, const glm::vec<L, B>& b) {
    return dot(glm::vec<L, Floats>{a}, glm::vec<L, Floats>{b});
}

[[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<Floats> cross(const Vec3<Floats>& a, const Vec3<Floats>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <Real A, Real B>
    requires detail::MixedReals<A, B>
[[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<Floats> cross(const Vec3<A>& a, const Vec3<B>& b) {
    return cross(Vec3<Floats>{a}, Vec3<Floats>{b});
}

template <glm::length_t L> [[nodiscard]] SPARKBONE_DETAIL_INLINE Floats length(const glm::vec<L, Floats>& v) {
    return sqrt(dot(v, v));
}

/// A zero vector stays zero.
template <glm::length_t L>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> normalize(const glm::vec<L, Floats>& v) {
    return v * (1.0f / sqrt(maximum(dot(v, v), 1e-30f)));
}

template <glm::length_t L, Real A>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> mix(const glm::vec<L, A>& a, const glm::vec<L, A>& b,
                                                              Floats t) {
    return mul_add(b - a, t, a);
}
template <glm::length_t L, Real A, Real B>
    requires detail::MixedReals<A, B>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> mix(const glm::vec<L, A>& a, const glm::vec<L, B>& b,
                                                              Floats t) {
    return mul_add(b - a, t, a);
}
template <glm::length_t L>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> mix(const glm::vec<L, Floats>& a,
                                                              const glm::vec<L, Floats>& b, float t) {
    return mul_add(b - a, Floats{t}, a);
}

} // namespace SPARKBONE_DETAIL_ISA

/// The unit vector along `v`, or `fallback` where `v` is too short to have a direction.
template <Real F>
[[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> normalize_or(const Vec3<F>& v, const glm::vec3& fallback) {
    const F squared = dot(v, v);
    return select(squared > 1e-24f, v * (1.0f / sqrt(maximum(squared, F{1e-24f}))), fallback);
}

namespace detail {

/// The cubic from `a` to `b` with the given tangents, which are per whole interval.
template <std::copyable Value>
SPARKBONE_DETAIL_INLINE Value hermite(const Value& a, const Value& leaving, const Value& b, const Value& arriving,
                                      float t) {
    const float rest = 1 - t;
    return a + (b - a) * (t * t * (3 - 2 * t)) + leaving * (t * rest * rest) - arriving * (t * t * rest);
}

} // namespace detail

} // namespace sparkbone
