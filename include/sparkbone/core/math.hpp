#pragma once

#include <sparkbone/core/detail/series.hpp>
#include <sparkbone/core/lanes.hpp>

#include <cmath>

// GLM's own functions serve plain floats and vectors; the overloads here add lanes, which GLM refuses.
// Whatever takes lanes also takes `Traced`.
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
/// The same for a plain vector.
template <glm::length_t L, std::same_as<float> F>
[[nodiscard]] glm::vec<L, float> mul_add(const glm::vec<L, float>& a, F b, const glm::vec<L, float>& c) {
    return a * b + c;
}

/// The unit vector along a plain vector. Unlike with GLM's own, a zero vector stays zero.
template <glm::length_t L> [[nodiscard]] glm::vec<L, float> normalize(const glm::vec<L, float>& v) {
    return v * (1 / std::sqrt(maximum(1e-30f, dot(v, v))));
}

inline namespace SPARKBONE_DETAIL_ISA {

/// `a * b + c` for lanes.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats mul_add(Floats a, Floats b, Floats c) {
    return Floats{detail::Simd::mul_add(a.native, b.native, c.native)};
}
/// The smaller in each lane.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats minimum(Floats a, Floats b) {
    return Floats{detail::Simd::lesser(a.native, b.native)};
}
/// The larger in each lane.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats maximum(Floats a, Floats b) {
    return Floats{detail::Simd::greater(a.native, b.native)};
}
/// Holds each lane between two limits.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats clamp(Floats x, Floats low, Floats high) {
    return minimum(high, maximum(low, x)); // In this order a NaN stays one, as in GLM.
}
/// The size of each lane.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats abs(Floats x) {
    return detail::from_bits(detail::bits_of(x) & 0x7fffffffU);
}
/// Exact, never the processor's estimate.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats sqrt(Floats x) { return Floats{detail::Simd::sqrt(x.native)}; }
/// Rounds down.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats floor(Floats x) { return Floats{detail::Simd::floor(x.native)}; }
/// What a value has beyond its floor, from 0 to 1.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats fract(Floats x) { return x - floor(x); }

/// From `a` at a `t` of 0 to `b` at 1.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats mix(Floats a, Floats b, Floats t) { return mul_add(b - a, t, a); }
/// The same with one `t` for all lanes.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats mix(Floats a, Floats b, float t) { return mix(a, b, Floats{t}); }
/// The same between two plain values.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats mix(float a, float b, Floats t) { return mul_add(b - a, t, a); }

/// Within 1e-6 + 1e-7 |x| of the true value, and never beyond -1 and 1.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats sin(Floats x) { return detail::sin_of(x); }
/// As accurate as `sin`.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats cos(Floats x) { return sin(x + detail::pi / 2); }

/// Within 1e-5 of the true value, relatively. The argument is clamped to [-87, 88].
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats exp(Floats x) { return detail::exp_of(x); }

#define SPARKBONE_DETAIL_MIXED(op) \
    template <glm::length_t L, Real A, Real B> \
        requires detail::MixedReals<A, B> \
    SPARKBONE_DETAIL_INLINE glm::vec<L, detail::WideOf<A, B>> operator op(const glm::vec<L, A>& a, \
                                                                          const glm::vec<L, B>& b) { \
        return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return a[i] op b[i]; }); \
    } \
    template <glm::length_t L, Real A, Real B> \
        requires detail::MixedReals<A, B> \
    SPARKBONE_DETAIL_INLINE glm::vec<L, detail::WideOf<A, B>> operator op(const glm::vec<L, A>& a, B b) { \
        return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return a[i] op b; }); \
    } \
    template <glm::length_t L, Real A, Real B> \
        requires detail::MixedReals<A, B> \
    SPARKBONE_DETAIL_INLINE glm::vec<L, detail::WideOf<A, B>> operator op(A a, const glm::vec<L, B>& b) { \
        return detail::make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return a op b[i]; }); \
    }
/// @{
/// Vectors of lanes mix freely with plain vectors and plain floats.
SPARKBONE_DETAIL_MIXED(+)
SPARKBONE_DETAIL_MIXED(-)
SPARKBONE_DETAIL_MIXED(*)
SPARKBONE_DETAIL_MIXED(/)
/// @}
#undef SPARKBONE_DETAIL_MIXED

/// Chooses between two vectors in each lane.
template <glm::length_t L, Real A, Real B>
    requires std::same_as<detail::WideOf<A, B>, Floats>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> select(Mask mask, const glm::vec<L, A>& a,
                                                                 const glm::vec<L, B>& b) {
    return detail::make_vec<L>(
        [&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return sparkbone::select(mask, Floats{a[i]}, Floats{b[i]}); });
}
/// The same in a shader.
template <std::same_as<TracedMask> M, glm::length_t L, Real A, Real B>
[[nodiscard]] glm::vec<L, Traced> select(M mask, const glm::vec<L, A>& a, const glm::vec<L, B>& b) {
    return detail::make_vec<L>([&](glm::length_t i) { return sparkbone::select(mask, a[i], b[i]); });
}

/// `a * b + c` for each component.
template <glm::length_t L, Real A, Real B, detail::AnyNumber S>
    requires(detail::Wide<A> || detail::Wide<B> || !std::same_as<S, float>)
[[nodiscard]] SPARKBONE_DETAIL_INLINE auto mul_add(const glm::vec<L, A>& a, S b, const glm::vec<L, B>& c) {
    using W = detail::WideOf<A, B, S>;
    return detail::make_vec<L>([&](glm::length_t i)
                                   SPARKBONE_DETAIL_LAMBDA { return mul_add(W{a[i]}, W{b}, W{c[i]}); });
}

/// The dot product in each lane.
template <glm::length_t L, detail::Wide W = Floats>
[[nodiscard]] SPARKBONE_DETAIL_INLINE W dot(const glm::vec<L, W>& a, const glm::vec<L, W>& b) {
    W sum = a.x * b.x;
    if constexpr (L > 1) sum = mul_add(a.y, b.y, sum);
    if constexpr (L > 2) sum = mul_add(a.z, b.z, sum);
    if constexpr (L > 3) sum = mul_add(a.w, b.w, sum);
    return sum;
}
/// The same where one vector is plain.
template <glm::length_t L, Real A, Real B>
    requires detail::MixedReals<A, B>
[[nodiscard]] SPARKBONE_DETAIL_INLINE detail::WideOf<A, B> dot(const glm::vec<L, A>& a, const glm::vec<L, B>& b) {
    using Vec = glm::vec<L, detail::WideOf<A, B>>;
    return dot(Vec{a}, Vec{b});
}

/// The cross product in each lane.
template <detail::Wide W = Floats>
[[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<W> cross(const Vec3<W>& a, const Vec3<W>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/// The same where one vector is plain.
template <Real A, Real B>
    requires detail::MixedReals<A, B>
[[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<detail::WideOf<A, B>> cross(const Vec3<A>& a, const Vec3<B>& b) {
    using Vec = Vec3<detail::WideOf<A, B>>;
    return cross(Vec{a}, Vec{b});
}

/// The length in each lane.
template <glm::length_t L, detail::Wide W = Floats>
[[nodiscard]] SPARKBONE_DETAIL_INLINE W length(const glm::vec<L, W>& v) {
    return sqrt(dot(v, v));
}

/// A zero vector stays zero.
template <glm::length_t L, detail::Wide W = Floats>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, W> normalize(const glm::vec<L, W>& v) {
    return v * (1.0f / sqrt(maximum(1e-30f, dot(v, v))));
}

/// The same between vectors.
template <glm::length_t L, Real A, detail::Wide W = Floats>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, W> mix(const glm::vec<L, A>& a, const glm::vec<L, A>& b, W t) {
    return mul_add(b - a, t, a);
}
/// The same where one vector is plain.
template <glm::length_t L, Real A, Real B>
    requires detail::MixedReals<A, B>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, detail::WideOf<A, B>>
mix(const glm::vec<L, A>& a, const glm::vec<L, B>& b, detail::WideOf<A, B> t) {
    return mul_add(b - a, t, a);
}
/// The same between vectors, with one `t` for all lanes.
template <glm::length_t L, detail::Wide W = Floats>
[[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, W> mix(const glm::vec<L, W>& a, const glm::vec<L, W>& b, float t) {
    return mul_add(b - a, t, a);
}

} // namespace SPARKBONE_DETAIL_ISA

/// The unit vector along `v`, or `fallback` where `v` is too short to have a direction.
template <Real F>
[[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> normalize_or(const Vec3<F>& v, const glm::vec3& fallback) {
    const F squared = dot(v, v);
    return select(squared > 1e-24f, v * (1.0f / sqrt(maximum(squared, F{1e-24f}))), fallback);
}

} // namespace sparkbone
