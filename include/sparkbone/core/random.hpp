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
        const F angle = uniform() * detail::two_pi;
        const F radius = sqrt(maximum(1.0f - z * z, 0.0f));
        return {radius * cos(angle), radius * sin(angle), z};
    }

private:
    UintOf<F> key_;
    std::uint32_t counter_;
};

using Random = BasicRandom<float>;

} // namespace sparkbone
