#pragma once

#include <sparkbone/core/math.hpp>

namespace sparkbone {
namespace detail {

template <class U>
concept Word = std::same_as<U, std::uint32_t> || std::same_as<U, Uints>;

/// MurmurHash3's finaliser: a bijection in which every input bit flips about half the output bits.
template <Word U> SPARKBONE_DETAIL_INLINE U scramble(U x) {
    x = (x ^ (x >> 16)) * 0x85ebca6bU;
    x = (x ^ (x >> 13)) * 0xc2b2ae35U;
    return x ^ (x >> 16);
}

/// A key that shares no pattern with those of neighbouring keys and values.
inline std::uint32_t combine(std::uint32_t key, std::uint32_t value) {
    return scramble(scramble(key + 0x9e3779b9U) + value);
}

/// The cosine and sine of `share` of a turn, from 0 to 1, starting opposite the x axis. It has no branch to
/// mispredict, and doubles the half angle, over which short series are good to 3e-7.
template <Real F> SPARKBONE_DETAIL_INLINE glm::vec<2, F> round_circle(F share) {
    const F half = (share - 0.5f) * pi;
    const F x = half * half;
    const F x2 = x * x;
    const auto pair = [&](float low, float high) SPARKBONE_DETAIL_LAMBDA { return mul_add(x, F{high}, F{low}); };
    const F sine = half * mul_add(mul_add(pair(1.0f / 362880, -1.0f / 39916800.0f), x2, pair(1.0f / 120, -1.0f / 5040)),
                                  x2, pair(1, -1.0f / 6));
    const F cosine = mul_add(mul_add(mul_add(x2, F{1.0f / 479001600.0f}, pair(1.0f / 40320, -1.0f / 3628800)), x2,
                                     pair(1.0f / 24, -1.0f / 720)),
                             x2, pair(1, -0.5f));
    return {(cosine - sine) * (cosine + sine), 2.0f * sine * cosine};
}

} // namespace detail

/// Random numbers as a hash of a seed, a stream and the number of draws so far: the same on every platform and at
/// every lane width. Draw in separate statements or inside braces, since C++ leaves the order of arguments open.
template <Real F> class BasicRandom {
public:
    SPARKBONE_DETAIL_INLINE explicit BasicRandom(std::uint32_t seed = 0, UintOf<F> stream = 0U)
        : key_(detail::scramble<UintOf<F>>(stream ^ detail::scramble(seed + 0x7f4a7c15U))),
          counter_(detail::scramble(~seed)) {}

    /// 32 random bits.
    SPARKBONE_DETAIL_INLINE UintOf<F> bits() {
        counter_ += 0x9e3779b9U;
        return detail::scramble<UintOf<F>>(key_ ^ detail::scramble(counter_));
    }
    /// Uniform in [0, 1).
    SPARKBONE_DETAIL_INLINE F uniform() { return to_float(bits() >> 8) * (1.0f / 16777216); }
    /// Uniform between two values.
    SPARKBONE_DETAIL_INLINE F uniform(F low, F high) { return low + (high - low) * uniform(); }
    /// Uniform over the unit sphere.
    SPARKBONE_DETAIL_INLINE Vec3<F> direction() {
        const F z = uniform(-1.0f, 1.0f);
        const glm::vec<2, F> around = detail::round_circle(uniform());
        const F radius = sqrt(maximum(1.0f - z * z, 0.0f));
        return {radius * around.x, radius * around.y, z};
    }

private:
    UintOf<F> key_;
    std::uint32_t counter_;
};

using Random = BasicRandom<float>;

} // namespace sparkbone
