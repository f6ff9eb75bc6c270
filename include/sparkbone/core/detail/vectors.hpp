#pragma once

#include <sparkbone/core/lanes.hpp>

// What math.hpp needs to put lanes in GLM's vectors.
namespace sparkbone::detail {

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

template <Real F> SPARKBONE_DETAIL_INLINE float lane_of(const F& value, [[maybe_unused]] std::size_t lane) {
    if constexpr (std::same_as<F, float>) return value;
    else return value[lane];
}

template <Real F> SPARKBONE_DETAIL_INLINE glm::vec3 lane_of(const Vec3<F>& v, [[maybe_unused]] std::size_t lane) {
    if constexpr (std::same_as<F, float>) return v;
    else return {v.x[lane], v.y[lane], v.z[lane]};
}

/// `value`, negated where `sign` is negative.
SPARKBONE_DETAIL_INLINE Floats flip_by(Floats value, Floats sign) {
    return from_bits(bits_of(value) ^ (bits_of(sign) & 0x80000000U));
}
template <std::same_as<Traced> F> F flip_by(std::type_identity_t<F> value, F sign) {
    return from_bits(bits_of(value) ^ (bits_of(sign) & 0x80000000U));
}

template <class A, class B>
concept MixedReals = (Wide<A> && std::same_as<B, float>) || (std::same_as<A, float> && Wide<B>);

template <class T>
concept AnyNumber = Wide<T> || std::is_arithmetic_v<T>;

/// The cubic from `a` to `b` with the given tangents, which are per whole interval.
template <std::copyable Value>
SPARKBONE_DETAIL_INLINE Value hermite(const Value& a, const Value& leaving, const Value& b, const Value& arriving,
                                      float t) {
    const float rest = 1 - t;
    return a + (b - a) * (t * t * (3 - 2 * t)) + leaving * (t * rest * rest) - arriving * (t * t * rest);
}

} // namespace sparkbone::detail
